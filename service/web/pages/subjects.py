"""The index that ranks library subjects and methods."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from service import catalogue, evaluation
from service.charts import Figure, Point, scatter_chart
from service.evaluation.results import MAIN_METRICS, METRICS, SubjectScores
from service.evaluation.views import summary_view
from service.web.context import whole_number, workspace
from service.web.pages import downloads
from service.web.pages.rendering import render_page
from service.web.pages.suggestions import folded
from tracer.errors import NotFoundError

routes = Blueprint("subjects", __name__)

_PER_PAGE = 50
_NAMED = 3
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
        standing=_standing(entries, parameters["method"], parameters["metric"]),
        sample=any(source.sample for source in catalogue.catalogue_sources(workspace())),
        page=page,
        pages=pages,
        parameters=parameters,
    )


@routes.get(f"/subjects.{downloads.DATA_SUFFIX}")
def data(suffix: str) -> Response:
    parameters, summary = _parameters(), evaluation.stored_summary(workspace())
    entries = _entries(**parameters)
    if suffix not in ("csv", "json"):
        listed = {entry.iri for entry in entries}
        described = (subject for subject in catalogue.subjects(workspace()) if subject.iri in listed)
        return downloads.rdf_file(
            "".join(map(catalogue.subject_triples, described)).encode(), "subjects", suffix
        )
    methods, metric = [method.name for method in summary.methods] if summary else [], parameters["metric"]
    header = [*_COLUMNS, *(f"{metric} of {method}" for method in methods)]
    rows = [
        (*entry[:-1], scored.answerable, *(scored.scores[method][metric] for method in methods))
        if (scored := entry.scores)
        else (*entry[:-1], None, *[None] * len(methods))
        for entry in entries
    ]
    if suffix == "csv":
        return downloads.csv_file(header, rows, "subjects")
    return downloads.json_file([dict(zip(header, row, strict=True)) for row in rows], "subjects")


@routes.get(f"/subjects/<any({', '.join(MAIN_METRICS)}):metric>.{downloads.FIGURE_SUFFIX}")
def figure(metric: str, suffix: str) -> Response:
    if (summary := evaluation.stored_summary(workspace())) is None:
        raise NotFoundError("This workspace has no evaluation yet.")
    return downloads.figure_file(summary_view(summary).chart(metric), metric, suffix)


@routes.get(f"/subjects/standing.{downloads.FIGURE_SUFFIX}")
def standing(suffix: str) -> Response:
    parameters = _parameters()
    if (chart := _standing(_entries(**parameters), parameters["method"], parameters["metric"])) is None:
        raise NotFoundError("There are no scores to set against a baseline's.")
    return downloads.figure_file(chart, f"{parameters['method']} by subject", suffix)


def _standing(entries: list[Entry], method: str, metric: str) -> Figure | None:
    """The method against the best baseline, subject by subject, with the widest gaps named."""
    summary = evaluation.stored_summary(workspace())
    rival = summary_view(summary).baseline(metric, "all") if summary else None
    scored = [(entry.label, entry.scores.scores) for entry in entries if entry.scores]
    if rival is None or rival == method or not scored:
        return None
    pairs = [(scores[rival][metric] or 0, scores[method][metric] or 0, label) for label, scores in scored]
    pairs.sort(key=lambda pair: pair[1] - pair[0])
    points = [
        Point(*pair, marked=not _NAMED <= rank < len(pairs) - _NAMED) for rank, pair in enumerate(pairs)
    ]
    title = f"{method} against {rival}, by subject"
    x_label, y_label = (f"{metric} of {name}" for name in (rival, method))
    return scatter_chart(points, title=title, x_label=x_label, y_label=y_label, diagonal=True, width=380)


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
