"""Ranked links from any trace to the subjects that it is about. No link is better than a wrong one."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING

from ontology.links import SubjectLink
from ontology.namespaces import LOCAL
from service.catalogue import natural_order
from service.publishing.naming import Names, Naming, link_to
from tracer.text import as_term, is_content_word

if TYPE_CHECKING:
    from service.catalogue import Subject
    from service.workspace import Workspace
    from tracer.trace import Trace

LEAST_SCORE = 0.87
LEAST_PROMINENCE = 0.7
MOST_LINKS = 3
_STEM_LETTERS = 5
_MOST_VOICES = 3
_MOST_LETTERS = 16


@dataclass(frozen=True)
class Signals:
    """What speaks for a link. One word that reads like a heading is often meant in another sense."""

    prominence: float
    """How near the top of the networks the naming word stands; 0 where it is absent."""
    voices: float
    """How many words of a network name the subject or are akin to one that does."""
    letters: int
    """The length of the longest naming term: short words have more senses."""

    @property
    def score(self) -> float:
        """A logistic regression, fitted to model-labelled links: see docs/publishing.md."""
        odds = -3.84 + 2.8 * self.prominence + 0.76 * self.voices + 0.95 * math.log(self.letters)
        return 1 / (1 + math.exp(-odds))


def subject_links(workspace: Workspace, trace: Trace) -> list[SubjectLink]:
    """The subjects of any trace, published or not, best first. Often there is none."""
    local, base = f"{LOCAL}id/", f"{workspace.state().base_iri}id/"
    return [
        replace(link, subject=link.subject.replace(local, base, 1)) for link in Linker(workspace).links(trace)
    ]


def ranked(links: Iterable[SubjectLink]) -> list[SubjectLink]:
    """Best first, and for each subject only the first link given."""
    first = {link.subject: link for link in reversed(list(links))}
    return sorted(first.values(), key=lambda link: (-link.score, link.label, link.subject))


def weighed(link: SubjectLink, trace: Trace) -> SubjectLink:
    """A link to the subject that a trace was seeded from, at half its score if the seeds all leave."""
    held, networks = (
        sum(not set(trace.seeds).isdisjoint(n.words) for n in trace.networks),
        len(trace.networks),
    )
    return replace(
        link,
        score=round(link.score * (1 + held / networks) / 2, 3),
        evidence=f"{link.evidence} A seed is in {held} of {networks} networks.",
    )


class Linker:
    """Links traces to subjects. Our own subjects' IRIs are as stored files have them."""

    def __init__(self, workspace: Workspace) -> None:
        self.names = Names(workspace)
        self.subjects: dict[str, Subject] = {}
        """Every subject linked to so far, by IRI."""

    def links(self, trace: Trace, seeded: Iterable[SubjectLink] = ()) -> list[SubjectLink]:
        """The links to the subjects that the trace was seeded from, and to those that its words name."""
        given = ranked([*seeded, *self.names.headed_by(trace.seeds)])
        found = []
        for subject, signals, namings, kin in self._candidates(trace):
            is_strong = signals.score >= LEAST_SCORE and signals.prominence >= LEAST_PROMINENCE
            if is_strong and self._is_meant(subject, namings, trace):
                self.subjects[subject.iri] = subject
                evidence = _evidence(trace, namings, kin)
                found.append(link_to(subject, signals.score, "vocabulary", [*namings, *kin], evidence))
        return ranked([*(weighed(link, trace) for link in given), *ranked(found)[:MOST_LINKS]])

    def _is_meant(self, subject: Subject, namings: Mapping[str, Naming], trace: Trace) -> bool:
        """Whether a heading of one word can be trusted to have the trace's sense."""
        heading = as_term(natural_order(subject.label))
        if " " in heading or any(naming.titles for naming in namings.values()):
            return True
        if heading not in namings:
            return False  # "ministerial" is no singular of Ministerials.
        # LCSH has a heading for nearly every noun, often in a sense of its own: Anchors are those of ships.
        return self.names.is_carried(subject.iri) or not namings.keys().isdisjoint(trace.seeds)

    def _candidates(self, trace: Trace) -> list[tuple[Subject, Signals, dict[str, Naming], list[str]]]:
        """Each subject that is named in most of the networks, with the words that name it and their kin."""
        places: dict[str, dict[int, int]] = defaultdict(dict)
        for number, network in enumerate(trace.networks):
            for rank, word in enumerate(network.words, 1):
                places[word][number] = rank
        named = self.names.of(sorted(places))
        by_subject: dict[Subject, dict[str, Naming]] = defaultdict(dict)
        for word, found in named.items():
            for naming in found:
                by_subject[naming.subject][word] = naming
        # A word with a heading of its own speaks for that: "greenhouse gases" is no voice for Greenhouses.
        free = [word for word, found in named.items() if all(naming.titles for naming in found)]
        candidates = []
        for subject, namings in by_subject.items():
            if 2 * len(set().union(*(places[word] for word in namings))) > len(trace.networks):
                stems = frozenset().union(*map(_stems, namings))
                kin = [word for word in free if word not in namings and not stems.isdisjoint(_stems(word))]
                candidates.append(
                    (subject, _signals(len(trace.networks), places, namings, kin), namings, kin)
                )
        return candidates


@lru_cache(maxsize=1 << 16)
def _stems(term: str) -> frozenset[str]:
    return frozenset(word[:_STEM_LETTERS] for word in re.split("[ -]", term) if is_content_word(word))


def _signals(
    networks: int, places: Mapping[str, Mapping[int, int]], namings: Mapping[str, Naming], kin: list[str]
) -> Signals:
    prominence, voices = [0.0] * networks, [0] * networks
    for word in (*namings, *kin):
        strength = namings[word].strength if word in namings else 0
        for number, rank in places[word].items():
            prominence[number] = max(prominence[number], strength / math.sqrt(rank))
            voices[number] += 1
    letters = min(max(map(len, namings)), _MOST_LETTERS)
    return Signals(fmean(prominence), fmean([min(count, _MOST_VOICES) for count in voices]), letters)


def _evidence(trace: Trace, namings: Mapping[str, Naming], kin: list[str]) -> str:
    reasons = []
    for word, naming in namings.items():
        if naming.titles:
            names = "is in {} of the subject's title phrases, out of {} that have it".format(*naming.titles)
        else:
            names = "reads as the heading"
        held = sum(word in network.words for network in trace.networks)
        reasons.append(f'"{word}" {names}, and is in {held} of {len(trace.networks)} networks.')
    return " ".join(reasons) + (f" Akin: {', '.join(kin)}." if kin else "")
