"""Charts for pages, reports, notebooks and print. Each function returns a :class:`Figure`."""

from service.charts.bars import Bar, bar_chart
from service.charts.events import Event, event_chart
from service.charts.figure import Figure
from service.charts.lanes import timeline
from service.charts.lines import line_chart
from service.charts.network import network_chart
from service.charts.path_map import path_map
from service.charts.scatter import Point, scatter_chart

__all__ = [
    "Bar",
    "Event",
    "Figure",
    "Point",
    "bar_chart",
    "event_chart",
    "line_chart",
    "network_chart",
    "path_map",
    "scatter_chart",
    "timeline",
]
