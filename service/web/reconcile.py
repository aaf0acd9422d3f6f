"""The W3C Reconciliation Service API, version 0.2, through which OpenRefine matches terms to concepts."""

import json
from typing import Any

from flask import Blueprint, Response, jsonify, request

from ontology.iris import Iris
from ontology.namespaces import VOCAB
from service import __version__
from service.reconciliation import candidates
from service.web.context import LONGEST_WORD, workspace
from tracer.errors import InputError

routes = Blueprint("reconcile", __name__)

MOST_QUERIES = 50
MOST_CANDIDATES = 25
_TYPE = {"id": f"{VOCAB}Trace", "name": "Traced concept"}


@routes.route("/reconcile", methods=["GET", "POST"], strict_slashes=False)
def endpoint() -> Response:
    space = Iris(workspace().state().base_iri).trace("")
    if "queries" in request.values:
        return jsonify({name: {"result": _results(query, space)} for name, query in _batch().items()})
    return jsonify(
        versions=["0.2"],
        name="Conceptrace",
        serviceVersion=__version__,
        identifierSpace=space,
        schemaSpace=VOCAB,
        defaultTypes=[_TYPE],
        view={"url": space + "{{id}}"},
        batchSize=MOST_QUERIES,
    )


def _batch() -> dict[str, Any]:
    try:
        batch = json.loads(request.values["queries"])
        json.dumps(batch, ensure_ascii=False).encode()  # JSON can spell halves of characters; UTF-8 cannot.
    except (ValueError, RecursionError):
        batch = None
    if not isinstance(batch, dict) or not all(isinstance(query, dict) for query in batch.values()):
        raise InputError('"queries" must be a JSON object such as {"q0": {"query": "navy"}}.')
    if len(batch) > MOST_QUERIES:
        raise InputError(f"Send at most {MOST_QUERIES} queries at a time.")
    return batch


def _results(query: dict[str, Any], space: str) -> list[dict[str, Any]]:
    term, limit, kinds = query.get("query", ""), query.get("limit") or 5, query.get("type") or _TYPE["id"]
    if not isinstance(term, str) or type(limit) is not int or limit < 1:
        raise InputError('In each query, "query" must be text and "limit" a whole number above 0.')
    if len(term) > LONGEST_WORD or _TYPE["id"] not in (kinds if isinstance(kinds, list) else [kinds]):
        return []
    found = candidates(workspace(), term, MOST_CANDIDATES)
    certain = [candidate.score == 100 for candidate in found].count(True) == 1
    return [
        {
            "id": trace.iri.removeprefix(space),
            "name": ", ".join(trace.seeds),
            "description": f"{reason} ({trace.method}, series {trace.series})",
            "type": [_TYPE],
            "score": round(score, 1),
            "match": certain and score == 100,
        }
        for trace, score, reason in found[:limit]
    ]
