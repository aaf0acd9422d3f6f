"""How published traces are kept: pieces of the `traces` graph, each with an index of what it holds."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontology.iris import Iris, digest
from ontology.links import SubjectLink
from ontology.traces import TraceWriter, words_of
from service import graphs

if TYPE_CHECKING:
    from service.change import Change
    from service.state import State
    from tracer.trace import Trace

GRAPH = "traces"
INDEX = "index.json"
HEADINGS = "linked/"

_TRACE = re.compile(rb"<%b([^/>]+)" % re.escape(Iris().trace("").encode()))
_WORD = b"<" + Iris().word("x").removesuffix("x").encode()


@dataclass(frozen=True, slots=True)
class Entry:
    """What the index knows of one trace."""

    seeds: tuple[str, ...]
    digest: str
    """Of the trace's triples, edges apart: it tells whether publishing again would change anything."""
    has_edges: bool
    seeded: Sequence[SubjectLink]
    """The links to the subjects it was seeded from, which cannot be told from the trace itself."""
    headings: Mapping[str, str]
    """Triples about each linked subject that no serial carries, and that the catalogue so leaves out."""


@dataclass(frozen=True)
class Piece:
    """Some traces of one series, made with the same settings."""

    name: str
    series: str
    fingerprint: str
    settings: Mapping[str, Any]
    entries: Mapping[str, Entry]
    """By the last segment of the trace's IRI."""


@dataclass(frozen=True)
class Draft:
    """A trace that is about to be stored, with the triples that it owns."""

    key: str
    entry: Entry
    trace: Trace
    links: Sequence[SubjectLink]
    triples: str


def stored_pieces(state: State) -> tuple[Piece, ...]:
    """The pieces that hold traces, oldest first."""
    return _read_all(tuple(graphs.pieces(state, GRAPH).items()))


def stored_traces(state: State) -> Mapping[str, Piece]:
    """The newest piece that holds each trace, by the trace's key, oldest trace first."""
    return _by_key(tuple(graphs.pieces(state, GRAPH).items()))


@lru_cache(maxsize=2)
def _read_all(files: tuple[tuple[str, Path], ...]) -> tuple[Piece, ...]:
    indexes = ((name, file.with_name(INDEX)) for name, file in files)
    return tuple(_read(name, index) for name, index in indexes if index.exists())


@lru_cache(maxsize=2)
def _by_key(files: tuple[tuple[str, Path], ...]) -> dict[str, Piece]:
    holders: dict[str, Piece] = {}
    for piece in _read_all(files):
        for key, entry in piece.entries.items():
            # A trace stands in two pieces once it has been given its edges.
            if key not in holders or entry.has_edges:
                holders[key] = piece
    return holders


def _read(name: str, index: Path) -> Piece:
    stored = json.loads(index.read_bytes())
    entries = {
        key: Entry(
            tuple(e["seeds"]), e["digest"], e["has_edges"], tuple(map(_link, e["seeded"])), e["headings"]
        )
        for key, e in stored["entries"].items()
    }
    return Piece(name, stored["series"], stored["fingerprint"], stored["settings"], entries)


def _link(stored: dict[str, Any]) -> SubjectLink:
    return replace(SubjectLink(**stored), words=tuple(stored["words"]), matches=tuple(stored["matches"]))


def _finish(change: Change, triples: Path, piece: Piece) -> None:
    triples.with_name(INDEX).write_text(json.dumps(asdict(piece)), encoding="utf-8")
    _describe_headings(change, piece.name, piece.entries.values())


def _describe_headings(change: Change, name: str, entries: Iterable[Entry]) -> None:
    """Subjects belong in the catalogue's graph, so a piece of traces has a companion there."""
    name = HEADINGS + name
    descriptions = [triples for entry in entries for triples in entry.headings.values()]
    content = "".join(sorted({line for text in descriptions for line in text.splitlines(True)})).encode()
    old = graphs.pieces(change.state(), "catalogue").get(name)
    if content and not (old and old.read_bytes() == content):
        graphs.add_piece(change, "catalogue", name).write_bytes(content)
    elif old and not content:
        graphs.remove_piece(change, "catalogue", name)


def write_piece(change: Change, writer: TraceWriter, first: Draft, others: Iterable[Draft]) -> None:
    """Store some traces as one piece, holding only one of them in memory at a time."""
    series, settings = writer.series, first.trace.settings
    name = f"{series.name}/{digest(first.key, sorted(change.parts))}"
    file = graphs.add_piece(change, GRAPH, name)
    entries: dict[str, Entry] = {}
    words: set[str] = set()
    with file.open("w", encoding="utf-8", newline="\n") as out:
        for drafts in ([first], others):
            for draft in drafts:
                out.write(draft.triples)
                if draft.entry.has_edges:
                    out.write(writer.edges(draft.trace))
                entries[draft.key] = draft.entry
                words |= words_of(draft.trace, draft.links)
        out.write(writer.provenance(settings))
        # Words come last, so that `_without` knows by then which are still in use.
        out.writelines(map(writer.word, sorted(words)))
    _finish(change, file, Piece(name, series.name, series.fingerprint, settings.to_json(), entries))


def drop_traces(change: Change, keys: Collection[str], pieces: Iterable[Piece]) -> None:
    """Take traces out of these pieces, with the words that only they used."""
    files = graphs.pieces(change.state(), GRAPH)
    for piece in pieces:
        kept = {key: entry for key, entry in piece.entries.items() if key not in keys}
        if not kept:
            graphs.remove_piece(change, GRAPH, piece.name)
            _describe_headings(change, piece.name, ())
        elif len(kept) < len(piece.entries):
            file = graphs.add_piece(change, GRAPH, piece.name)
            with files[piece.name].open("rb") as old, file.open("wb") as new:
                new.writelines(_without(old, {key.encode() for key in keys}))
            _finish(change, file, replace(piece, entries=kept))


def _without(lines: Iterable[bytes], keys: Collection[bytes]) -> Iterator[bytes]:
    used: set[bytes] = set()
    for line in lines:
        if owner := _TRACE.match(line):
            if owner[1] in keys:
                continue
            value = line.split(b" ", 2)[2]
            if value.startswith(_WORD):
                used.add(value[: value.index(b">")])
        elif line.startswith(_WORD):
            subject = line[: line.index(b">")]
            if subject not in used and subject.removesuffix(b"/form") not in used:
                continue
        yield line
