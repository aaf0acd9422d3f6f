"""leather's scales, axes and series, in a frame whose margins and colours are ours.

leather writes plain SVG attributes in a few milliseconds and keeps no state while it draws, which
suits a threaded server under a strict Content-Security-Policy. Its own theme is a module global,
so we restyle what it returns and leave the theme to whoever else uses it in the process.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any
from xml.etree.ElementTree import Element

import leather

from service.charts.drawing import GREY, MUTED, RULE, SMALL, add, text_width, write

_LONG_DECIMAL = re.compile(r"(\.\d\d)\d+")


@lru_cache(maxsize=1024)
def _ticks(low: float, high: float) -> tuple[float, ...]:
    """leather's search for ticks takes longer than drawing a chart, and a report has hundreds alike."""
    return tuple(float(tick) for tick in leather.Linear(low, high).ticks())


def _two_figures(end: float, other: float, outwards: Callable[[float], int]) -> float:
    """One end of a range, moved outwards to the second significant figure of the range's length."""
    places = 1 - floor(log10(abs(other - end)))
    return round(outwards(end * 10.0**places) / 10.0**places, places)


@dataclass(frozen=True)
class Scale:
    """A linear scale with the interface that leather's axes and shapes expect."""

    low: float
    high: float
    marks: tuple[float, ...] = ()

    @classmethod
    def rounded(cls, values: Iterable[float]) -> "Scale":
        """A scale that runs between round numbers and holds all the values."""
        known = list(values) or [0.0]
        low, high = float(min(known)), float(max(known))
        if high - low < 1e-9:
            high = low + (abs(low) or 1)
        ticks = _ticks(_two_figures(low, high, floor), _two_figures(high, low, ceil))
        return cls(ticks[0], ticks[-1], ticks)

    @classmethod
    def of_years(cls, first: int, last: int) -> "Scale":
        """A scale from one year to another, marked at round years."""
        low, high = first - 1, last + 1
        steps = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
        step = next((step for step in steps if (high - low) / step <= 7), 5000)
        return cls(low, high, tuple(range(-(-low // step) * step, high + 1, step)))

    def ticks(self) -> tuple[float, ...]:
        return self.marks

    def project(self, value: float, start: float, end: float) -> float:
        return start + (end - start) * (value - self.low) / (self.high - self.low)


def plain_number(value: float) -> str:
    """A tick's text.

    >>> [plain_number(value) for value in (0.25, 1500.0, 2_000_000.0)]
    ['0.25', '1,500', '2,000,000']
    """
    return f"{value:,.10g}"


@dataclass(frozen=True)
class Plot:
    """The rectangle that data is drawn in. Its ``canvas`` has the origin at the top left."""

    canvas: Element
    width: float
    height: float
    x_scale: Scale
    y_scale: Scale

    @classmethod
    def inside(
        cls, root: Element, box: tuple[float, float, float, float], x_scale: Scale, y_scale: Scale
    ) -> "Plot":
        """A plot at ``box``: left, top, width and height."""
        left, top, width, height = box
        canvas = add(root, "g", transform=f"translate({left:.1f} {top:.1f})")
        return cls(canvas, width, height, x_scale, y_scale)

    def x(self, value: float) -> float:
        return self.x_scale.project(value, 0, self.width)

    def y(self, value: float) -> float:
        return self.y_scale.project(value, self.height, 0)

    def axis(self, side: str, text: Callable[[float], str] = plain_number) -> None:
        """Grid lines and their values, on the "left" or at the "bottom"."""
        scale = self.y_scale if side == "left" else self.x_scale
        axis = leather.Axis(tick_formatter=lambda value, _index, _count: text(value))
        group = axis.to_svg(self.width, self.height, scale, side)
        group.attrib = {"font-size": str(SMALL), "fill": MUTED}
        for line in group.iter("line"):
            line.set("stroke", GREY if line.get("stroke") == leather.theme.zero_color else RULE)
        for label in group.iter("text"):
            for name in ("fill", "font-family", "font-size"):
                del label.attrib[name]
        self._keep(group)

    def line(
        self, points: Sequence[tuple[float, float | None]], colour: str, dashes: str | None = None
    ) -> None:
        """A line through the points, broken where a value is None."""
        if any(value is not None for _, value in points):
            self.draw(leather.Line(colour, 1.75, dashes), leather.Series(points))

    def draw(self, shape: Any, series: Any, y_scale: Any = None) -> None:
        """Draw a leather series as a leather shape."""
        scales = self.x_scale, y_scale or self.y_scale
        self._keep(shape.to_svg(self.width, self.height, *scales, series, None))

    def caption(self, x_label: str = "", y_label: str = "", *, left: float = 0) -> None:
        """Name the axes. The upright one is named above the plot, so that it reads level."""
        if y_label:
            write(self.canvas, -left, -16, y_label, font_size=SMALL, fill=MUTED)
        if x_label:
            x, y = self.width / 2, self.height + 40
            write(self.canvas, x, y, x_label, font_size=SMALL, fill=MUTED, text_anchor="middle")

    def _keep(self, group: Element) -> None:
        # leather writes 17 digits a coordinate, which would be most of a page's weight.
        for element in group.iter():
            element.attrib.pop("class", None)
            for name, value in element.attrib.items():
                element.attrib[name] = _LONG_DECIMAL.sub(r"\1", value)
        self.canvas.append(group)


def axis_width(scale: Scale) -> float:
    """The room that a left axis needs for its values."""
    return 12 + max(text_width(plain_number(tick), SMALL) for tick in scale.ticks())
