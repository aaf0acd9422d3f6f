"""What a client asked to be given, and the status that an error earns."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from flask import Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_accept_header

from ontology.syntaxes import serialise
from service.sheets import csv_text
from service.sparql.pool import BusyError
from service.sparql.results import NotAcceptableError
from tracer.errors import ConceptraceError, LimitError, NotFoundError, WorkspaceError

HTML = "text/html"
RDF_SUFFIXES = {
    "ttl": ("text/turtle", "turtle", "Turtle"),
    "jsonld": ("application/ld+json", "jsonld", "JSON-LD"),
    "nt": ("application/n-triples", "ntriples", "N-Triples"),
    "rdf": ("application/rdf+xml", "rdfxml", "RDF/XML"),
}
_STATUSES = {
    NotFoundError: 404,
    NotAcceptableError: 406,
    LimitError: 422,
    WorkspaceError: 500,
    BusyError: 503,
}


def acceptable(offers: Sequence[str]) -> list[str]:
    """The offers that `Accept` allows, best first. A type that it names beats one that a wildcard covers."""
    return list(_ranked(request.headers.get("Accept", ""), tuple(offers)))


@lru_cache(maxsize=64)
def _ranked(header: str, offers: tuple[str, ...]) -> Sequence[str]:
    accept = parse_accept_header(header)
    if not accept:
        return offers
    named = {value.partition(";")[0].strip().lower(): quality for value, quality in reversed(accept)}

    def merit(offer: str) -> tuple[float, bool]:
        ranges = (offer, offer.partition("/")[0] + "/*", "*/*")
        return next(((named[name], name == offer) for name in ranges if name in named), (0, False))

    return sorted((offer for offer in offers if merit(offer)[0] > 0), key=merit, reverse=True)


def wants_html() -> bool:
    return acceptable(["text/plain", HTML])[:1] == [HTML]


def chosen_suffix() -> str:
    """The suffix of the form of a description that `Accept` prefers: "html", or a key of `RDF_SUFFIXES`."""
    suffixes = {media_type: suffix for suffix, (media_type, *_) in RDF_SUFFIXES.items()}
    suffixes |= {HTML: "html", "application/json": "jsonld", "application/xml": "rdf", "text/plain": "nt"}
    if best := acceptable(list(suffixes)):
        return suffixes[best[0]]
    raise NotAcceptableError(f"This resource comes as {', '.join(suffixes)}.")


def rdf_response(ntriples: bytes, suffix: str) -> Response:
    media_type, syntax, _ = RDF_SUFFIXES[suffix]
    return Response(serialise(ntriples, syntax), mimetype=media_type)


def csv_response(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    """What a browser saves is opened in Excel, which reads UTF-8 only after a byte order mark."""
    response = Response(("\ufeff" if wants_html() else "") + csv_text(header, rows), mimetype="text/csv")
    response.vary.add("Accept")
    return response


def status_of(error: ConceptraceError | HTTPException) -> int:
    if isinstance(error, HTTPException):
        return error.code or 500
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
