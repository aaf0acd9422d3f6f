"""Withdrawing published traces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from service.publishing.pieces import drop_traces, stored_pieces, stored_traces
from service.publishing.published import PublishedTrace, key_of, listed
from tracer.errors import InputError, NotFoundError
from tracer.text import as_term, content_words, normalise

if TYPE_CHECKING:
    from service.change import Change
    from service.state import State
    from service.workspace import Workspace


def withdraw(
    workspace: Workspace,
    *names: str,
    series: str | None = None,
    method: str | None = None,
    every: bool = False,
) -> list[PublishedTrace]:
    """Withdraw traces, each named by its IRI or by its seeds with commas between them.

    Seeds that name several traces are refused unless `every` is set; with `every` and no names, all
    the traces of the series and method go. Returns what was withdrawn.
    """
    if not names and not every:
        raise InputError("Name a trace by its IRI or its seeds, or add --all to withdraw every trace.")
    with workspace.change() as change:
        state = change.before
        published = listed(state, stored_traces(state))
        if not published:
            raise NotFoundError("No trace is published.")
        candidates = {
            key: trace
            for key, trace in published.items()
            if series in (None, trace.series) and (method is None or method.lower() == trace.method)
        }
        if not candidates:
            kinds = sorted({f"{trace.series} by {trace.method}" for trace in published.values()})
            raise NotFoundError(
                f"No trace of that series and method is published. There are: {', '.join(kinds)}."
            )
        keys = [key for name in names for key in _named(state, candidates, name, every)] or list(candidates)
        drop_traces(change, set(keys), stored_pieces(state))
    return [candidates[key] for key in dict.fromkeys(keys)]


def _named(state: State, candidates: dict[str, PublishedTrace], name: str, every: bool) -> list[str]:
    if (key := key_of(state, name.strip())) in candidates:
        return [key]
    given = name.split(",")
    spellings = [
        {name},
        *({spell(seed) for seed in given} for spell in (str.strip, normalise, as_term)),
        set(content_words(name)),
    ]
    for seeds in spellings:
        keys = [key for key, trace in candidates.items() if seeds == set(trace.seeds)]
        if len(keys) > 1 and not every:
            raise InputError(
                f'{len(keys)} published traces have the seeds "{name}". Add --all to withdraw them all, or '
                f"give an IRI: {', '.join(candidates[key].iri for key in keys[:3])}"
            )
        if keys:
            return keys
    wider = next((trace.seeds for trace in candidates.values() if as_term(name) in trace.seeds), None)
    hint = f'Did you mean "{",".join(wider)}"?' if wider else "`conceptrace query traces` lists them."
    raise NotFoundError(f'No published trace is "{name}". {hint}')


def withdraw_series(change: Change, series: str) -> int:
    """Withdraw all the traces of a series, as part of a change. Returns how many there were."""
    pieces = [piece for piece in stored_pieces(change.state()) if piece.series == series]
    keys = {key for piece in pieces for key in piece.entries}
    drop_traces(change, keys, pieces)
    return len(keys)
