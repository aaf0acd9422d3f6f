"""The VoID description of a service: its graphs, their dumps, and its links to other data sets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ontology import ntriples as nt
from ontology.iris import Iris, segment
from ontology.namespaces import BNB_LCSH, LOC_LCSH, PREFIXES

TARGETS = {
    "bnb": ("British National Bibliography, subject headings", BNB_LCSH),
    "lcsh": ("Library of Congress Subject Headings", LOC_LCSH),
}
_TITLES = {
    "traces": "Traces and their links to subjects",
    "catalogue": "Serials and subjects",
    "evaluation": "Scores of the methods, by subject",
    "vocab": "The vocabulary and the methods",
}
_VOCABULARIES = ("ct", "skos", "ontolex", "time", "prov", "dct", "bibo", "blt")
_FORMATS = ("Turtle", "JSON-LD", "N-Triples", "RDF_XML")


@dataclass(frozen=True)
class Linkset:
    """How many links by one predicate lead from one of our graphs to one of `TARGETS`."""

    graph: str
    predicate: str
    target: str
    links: int


def void_description(
    base: str, triples: Mapping[str, int], linksets: Sequence[Linkset], examples: Sequence[str]
) -> str:
    """N-Triples about the data set, given the number of triples in each graph."""
    iris = Iris(base)
    whole = nt.iri(iris.dataset())
    lines = [
        nt.describe(
            nt.iri(f"{base}.well-known/void"),
            *nt.is_a("void:DatasetDescription"),
            ("foaf:primaryTopic", whole),
        ),
        nt.describe(
            whole,
            *_dataset("Conceptrace: the vocabularies of concepts through time"),
            ("foaf:homepage", nt.iri(base)),
            ("void:uriSpace", nt.text(f"{base}id/")),
            ("void:sparqlEndpoint", nt.iri(f"{base}sparql")),
            ("void:dataDump", nt.iri(f"{base}dump/all.nq.gz")),
            ("void:triples", nt.integer(sum(triples.values()))),
            *[("void:vocabulary", nt.iri(PREFIXES[prefix].rstrip("#"))) for prefix in _VOCABULARIES],
            *[("void:feature", nt.iri(f"http://www.w3.org/ns/formats/{name}")) for name in _FORMATS],
            *[("void:exampleResource", nt.iri(example)) for example in examples],
            *[("void:subset", nt.iri(iris.dataset(graph))) for graph in triples],
        ),
    ]
    lines += [
        nt.describe(
            nt.iri(iris.dataset(graph)),
            *_dataset(_TITLES.get(graph, graph)),
            ("sd:name", nt.iri(f"{base}graph/{graph}")),
            ("void:dataDump", nt.iri(f"{base}dump/{graph}.nt.gz")),
            ("void:triples", nt.integer(count)),
        )
        for graph, count in triples.items()
    ]
    lines += [
        nt.describe(nt.iri(iris.dataset(name)), *_dataset(title), ("void:uriSpace", nt.text(space)))
        for name, (title, space) in TARGETS.items()
        if any(linkset.target == name for linkset in linksets)
    ]
    return "".join(lines + [_linkset(iris, linkset) for linkset in linksets])


def _dataset(title: str) -> list[tuple[str, str]]:
    return [*nt.is_a("void:Dataset"), ("dct:title", nt.text(title)), ("rdfs:label", nt.text(title))]


def _linkset(iris: Iris, linkset: Linkset) -> str:
    verb = linkset.predicate.replace("#", "/").rpartition("/")[2]
    source = nt.iri(iris.dataset(linkset.graph))
    node = nt.iri(iris.dataset(linkset.graph, f"{segment(verb)}-{linkset.target}"))
    return nt.describe(source, ("void:subset", node)) + nt.describe(
        node,
        *nt.is_a("void:Linkset"),
        *_dataset(f"Links by {verb} from the {linkset.graph} to {linkset.target.upper()}"),
        ("void:subjectsTarget", source),
        ("void:objectsTarget", nt.iri(iris.dataset(linkset.target))),
        ("void:linkPredicate", nt.iri(linkset.predicate)),
        ("void:triples", nt.integer(linkset.links)),
    )
