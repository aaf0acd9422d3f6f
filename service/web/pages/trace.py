"""The page of one trace, and its figures as files."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flask import Blueprint, Response, request, url_for

from service import publishing
from service.charts import Figure, network_chart, path_map, timeline
from service.charts.lanes import Links
from service.charts.network import ALL_EDGES_UP_TO
from service.tracing import trace
from service.web.context import trace_request, whole_number, workspace
from service.web.pages import downloads
from service.web.pages.addresses import subject_url, trace_parameters, word_urls
from service.web.pages.rendering import render_page
from service.web.pages.trace_form import form_values, refused
from service.web.pages.usage import frequency_chart, passages
from tracer.errors import ConceptraceError, NotFoundError
from tracer.seeds import periods_with
from tracer.series import Period, Series
from tracer.texts import Passage
from tracer.trace import Network, Trace

routes = Blueprint("trace", __name__)

_CURVES = 5
_LONG_ADDRESS = 1000


@dataclass(frozen=True)
class View:
    """A trace with one of its networks chosen."""

    series: Series
    trace: Trace
    network: Network

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return trace_parameters(self.trace.seeds, self.series.name, self.trace.settings)

    @cached_property
    def word_url(self) -> Callable[[str], str]:
        return word_urls(self.series.name)

    def period_url(self, period: Period) -> str:
        return url_for("trace.page", **self.parameters, period=period.start)

    def toggle_url(self, word: str) -> str:
        """The same view without the word, or with it again if it is excluded."""
        settings = replace(self.trace.settings, exclude=tuple({word} ^ set(self.trace.settings.exclude)))
        parameters = trace_parameters(self.trace.seeds, self.series.name, settings)
        return url_for("trace.page", **parameters, period=self.network.period.start)

    def figure_url(self, name: str, suffix: str) -> str:
        return url_for(
            "trace.figure", name=name, suffix=suffix, **self.parameters, period=self.network.period.start
        )

    def beside(self, step: int) -> Network | None:
        """The network so many periods later."""
        in_time = sorted(self.trace.networks, key=lambda network: network.period)
        place = in_time.index(self.network) + step
        return in_time[place] if 0 <= place < len(in_time) else None

    def is_absent(self, word: str) -> bool:
        """Whether the word has no vector in the chosen period."""
        return not list(periods_with(self.series, [word], [self.series.periods.index(self.network.period)]))

    def timeline(self) -> Figure:
        # A very long address repeated in every lane would bloat the page.
        crosses = len(self.period_url(self.network.period)) < _LONG_ADDRESS
        links = Links(self.word_url, self.period_url, self.toggle_url if crosses else None)
        return timeline(self.trace, width=750, chosen=self.network.period, links=links)

    def network_chart(self, width: int = 400, linked: bool = False) -> Figure:
        position = self.trace.networks.index(self.network)
        link = self.word_url if linked else None
        return network_chart(self.series, self.trace, position, width=width, word_link=link)

    def path_map(self, width: int = 560) -> Figure:
        return path_map(self.series, self.trace, chosen=self.network.period, width=width, height=320)

    def frequency_chart(self) -> Figure | None:
        words = list(dict.fromkeys(self.trace.seeds + self.network.words))[:_CURVES]
        return frequency_chart(self.series, words)

    def passages(self) -> list[Passage]:
        """One each for the first three words that joined, or else for the best."""
        words = list(dict.fromkeys(self.network.added + self.network.words))[:3]
        return [found for word in words for found in passages(self.series, word, 1, self.network.period)]


@routes.get("/trace")
def page() -> str | tuple[str, int]:
    if not request.args.get("seed", "").strip():
        return render_page("trace.html", form=form_values(), view=None, problem=None)
    try:
        view = _view()
    except ConceptraceError as error:
        return refused("trace.html", error)
    return render_page(
        "trace.html",
        form=form_values(),
        view=view,
        all_edges_up_to=ALL_EDGES_UP_TO,
        subjects=[
            (link, subject_url(link.subject)) for link in publishing.subject_links(workspace(), view.trace)
        ],
        published=publishing.published_iri(workspace(), view.trace),
    )


@routes.get(f"/trace/<any(timeline, network, map, frequency):name>.{downloads.FIGURE_SUFFIX}")
def figure(name: str, suffix: str) -> Response:
    view = _view()
    drawings: dict[str, Callable[[], Figure | None]] = {
        "timeline": lambda: timeline(view.trace),
        "network": lambda: view.network_chart(480),
        "map": view.path_map,
        "frequency": view.frequency_chart,
    }
    if (drawn := drawings[name]()) is None:
        raise NotFoundError(f'The series "{view.series.name}" came without word counts.')
    return downloads.figure_file(drawn, " ".join([*view.trace.seeds, name]), suffix)


def _view() -> View:
    seeds, options = trace_request(request.args)
    traced = trace(workspace(), seeds, **options)
    year = whole_number(request.args, "period", traced.networks[-1].period.start, 0, 9999)
    # Periods may overlap, and new settings may leave out the one that was chosen.
    network = min(traced.networks, key=lambda n: (year not in n.period, abs(n.period.start - year)))
    return View(workspace().series(traced.series), traced, network)
