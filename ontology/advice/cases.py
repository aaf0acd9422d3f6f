"""Questions whose answers an ontology already holds: its own synonyms and leaves."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ontology.advice.names import Names, identity, unqualified
from ontology.advice.usage import Usage
from ontology.reading.records import Ontology

MIN_USES = 20
HALVES = ("dev", "test")


@dataclass(frozen=True)
class Case:
    """A synonym of the class `iri`, or the label of the leaf `iri`. `answers` are that class, or its parents."""

    term: str
    kind: Literal["synonym", "leaf"]
    iri: str
    answers: tuple[str, ...]

    @property
    def half(self) -> str:
        """One of `HALVES`. All the cases of a class fall in the same."""
        return HALVES[lot(self.iri) % 2]


def lot(text: str) -> int:
    """A number that looks random, and is the same on every machine."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")


def find_cases(usage: Usage, ontology: Ontology, min_uses: int = MIN_USES) -> list[Case]:
    """The synonyms and leaves that the series uses often enough, by class."""
    return [case for case in possible_cases(ontology) if usage.is_attested(case.term, min_uses)]


def possible_cases(ontology: Ontology) -> Iterator[Case]:
    """Every synonym and leaf but mere respellings and names of several classes: hidden, they would still be known."""
    names = Names(ontology)
    for entry in ontology.active:
        label = unqualified(entry.label)
        terms = {identity(unqualified(name)): unqualified(name) for name in reversed(entry.names)}
        for key, term in reversed(terms.items()):
            if key != identity(label) and len(names.known(term)) == 1:
                yield Case(term, "synonym", entry.iri, (entry.iri,))
        parents = tuple(iri for iri in entry.parents if not ontology.by_iri[iri].deprecated)
        if parents and not ontology.children[entry.iri] and len(names.known(label)) == 1:
            yield Case(label, "leaf", entry.iri, parents)


def compatible(cases: Collection[Case]) -> list[Case]:
    """Cases that can be hidden together. A leaf with synonyms gives either itself or them, by lot."""
    leaves = {case.iri for case in cases if case.kind == "leaf"}
    both = leaves & {case.iri for case in cases if case.kind == "synonym"}
    return [
        case for case in cases if case.iri not in both or (case.kind == "leaf") == (lot(case.iri) & 2 > 0)
    ]


def hide(ontology: Ontology, cases: Iterable[Case]) -> Ontology:
    """The ontology as it would be had nobody added these synonyms, in any spelling, or these leaves."""
    hidden = {(case.iri, identity(case.term) if case.kind == "synonym" else None) for case in cases}
    classes = (
        replace(
            entry,
            synonyms=tuple(
                s for s in entry.synonyms if (entry.iri, identity(unqualified(s.text))) not in hidden
            ),
            parents=tuple(iri for iri in entry.parents if (iri, None) not in hidden),
        )
        for entry in ontology.classes
        if (entry.iri, None) not in hidden
    )
    return replace(ontology, classes=tuple(classes))
