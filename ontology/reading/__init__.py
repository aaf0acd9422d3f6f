"""Read a user's ontology, in any of the field's syntaxes, into plain records."""

from ontology.reading.reader import read_ontology
from ontology.reading.records import Ontology, OntologyClass, Style, Synonym

__all__ = ["Ontology", "OntologyClass", "Style", "Synonym", "read_ontology"]
