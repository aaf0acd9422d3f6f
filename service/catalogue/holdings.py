"""Reading the catalogue, by SPARQL: its serials, their title phrases and their subjects."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ontology.namespaces import LOCAL
from queries import Client, Embedded, Remote, Row
from queries.remote import DEADLINE
from service import graphs
from service.catalogue.grouping import group_headings, lcsh_subject
from service.catalogue.identifiers import authority_iri
from service.catalogue.lcsh import LcshList
from service.catalogue.readers import sparql
from service.catalogue.readers.reading import Reading
from service.catalogue.records import LCSH, Record, Serial, Subject
from service.catalogue.sources import lcsh_files
from service.catalogue.titles import DEFAULT_PATTERNS, best_title, spelt_out, title_cue, title_phrase
from tracer.errors import NotFoundError

if TYPE_CHECKING:
    import pandas

    from service.workspace import Workspace


@dataclass(frozen=True)
class SubjectSize:
    """A subject, and how many serials carry it."""

    iri: str
    label: str
    scheme: str
    serials: int


@dataclass(frozen=True)
class Phrases:
    """The serials that have a title phrase."""

    serials: list[Serial]
    columns = ("serial", "title", "phrase", "year", "subject", "subject_iri")

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each subject of each serial, and one for a serial that has none."""
        return [
            (serial.iri, serial.title, serial.phrase, serial.year, one and one.label, one and one.iri)
            for serial in self.serials
            for one in serial.subjects or [None]
        ]

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a data frame."""
        import pandas

        return pandas.DataFrame(self.rows(), columns=list(self.columns)).astype({"year": "Int64"})


def serials(
    workspace: Workspace,
    endpoint: str | None = None,
    patterns: Sequence[str] = DEFAULT_PATTERNS,
    *,
    local: bool = False,
    deadline: float = DEADLINE,
) -> list[Serial]:
    """Every serial of the workspace or of an endpoint, oldest first and the undated last.

    With `local`, the IRIs that we mint are as stored files have them, not under the base IRI.
    """
    return _serials(workspace, endpoint, spelt_out(patterns), sparql.ANY_TITLE, local, deadline)


def phrases(
    workspace: Workspace,
    endpoint: str | None = None,
    patterns: Sequence[str] = DEFAULT_PATTERNS,
    *,
    subject: str | None = None,
    local: bool = False,
    deadline: float = DEADLINE,
) -> Phrases:
    """The title phrases of the workspace or of an endpoint; or those of one `subject`, by label or IRI."""
    patterns = spelt_out(patterns)
    found = _serials(workspace, endpoint, patterns, title_cue(patterns), local, deadline)
    if subject is not None:
        wanted = {one for serial in found for one in serial.subjects if _is_called(one, subject)}
        if not wanted:
            labels = {one.label.casefold(): one.label for serial in found for one in serial.subjects}
            close = difflib.get_close_matches(subject.casefold(), labels, n=1, cutoff=0.8)
            hint = f'Did you mean "{labels[close[0]]}"?' if close else "Leave out --subject to see all."
            raise NotFoundError(f'No title phrase has the subject "{subject}". {hint}')
        found = [
            replace(serial, subjects=kept)
            for serial in found
            if (kept := tuple(one for one in serial.subjects if one in wanted))
        ]
    return Phrases([serial for serial in found if serial.phrase])


def subjects(workspace: Workspace, *, local: bool = False) -> list[Subject]:
    """The subjects that the workspace's serials carry, by label."""
    move = _mover(workspace, local)
    stored = set(_stored_subjects(graphs.store_folder(workspace)).values())
    return sorted((replace(one, iri=move(one.iri)) for one in stored), key=_by_label)


def subject_index(workspace: Workspace) -> list[SubjectSize]:
    """The subjects with the number of serials of each, the largest first."""
    return list(_subject_sizes(graphs.store_folder(workspace)))


def subject_serials(workspace: Workspace, iri: str) -> list[Serial]:
    """One subject's serials, oldest first, without their ISSNs and other subjects."""
    rows = Embedded(graphs.open_store(workspace)).rows("catalogue/subject_serials", subject=iri)
    found = []
    for serial, own in sparql.by_column(rows, "serial").items():
        title = best_title([row["title"] for row in own])
        found.append(Serial(serial, title, title_phrase(title), sparql.first_year(own, "start")))
    return sorted(found, key=_by_age)


def lcsh_headings(workspace: Workspace, texts: Iterable[str]) -> dict[str, Subject]:
    """For each text, the heading in the loaded LCSH lists that reads the same, if there is just one."""
    matches = LcshList(lcsh_files(workspace.state())).matches(texts)
    held = _stored_subjects(graphs.store_folder(workspace)).values() if matches else ()
    by_label = {subject.label: subject for subject in held if subject.scheme == LCSH}
    return {text: by_label.get(entry.label) or lcsh_subject(entry) for text, entry in matches.items()}


def _serials(
    workspace: Workspace,
    endpoint: str | None,
    patterns: Sequence[str],
    cue: str,
    local: bool,
    deadline: float,
) -> list[Serial]:
    records: list[Record]
    if endpoint:
        records = sparql.read(Remote(endpoint, deadline=deadline), Reading(), cue)
        headings = {heading for record in records for heading in record.headings}
        carried = {heading.iri for heading in headings}
        by_heading = group_headings(headings, carried, lcsh_files(workspace.state())).subjects
    else:
        folder = graphs.store_folder(workspace)
        records = list(sparql.bnb_records(_client(folder), Reading(), cue))
        by_heading = _stored_subjects(folder)
    move = _mover(workspace, local)
    by_heading = {iri: replace(subject, iri=move(subject.iri)) for iri, subject in by_heading.items()}
    found = []
    for iri, title, year, issns, own, _ in records:
        its = sorted({by_heading[one.iri] for one in own if one.iri in by_heading}, key=_by_label)
        found.append(Serial(move(iri), title, title_phrase(title, patterns), year, issns, tuple(its)))
    return sorted(found, key=_by_age)


def _client(folder: Path | None) -> Client:
    return Embedded(graphs.read_store(folder))


@lru_cache(maxsize=2)
def _stored_subjects(folder: Path | None) -> dict[str, Subject]:
    """The subject of each heading's IRI."""
    by_heading: dict[str, Subject] = {}
    for iri, rows in sparql.by_column(_client(folder).rows("catalogue/subjects"), "subject").items():
        headings = [iri, *(row["narrower"] for row in rows if row["narrower"])]
        by_heading |= dict.fromkeys(headings, _subject(rows[0]))
    return by_heading


@lru_cache(maxsize=2)
def _subject_sizes(folder: Path | None) -> list[SubjectSize]:
    stored = _stored_subjects(folder)
    rows = _client(folder).rows("catalogue/subject_sizes")
    counted = [(stored[row["subject"]], row["serials"]) for row in rows if row["subject"] in stored]
    sizes = [SubjectSize(subject.iri, subject.label, subject.scheme, count) for subject, count in counted]
    return sorted(sizes, key=lambda size: (-size.serials, size.label, size.iri))


def _subject(row: Row) -> Subject:
    iri, label = row["subject"], row["label"]
    if row["scheme"] == LCSH:
        return Subject(
            iri, label, LCSH, iri, label, row["authority"] or authority_iri(iri), bool(row["derived"])
        )
    authority = row["lcsh_authority"] or authority_iri(row["lcsh"] or "")
    return Subject(iri, label, row["scheme"], row["lcsh"], row["lcsh_label"], authority)


def _mover(workspace: Workspace, local: bool) -> Callable[[str], str]:
    ours = [f"{base}id/" for base in (LOCAL, workspace.state().base_iri)]
    old, new = reversed(ours) if local else ours
    minted = (f"{old}serial/", f"{old}subject/")
    return lambda iri: new + iri[len(old) :] if iri.startswith(minted) else iri


def _is_called(subject: Subject, name: str) -> bool:
    return name.casefold() in (subject.label.casefold(), subject.iri.casefold())


def _by_label(subject: Subject) -> tuple[str, str]:
    return subject.label.casefold(), subject.iri


def _by_age(serial: Serial) -> tuple[bool, int, str, str]:
    return serial.year is None, serial.year or 0, serial.title, serial.iri
