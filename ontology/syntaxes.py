"""One description in any of the RDF syntaxes that we serve."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from ontology.namespaces import PREFIXES
from ontology.vocabulary import jsonld_context
from tracer.errors import InputError

if TYPE_CHECKING:
    from rdflib import Graph

SYNTAXES = ("turtle", "jsonld", "ntriples", "rdfxml")


def as_graph(ntriples: str | bytes) -> Graph:
    """An rdflib graph of some N-Triples, with our prefixes bound."""
    from rdflib import Graph

    graph = Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph.parse(data=ntriples, format="nt")


def serialise(ntriples: str | bytes, syntax: str) -> bytes:
    """N-Triples in one of `SYNTAXES`. JSON-LD is compact, and carries our context with it.

    The same triples always give the same bytes, so an ETag can be taken from them. This holds
    the triples in memory: it is for descriptions, not dumps.
    """
    if syntax not in SYNTAXES:
        raise InputError(f'There is no RDF syntax "{syntax}". Choose from: {", ".join(SYNTAXES)}.')
    data = ntriples.encode() if isinstance(ntriples, str) else ntriples
    data = b"".join(line + b"\n" for line in sorted(set(data.splitlines())) if line)
    if syntax == "ntriples":
        return data
    if syntax == "turtle":
        return as_graph(data).serialize(format="turtle", encoding="utf-8")
    if syntax == "jsonld":
        return _compact(as_graph(data))
    # rdflib writes RDF/XML in an order that differs from run to run.
    import pyoxigraph as ox

    quads = ox.parse(data, ox.RdfFormat.N_TRIPLES)
    return ox.serialize(quads, format=ox.RdfFormat.RDF_XML, prefixes=PREFIXES) or b""


def _compact(graph: Graph) -> bytes:
    document = json.loads(graph.serialize(format="json-ld", context=jsonld_context()))
    nodes = document.get("@graph", [document])
    nodes.sort(key=lambda node: node.get("@id", ""))
    for node in nodes:
        for value in node.values():
            if isinstance(value, list):
                value.sort(key=lambda item: json.dumps(item, sort_keys=True))
    return json.dumps(document, indent=1, ensure_ascii=False, sort_keys=True).encode()
