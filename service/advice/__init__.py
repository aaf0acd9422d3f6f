"""Advice for ontology maintainers: the command's work, its report and the files it hands over."""

from typing import TYPE_CHECKING

from service.advice.published import (
    PublishedOntology,
    publish_ontology,
    published_ontologies,
    withdraw_ontology,
)
from tracer.lazy import lazy_names

if TYPE_CHECKING:
    from service.advice.advising import advise
    from service.advice.checking import check_term
    from service.advice.result import Advised
else:
    __getattr__ = lazy_names(
        __name__, {"advising": ["advise"], "checking": ["check_term"], "result": ["Advised"]}
    )

__all__ = [
    "Advised",
    "PublishedOntology",
    "advise",
    "check_term",
    "publish_ontology",
    "published_ontologies",
    "withdraw_ontology",
]
