"""The page that judges a term against an ontology that the owner has published.

``service.advice`` brings scipy and the ontology parsers, so it is imported only once it is needed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, Response, request, url_for

from ontology.advice import Advice
from ontology.ntriples import describe, iri, is_a, text
from service.web.context import show_passages, workspace
from service.web.negotiation import status_of
from service.web.pages import downloads
from service.web.pages.rendering import render_page
from tracer.errors import InputError, LimitError, NotFoundError

if TYPE_CHECKING:
    from service.advice.findings import Finding
    from service.charts import Figure

routes = Blueprint("check", __name__)

_RELATIONS = {"known": "skos:closeMatch", "synonym": "skos:closeMatch", "new-class": "skos:broadMatch"}


@routes.get("/check")
def page() -> tuple[str, int]:
    from service.advice import check_term, published_ontologies

    ontologies = {each.name: each for each in published_ontologies(workspace())}
    name, term = (
        request.args.get("ontology") or next(reversed(ontologies), None),
        request.args.get("term", ""),
    )
    result, problem, status = None, None, 200
    if ontologies and term.strip():
        try:
            result = check_term(workspace(), term, name, passages=show_passages())
        except (InputError, LimitError, NotFoundError) as error:
            problem, status = str(error), status_of(error)
    chosen = ontologies.get(name or "") or next(reversed(ontologies.values()), None)
    page = render_page(
        "check.html",
        ontologies=ontologies,
        chosen=chosen,
        term=term,
        result=result,
        problem=problem,
        figures=_figures(result) if result else {},
    )
    return page, status


@routes.get(f"/check.{downloads.DATA_SUFFIX}")
def data(suffix: str) -> Response:
    from service.advice import check_term
    from service.advice.result import COLUMNS, Advised

    name = request.args.get("ontology")
    advice = check_term(workspace(), request.args.get("term", ""), name).advice
    advised = Advised([advice], {})
    if suffix == "csv":
        return downloads.csv_file(COLUMNS, advised.rows(), advice.term)
    if suffix == "json":
        return downloads.json_file(advised.to_json(), advice.term)
    address = url_for(".page", term=advice.term, ontology=name).removeprefix(f"{request.script_root}/")
    return downloads.rdf_file(
        _as_skos(advice, f"{workspace().state().base_iri}{address}#term"), advice.term, suffix
    )


@routes.get(f"/check/<int:number>.{downloads.FIGURE_SUFFIX}")
def figure(number: int, suffix: str) -> Response:
    from service.advice import check_term

    finding = check_term(workspace(), request.args.get("term", ""), request.args.get("ontology"))
    figures = dict(enumerate(_figures(finding).items(), 1))
    if number not in figures:
        raise NotFoundError("The advice on this term has no such figure.")
    name, drawn = figures[number]
    return downloads.figure_file(drawn, name, suffix)


def _figures(finding: Finding) -> dict[str, Figure]:
    curves = {"Frequency": finding.frequency_chart} if finding.frequency_chart else {}
    return curves | {f"Network of “{name}”": chart for name, chart in finding.timelines.items()}


def _as_skos(advice: Advice, concept: str) -> bytes:
    """The term as a concept outside the ontology, mapped to its best class: advice asserts nothing there."""
    relation = _RELATIONS.get(advice.verdict)
    return describe(
        iri(concept),
        *is_a("skos:Concept"),
        ("skos:prefLabel", text(advice.term)),
        ("skos:editorialNote", text(f"{advice.verdict}: {advice.evidence.summary}")),
        *((relation, iri(best.iri)) for best in advice.classes[:1] if relation),
    ).encode()
