"""Reading what is published."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from ontology.iris import Iris, trace_key
from queries import Embedded
from service.graphs import open_store
from service.publishing.pieces import stored_traces
from tracer.settings import Settings

if TYPE_CHECKING:
    from service.state import State
    from service.workspace import Workspace
    from tracer.series import Period
    from tracer.trace import Trace


@dataclass(frozen=True, slots=True)
class PublishedTrace:
    """What names a published trace."""

    iri: str
    seeds: tuple[str, ...]
    series: str
    method: str

    def to_json(self) -> dict[str, Any]:
        """The same, as plain data."""
        return {**asdict(self), "seeds": list(self.seeds)}


@dataclass(frozen=True)
class Recipe:
    """All that is needed to make a published trace again."""

    iri: str
    seeds: tuple[str, ...]
    series: str
    settings: Settings


def key_of(state: State, iri: str) -> str:
    """What follows the common start of all traces' IRIs."""
    return iri.removeprefix(Iris(state.base_iri).trace(""))


def listed(state: State, keys: Iterable[str]) -> dict[str, PublishedTrace]:
    """The traces that are stored under these keys, in the same order."""
    held, iris = stored_traces(state), Iris(state.base_iri)
    return {
        key: PublishedTrace(iris.trace(key), piece.entries[key].seeds, piece.series, piece.settings["method"])
        for key in keys
        if (piece := held.get(key))
    }


def count_traces(workspace: Workspace) -> int:
    """How many traces are published."""
    return len(stored_traces(workspace.state()))


def published_traces(workspace: Workspace, limit: int | None = 100, offset: int = 0) -> list[PublishedTrace]:
    """The published traces, oldest first."""
    state = workspace.state()
    keys = islice(stored_traces(state), offset, None if limit is None else offset + limit)
    return list(listed(state, keys).values())


def traces_of_subject(workspace: Workspace, subject: str) -> list[tuple[PublishedTrace, float]]:
    """The traces linked to the subject with this IRI, each with its link's score, best first."""
    rows = Embedded(open_store(workspace)).rows("publishing/subject_traces", subject=subject)
    state = workspace.state()
    scores = {key_of(state, row["trace"]): row["score"] for row in rows}
    return [(trace, scores[key]) for key, trace in listed(state, scores).items()]


def traces_with_word(
    workspace: Workspace, word: str, limit: int | None = 100
) -> list[tuple[PublishedTrace, list[Period]]]:
    """The traces that hold a word, each with the periods in which it does; those with most come first."""
    from tracer.series import Period

    state = workspace.state()
    rows = Embedded(open_store(workspace)).rows(
        "publishing/word_networks", word=Iris(state.base_iri).word(word)
    )
    periods = defaultdict(list)
    for row in rows:
        # A network's IRI names its trace and its period, which saves two joins for each.
        key, _, span = key_of(state, row["network"]).partition("/")
        cut = span.index("-", 1)
        periods[key].append(Period(int(span[:cut]), int(span[cut + 1 :])))
    keys = sorted(periods, key=lambda key: (-len(periods[key]), key))
    return [(trace, sorted(periods[key])) for key, trace in listed(state, keys[:limit]).items()]


def find_trace(workspace: Workspace, iri: str) -> Recipe | None:
    """How to make the trace with this IRI again. None if there is none, or its series has been replaced."""
    state = workspace.state()
    key = key_of(state, iri)
    piece = stored_traces(state).get(key)
    if piece is None or piece.series not in state.under("series"):
        return None
    if workspace.series(piece.series).fingerprint != piece.fingerprint:
        return None
    return Recipe(iri, piece.entries[key].seeds, piece.series, Settings(**piece.settings))


def published_iri(workspace: Workspace, trace: Trace) -> str | None:
    """The trace's IRI, if it is published."""
    state = workspace.state()
    key = trace_key(workspace.series(trace.series).fingerprint, trace.settings, trace.seeds)
    return Iris(state.base_iri).trace(key) if key in stored_traces(state) else None
