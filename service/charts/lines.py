"""Curves over periods, or over any other ordered labels."""

import math
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from service.charts import drawing
from service.charts.drawing import hint, marker, shorten, text_width, write
from service.charts.figure import Figure, finish, resizable
from service.charts.labels import column_labels, span_text, spread
from service.charts.plot import Plot, Scale, axis_width

_COLOURS = (drawing.RED, drawing.BLUE, drawing.GREEN, drawing.OCHRE, drawing.PURPLE, drawing.MUTED)
_DASHES = (None, "6 3", "2 3")
_LABEL_GAP = 15


@resizable
def line_chart(
    columns: Sequence[object],
    curves: Mapping[str, Sequence[float | None]],
    *,
    title: str,
    y_label: str = "",
    x_label: str = "",
    width: int = 640,
    height: int = 260,
) -> Figure:
    """A curve per name, with a value (or None or NaN, a gap) for each column, such as a period.

    Curves are named at their ends and differ in marker and dash, so the chart reads in grey too.

    >>> line_chart(["1900-1909", "1910-1919"], {"navy": [12.5, 30]}, title="Frequency").width
    640
    """
    values = {name: [_known(value) for value in curve] for name, curve in curves.items()}
    y_scale = Scale.rounded([0, *(v for curve in values.values() for v in curve if v is not None)])
    names = {name: shorten(name, width * 0.27) for name in values}
    if len(names) == 1 and y_label:  # One curve needs no key.
        y_label, names = f"{shorten(next(iter(values)), width / 2)}: {y_label}", {}
    left, top = axis_width(y_scale), 28 if y_label else 10
    right, bottom = (22 + max(map(text_width, names.values()), default=0), 54 if x_label else 36)
    height = max(height, top + bottom + _LABEL_GAP * len(values))

    root = Element("g")
    box = left, top, width - left - right, height - top - bottom
    plot = Plot.inside(root, box, Scale(-0.5, max(len(columns), 1) - 0.5), y_scale)
    plot.axis("left")
    plot.caption(x_label, y_label, left=left)
    step = plot.width / max(len(columns), 1)
    column_labels(plot.canvas, columns, 0, step, plot.height + 13)

    ends = [next((v for v in reversed(curve) if v is not None), 0) for curve in values.values()]
    heights = spread([plot.y(end) for end in ends], _LABEL_GAP, 0, plot.height)
    for number, (name, curve) in enumerate(values.items()):
        colour = _COLOURS[number % len(_COLOURS)]
        plot.line(list(enumerate(curve)), colour, _DASHES[number // len(_COLOURS) % len(_DASHES)])
        for column, value in enumerate(curve):
            if value is not None:
                dot = marker(plot.canvas, number, plot.x(column), plot.y(value), colour, 2.6)
                hint(dot, f"{name}, {span_text(columns[column])}: {round(value, 3):,g}")
        if names:
            marker(plot.canvas, number, plot.width + 9, heights[number], colour, 2.8)
            write(plot.canvas, plot.width + 17, heights[number], names[name], fill=colour)
    return finish(root, title, width, height)


def _known(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
