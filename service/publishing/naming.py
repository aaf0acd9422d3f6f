"""Which subjects a word names: by being their heading, or by standing in the titles of their serials."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

from ontology.links import Basis, SubjectLink
from service import catalogue
from service.catalogue import Serial, Subject, natural_order
from service.graphs import pieces
from service.publishing.pieces import HEADINGS
from tracer.text import as_term, is_content_word, join_words, tokenise

if TYPE_CHECKING:
    from pathlib import Path

    from service.workspace import Workspace

# A title word names a subject if at least this many serials have it, and this share of them carry the subject.
LEAST_TITLES = 3
LEAST_TITLE_SHARE = 0.6
_LONGEST_TERM = 3


@dataclass(frozen=True)
class Naming:
    """A subject that a word names. `titles` counts the title phrases with the word: the subject's, and all."""

    subject: Subject
    titles: tuple[int, int] | None = None

    @property
    def strength(self) -> float:
        """1 for a heading; for a title word, the subject's share of its titles."""
        return self.titles[0] / self.titles[1] if self.titles else 1.0


@dataclass(frozen=True)
class _Catalogue:
    carried: frozenset[str]
    by_heading: dict[str, list[Subject]]
    by_title: dict[str, list[Naming]]


_latest: dict[tuple[Path, ...], _Catalogue] = {}
_indexing = Lock()


def link_to(subject: Subject, score: float, basis: Basis, words: Sequence[str], evidence: str) -> SubjectLink:
    """A link to the subject, and to the LCSH heading that it is or maps to."""
    matches = sorted({iri for iri in (subject.lcsh, subject.authority) if iri and iri != subject.iri})
    return SubjectLink(
        subject.iri, subject.label, round(score, 3), basis, tuple(words), evidence, tuple(matches)
    )


def heading_link(subject: Subject, seeds: Sequence[str]) -> SubjectLink:
    """The link of a trace that was grown from the subject's heading."""
    return link_to(subject, 1.0, "heading", seeds, f'Traced from the heading "{subject.label}".')


def spellings(term: str) -> list[str]:
    """The term, then its English plural: libraries put things that can be counted in the plural.

    >>> [spellings(term)[-1] for term in ("navy", "tax", "railroad", "railroads")]
    ['navies', 'taxes', 'railroads', 'railroads']
    """
    if re.search(r"[^aeiou]y$", term):
        return [term, f"{term[:-1]}ies"]
    if re.search(r"(ss|us|x|ch|sh)$", term):
        return [term, f"{term}es"]
    # Fields of study only look plural: "economics" is not "economic".
    return [term] if term.endswith(("s", "ic")) else [term, f"{term}s"]


def singulars(term: str) -> list[str]:
    """The terms of which this could be the plural.

    >>> singulars("navies"), singulars("ethics"), singulars("navy")
    (['navie', 'navy'], [], [])
    """
    guesses = (term[:-1], term[:-2], f"{term[:-3]}y")
    return [guess for guess in guesses if spellings(guess)[1:] == [term]]


class Names:
    """Looks words up in the catalogue and in the loaded LCSH lists, and remembers the answers."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        with _indexing:
            self._catalogue = _indexed(workspace)
        self._known: dict[str, list[Naming]] = {}

    def is_carried(self, subject: str) -> bool:
        """Whether a serial of the catalogue has the subject with this IRI."""
        return subject in self._catalogue.carried

    def headed_by(self, seeds: Sequence[str]) -> list[SubjectLink]:
        """Links to the catalogue's subjects whose heading is this one seed, as `publish --subjects` makes them."""
        forms = spellings(as_term(seeds[0])) if len(seeds) == 1 else []
        return [heading_link(s, seeds) for form in forms for s in self._catalogue.by_heading.get(form, ())]

    def of(self, words: Iterable[str]) -> dict[str, list[Naming]]:
        """The subjects that each word names. Many words at once cost less than one by one."""
        wanted = list(words)
        new = {word: spellings(as_term(word)) for word in wanted if word not in self._known}
        texts = [text for forms in new.values() for text in forms]
        listed = catalogue.lcsh_headings(self._workspace, texts) if texts else {}
        for word, forms in new.items():
            headed = [subject for form in forms for subject in self._catalogue.by_heading.get(form, ())]
            # The catalogue's own subject leads on to LCSH, so a second link would say nothing new.
            headed = headed or [listed[form] for form in forms if form in listed]
            titled = self._catalogue.by_title.get(forms[0], ())
            self._known[word] = [*map(Naming, headed[:1]), *(n for n in titled if n.subject not in headed)]
        return {word: self._known[word] for word in wanted}


def _indexed(workspace: Workspace) -> _Catalogue:
    # Publishing makes a new store but leaves the catalogue's sources as they are.
    key = tuple(
        f for name, f in pieces(workspace.state(), "catalogue").items() if not name.startswith(HEADINGS)
    )
    if (index := _latest.get(key)) is None:
        subjects = catalogue.subjects(workspace, local=True) if key else []
        by_heading = defaultdict(list)
        for subject in subjects:
            by_heading[as_term(natural_order(subject.label))].append(subject)
        by_title = _title_words(catalogue.phrases(workspace, local=True).serials) if subjects else {}
        index = _Catalogue(frozenset(subject.iri for subject in subjects), dict(by_heading), by_title)
        _latest.clear()
        _latest[key] = index
    return index


def _title_words(serials: Iterable[Serial]) -> dict[str, list[Naming]]:
    titles: Counter[str] = Counter()
    carrying: Counter[tuple[str, Subject]] = Counter()
    # Editions of one journal would count one title several times.
    for phrase, subjects in {(serial.phrase, serial.subjects) for serial in serials if serial.subjects}:
        terms = set(_terms(phrase or ""))
        titles.update(terms)
        carrying.update((term, subject) for term in terms for subject in subjects)
    named = defaultdict(list)
    for (term, subject), count in sorted(carrying.items(), key=lambda item: (-item[1], item[0][1].iri)):
        if count < max(LEAST_TITLES, LEAST_TITLE_SHARE * titles[term]):
            continue
        # "nuclear" is in the titles of Nuclear Medicine, but is only half of its name.
        if f" {term} " not in f" {as_term(subject.label)} ":
            named[term].append(Naming(subject, (count, titles[term])))
    return dict(named)


def _terms(phrase: str) -> Iterator[str]:
    words = tokenise(phrase)
    for start, word in enumerate(words):
        for end in range(start + 1, min(start + _LONGEST_TERM, len(words)) + 1):
            if is_content_word(word) and is_content_word(words[end - 1]):
                yield join_words(words[start:end])
