"""Level bars, with their intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import leather

from service.charts.drawing import INK, MUTED, add, hint, shorten, text_width, write
from service.charts.figure import Figure, finish, resizable
from service.charts.plot import Plot, Scale

_ROW = 26
_STRONG, _QUIET = "#7fa3c2", "#d3d0c7"


@dataclass(frozen=True)
class Bar:
    """A value and, if known, its interval. A ``muted`` bar, such as a baseline's, is hollow."""

    label: str
    value: float
    low: float | None = None
    high: float | None = None
    muted: bool = False


@resizable
def bar_chart(
    bars: Sequence[Bar], *, title: str, x_label: str = "", digits: int = 2, width: int = 640
) -> Figure:
    """A bar per row, in the order given, each with its value written beside it."""
    ends = [end for bar in bars for end in (bar.value, bar.low, bar.high) if _is_number(end)]
    labels = [shorten(bar.label, width * 0.36) for bar in bars]
    numbers = [f"{bar.value:.{digits}f}" if _is_number(bar.value) else "n/a" for bar in bars]
    left = 12 + max(map(text_width, labels), default=0)
    right = 18 + max(map(text_width, numbers), default=0)

    root = Element("g")
    box = left, 4, width - left - right, _ROW * max(len(bars), 1)
    x_scale = Scale.rounded([0, *(end for end in ends if end is not None)])
    plot = Plot.inside(root, box, x_scale, Scale(len(bars) - 0.5, -0.5))
    plot.axis("bottom")
    plot.caption(x_label)
    _draw_bars(plot, bars)
    for row, bar in enumerate(bars):
        y = plot.y(row)
        hint(write(plot.canvas, -8, y, labels[row], text_anchor="end"), bar.label)
        colour = MUTED if bar.muted else INK
        write(plot.canvas, plot.width + right - 2, y, numbers[row], text_anchor="end", fill=colour)
        if bar.low is not None and bar.high is not None and _is_number(bar.low + bar.high):
            low, high = plot.x(bar.low), plot.x(bar.high)
            path = f"M{low:.1f} {y - 4:.1f}v8m0 -4H{high:.1f}m0 -4v8"
            whisker = add(plot.canvas, "path", d=path, stroke=INK, fill="none")
            hint(whisker, f"{bar.low:.{digits}f} to {bar.high:.{digits}f}")
    return finish(root, title, width, plot.height + (54 if x_label else 32))


def _draw_bars(plot: Plot, bars: Sequence[Bar]) -> None:
    rows = leather.Ordinal([str(row) for row in reversed(range(len(bars)))])
    for muted, fill, edge in ((False, _STRONG, _STRONG), (True, "#f6f5f1", _QUIET)):
        data = [
            (float(bar.value), str(row))
            for row, bar in enumerate(bars)
            if bar.muted == muted and _is_number(bar.value)
        ]
        if data:
            plot.draw(leather.Bars(fill), leather.Series(data), rows)
            for rectangle in plot.canvas[-1]:
                top = float(rectangle.attrib["y"]) + 3.5
                rectangle.attrib.update(y=f"{top:.1f}", height=str(_ROW - 10), stroke=edge)


def _is_number(value: float | None) -> bool:
    return value is not None and math.isfinite(value)
