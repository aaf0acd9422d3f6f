"""Two methods or two concepts, side by side."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, request, url_for

from service import publishing
from service.charts import Figure, line_chart, timeline
from service.charts.lanes import Links
from service.tracing import trace
from service.web.context import MOST_SEEDS, trace_request, word_list, workspace
from service.web.pages import downloads
from service.web.pages.addresses import trace_parameters, word_urls
from service.web.pages.rendering import render_page
from service.web.pages.trace_form import form_values, refused
from tracer.errors import ConceptraceError
from tracer.methods import METHODS
from tracer.series import Period
from tracer.trace import ROW_COLUMNS, Trace, Traces, rows_of

routes = Blueprint("compare", __name__)


@dataclass(frozen=True)
class Comparison:
    """Two traces that differ in their seeds, their method or both."""

    first: Trace
    second: Trace

    @property
    def periods(self) -> list[Period]:
        return sorted({network.period for network in self.first.networks + self.second.networks})

    @property
    def names(self) -> tuple[str, str]:
        """For each side, just what sets it apart."""
        first, second = (", ".join(side.seeds) for side in (self.first, self.second))
        if self.first.method == self.second.method:
            return (first, second) if first != second else (first, f"{second} (again)")
        if first == second:
            return self.first.method, self.second.method
        return f"{first} ({self.first.method})", f"{second} ({self.second.method})"

    @property
    def parameters(self) -> dict[str, Any]:
        second = {"seed2": ",".join(self.second.seeds), "method2": self.second.method}
        return self.side_parameters(self.first) | second

    def side_parameters(self, side: Trace) -> dict[str, Any]:
        return trace_parameters(side.seeds, side.series, side.settings)

    def rows(self) -> list[tuple[Period, list[str], list[str], list[str]]]:
        """For each period: the words of the first alone, of both, and of the second alone."""
        words = [{n.period: n.words for n in side.networks} for side in (self.first, self.second)]
        rows = []
        for period in self.periods:
            first, second = (side.get(period, ()) for side in words)
            both = [word for word in first if word in second]
            rows.append(
                (period, [w for w in first if w not in both], both, [w for w in second if w not in both])
            )
        return rows

    def timeline(self, side: Trace) -> Figure:
        return timeline(side, width=560, periods=self.periods, links=Links(word_urls(side.series)))

    def weakest_edges(self, width: int = 760) -> Figure:
        edges = [{n.period: n.weakest_edge for n in side.networks} for side in (self.first, self.second)]
        curves = {
            name: [side.get(p) for p in self.periods] for name, side in zip(self.names, edges, strict=True)
        }
        title = f"Weakest edges of {' and '.join(self.names)}"
        return line_chart(self.periods, curves, title=title, y_label="weakest edge", width=width, height=230)


@routes.get("/compare")
def page() -> str | tuple[str, int]:
    if not request.args.get("seed", "").strip():
        return render_page("compare.html", form=form_values(), view=None, problem=None)
    try:
        view = _comparison()
    except ConceptraceError as error:
        return refused("compare.html", error)
    form = form_values() | {"method2": view.second.method}
    urls = [url_for("trace.page", **view.side_parameters(side)) for side in (view.first, view.second)]
    return render_page("compare.html", form=form, view=view, urls=urls)


@routes.get(f"/compare.{downloads.DATA_SUFFIX}")
def data(suffix: str) -> Response:
    view = _comparison()
    traces, name = [view.first, view.second], " ".join(view.names)
    if suffix == "csv":
        return downloads.csv_file(ROW_COLUMNS, rows_of(traces), name)
    if suffix == "json":
        return downloads.json_file(Traces(traces).to_json(), name)
    return downloads.rdf_file(publishing.trace_rdf(workspace(), traces, "ntriples"), name, suffix)


@routes.get(f"/compare/weakest-edges.{downloads.FIGURE_SUFFIX}")
def figure(suffix: str) -> Response:
    view = _comparison()
    return downloads.figure_file(view.weakest_edges(), " ".join(view.names), suffix)


def _comparison() -> Comparison:
    seeds, options = trace_request(request.args)
    first = trace(workspace(), seeds, **options)
    other_seeds = word_list(request.args, "seed2", MOST_SEEDS)
    # With nothing else to tell the sides apart, take another method.
    method = first.method if other_seeds else next(name for name in METHODS if name != first.method)
    options["method"] = request.args.get("method2") or method
    return Comparison(first, trace(workspace(), other_seeds or seeds, **options))
