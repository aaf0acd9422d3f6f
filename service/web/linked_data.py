"""Every IRI under the base dereferences, with no redirect: by `Accept`, or by a suffix such as `.ttl`."""

import json
from collections.abc import Sequence

import pyoxigraph as ox
from flask import Blueprint, Response, request
from werkzeug.urls import iri_to_uri

from ontology.iris import digest
from ontology.vocabulary import VOCABULARY_IRI, jsonld_context, shapes_turtle, vocabulary_ntriples
from service import publishing
from service.graphs import graph_iri, open_store
from service.web import pages
from service.web.context import workspace
from service.web.descriptions import description, service_description
from service.web.negotiation import HTML, RDF_SUFFIXES, acceptable, chosen_suffix, rdf_response
from tracer.errors import NotFoundError

routes = Blueprint("linked", __name__)
_SUFFIX = f".<any({', '.join([*RDF_SUFFIXES, 'html'])}):suffix>"


@routes.get("/<any(id, graph):kind>/<path:path>")
def resource(kind: str, path: str) -> Response:
    stem, _, suffix = path.rpartition(".")
    if not stem or suffix not in (*RDF_SUFFIXES, "html"):
        stem, suffix = path, ""
    iri = f"{workspace().state().base_iri}{kind}/{stem}"
    try:
        node = ox.NamedNode(iri)
    except ValueError:
        raise NotFoundError("Nothing is published at this address.") from None
    if kind == "graph" or stem.partition("/")[0] == "dataset":
        triples = _parsed(service_description(workspace()))
    else:
        triples = description(workspace(), iri)
    if not any(node in (triple.subject, triple.object) for triple in triples):
        raise NotFoundError("Nothing is published at this address. It may have been withdrawn.")
    return _respond(iri, triples, suffix)


@routes.get(f"/vocab{_SUFFIX}")
@routes.get("/vocab")
def vocab(suffix: str = "") -> Response:
    return _respond(VOCABULARY_IRI, _parsed(vocabulary_ntriples(workspace().state().base_iri)), suffix)


@routes.get(f"/.well-known/void{_SUFFIX}")
@routes.get("/.well-known/void")
def void(suffix: str = "") -> Response:
    triples = _parsed(publishing.void_ntriples(workspace()))
    return _respond(f"{workspace().state().base_iri}id/dataset", triples, suffix)


@routes.before_app_request
def base_as_data() -> Response | None:
    """The base IRI itself is the home page, except to a client that prefers RDF."""
    offers = [HTML, *(media_type for media_type, *_ in RDF_SUFFIXES.values())]
    if (
        request.path == "/"
        and request.method in ("GET", "HEAD")
        and acceptable(offers)[:1] not in ([], [HTML])
    ):
        response = rdf_response(publishing.void_ntriples(workspace()), chosen_suffix())
        response.vary.add("Accept")
        return response
    return None


@routes.get("/context.jsonld")
def context() -> Response:
    return Response(json.dumps({"@context": jsonld_context()}, indent=1), mimetype="application/ld+json")


@routes.get("/shapes.ttl")
def shapes() -> Response:
    return Response(shapes_turtle(), mimetype="text/turtle")


@routes.get("/dump/<name>")
def dump(name: str) -> Response:
    state, graph = workspace().state(), name.removesuffix(".nt.gz")
    held = {node.value for node in open_store(workspace()).named_graphs()}
    if name == "all.nq.gz":
        chunks = publishing.dump(workspace(), syntax="nquads", compress=True)
    elif graph != name and graph_iri(state.base_iri, graph) in held:
        chunks = publishing.dump(workspace(), [graph], syntax="ntriples", compress=True)
    else:
        raise NotFoundError("There is no such dump. /.well-known/void lists them.")
    response = Response(chunks, mimetype="application/gzip")
    response.set_etag(digest(name, state.base_iri, str(state.parts.get("store"))), weak=True)
    return response


def _parsed(ntriples: bytes) -> list[ox.Triple]:
    return [quad.triple for quad in ox.parse(ntriples, ox.RdfFormat.N_TRIPLES)]


def _respond(iri: str, triples: Sequence[ox.Triple], suffix: str) -> Response:
    address = request.script_root + (request.path.removesuffix(f".{suffix}") if suffix else request.path)
    chosen = suffix or chosen_suffix()
    if chosen == "html":
        formats = {label: f"{address}.{ending}" for ending, (*_, label) in RDF_SUFFIXES.items()}
        response = Response(pages.render_resource(iri, triples, formats))
    else:
        response = rdf_response(ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES) or b"", chosen)
    response.vary.add("Accept")
    if not suffix:
        response.headers["Content-Location"] = iri_to_uri(f"{address}.{chosen}")
    return response
