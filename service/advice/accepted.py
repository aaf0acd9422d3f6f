"""From the accepted rows of a review to the changes that they ask for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter

from pyoxigraph import NamedNode

from ontology.changes import Changes, Minter, NewClass, NewSynonym, curie, expand
from ontology.reading import Ontology
from service.advice.review import Reviewed
from tracer.errors import InputError
from tracer.progress import Skipped, note
from tracer.text import normalise


def accepted_changes(rows: Iterable[Reviewed], ontology: Ontology) -> Changes:
    """The changes, less those that the ontology has already. A row may name a class that another adds."""
    accepted = [row for row in rows if row.decision == "accept"]
    if not accepted:
        return Changes()
    for row in accepted:
        if not (row.action and row.target):
            raise InputError(
                f'{row.where}: "{row.term}" is accepted, so it needs a class '
                'and an action ("new class" or "synonym").'
            )
    classes = _Classes(ontology)
    skipped = Skipped()
    wanted = _parents_first([row for row in accepted if row.action == "new class"])
    minter = Minter(ontology, reserved=[expand(row.iri, ontology) for row in wanted])
    new_classes = []
    for row in wanted:
        if namesakes := classes.labelled(row.label):
            if classes.lie_under(namesakes, row.target):
                skipped.add("added already", row.where)
            else:
                note(f'{row.where}: "{row.label}" is not added: a class under another parent has that label.')
            continue
        parent = classes.named_in(row)
        classes.warn_of_bearers(row)
        iri = classes.free_iri(row) if row.iri else minter.mint(row.label, parent)
        classes.add(iri, row.label)
        new_classes.append(NewClass(iri, row.label, parent, row.definition))
    synonyms = []
    for row in accepted:
        if row.action == "synonym":
            iri = classes.named_in(row)
            if normalise(row.label) in classes.names[iri]:
                skipped.add("added already", row.where)
            else:
                classes.warn_of_bearers(row)
                classes.names[iri].add(normalise(row.label))
                synonyms.append(NewSynonym(iri, row.label, row.scope))
    skipped.report("accepted rows")
    return Changes(tuple(new_classes), tuple(synonyms))


def _parents_first(rows: list[Reviewed]) -> list[Reviewed]:
    by_label: dict[str, Reviewed] = {}
    for row in rows:
        first = by_label.setdefault(normalise(row.label), row)
        if normalise(first.target) != normalise(row.target):
            raise InputError(f'"{row.label}" has one parent in {first.where} and another in {row.where}.')
    order: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(by_label, ()))
    for label, row in by_label.items():
        order.add(label, *({normalise(row.target)} & by_label.keys()))
    try:
        return [by_label[label] for label in order.static_order()]
    except CycleError as error:
        row = by_label[error.args[1][0]]
        raise InputError(f'{row.where}: "{row.label}" would lie under itself.') from None


class _Classes:
    """The classes that a row may name, those added by other rows included."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.names = {entry.iri: set(map(normalise, entry.names)) for entry in ontology.classes}
        self._by_label = defaultdict(list)
        self._bearers = defaultdict(list)
        for entry in ontology.active:
            self._by_label[normalise(entry.label)].append(entry.iri)
            for name in self.names[entry.iri]:
                self._bearers[name].append(f'"{entry.label}"')

    def add(self, iri: str, label: str) -> None:
        self.names[iri] = {normalise(label)}
        self._by_label[normalise(label)].append(iri)

    def labelled(self, label: str) -> list[str]:
        return self._by_label.get(normalise(label), [])

    def lie_under(self, iris: Iterable[str], target: str) -> bool:
        parents = {expand(target, self.ontology), *self.labelled(target)}
        return any(parents.intersection(self.ontology.by_iri[iri].parents) for iri in iris)

    def warn_of_bearers(self, row: Reviewed) -> None:
        """Two classes may share a name, but seldom on purpose."""
        if bearers := self._bearers.get(normalise(row.label)):
            note(f'{row.where}: "{row.label}" is added, though it already names {" and ".join(bearers)}.')

    def named_in(self, row: Reviewed) -> str:
        iri = expand(row.target, self.ontology)
        if iri in self.ontology.by_iri and self.ontology.by_iri[iri].deprecated:
            raise InputError(f"{row.where}: {row.target} is deprecated. Name a class that is in use.")
        found = [iri] if iri in self.names else self.labelled(row.target)
        if len(found) > 1:
            options = ", ".join(curie(iri, self.ontology) or iri for iri in found)
            raise InputError(
                f'{row.where}: several classes are labelled "{row.target}". Write one of {options}.'
            )
        if not found and (bearers := self._bearers.get(normalise(row.target))):
            raise InputError(
                f'{row.where}: "{row.target}" is a synonym. Write its class\'s label: {" or ".join(bearers)}.'
            )
        if not found:
            close = get_close_matches(normalise(row.target), self._by_label, 1, cutoff=0.75)
            hint = f'Did you mean "{close[0]}"?' if close else "Write its label or its IRI."
            raise InputError(f'{row.where}: the ontology has no class "{row.target}". {hint}')
        return _valid(found[0], row)

    def free_iri(self, row: Reviewed) -> str:
        iri = expand(row.iri, self.ontology)
        if iri in self.names:
            raise InputError(f"{row.where}: {row.iri} is taken. Give another IRI, or none to have one made.")
        if "/" not in iri and not iri.startswith("urn:"):
            raise InputError(
                f'{row.where}: the ontology declares no prefix for "{iri}". Write the whole IRI.'
            )
        return _valid(iri, row)


def _valid(iri: str, row: Reviewed) -> str:
    try:
        return NamedNode(iri).value
    except ValueError as error:
        raise InputError(f'{row.where}: "{iri}" is not a valid IRI ({error}).') from None
