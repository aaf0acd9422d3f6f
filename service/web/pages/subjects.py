"""The index that ranks library subjects and methods."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from service import catalogue, evaluation
from service.evaluation.results import MAIN_METRICS, METRICS, SubjectScores
from service.evaluation.views import summary_view
from service.web.context import whole_number, workspace
from service.web.pages.rendering import (
    DATA_SUFFIX,
    FIGURE_SUFFIX,
    csv_file,
    figure_file,
    json_file,
    rdf_file,
    render_page,
)
from service.web.pages.suggestions import folded
from tracer.errors import NotFoundError

routes = Blueprint("subjects", __name__)

_PER_PAGE = 50
_COLUMNS = ("rank", "subject_iri", "subject", "scheme", "serials", "items")


class Entry(NamedTuple):
    """A line of the index. Only a subject that the evaluation scored has a rank."""

    rank: int | None
    iri: str
    label: str
    scheme: str
    serials: int | None
    scores: SubjectScores | None = None


@routes.get("/subjects")
def index() -> str:
    summary, parameters = evaluation.stored_summary(workspace()), _parameters()
    entries = _entries(**parameters)
    pages = max(1, -(-len(entries) // _PER_PAGE))
    page = min(whole_number(request.args, "page", 1, 1, 10**6), pages)
    return render_page(
        "subjects.html",
        view=summary_view(summary) if summary else None,
        entries=entries[(page - 1) * _PER_PAGE : page * _PER_PAGE],
        matching=len(entries),
        sample=any(source.sample for source in catalogue.catalogue_sources(workspace())),
        page=page,
        pages=pages,
        parameters=parameters,
    )


@routes.get(f"/subjects.{DATA_SUFFIX}")
def data(suffix: str) -> Response:
    parameters, summary = _parameters(), evaluation.stored_summary(workspace())
    entries = _entries(**parameters)
    if suffix not in ("csv", "json"):
        listed = {entry.iri for entry in entries}
        described = (subject for subject in catalogue.subjects(workspace()) if subject.iri in listed)
        return rdf_file("".join(map(catalogue.subject_triples, described)).encode(), "subjects", suffix)
    methods, metric = [method.name for method in summary.methods] if summary else [], parameters["metric"]
    header = [*_COLUMNS, *(f"{metric} of {method}" for method in methods)]
    rows = [
        (*entry[:-1], scored.answerable, *(scored.scores[method][metric] for method in methods))
        if (scored := entry.scores)
        else (*entry[:-1], None, *[None] * len(methods))
        for entry in entries
    ]
    if suffix == "csv":
        return csv_file(header, rows, "subjects")
    return json_file([dict(zip(header, row, strict=True)) for row in rows], "subjects")


@routes.get(f"/subjects/<any({', '.join(MAIN_METRICS)}):metric>.{FIGURE_SUFFIX}")
def figure(metric: str, suffix: str) -> Response:
    if (summary := evaluation.stored_summary(workspace())) is None:
        raise NotFoundError("This workspace has no evaluation yet.")
    return figure_file(summary_view(summary).chart(metric), metric, suffix)


def _parameters() -> dict[str, Any]:
    summary, asked = evaluation.stored_summary(workspace()), request.args.get
    return {
        "q": asked("q") or None,
        "method": summary and (asked("method") or summary.methods[0].name),
        "metric": summary and (asked("metric") or METRICS[0]),
    }


def _entries(q: str | None, method: str | None, metric: str | None) -> list[Entry]:
    """The scored subjects, best first; then the others, largest first."""
    held = {each.iri: each for each in catalogue.subject_index(workspace())}
    entries = {}
    if method and metric:
        for rank, each in enumerate(evaluation.ranked_subjects(workspace(), method, metric), 1):
            if each.scores[method][metric] is not None:
                serials = held[each.iri].serials if each.iri in held else None
                entries[each.iri] = Entry(rank, each.iri, each.label, each.scheme, serials, each)
    for iri, subject in held.items():
        entries.setdefault(iri, Entry(None, iri, subject.label, subject.scheme, subject.serials))
    sought = folded(q or "")
    return [entry for entry in entries.values() if not sought or sought in folded(entry.label)]
