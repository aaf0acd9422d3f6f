"""What is said of each IRI under the base, as N-Triples."""

from itertools import islice

import pyoxigraph as ox

from ontology.namespaces import PREFIXES
from ontology.ntriples import describe, iri, is_a, term
from service.graphs import open_store
from service.publishing import void_ntriples
from service.sparql.functions import COSINE
from service.workspace import Workspace

MOST_NEIGHBOURS = 200
_LABELS = [ox.NamedNode(PREFIXES["rdfs"] + "label"), ox.NamedNode(PREFIXES["dct"] + "title")]
_FORMATS = (
    *(f"SPARQL_Results_{name}" for name in ("JSON", "XML", "CSV", "TSV")),
    *("Turtle", "JSON-LD", "N-Triples", "RDF_XML"),
)


def description(workspace: Workspace, resource: str) -> list[ox.Triple]:
    """All that is said of a resource, then some of what points at it, its own parts, and labels for the rest.

    Empty where nothing is known of it.
    """
    store, node = open_store(workspace), ox.NamedNode(resource)

    def about(subject: ox.NamedNode, predicate: ox.NamedNode | None = None) -> list[ox.Triple]:
        return [quad.triple for quad in store.quads_for_pattern(subject, predicate, None)]

    own = about(node)
    parts = [part for part in _objects(own) if part.value.startswith(f"{resource}/")][:MOST_NEIGHBOURS]
    own += [triple for part in parts for triple in about(part)]
    incoming = [quad.triple for quad in islice(store.quads_for_pattern(None, None, node), MOST_NEIGHBOURS)]
    others = _objects(own) + [
        triple.subject for triple in incoming if isinstance(triple.subject, ox.NamedNode)
    ]
    labels = [
        triple
        for other in others[: 5 * MOST_NEIGHBOURS]
        for label in _LABELS
        for triple in about(other, label)
    ]
    return list(dict.fromkeys(own + incoming + labels))


def _objects(triples: list[ox.Triple]) -> list[ox.NamedNode]:
    return list(dict.fromkeys(triple.object for triple in triples if isinstance(triple.object, ox.NamedNode)))


def service_description(workspace: Workspace) -> bytes:
    """The SPARQL service, its graphs, and the VoID of what they hold."""
    base = workspace.state().base_iri
    endpoint, dataset = iri(f"{base}sparql"), iri(f"{base}sparql#dataset")
    graphs = sorted(str(graph) for graph in open_store(workspace).named_graphs())
    statements = [
        describe(
            endpoint,
            *is_a("sd:Service"),
            ("sd:endpoint", endpoint),
            ("sd:supportedLanguage", term("sd:SPARQL11Query")),
            ("sd:feature", term("sd:UnionDefaultGraph")),
            ("sd:extensionFunction", str(COSINE)),
            ("sd:defaultDataset", dataset),
            *(("sd:resultFormat", iri(f"http://www.w3.org/ns/formats/{name}")) for name in _FORMATS),
        ),
        describe(
            dataset,
            *is_a("sd:Dataset"),
            ("sd:defaultGraph", iri(f"{base}id/dataset")),
            *(("sd:namedGraph", graph) for graph in graphs),
        ),
        *(describe(graph, *is_a("sd:NamedGraph"), ("sd:name", graph)) for graph in graphs),
    ]
    return "".join(statements).encode() + void_ntriples(workspace)
