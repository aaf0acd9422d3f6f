"""Ranked links from any trace to the subjects that it is about."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ontology.links import SubjectLink
from service.publishing.naming import Names, Naming, link_to

if TYPE_CHECKING:
    from service.catalogue import Subject
    from service.workspace import Workspace
    from tracer.series import Series
    from tracer.trace import Trace

LEAST_SCORE = 0.5
MOST_LINKS = 3


def subject_links(workspace: Workspace, trace: Trace) -> list[SubjectLink]:
    return Linker(workspace, workspace.series(trace.series)).links(trace)


def ranked(links: Iterable[SubjectLink]) -> list[SubjectLink]:
    """Best first, and for each subject only the first link given."""
    first = {link.subject: link for link in reversed(list(links))}
    return sorted(first.values(), key=lambda link: (-link.score, link.label, link.subject))


class Linker:
    def __init__(self, workspace: Workspace, series: Series) -> None:
        self.names = Names(workspace)
        self.series = series
        self.subjects: dict[str, Subject] = {}

    def links(self, trace: Trace) -> list[SubjectLink]:
        named = self.names.of(dict.fromkeys(word for network in trace.networks for word in network.words))
        voices: dict[Subject, dict[str, Naming]] = defaultdict(dict)
        for word, namings in named.items():
            for naming in namings:
                voices[naming.subject][word] = naming
        links = []
        for subject, words in voices.items():
            score = sum(
                max((words[w].strength for w in n.words if w in words), default=0) * max(0, n.weakest_edge)
                for n in trace.networks
            ) / len(trace.networks)
            if score >= LEAST_SCORE:
                self.subjects[subject.iri] = subject
                links.append(
                    link_to(subject, score, "vocabulary", sorted(words), "Named by " + ", ".join(words))
                )
        return ranked(links)[:MOST_LINKS]
