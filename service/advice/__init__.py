"""Advice for ontology maintainers: the command's work, its report and the files it hands over."""

from service.advice.advising import advise
from service.advice.published import (
    PublishedOntology,
    check_term,
    publish_ontology,
    published_ontologies,
    withdraw_ontology,
)
from service.advice.result import Advised

__all__ = [
    "Advised",
    "PublishedOntology",
    "advise",
    "check_term",
    "publish_ontology",
    "published_ontologies",
    "withdraw_ontology",
]
