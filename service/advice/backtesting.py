"""`backtest`: how far to trust the advice on one's own ontology."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from ontology.advice import load_encoder
from ontology.advice.backtest import Backtest
from ontology.advice.backtest import backtest as hide_and_ask
from ontology.advice.cases import HALVES, MIN_USES
from ontology.reading import Ontology, read_ontology
from service.workspace import Workspace
from tracer.errors import InputError


def backtest(
    workspace: Workspace,
    ontology: str | PathLike[str] | Ontology,
    *,
    series: str | None = None,
    language: str = "en",
    imports: bool = False,
    encoder: str | None = None,
    min_uses: int = MIN_USES,
    half: str | None = None,
) -> Backtest:
    """Hide the synonyms and leaves that the series uses `min_uses` times or more, and score the advice on them."""
    if half is not None and half not in HALVES:
        raise InputError(f'There is no half "{half}". Choose {" or ".join(HALVES)}.')
    chosen = workspace.series(series)
    if not isinstance(ontology, Ontology):
        ontology = read_ontology(Path(ontology), language, imports)
    loaded = load_encoder(encoder) if encoder else None
    return hide_and_ask(chosen, ontology, loaded, min_uses=min_uses, halves=[half] if half else HALVES)
