"""Answers: a page from a template, or a file to save."""

import json
import re
from collections.abc import Iterable, Sequence

from flask import Response, request, url_for

from service.charts import Figure
from service.html import environment
from service.sheets import csv_text
from service.web.context import href
from service.web.negotiation import RDF_SUFFIXES, rdf_response
from service.web.pages.assets import asset_url

DATA_SUFFIX = f"<any(csv, json, {', '.join(RDF_SUFFIXES)}):suffix>"
FIGURE_SUFFIX = "<any(svg, png):suffix>"


def render_page(template: str, /, **context: object) -> str:
    """A template of ``templates/pages``, with the means to link."""
    page = environment().get_template(f"pages/{template}")
    context = {"section": request.blueprint, **context}
    return page.render(url_for=url_for, asset_url=asset_url, href=href, **context)


def figure_file(figure: Figure, name: str, suffix: str) -> Response:
    if suffix == "png":
        return _saved_as(Response(figure.to_png(), mimetype="image/png"), name, suffix)
    return _saved_as(Response(figure.to_svg(), mimetype="image/svg+xml"), name, suffix)


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]], name: str) -> Response:
    return _saved_as(Response(csv_text(header, rows), mimetype="text/csv"), name, "csv")


def json_file(data: object, name: str) -> Response:
    text = json.dumps(data, ensure_ascii=False, indent=1)
    return _saved_as(Response(text, mimetype="application/json"), name, "json")


def rdf_file(ntriples: bytes, name: str, suffix: str) -> Response:
    return _saved_as(rdf_response(ntriples, suffix), name, suffix)


def _saved_as(response: Response, name: str, suffix: str) -> Response:
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", name))[:80] or "conceptrace"
    response.headers["Content-Disposition"] = f'inline; filename="{stem}.{suffix}"'
    return response
