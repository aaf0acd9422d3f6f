"""Our OWL vocabulary: as triples, as a JSON-LD context, and the SHACL shapes that go with it."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ontology import ntriples as nt
from ontology.iris import Iris
from ontology.namespaces import LOCAL, PREFIXES, VOCAB
from tracer.methods import METHODS

if TYPE_CHECKING:
    from pyoxigraph import Triple
    from rdflib import Graph

VOCABULARY_IRI = VOCAB.rstrip("#")

_TERM_FILES = ("vocabulary.ttl", "evaluation.ttl")
_SHAPE_FILES = ("shapes.ttl", "evaluation-shapes.ttl")


@cache
def _terms() -> tuple[Triple, ...]:
    # Every write to a workspace asks for these, and rdflib takes far longer just to import.
    from pyoxigraph import RdfFormat, parse

    sources = [files("ontology").joinpath(name).read_bytes() for name in _TERM_FILES]
    return tuple(quad.triple for source in sources for quad in parse(source, RdfFormat.TURTLE))


def _defined() -> list[str]:
    subjects = {str(triple.subject)[1:-1] for triple in _terms()}
    return sorted(subject for subject in subjects if subject.startswith(VOCAB))


@cache
def vocabulary_ntriples(base: str = LOCAL) -> bytes:
    """The whole `vocab` graph: our terms, and a description of each tracing method."""
    lines = [f"{triple} .\n" for triple in _terms()]
    lines += [nt.describe(nt.iri(name), ("rdfs:isDefinedBy", nt.iri(VOCABULARY_IRI))) for name in _defined()]
    lines += [
        nt.describe(
            nt.iri(Iris(base).method(method.name)),
            *nt.is_a("ct:Method"),
            ("rdfs:label", nt.text(method.name)),
            ("rdfs:comment", nt.text(method.summary) + "@en"),
        )
        for method in METHODS.values()
    ]
    return "".join(lines).encode()


def jsonld_context() -> dict[str, Any]:
    """The value of `@context` in our JSON-LD: a short key for each of our classes and properties.

    >>> jsonld_context()["member"]
    {'@id': 'ct:member', '@type': '@id'}
    """
    said = {(str(t.subject), str(t.predicate), str(t.object)) for t in _terms()}
    context: dict[str, Any] = dict(PREFIXES)
    context |= {"label": "rdfs:label", "comment": "rdfs:comment", "prefLabel": "skos:prefLabel"}
    for name in ("dct:subject", "skos:closeMatch", "skos:relatedMatch", "prov:wasGeneratedBy"):
        context[name.split(":")[1]] = {"@id": name, "@type": "@id"}
    for name in _defined():
        key, node = name.removeprefix(VOCAB), nt.iri(name)
        entry = {"@id": f"ct:{key}"}
        if (node, nt.term("rdf:type"), nt.term("owl:ObjectProperty")) in said:
            entry["@type"] = "@id"
        elif (node, nt.term("rdfs:range"), nt.term("xsd:decimal")) in said:
            entry["@type"] = "xsd:decimal"
        context.setdefault(key, entry if len(entry) > 1 else entry["@id"])
    return context


def shapes_turtle() -> str:
    """The SHACL shapes that all we publish conforms to, as Turtle."""
    folder = files("ontology")
    return "\n".join(folder.joinpath(name).read_text(encoding="utf-8") for name in _SHAPE_FILES)


def shapes_graph() -> Graph:
    """The same shapes, ready for pyshacl."""
    from rdflib import Graph

    return Graph().parse(data=shapes_turtle(), format="turtle")
