"""The OpenAPI document of the JSON API."""

from typing import Any

from service import __version__
from service.web.context import MOST_EXCLUDED, MOST_LEXICON, MOST_SEEDS
from service.web.negotiation import RDF_SUFFIXES
from tracer.methods import DEFAULT_METHOD, METHODS
from tracer.settings import MAX_SIZE, Settings

Json = dict[str, Any]
MOST_NEIGHBOURS = 100
MOST_SUBJECTS = 1000

_TEXT: Json = {"type": "string"}
_WHOLE: Json = {"type": "integer"}
_NUMBER: Json = {"type": "number"}
_FLAG: Json = {"type": "boolean"}


def _list(items: Json, **more: Any) -> Json:
    return {"type": "array", "items": items, **more}


def _object(**properties: Json) -> Json:
    return {"type": "object", "required": list(properties), "properties": properties}


def _range(lowest: int, highest: int, default: int | None = None) -> Json:
    return (
        _WHOLE | {"minimum": lowest, "maximum": highest} | ({} if default is None else {"default": default})
    )


def _choice(*values: str) -> Json:
    return _TEXT | {"enum": list(dict.fromkeys(values)), "default": values[0]}


def _parameter(name: str, meaning: str, schema: Json = _TEXT, *, required: bool = False) -> Json:
    return {"name": name, "in": "query", "description": meaning, "required": required, "schema": schema}


def _get(name: str, summary: str, result: Json, *parameters: Json, formats: tuple[str, ...] = ()) -> Json:
    def answer(description: str, schema: Json) -> Json:
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    error = _object(error=_TEXT)
    found = answer(summary, result)
    found["content"] |= {"text/csv": {}} | {RDF_SUFFIXES[suffix][0]: {} for suffix in formats}
    return {
        "get": {
            "operationId": name,
            "summary": summary,
            "parameters": [
                *parameters,
                _parameter("format", "The form of the answer.", _choice("json", "csv", *formats)),
            ],
            "responses": {
                "200": found,
                "503": answer("Busy. Try again after the seconds in Retry-After.", error),
                "4XX": answer(
                    "The request cannot be met; `error` says why.", {"oneOf": [error, _list(error)]}
                ),
            },
        }
    }


def document(server: str) -> Json:
    series = _parameter("series", "The series; by default the workspace's own default.")
    words = _list(_TEXT, minItems=1, maxItems=MOST_SEEDS)
    span = {"start": _WHOLE, "end": _WHOLE}
    network = _object(
        **span,
        words=_list(_TEXT),
        weakest_edge=_NUMBER,
        added=_list(_TEXT),
        dropped=_list(_TEXT),
        loose=_FLAG,
    )
    paths = {
        "/api/trace": _get(
            "trace",
            "Trace a concept from its seeds. Nothing is stored.",
            _list(_object(seeds=_list(_TEXT), method=_TEXT, exact=_FLAG, periods=_list(network))),
            _parameter("seed", "A seed; repeat it, or use commas, for several.", words, required=True),
            series,
            _parameter("method", "The tracing method.", _choice(DEFAULT_METHOD, *METHODS)),
            _parameter("size", "Words in each network.", _range(2, MAX_SIZE, Settings.size)),
            _parameter("from", "The first year.", _range(0, 9999)),
            _parameter("to", "The last year, included.", _range(0, 9999)),
            _parameter("direction", "Backward starts in the latest period.", _choice("forward", "backward")),
            _parameter("exclude", "Words to keep out.", _list(_TEXT, maxItems=MOST_EXCLUDED)),
            _parameter("fold", "Fold plural and spelling variants.", _FLAG),
            _parameter(
                "lexicon", "How many frequent words may join.", _range(2, MOST_LEXICON, Settings.lexicon)
            ),
            formats=tuple(RDF_SUFFIXES),
        ),
        "/api/neighbours": _get(
            "neighbours",
            "A word's nearest neighbours in each period.",
            _object(
                word=_TEXT,
                periods=_list(_object(**span, neighbours=_list(_object(word=_TEXT, cosine=_NUMBER)))),
            ),
            _parameter("word", "The word or phrase.", required=True),
            series,
            _parameter("count", "Neighbours in each period.", _range(1, MOST_NEIGHBOURS, 10)),
        ),
        "/api/frequencies": _get(
            "frequencies",
            "How often words are used in each period.",
            _list(_object(word=_TEXT, **span, count=_WHOLE, per_million=_NUMBER)),
            _parameter("word", "A word; repeat it, or use commas, for several.", words, required=True),
            series,
        ),
        "/api/subjects": _get(
            "subjects",
            "The catalogue's subjects, those with most serials first.",
            _list(_object(iri=_TEXT, label=_TEXT, serials=_WHOLE)),
            _parameter("q", "Only subjects whose heading holds this text."),
            _parameter("limit", "How many to list.", _range(1, MOST_SUBJECTS, 100)),
            _parameter("offset", "How many to pass over.", _range(0, 10**8, 0)),
        ),
        "/api/scores": _get(
            "scores",
            "The stored evaluation: its summary, or one subject's scores, titles and items.",
            {
                "oneOf": [
                    _object(methods=_list({}), splits={}),
                    _object(subject={}, titles=_list({}), items=_list({})),
                ]
            },
            _parameter("subject", "A subject's IRI. Without it, CSV has a row for each subject and method."),
        ),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Conceptrace", "version": __version__},
        "servers": [{"url": server or "/"}],
        "paths": paths,
    }
