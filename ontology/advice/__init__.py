"""Is a term a new name for a class, or a new class? Verdicts, with their evidence."""

from typing import TYPE_CHECKING

from ontology.advice.records import Advice, Candidate, Evidence, Verdict
from tracer.lazy import lazy_names

if TYPE_CHECKING:
    from ontology.advice.adviser import Adviser
    from ontology.advice.encoder import Encoder, load_encoder
    from ontology.advice.names import Names
else:
    __getattr__ = lazy_names(
        __name__, {"adviser": ["Adviser"], "encoder": ["Encoder", "load_encoder"], "names": ["Names"]}
    )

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
