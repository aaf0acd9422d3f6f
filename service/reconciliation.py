"""Matching a term to the published concepts that it has named."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from service.publishing import PublishedTrace, published_traces, traces_with_word
from service.workspace import Workspace
from tracer.text import as_term, content_words, normalise

_MOST_PER_WORD = 50
_MOST_WORDS = 6


class Candidate(NamedTuple):
    """`score` is 100 where the term is the concept's only seed, and falls with each step away from that."""

    trace: PublishedTrace
    score: float
    reason: str


def candidates(workspace: Workspace, term: str, limit: int) -> list[Candidate]:
    """The concepts seeded from the term, then those that held it longest, then those that held its words."""
    spellings = list(dict.fromkeys([normalise(term), as_term(term)]))
    words = [word for word in dict.fromkeys(content_words(term)) if word not in spellings][:_MOST_WORDS]
    by_seeds = _by_seeds(workspace.path, workspace.state().parts.get("store"))
    best: dict[str, Candidate] = {}
    for seeds in [*([spelling] for spelling in spellings), words]:
        for trace in by_seeds.get(frozenset(seeds), ()):
            best[trace.iri] = Candidate(trace, 100, "Traced from this term")
    for spelling in spellings:
        for trace, periods in traces_with_word(workspace, spelling, _MOST_PER_WORD):
            reason = f"Held this term in {len(periods)} of its periods, {periods[0].start}-{periods[-1].end}"
            best.setdefault(trace.iri, Candidate(trace, 90 - 40 / len(periods), reason))
    held: dict[PublishedTrace, list[str]] = defaultdict(list)
    for word in words:
        for trace, _ in traces_with_word(workspace, word, _MOST_PER_WORD):
            held[trace].append(word)
    for trace, shared in held.items():
        best.setdefault(
            trace.iri, Candidate(trace, 45 * len(shared) / len(words), f"Held {', '.join(shared)}")
        )
    return sorted(best.values(), key=lambda found: (-found.score, found.trace.iri))[:limit]


@lru_cache(maxsize=1)
def _by_seeds(folder: Path, _store: Path | None) -> Mapping[frozenset[str], list[PublishedTrace]]:
    index = defaultdict(list)
    for trace in published_traces(Workspace(folder), limit=None):
        index[frozenset(trace.seeds)].append(trace)
    return dict(index)
