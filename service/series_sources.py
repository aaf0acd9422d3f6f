"""The ways a series gets into a workspace: trained on texts, imported, or downloaded."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from service.corpus import read_corpus
from service.files import plain_name
from service.years import parse_year
from tracer.errors import ExistsError, InputError
from tracer.progress import Skipped, note

if TYPE_CHECKING:
    from service.change import Change
    from service.workspace import Workspace
    from tracer.series import Series

PathLike = str | os.PathLike[str]
LONGEST_NAME = 64


def train(
    workspace: Workspace,
    *corpus: PathLike,
    period: int,
    name: str | None = None,
    year_column: str | None = None,
    text_column: str | Sequence[str] | None = None,
    **options: Any,
) -> Series:
    """Train a series on tables of dated texts, or on folders of text files, and make it the default.

    It is named after the first file unless `name` is given. `options` are those of `train_documents`.
    """
    paths = [Path(path).expanduser() for path in corpus]
    if not paths:
        raise InputError(
            "Training needs a corpus: a table with a year and a text, or a folder of text files."
        )
    documents = read_corpus(paths, year_column=year_column, text_column=text_column)
    origin = {"files": [path.absolute().name for path in paths[:20]]}
    return train_documents(
        workspace, documents, name=name or _name_from(paths[0]), period=period, origin=origin, **options
    )


def train_documents(
    workspace: Workspace,
    documents: Iterable[tuple[object, object]],
    *,
    name: str,
    period: int,
    replace: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    origin: dict[str, Any] | None = None,
    **settings: Any,
) -> Series:
    """Train a series on (year or date, text) pairs, such as `zip(frame.year, frame.text)`.

    `settings` are `start`, `end`, `algorithm`, `dimensions`, `min_count` and `phrases`.
    """
    from tracer.training import TrainingSettings, train_series

    chosen = TrainingSettings(period, **settings)
    part = _part(name)
    with workspace.change() as change:
        folder = change.add(part, replace=replace)
        train_series(
            _dated(documents), folder, name, chosen, workers=workers, scheduler=scheduler, origin=origin
        )
    return _stored(workspace, change, name)


def import_vectors(
    workspace: Workspace, path: PathLike, *, name: str | None = None, replace: bool = False, **options: Any
) -> Series:
    """Import a folder or zip with a vector file for each period, and make it the default series.

    `options` are `period` (the years that a file named by one year covers), `max_words` and `allow_pickle`.
    """
    from tracer.readers import import_series

    source = Path(path).expanduser()
    name = name or _name_from(source)
    part = _part(name)
    with workspace.change() as change:
        import_series(source, change.add(part, replace=replace), name, **options)
    return _stored(workspace, change, name)


def download(
    workspace: Workspace,
    histwords_set: str,
    *,
    name: str | None = None,
    replace: bool = False,
    mirror: str | None = None,
    sha256: str | None = None,
) -> Series:
    """Fetch one of the HistWords sets into the cache, unless it is there, and import it."""
    from service.histwords import CREDIT, fetch

    name = name or histwords_set
    # Better said now than after a gigabyte.
    if _part(name) in workspace.state().parts and not replace:
        raise ExistsError(f'The series "{name}" exists already. Add --replace to replace it.')
    archive = fetch(histwords_set, mirror, sha256)
    origin = {"files": [f"{histwords_set}_sgns.zip"], "histwords": histwords_set, "credit": CREDIT}
    return import_vectors(workspace, archive, name=name, replace=replace, origin=origin)


def _stored(workspace: Workspace, change: Change, name: str) -> Series:
    """The new series, with a note on what the one that it replaced leaves behind."""
    if name in change.before.under("series") and change.before.under("graphs"):
        from service import evaluation, publishing

        if count := sum(trace.series == name for trace in publishing.published_traces(workspace)):
            note(
                f'Traces published from the earlier "{name}" stay as they were ({count:,}). '
                f"To drop them: conceptrace withdraw --all --series {name}"
            )
        if (summary := evaluation.stored_summary(workspace)) and summary.series == name:
            note(f'The stored evaluation is of the earlier "{name}". Run `conceptrace evaluate` again.')
    return workspace.series(name)


def _dated(documents: Iterable[tuple[object, object]]) -> Iterator[tuple[int, str]]:
    skipped = Skipped()
    for number, document in enumerate(documents, 1):
        try:
            date, text = document
        except (TypeError, ValueError):
            raise InputError(
                f"Document {number} is not a pair of a year and a text. "
                "From a data frame, give zip(frame.year, frame.text)."
            ) from None
        year = parse_year(date)
        if not isinstance(year, int):
            skipped.add("with no year", f"number {number}")
        elif not isinstance(text, str):
            skipped.add("with no text", f"number {number}")
        else:
            yield year, text
    skipped.report("documents")


def _name_from(path: Path) -> str:
    whole = Path(os.path.normpath(path.absolute()))
    stem = whole.name if whole.is_dir() else plain_name(whole).stem
    return re.sub(r"[^\w.-]+", "-", stem).strip(".-")[:LONGEST_NAME] or "series"


def _part(name: str) -> str:
    if len(name) > LONGEST_NAME or not re.fullmatch(r"\w[\w.-]*", name):
        raise InputError(
            f'"{name}" cannot name a series. '
            f"Use up to {LONGEST_NAME} letters, digits, dots, hyphens and underscores."
        )
    return f"series/{name}"
