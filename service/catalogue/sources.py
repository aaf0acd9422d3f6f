"""The sources of the catalogue: adding, listing and removing them.

Each source is a piece of the `catalogue` graph. One more piece groups the headings of all of them
into subjects, and is made anew whenever a source comes or goes.
"""

from __future__ import annotations

import gc
import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, astuple, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from queries import Remote
from queries.remote import DEADLINE
from service import graphs
from service.catalogue import lcsh
from service.catalogue.grouping import group_headings
from service.catalogue.readers import files, sparql
from service.catalogue.readers.reading import Reading
from service.catalogue.records import LCSH, Authority, Entry, Heading, Record
from service.catalogue.triples import grouping_triples, heading_triples, record_triples
from tracer.errors import ExistsError, InputError, NotFoundError
from tracer.progress import note

if TYPE_CHECKING:
    from service.change import Change
    from service.state import State
    from service.workspace import Workspace

GRAPH = "catalogue"
FIELDS = ("title", "year", "subjects", "issn", "id")
_SOURCE = "source/"
_SUMMARY, _HEADINGS = "source.json", "headings.json"


@dataclass(frozen=True)
class Source:
    """What was kept of a file or an endpoint. `new` is false where adding it changed nothing."""

    name: str
    serials: int
    undated: int
    headings: int
    lcsh_headings: int
    skipped: dict[str, int]
    digest: str = field(repr=False)
    sample: bool = False
    new: bool = field(default=True, compare=False)


def add_catalogue(
    workspace: Workspace,
    *paths: str | os.PathLike[str],
    endpoint: str | None = None,
    name: str | None = None,
    scheme: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    replace: bool = False,
    sample: bool = False,
    deadline: float = DEADLINE,
) -> list[Source]:
    """Add serials or LCSH headings from files, zips, folders or an endpoint: all of them, or none.

    For tables, `columns` names the columns that hold "title", "year", "subjects", "issn" and "id",
    and `scheme` is that of the headings. A source is known by `name`, else by its file's name.
    A `sample` gives way to the first real serials, so that it never mixes with them.
    """
    origins: list[Path | str] = [Path(path).expanduser() for path in paths]
    origins += [endpoint] if endpoint else []
    if not origins:
        raise InputError("Name a file to add, or give --endpoint URL.")
    if name and len(origins) > 1:
        raise InputError("A name is for one source. Add the files one by one, or put them in a folder.")
    if unknown := sorted(set(columns or ()) - set(FIELDS)):
        raise InputError(f'A column cannot be named for "{unknown[0]}". Choose from: {", ".join(FIELDS)}.')
    added: list[Source] = []
    with workspace.change() as change:
        before = catalogue_sources(workspace)
        for origin in origins:
            reading = Reading(columns or {}, scheme)
            if isinstance(origin, Path):
                entries: Iterable[Entry] = files.read(origin, reading)
                own_name = origin.resolve().name if origin.is_dir() else origin.name
            else:
                entries = sparql.read(Remote(origin, deadline=deadline), reading)
                own_name = origin.partition("?")[0]
            may_replace = replace and (name or own_name) not in [source.name for source in added]
            added.append(_add(change, name or own_name, entries, reading, may_replace, sample))
        if any(source.new for source in added):
            _regroup(change)
    _note_effects(change, [source for source in before if source.sample])
    return added


def catalogue_sources(workspace: Workspace) -> list[Source]:
    """The sources, oldest first."""
    return [_summary(folder) for folder in _folders(workspace.state()).values()]


def remove_source(workspace: Workspace, name: str) -> None:
    """Take a source's serials or headings out of the catalogue."""
    with workspace.change() as change:
        if name not in (names := _folders(change.state())):
            raise NotFoundError(
                f'The catalogue has no source "{name}". It has: {", ".join(names) or "none"}.'
            )
        graphs.remove_piece(change, GRAPH, _SOURCE + name)
        _regroup(change)
    _note_effects(change, [])


def _note_effects(change: Change, samples: Iterable[Source]) -> None:
    """Said once the change is in force, since a later file may yet undo it."""
    folders = _folders(change.state())
    if folders == _folders(change.before):
        return
    kept = list(map(_summary, folders.values()))
    for sample in samples:
        if sample not in kept:
            note(f'Removed the sample "{sample.name}", so that it does not mix with real serials.')
    if graphs.pieces(change.before, "evaluation"):
        note("The stored evaluation is from before this change. Run `conceptrace evaluate` again.")


def lcsh_files(state: State) -> list[Path]:
    """The loaded LCSH lists."""
    return [folder / lcsh.FILE for folder in _folders(state).values() if (folder / lcsh.FILE).exists()]


def _folders(state: State) -> dict[str, Path]:
    pieces = graphs.pieces(state, GRAPH)
    return {
        name.removeprefix(_SOURCE): file.parent for name, file in pieces.items() if name.startswith(_SOURCE)
    }


def _summary(folder: Path) -> Source:
    return Source(**json.loads((folder / _SUMMARY).read_bytes()))


def _add(
    change: Change, name: str, entries: Iterable[Entry], reading: Reading, may_replace: bool, sample: bool
) -> Source:
    others = {other: _summary(folder) for other, folder in _folders(change.state()).items()}
    parts = dict(change.parts)
    source = _write(graphs.add_piece(change, GRAPH, _SOURCE + name), name, entries, reading, sample)
    if source.serials > 100_000:
        # Python's spare tuples pin most of the memory that reading took, and indexing needs it next.
        gc.collect()
    reading.skipped.report(f"records of {name}")
    reading.left_out.report(f"in {name}")
    if not (source.serials or source.headings or source.lcsh_headings):
        raise InputError(
            f"{name} holds no serials and no LCSH headings. A serial is a row with a title, a MARC record with "
            'leader/07 "s", a bibo:Periodical with a dct:title, or a BIBFRAME serial.'
        )
    same = [other for other in others.values() if other.digest == source.digest]
    if source.serials and not same and not sample:
        for other in [other for other in others.values() if other.sample]:
            del others[other.name]
            if other.name != name:
                graphs.remove_piece(change, GRAPH, _SOURCE + other.name)
    if name in others and others[name] not in same:
        if not may_replace:
            raise ExistsError(
                f'The catalogue has another source called "{name}". '
                "Add --replace to replace it, or --name to keep both."
            )
    elif same:
        change.parts = parts
        return replace(same[0], new=False)
    return source


def _write(file: Path, name: str, entries: Iterable[Entry], reading: Reading, sample: bool) -> Source:
    serials: set[str] = set()
    undated: set[str] = set()
    headings: dict[str, Heading] = {}
    carried: set[str] = set()
    authorities: set[Authority] = set()
    with file.open("w", encoding="utf-8", newline="\n") as stream:
        for entry in entries:
            if isinstance(entry, Record):
                stream.write(record_triples(entry))
                serials.add(entry.iri)
                if entry.year is None:
                    undated.add(entry.iri)
                for heading in entry.headings:
                    if heading.iri not in carried or (
                        heading.authority and not headings[heading.iri].authority
                    ):
                        carried.add(heading.iri)
                        headings[heading.iri] = heading
            elif isinstance(entry, Heading):
                headings.setdefault(entry.iri, entry)
            else:
                authorities.add(entry)
        stream.writelines(map(heading_triples, headings.values()))
    with file.open("rb") as written:
        digest = hashlib.file_digest(written, "sha256")
    if authorities:
        lcsh.write_list(file.with_name(lcsh.FILE), listed := sorted(authorities))
        digest.update(json.dumps(listed).encode())
    stored = [(iri in carried, *astuple(heading)) for iri, heading in headings.items()]
    file.with_name(_HEADINGS).write_text(json.dumps(stored), encoding="utf-8")
    counts = len(serials), len(undated), len(headings), len(authorities)
    source = Source(name, *counts, dict(reading.skipped.counts), digest.hexdigest(), sample)
    file.with_name(_SUMMARY).write_text(json.dumps(asdict(source)), encoding="utf-8")
    return source


def _regroup(change: Change) -> None:
    stored = [
        row
        for folder in _folders(change.state()).values()
        for row in json.loads((folder / _HEADINGS).read_bytes())
    ]
    carried = {iri for is_carried, iri, *_ in stored if is_carried}
    grouping = group_headings(
        [Heading(*fields) for _, *fields in stored], carried, lcsh_files(change.state())
    )
    lines = {line for triples in grouping_triples(grouping) for line in triples.splitlines(keepends=True)}
    graphs.add_piece(change, GRAPH, "subjects").write_bytes("".join(sorted(lines)).encode())
    subjects = set(grouping.subjects.values())
    own = sum(subject.scheme == LCSH for subject in subjects)
    mapped = sum(subject.lcsh is not None for subject in subjects) - own
    if subjects:
        note(f"Subjects in the catalogue: {len(subjects):,} ({own:,} LCSH, {mapped:,} mapped to LCSH).")
    if unlabelled := carried - grouping.subjects.keys():
        note(f"Headings that no source labels yet: {len(unlabelled):,}, such as {min(unlabelled)}.")
