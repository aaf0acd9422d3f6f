"""The words and phrases that are rising in a series and missing from an ontology."""

from ontology.advice.rising.finding import Rise, rising_terms

__all__ = ["Rise", "rising_terms"]
