"""Changes as the statements that add them to the ontology, in its own style."""

from __future__ import annotations

from ontology.changes.records import Changes
from ontology.reading.records import Style
from ontology.reading.statements import (
    DEFINITION,
    LABEL,
    OWL,
    SKOS,
    SUBCLASS_OF,
    TYPE,
    Statements,
)


def as_statements(changes: Changes, style: Style) -> Statements:
    """What the patch and the ROBOT template both say. SKOS-XL labels are plain SKOS here."""
    skos = style.kind.startswith("skos")
    added = Statements()
    for new in changes.classes:
        if skos:
            added.link(new.iri, TYPE, SKOS + "Concept")
            added.link(new.iri, SKOS + "broader", new.parent)
        elif style.kind == "individuals":
            added.link(new.iri, TYPE, OWL + "NamedIndividual")
            added.link(new.iri, style.parent_property, new.parent)
        else:
            added.link(new.iri, TYPE, OWL + "Class")
            added.link(new.iri, SUBCLASS_OF, new.parent)
        if style.member_of:
            added.link(new.iri, SKOS + "inScheme" if skos else TYPE, style.member_of)
        added.text(new.iri, SKOS + "prefLabel" if skos else LABEL, new.label, style.tag)
        if new.definition:
            predicate = SKOS + "definition" if skos else DEFINITION
            added.text(new.iri, predicate, new.definition, style.tag)
    for synonym in changes.synonyms:
        label = SKOS + ("hiddenLabel" if synonym.scope == "hidden" else "altLabel")
        predicate = label if skos else synonym.owl_property(style)
        added.text(synonym.iri, predicate, synonym.text, style.tag)
    return added
