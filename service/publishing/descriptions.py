"""RDF that is made when asked for, and not stored: any trace, and the VoID description."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ontology.syntaxes import serialise
from ontology.traces import TraceWriter
from ontology.void import TARGETS, Linkset, void_description
from queries import Embedded
from service.graphs import graph_iri, read_store, store_folder
from service.publishing.dumps import filled_graphs
from service.publishing.linking import subject_links
from service.publishing.published import published_traces

if TYPE_CHECKING:
    from service.workspace import Workspace
    from tracer.trace import Trace

_latest_void: dict[tuple[Path | None, str], bytes] = {}


def trace_rdf(workspace: Workspace, traces: Iterable[Trace], syntax: str = "turtle") -> bytes:
    """Traces as publishing would describe them, in "turtle", "jsonld", "ntriples" or "rdfxml"."""
    base = workspace.state().base_iri
    documents = [
        TraceWriter(workspace.series(trace.series), base).whole(trace, subject_links(workspace, trace))
        for trace in traces
    ]
    return serialise("".join(documents), syntax)


def void_ntriples(workspace: Workspace) -> bytes:
    """The VoID description of all that is published. Its counts are taken once for each state."""
    folder, base = key = store_folder(workspace), workspace.state().base_iri
    if (known := _latest_void.get(key)) is not None:
        return known
    client = Embedded(read_store(folder))
    graphs = {name: graph_iri(base, name) for name in filled_graphs(workspace)}
    triples = {
        name: row["triples"]
        for name, graph in graphs.items()
        for row in client.rows("publishing/triples", graph=graph)
    }
    linksets = [
        Linkset(name, row["predicate"], target, row["links"])
        for name, graph in graphs.items()
        for target, (_, space) in TARGETS.items()
        # The Library of Congress gives out its IRIs with both http and https.
        for row in client.rows("publishing/linksets", graph=graph, namespace=space.partition(":")[2])
    ]
    examples = [trace.iri for trace in published_traces(workspace, 3)]
    description = void_description(base, triples, linksets, examples).encode()
    _latest_void.clear()
    _latest_void[key] = description
    return description
