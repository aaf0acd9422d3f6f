"""Changes as a small ontology to merge into the user's: OWL (owlready2) or SKOS (rdflib)."""

from __future__ import annotations

import hashlib
import io
from itertools import count
from typing import Any

from ontology.changes.records import Changes
from ontology.changes.triples import as_statements
from ontology.reading.records import Ontology
from ontology.reading.statements import SKOS, SKOS_XL


def owl_patch(changes: Changes, ontology: Ontology) -> str:
    """RDF/XML that declares what it mentions and imports nothing, so it opens anywhere."""
    import owlready2
    import rdflib

    style = ontology.style
    world = owlready2.World()
    patch = world.get_ontology((ontology.iri.rstrip("/#") or "urn:conceptrace") + "-patch#")

    # owlready2 tells properties apart by their Python names, which must therefore all differ.
    drafts = (f"draft{number}" for number in count())

    def entity(iri: str, base: type) -> owlready2.EntityClass:
        if (known := world[iri]) is not None:
            return known
        with patch:
            made: Any = type(base)(next(drafts), (base,), {})
        made.iri = iri
        return made

    def member(iri: str) -> owlready2.Thing:
        if style.kind == "owl" or world[iri] is not None:
            return entity(iri, owlready2.Thing)
        kind = entity(style.member_of, owlready2.Thing) if style.member_of else owlready2.Thing
        made = kind(namespace=patch)
        made.iri = iri
        return made

    with patch:
        for new in changes.classes:
            child, parent = member(new.iri), member(new.parent)
            if style.kind == "owl":
                child.is_a = [parent]
            else:
                entity(style.parent_property, owlready2.ObjectProperty)[child].append(parent)
        for predicate, texts in as_statements(changes, style).texts.items():
            annotation = entity(predicate, owlready2.AnnotationProperty)
            for subject, text, tag in texts:
                annotation[member(subject)].append(owlready2.locstr(text, tag) if tag else text)
        # owlready2 puts each class that it meets under owl:Thing, which a merge would add to the user's.
        world.as_rdflib_graph().remove((None, rdflib.RDFS.subClassOf, rdflib.OWL.Thing))
    written = io.BytesIO()
    patch.save(written, format="rdfxml")
    world.close()
    return written.getvalue().decode("utf-8")


def skos_patch(changes: Changes, ontology: Ontology) -> str:
    """Turtle, with label resources beside the plain labels if the thesaurus uses SKOS-XL."""
    from rdflib import RDF, Graph, Literal, URIRef

    added = as_statements(changes, ontology.style)
    graph = Graph()
    for prefix, namespace in (*ontology.style.prefixes, ("skosxl", SKOS_XL)):
        graph.bind(prefix, namespace)
    for predicate, links in added.links.items():
        for subject, target in links:
            graph.add((URIRef(subject), URIRef(predicate), URIRef(target)))
    for new in changes.classes:
        graph.add((URIRef(new.parent), URIRef(SKOS + "narrower"), URIRef(new.iri)))
    for predicate, texts in added.texts.items():
        for subject, text, tag in texts:
            form = Literal(text, lang=tag or None)
            graph.add((URIRef(subject), URIRef(predicate), form))
            if ontology.style.kind == "skos-xl" and predicate.endswith("Label"):
                label = URIRef(f"{subject}-label-{hashlib.sha256(text.encode()).hexdigest()[:8]}")
                graph.add((URIRef(subject), URIRef(predicate.replace(SKOS, SKOS_XL)), label))
                graph.add((label, RDF.type, URIRef(SKOS_XL + "Label")))
                graph.add((label, URIRef(SKOS_XL + "literalForm"), form))
    return graph.serialize(format="turtle")
