"""Points on two scales."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from service.charts.drawing import BLUE, GREY, RED, SMALL, add, hint, marker, shorten, write_over
from service.charts.figure import Figure, finish, resizable
from service.charts.labels import place
from service.charts.plot import Plot, Scale, axis_width


@dataclass(frozen=True)
class Point:
    """A point, named by its tooltip. A ``marked`` one is a diamond with its name beside it."""

    x: float
    y: float
    label: str = ""
    marked: bool = False


@resizable
def scatter_chart(
    points: Sequence[Point],
    *,
    title: str,
    x_label: str,
    y_label: str,
    diagonal: bool = False,
    width: int = 480,
    height: int = 380,
) -> Figure:
    """A scatter plot. With ``diagonal`` both axes share a scale, and a line marks x = y."""
    shown = [point for point in points if math.isfinite(point.x + point.y)]
    xs, ys = [point.x for point in shown], [point.y for point in shown]
    x_scale = Scale.rounded(xs + ys if diagonal else xs)
    y_scale = x_scale if diagonal else Scale.rounded(ys)
    left = axis_width(y_scale)

    root = Element("g")
    plot = Plot.inside(root, (left, 28, width - left - 20, height - 80), x_scale, y_scale)
    plot.axis("left")
    plot.axis("bottom")
    plot.caption(x_label, y_label, left=left)
    if diagonal:
        plot.line([(end, end) for end in (x_scale.low, x_scale.high)], GREY, "4 4")
    cloud = add(plot.canvas, "g", fill_opacity=0.45)
    for point in shown:
        layer, shape, colour = (plot.canvas, 2, RED) if point.marked else (cloud, 0, BLUE)
        dot = marker(layer, shape, plot.x(point.x), plot.y(point.y), colour)
        hint(dot, f"{point.label} ({point.x:.2f}, {point.y:.2f})".lstrip())
    named = [(plot.x(p.x), plot.y(p.y), shorten(p.label, 150, SMALL)) for p in shown if p.marked]
    spots = place(named, (0, -8, plot.width + 18, plot.height), SMALL)
    for (_, _, label), spot in zip(named, spots, strict=True):
        if spot:
            write_over(plot.canvas, *spot, label, font_size=SMALL, fill=RED)
    return finish(root, title, width, height)
