"""Judging a visitor's term against a published ontology, which is calibrated once."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from ontology.advice import Adviser, load_encoder
from ontology.reading import Ontology
from service.advice.findings import Finding, findings
from service.advice.published import described, ontology_folder, published_ontologies
from service.advice.terms import checked_terms
from service.workspace import Workspace
from tracer.errors import ConceptraceError
from tracer.series import Series

_KEPT_CALIBRATED = 4
_building = Lock()


def check_term(
    workspace: Workspace, term: str, name: str | None = None, *, passages: bool = False
) -> Finding:
    """Judge a term against a published ontology, by default the latest; quote the texts only if asked."""
    folder = ontology_folder(workspace, name)
    return _finding(folder, workspace.series(described(folder).series), checked_terms(term)[0], passages)


def calibrate_published(workspace: Workspace) -> None:
    """Do now the slow part of the first `check_term`, for the latest ontologies."""
    for one in published_ontologies(workspace)[::-1][:_KEPT_CALIBRATED]:
        with suppress(ConceptraceError), _building:  # The page names the fault to whoever asks.
            _adviser(ontology_folder(workspace, one.name), workspace.series(one.series))


@lru_cache(maxsize=256)
def _finding(folder: Path, series: Series, term: str, passages: bool) -> Finding:
    # Calibration takes seconds, which visitors who arrive together should share.
    with _building:
        ontology, adviser = _adviser(folder, series)
    return findings(series, ontology, adviser.judge([term]), passages=passages)[0]


@lru_cache(maxsize=_KEPT_CALIBRATED)
def _adviser(folder: Path, series: Series) -> tuple[Ontology, Adviser]:
    ontology = Ontology.from_dict(json.loads((folder / "ontology.json").read_text(encoding="utf-8")))
    encoder = described(folder).encoder
    return ontology, Adviser(series, ontology, load_encoder(encoder) if encoder else None)
