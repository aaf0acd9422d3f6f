"""The page of one library subject: its serials through time, its traces and its scores."""

from collections.abc import Sequence

import pyoxigraph as ox
from flask import Blueprint, Response, request

from service import catalogue, evaluation, publishing
from service.catalogue import Serial, Subject
from service.charts import Event, Figure, event_chart
from service.evaluation.views import subject_view
from service.web.context import workspace
from service.web.descriptions import description
from service.web.pages import downloads
from service.web.pages.addresses import published_url
from service.web.pages.rendering import render_page
from tracer.errors import NotFoundError

routes = Blueprint("subject", __name__)

_FEW_SERIALS = 40
_SERIAL_COLUMNS = ("serial", "title", "phrase", "year")


@routes.get("/subject")
def page() -> str:
    shown, held = _subject(), workspace()
    serials = catalogue.subject_serials(held, shown.iri)
    result, summary = evaluation.stored_subject(held, shown.iri), evaluation.stored_summary(held)
    return render_page(
        "subject.html",
        section="subjects",
        subject=shown,
        serials=serials,
        chart=_titles_chart(shown, serials),
        traces=[
            (t, score, published_url(t.iri)) for t, score in publishing.traces_of_subject(held, shown.iri)
        ],
        view=subject_view(result, summary) if result and summary else None,
        evaluated=summary is not None,
    )


@routes.get(f"/subject.{downloads.DATA_SUFFIX}")
def data(suffix: str) -> Response:
    shown, held = _subject(), workspace()
    serials = catalogue.subject_serials(held, shown.iri)
    rows = [(serial.iri, serial.title, serial.phrase, serial.year) for serial in serials]
    if suffix == "csv":
        return downloads.csv_file(_SERIAL_COLUMNS, rows, shown.label)
    if suffix == "json":
        result = evaluation.stored_subject(held, shown.iri)
        parts = {
            "serials": [dict(zip(_SERIAL_COLUMNS, row, strict=True)) for row in rows],
            "traces": [{**t.to_json(), "score": s} for t, s in publishing.traces_of_subject(held, shown.iri)],
            "evaluation": result.to_json() if result else None,
        }
        return downloads.json_file(vars(shown) | parts, shown.label)
    resources = [shown.iri, *(serial.iri for serial in serials)]
    triples = dict.fromkeys(triple for iri in resources for triple in description(held, iri))
    return downloads.rdf_file(
        ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES) or b"", shown.label, suffix
    )


@routes.get(f"/subject/titles.{downloads.FIGURE_SUFFIX}")
def figure(suffix: str) -> Response:
    shown = _subject()
    if (chart := _titles_chart(shown, catalogue.subject_serials(workspace(), shown.iri))) is None:
        raise NotFoundError(f'No serial of "{shown.label}" has a first year.')
    return downloads.figure_file(chart, f"{shown.label} titles", suffix)


def _subject() -> Subject:
    iri = request.args.get("iri", "")
    if found := next((each for each in catalogue.subjects(workspace()) if each.iri == iri), None):
        return found
    # An evaluation against a remote endpoint has subjects that the catalogue lacks.
    if result := evaluation.stored_subject(workspace(), iri):
        return Subject(iri, result.subject.label, result.subject.scheme, result.subject.lcsh)
    raise NotFoundError("No subject in this workspace has that IRI. The page “Subjects” lists them all.")


def _titles_chart(shown: Subject, serials: Sequence[Serial]) -> Figure | None:
    """Each title phrase where it first appears. The other serials are named only while they are few."""
    events, seen = [], set()
    for serial in serials:
        if serial.year is not None:
            first = serial.phrase is not None and serial.phrase not in seen
            title = catalogue.main_title(serial.title) if len(serials) <= _FEW_SERIALS else ""
            label = serial.phrase if first and serial.phrase else title
            events.append(Event(serial.year, label, note=serial.title, muted=not first))
            seen.add(serial.phrase)
    title = f"Serials on {shown.label} by first year"
    return event_chart(events, title=title, width=1160) if events else None
