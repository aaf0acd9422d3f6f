"""The catalogue: serials with their first years, title phrases and subjects."""

from service.catalogue.holdings import (
    Phrases,
    SubjectSize,
    lcsh_headings,
    phrases,
    serials,
    subject_index,
    subject_serials,
    subjects,
)
from service.catalogue.identifiers import bnb_iri
from service.catalogue.lcsh import natural_order
from service.catalogue.records import LCSH, Serial, Subject
from service.catalogue.sources import Source, add_catalogue, catalogue_sources, remove_source
from service.catalogue.titles import DEFAULT_PATTERNS, main_title, title_phrase, with_patterns
from service.catalogue.triples import subject_triples

__all__ = [
    "DEFAULT_PATTERNS",
    "LCSH",
    "Phrases",
    "Serial",
    "Source",
    "Subject",
    "SubjectSize",
    "add_catalogue",
    "bnb_iri",
    "catalogue_sources",
    "lcsh_headings",
    "main_title",
    "natural_order",
    "phrases",
    "remove_source",
    "serials",
    "subject_index",
    "subject_serials",
    "subject_triples",
    "subjects",
    "title_phrase",
    "with_patterns",
]
