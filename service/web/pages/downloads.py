"""A page's data and figures as files to save, and the suffixes that their routes take."""

import json
import re
from collections.abc import Iterable, Sequence

from flask import Response

from service.charts import Figure
from service.web.negotiation import RDF_SUFFIXES, csv_response, rdf_response

DATA_SUFFIX = f"<any(csv, json, {', '.join(RDF_SUFFIXES)}):suffix>"
FIGURE_SUFFIX = "<any(svg, png):suffix>"


def figure_file(figure: Figure, name: str, suffix: str) -> Response:
    if suffix == "png":
        return _saved_as(Response(figure.to_png(), mimetype="image/png"), name, suffix)
    return _saved_as(Response(figure.to_svg(), mimetype="image/svg+xml"), name, suffix)


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]], name: str) -> Response:
    return _saved_as(csv_response(header, rows), name, "csv")


def json_file(data: object, name: str) -> Response:
    text = json.dumps(data, ensure_ascii=False, indent=1)
    return _saved_as(Response(text, mimetype="application/json"), name, "json")


def rdf_file(ntriples: bytes, name: str, suffix: str) -> Response:
    return _saved_as(rdf_response(ntriples, suffix), name, suffix)


def _saved_as(response: Response, name: str, suffix: str) -> Response:
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", name))[:80] or "conceptrace"
    response.headers["Content-Disposition"] = f'inline; filename="{stem}.{suffix}"'
    return response
