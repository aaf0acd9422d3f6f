"""Ontologies that the workspace's owner has chosen to let visitors check terms against."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path

from service.files import plain_name
from service.workspace import Workspace
from tracer.errors import InputError, NotFoundError

_KIND = "ontologies"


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
    from ontology.advice import load_encoder
    from ontology.reading import read_ontology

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
    ontology_folder(workspace, name)
    with workspace.change() as change:
        change.remove(f"{_KIND}/{name}")


def published_ontologies(workspace: Workspace) -> list[PublishedOntology]:
    """What visitors may check terms against, oldest first."""
    return [described(folder) for folder in workspace.state().under(_KIND).values()]


def ontology_folder(workspace: Workspace, name: str | None) -> Path:
    """Where a published ontology is kept; by default the latest."""
    folders = workspace.state().under(_KIND)
    if not folders:
        raise NotFoundError("No ontology is published. Add one with `conceptrace ontology publish FILE`.")
    if name and name not in folders:
        raise NotFoundError(f'No ontology "{name}" is published. There is: {", ".join(folders)}.')
    return folders[name or next(reversed(folders))]


def described(folder: Path) -> PublishedOntology:
    """What a published ontology's folder says of it."""
    return PublishedOntology(**json.loads((folder / "about.json").read_text(encoding="utf-8")))
