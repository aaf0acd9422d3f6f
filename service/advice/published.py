"""Ontologies that the workspace's owner has chosen to let visitors check terms against."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from threading import Lock

from ontology.advice import Adviser, load_encoder
from ontology.reading import Ontology, read_ontology
from service.advice.findings import Finding, findings
from service.advice.terms import checked_terms
from service.files import plain_name
from service.workspace import Workspace
from tracer.errors import ConceptraceError, InputError, NotFoundError
from tracer.series import Series

_KIND = "ontologies"
_KEPT_CALIBRATED = 4
_building = Lock()


@dataclass(frozen=True)
class PublishedOntology:
    """`series` is None where the ontology follows the workspace's default series."""

    name: str
    title: str
    classes: int
    series: str | None
    encoder: str | None


def publish_ontology(
    workspace: Workspace,
    path: str | PathLike[str],
    *,
    name: str | None = None,
    series: str | None = None,
    language: str = "en",
    imports: bool = False,
    encoder: str | None = None,
    replace: bool = False,
) -> PublishedOntology:
    """Keep a copy of the ontology's names and hierarchy for the "Check a term" page."""
    name = name or re.sub(r"[^\w.-]+", "-", plain_name(Path(path)).stem)
    if not re.fullmatch(r"[\w.-]+", name):
        raise InputError(f'"{name}" cannot name an ontology. Use letters, digits, dots and hyphens.')
    workspace.series(series)
    ontology = read_ontology(path, language, imports)
    if encoder:
        load_encoder(encoder)  # The owner should meet a failure here, not a visitor later.
        encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    published = PublishedOntology(name, ontology.title, len(ontology.active), series, encoder)
    with workspace.change() as change:
        folder = change.add(f"{_KIND}/{name}", replace=replace)
        for file, content in (("about.json", asdict(published)), ("ontology.json", ontology.to_dict())):
            (folder / file).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return published


def withdraw_ontology(workspace: Workspace, name: str) -> None:
    """Take an ontology off the page, and delete the workspace's copy."""
    _folder(workspace, name)
    with workspace.change() as change:
        change.remove(f"{_KIND}/{name}")


def published_ontologies(workspace: Workspace) -> list[PublishedOntology]:
    """What visitors may check terms against, oldest first."""
    return [_about(folder) for folder in workspace.state().under(_KIND).values()]


def check_term(
    workspace: Workspace, term: str, name: str | None = None, *, passages: bool = False
) -> Finding:
    """Judge a term against a published ontology, by default the latest; quote the texts only if asked."""
    folder = _folder(workspace, name)
    return _finding(folder, workspace.series(_about(folder).series), checked_terms(term)[0], passages)


def calibrate_published(workspace: Workspace) -> None:
    """Do now the slow part of the first `check_term`, for the latest ontologies."""
    for folder in list(reversed(workspace.state().under(_KIND).values()))[:_KEPT_CALIBRATED]:
        with suppress(ConceptraceError), _building:  # The page names the fault to whoever asks.
            _adviser(folder, workspace.series(_about(folder).series))


def _folder(workspace: Workspace, name: str | None) -> Path:
    folders = workspace.state().under(_KIND)
    if not folders:
        raise NotFoundError("No ontology is published. Add one with `conceptrace ontology publish FILE`.")
    if name and name not in folders:
        raise NotFoundError(f'No ontology "{name}" is published. There is: {", ".join(folders)}.')
    return folders[name or next(reversed(folders))]


def _about(folder: Path) -> PublishedOntology:
    return PublishedOntology(**json.loads((folder / "about.json").read_text(encoding="utf-8")))


@lru_cache(maxsize=256)
def _finding(folder: Path, series: Series, term: str, passages: bool) -> Finding:
    # Calibration takes seconds, which visitors who arrive together should share.
    with _building:
        ontology, adviser = _adviser(folder, series)
    return findings(series, ontology, adviser.judge([term]), passages=passages)[0]


@lru_cache(maxsize=_KEPT_CALIBRATED)
def _adviser(folder: Path, series: Series) -> tuple[Ontology, Adviser]:
    ontology = Ontology.from_dict(json.loads((folder / "ontology.json").read_text(encoding="utf-8")))
    encoder = _about(folder).encoder
    return ontology, Adviser(series, ontology, load_encoder(encoder) if encoder else None)
