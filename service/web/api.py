"""The JSON API. Each answer also comes as CSV, and a trace as RDF."""

from collections.abc import Iterable, Sequence

from flask import Blueprint, Response, jsonify, request

from service import evaluation, publishing
from service.frequencies import COLUMNS
from service.web import openapi
from service.web.context import MOST_SEEDS, trace_request, whole_number, word_list, workspace
from service.web.negotiation import RDF_SUFFIXES, csv_response, status_of
from tracer.errors import InputError, NotFoundError
from tracer.trace import ROW_COLUMNS, Failure

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/openapi.json", endpoint="openapi")
def openapi_document() -> Response:
    return jsonify(openapi.document(request.script_root))


@routes.get("/trace")
def trace() -> Response:
    form = _format(*RDF_SUFFIXES)
    seeds, options = trace_request(request.args)
    results = workspace().trace_many([seeds], **options)
    if isinstance(result := results[0], Failure):
        response = jsonify(results.to_json())
        response.status_code = status_of(result.error)
        return response
    if form in RDF_SUFFIXES:
        media_type, syntax, _ = RDF_SUFFIXES[form]
        return _download(
            Response(publishing.trace_rdf(workspace(), [result], syntax), mimetype=media_type), form
        )
    return _answer(results.to_json(), ROW_COLUMNS, result.rows(), form)


@routes.get("/neighbours")
def neighbours() -> Response:
    [word] = word_list(request.args, "word", 1, required=True)
    count = whole_number(request.args, "count", 10, 1, openapi.MOST_NEIGHBOURS)
    found = workspace().neighbours(word, series=request.args.get("series"), count=count)
    rows = (
        (period.start, period.end, rank, *neighbour)
        for period, nearest in found.periods.items()
        for rank, neighbour in enumerate(nearest, 1)
    )
    return _answer(found.to_json(), ["start", "end", "rank", "word", "cosine"], rows, _format())


@routes.get("/frequencies")
def frequencies() -> Response:
    words = word_list(request.args, "word", MOST_SEEDS, required=True)
    found = workspace().frequencies(*words, series=request.args.get("series"))
    return _answer(found.to_json(), COLUMNS, found.rows(), _format())


@routes.get("/subjects")
def subjects() -> Response:
    from service.catalogue import subject_index

    limit = whole_number(request.args, "limit", 100, 1, openapi.MOST_SUBJECTS)
    offset = whole_number(request.args, "offset", 0, 0, 10**8)
    sought = request.args.get("q", "").casefold()
    matching = [entry for entry in subject_index(workspace()) if sought in entry.label.casefold()]
    header = ["iri", "label", "serials"]
    rows = [(entry.iri, entry.label, entry.serials) for entry in matching[offset : offset + limit]]
    return _answer([dict(zip(header, row, strict=True)) for row in rows], header, rows, _format())


@routes.get("/scores")
def scores() -> Response:
    summary = evaluation.stored_summary(workspace())
    if summary is None:
        raise NotFoundError("This workspace has no evaluation yet.")
    if iri := request.args.get("subject"):
        result = evaluation.stored_subject(workspace(), iri)
        if result is None:
            raise NotFoundError("The evaluation has no subject with that IRI.")
        data, scored = result.to_json(), [result.subject]
    else:
        data, scored = summary.to_json(), evaluation.ranked_subjects(workspace())
    rows = (
        (subject.iri, subject.label, subject.split, method, *map(values.get, evaluation.METRICS))
        for subject in scored
        for method, values in subject.scores.items()
    )
    return _answer(data, ["subject_iri", "subject", "split", "method", *evaluation.METRICS], rows, _format())


def _format(*others: str) -> str:
    form, known = request.args.get("format") or "json", ("json", "csv", *others)
    if form not in known:
        raise InputError(f'"format" is one of: {", ".join(known)}.')
    return form


def _answer(data: object, header: Sequence[str], rows: Iterable[Sequence[object]], form: str) -> Response:
    return jsonify(data) if form == "json" else _download(csv_response(header, rows), "csv")


def _download(response: Response, suffix: str) -> Response:
    name = str(request.endpoint).removeprefix("api.")
    response.headers["Content-Disposition"] = f"attachment; filename={name}.{suffix}"
    return response
