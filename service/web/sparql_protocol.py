"""The query half of the SPARQL 1.1 Protocol, and the editor that browsers get at the same address."""

import codecs
import re
from itertools import islice
from typing import Any

import pyoxigraph as ox
from flask import Blueprint, Response, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, UnsupportedMediaType

from service.sparql.engine import READ_ONLY, QuerySyntaxError
from service.sparql.pool import BusyError
from service.sparql.question import Question
from service.sparql.results import GRAPH_FORMATS, TABLE_FORMATS
from service.web import pages
from service.web.context import service, workspace
from service.web.descriptions import service_description
from service.web.negotiation import HTML, RDF_SUFFIXES, acceptable, chosen_suffix, rdf_response, status_of
from tracer.errors import ConceptraceError, InputError

routes = Blueprint("sparql", __name__)

ROWS_SHOWN = 1000
# Plain JSON and XML suit both kinds of result, and come after the types that say what they hold.
_OFFERS = [
    *sorted(TABLE_FORMATS | GRAPH_FORMATS, key=(TABLE_FORMATS.keys() & GRAPH_FORMATS).__contains__),
    HTML,
]
_FORMATS = {
    "json": ("application/sparql-results+json", "application/ld+json"),
    "xml": ("application/sparql-results+xml", "application/rdf+xml"),
    "csv": ("text/csv",),
    "tsv": ("text/tab-separated-values",),
    "turtle": ("text/turtle",),
} | {suffix: (media_type,) for suffix, (media_type, *_) in RDF_SUFFIXES.items()}


@routes.route("/sparql", methods=["GET", "POST"], strict_slashes=False)
def endpoint() -> Response:
    text = _query_text()
    # SPARQLWrapper sends `format` as well as Accept, sometimes twice and sometimes as a media type.
    named = [kind for name in request.values.getlist("format") for kind in _FORMATS.get(name, ())]
    accepted = acceptable(_OFFERS)
    if not named and accepted[:1] == [HTML]:
        response = _editor(text)
    elif text is None:
        response = rdf_response(service_description(workspace()), chosen_suffix())
    else:
        media_type, body = _ask(text, named or accepted)
        response = Response(body, mimetype=media_type)
        if named and accepted[:1] == [HTML]:
            suffix = next(name for name, kinds in reversed(_FORMATS.items()) if media_type in kinds)
            response.headers["Content-Disposition"] = f"attachment; filename=result.{suffix}"
            if suffix == "csv":
                response.data = codecs.BOM_UTF8 + body  # For Excel.
    response.vary.add("Accept")
    return response


def _query_text() -> str | None:
    if request.mimetype == "application/sparql-update" or "update" in request.values:
        raise Forbidden(READ_ONLY)
    texts = request.values.getlist("query")
    if request.method == "POST":
        if request.mimetype == "application/sparql-query":
            if request.mimetype_params.get("charset", "utf-8").lower() not in ("utf-8", "utf8"):
                raise UnsupportedMediaType("Send the query in UTF-8.")
            try:
                texts.append(request.get_data().decode("utf-8-sig"))
            except UnicodeDecodeError:
                raise InputError("The query is not valid UTF-8.") from None
        elif request.mimetype != "application/x-www-form-urlencoded":
            raise UnsupportedMediaType("POST application/sparql-query or application/x-www-form-urlencoded.")
        if not texts:
            raise InputError('The form has no "query".')
    if len(texts) > 1:
        raise InputError("Send one query at a time.")
    return texts[0] if texts else None


def _ask(text: str, accepted: list[str]) -> tuple[str, bytes]:
    pool = service().pool
    if len(text.encode()) > pool.limits.query_kb * 1024:
        raise RequestEntityTooLarge(f"The query is longer than {pool.limits.query_kb} KB.")
    graphs = [
        tuple(filter(None, request.values.getlist(f"{kind}-graph-uri"))) for kind in ("default", "named")
    ]
    return pool.ask(Question(text, tuple(accepted), *graphs))


def _editor(text: str | None) -> Response:
    shown: dict[str, Any] = {}
    status = 200
    try:
        if text and text.strip():
            shown = _table(text, *_ask(text, ["text/tab-separated-values", "application/n-triples"]))
    except BusyError:
        raise
    except ConceptraceError as error:
        position = error.position if isinstance(error, QuerySyntaxError) else None
        shown, status = {"error": str(error), "position": position}, status_of(error)
    return Response(pages.render_sparql(query=text or "", **shown), status)


def _table(text: str, media_type: str, body: bytes) -> dict[str, Any]:
    """Both formats have a line a row, so the rows can be counted without reading them all."""
    if media_type in GRAPH_FORMATS:
        quads = islice(ox.parse(body, ox.RdfFormat.N_TRIPLES), ROWS_SHOWN)
        rows = [[quad.subject, quad.predicate, quad.object] for quad in quads]
        return {
            "variables": ["subject", "predicate", "object"],
            "rows": rows,
            "total": body.count(b"\n"),
            "graph": True,
        }
    result = ox.parse_query_results(body, ox.QueryResultsFormat.TSV)
    if isinstance(result, ox.QueryBoolean):
        return {"boolean": bool(result)}
    variables = _as_written([variable.value for variable in result.variables], text)
    return {
        "variables": variables,
        "rows": [[row[name] for name in variables] for row in islice(result, ROWS_SHOWN)],
        "total": body.count(b"\n") - 1,
    }


def _as_written(variables: list[str], text: str) -> list[str]:
    """The engine sorts the columns of `SELECT *` by name, which turns `?s ?p ?o` round."""
    if variables != sorted(variables) or not re.search(r"select\s*(distinct\s*)?\*", text, re.IGNORECASE):
        return variables
    written = dict.fromkeys([*re.findall(r"[?$](\w+)", text), *variables])
    return [name for name in written if name in variables]
