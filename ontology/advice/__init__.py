"""Is a term a new name for a class, or a new class? Verdicts, with their evidence."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontology.advice.records import Advice, Candidate, Evidence, Verdict

if TYPE_CHECKING:
    from ontology.advice.adviser import Adviser
    from ontology.advice.encoder import Encoder, load_encoder
    from ontology.advice.names import Names

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"

__all__ = [
    "DEFAULT_ENCODER",
    "Advice",
    "Adviser",
    "Candidate",
    "Encoder",
    "Evidence",
    "Names",
    "Verdict",
    "load_encoder",
]

_HOMES = {"Adviser": "adviser", "Encoder": "encoder", "load_encoder": "encoder", "Names": "names"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` loads no numpy."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
