"""The picture of a trace: a lane per word, over a line for the weakest edge."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from service.charts import drawing
from service.charts.drawing import (
    INK,
    MUTED,
    RED,
    SMALL,
    add,
    hint,
    link,
    marker,
    polygon,
    shorten,
    text_width,
    write,
    write_over,
)
from service.charts.figure import PHONE_WIDTH, Figure, finish, resizable
from service.charts.labels import column_labels, cosine_text, span_text
from service.charts.plot import Plot, Scale

if TYPE_CHECKING:
    from tracer.series import Period
    from tracer.trace import Network, Trace

_HEAD, _GAP, _EDGE_HEIGHT, _FOOT = 36, 38, 78, 38
_LANE_COLOURS = {"seed": RED, "there from the start": "#5b86ab", "joined later": "#62a08d"}


@dataclass(frozen=True)
class Lane:
    """A word, and the first and last column of each unbroken stay in the network."""

    word: str
    stays: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Links:
    """Where a page's timeline leads: to a word, to a period, to the trace without a word."""

    word: Callable[[str], str]
    period: Callable[[Period], str] | None = None
    exclude: Callable[[str], str] | None = None


def lanes(columns: Sequence[Sequence[str]], seeds: Sequence[str] = ()) -> list[Lane]:
    """A lane for each word of the columns: by arrival, seeds first, then the longest stayers.

    >>> lanes([["gay", "witty"], ["amiable", "witty"], ["gay", "witty"]], ["gay"])[0]
    Lane(word='gay', stays=((0, 0), (2, 2)))
    """
    seen: dict[str, list[int]] = {}
    for column, words in enumerate(columns):
        for word in words:
            seen.setdefault(word, []).append(column)
    order = sorted(seen, key=lambda w: (seen[w][0], w not in seeds, -seen[w][-1], -len(seen[w])))
    return [Lane(word, _stays(seen[word])) for word in order]


@resizable
def timeline(
    trace: Trace,
    *,
    width: int = 760,
    periods: Sequence[Period] | None = None,
    chosen: Period | None = None,
    links: Links | None = None,
) -> Figure:
    """Who joined, stayed and left. Time runs left to right, in a backward trace too.

    ``periods`` gives the columns, so that two timelines can line up; ``chosen`` is highlighted.
    """
    if links and width <= PHONE_WIDTH:  # The crosses show on hover, which a phone cannot do.
        links = replace(links, exclude=None)
    networks = {network.period: network for network in trace.networks}
    periods = periods or sorted(networks, key=lambda period: (period.start, period.end))
    columns = [networks.get(period) for period in periods]
    rows = lanes([network.words if network else () for network in columns], trace.seeds)
    longest = max(text_width(lane.word) for lane in rows if lane.stays[0][0] == rows[0].stays[0][0])
    left = max(44.0, min(longest + 14, width * 0.3))
    step = (width - left - (20 if links and links.exclude else 6)) / len(periods)
    pitch = 19 if len(rows) <= 30 else 16
    grid = _Grid(left, step, pitch, _HEAD + pitch * len(rows))

    root = Element("g")
    _draw_columns(root, grid, periods, chosen, links)
    traced = [column for column, network in enumerate(columns) if network]
    for row, lane in enumerate(rows):
        kind = "there from the start" if lane.stays[0][0] == traced[0] else "joined later"
        kind = "seed" if lane.word in trace.seeds else kind
        group = add(root, "g", class_="lane", transform=f"translate(0 {grid.middle(row):g})")
        _draw_stays(group, grid, lane, _LANE_COLOURS[kind], traced, periods)
        _draw_name(group, grid, lane, kind == "seed", links, width)
    _draw_weakest_edge(root, grid, columns, trace.settings.floor)
    height = _draw_key(root, grid.bottom + _FOOT + 8, width, any(n.loose for n in trace.networks))
    title = f"Words of the trace of {', '.join(trace.seeds)} ({trace.method}) through time"
    return finish(root, title, width, height)


@dataclass(frozen=True)
class _Grid:
    left: float
    step: float
    pitch: float
    lanes_end: float

    @property
    def bottom(self) -> float:
        return self.lanes_end + _GAP + _EDGE_HEIGHT

    def x(self, column: float) -> float:
        return self.left + column * self.step

    def middle(self, row: int) -> float:
        return _HEAD + (row + 0.5) * self.pitch


def _stays(columns: list[int]) -> tuple[tuple[int, int], ...]:
    runs = (list(run) for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]))
    return tuple((run[0][1], run[-1][1]) for run in runs)


def _draw_columns(
    root: Element, grid: _Grid, periods: Sequence[Period], chosen: Period | None, links: Links | None
) -> None:
    if chosen in periods:
        x, height = grid.x(periods.index(chosen)), grid.bottom + _FOOT - 4
        add(root, "rect", x=x, width=grid.step, height=height, rx=3, fill=drawing.WASH)
    rules = "".join(
        f"M{grid.x(column):.1f} {_HEAD - 3}V{grid.lanes_end + 3:g}" for column in range(len(periods) + 1)
    )
    add(root, "path", d=rules, stroke=drawing.RULE)
    heads = column_labels(root, periods, grid.left, grid.step, 11)
    feet = column_labels(root, periods, grid.left, grid.step, grid.bottom + 12)
    for column, period in enumerate(periods):
        if period == chosen:
            for label in heads[column], feet[column]:
                label.attrib.update({"fill": INK, "font-weight": "600"})
        if links and links.period:
            # The page offers the same steps to the keyboard, without a stop for every period.
            anchor = link(root, links.period(period), class_="step", tabindex=-1)
            hint(anchor, f"Show the network of {span_text(period)}")
            add(anchor, "rect", x=grid.x(column), width=grid.step, height=_HEAD - 4, fill_opacity=0)


def _draw_stays(
    group: Element, grid: _Grid, lane: Lane, colour: str, traced: list[int], periods: Sequence[Period]
) -> None:
    for (_, left), (back, _) in pairwise(lane.stays):
        away = f"M{grid.x(left + 1):.1f} 0H{grid.x(back):.1f}"
        add(group, "path", d=away, stroke=colour, stroke_dasharray="1 3")
    for first, last in lane.stays:
        ends = grid.x(first), grid.x(last + 1)
        bar = _bar(group, *ends, 0, colour, joined=first > traced[0], stays=last == traced[-1])
        hint(bar, f"{lane.word}: {periods[first].start}–{periods[last].end}")


def _bar(
    parent: Element, start: float, end: float, y: float, colour: str, *, joined: bool, stays: bool
) -> Element:
    """Swelling from a point where the word joined; stopped by a stroke where it left."""
    half, taper = 4, min(8, (end - start) / 2) if joined else 0
    outline = [(start + taper, y - half), (end, y - half), (end, y + half), (start + taper, y + half)]
    bar = polygon(parent, [(start, y), *outline], fill=colour)
    if not stays:
        add(parent, "path", d=f"M{end - 0.75:.1f} {y - 6:g}v12", stroke=INK, stroke_width=1.5)
    return bar


def _draw_name(group: Element, grid: _Grid, lane: Lane, seed: bool, links: Links | None, width: int) -> None:
    x = grid.x(lane.stays[0][0]) - 6
    anchor = link(group, links.word(lane.word), tabindex=-1) if links else group
    weight, colour = (600, RED) if seed else (None, None)
    write(anchor, x, 0, shorten(lane.word, x), text_anchor="end", font_weight=weight, fill=colour)
    if links and links.exclude and not seed:
        half = grid.pitch / 2
        group.insert(0, Element("rect", y=f"{-half:g}", width=str(width), height=f"{grid.pitch:g}"))
        group[0].set("fill-opacity", "0")
        cross = link(group, links.exclude(lane.word), class_="exclude", tabindex=-1, rel="nofollow")
        hint(cross, f"Trace again without {lane.word}")
        add(cross, "rect", x=width - 19, y=-half, width=19, height=grid.pitch, fill_opacity=0)
        add(cross, "path", d=f"M{width - 13} -3.5l7 7m0 -7l-7 7", stroke=RED, stroke_width=1.5)


def _draw_weakest_edge(root: Element, grid: _Grid, columns: Sequence[Network | None], floor: float) -> None:
    edges = [network.weakest_edge if network else None for network in columns]
    known = [edge for edge in edges if edge is not None]
    low, high = min(0, floor, min(known) - 0.05), max(floor, *known) + 0.15
    box = grid.left, grid.lanes_end + _GAP, grid.step * len(columns), _EDGE_HEIGHT
    marks = tuple(tick for tick in (-1, -0.5, 0, 0.5, 1) if low <= tick <= high)
    plot = Plot.inside(root, box, Scale(-0.5, len(columns) - 0.5), Scale(low, high, marks))
    plot.axis("left")
    write(plot.canvas, 0, -14, "Weakest edge", font_weight=600)
    about = "the lowest cosine between two members"
    write(plot.canvas, 92, -14, about if plot.width > 320 else "", font_size=SMALL, fill=MUTED)
    plot.line([(-0.5, floor), (len(columns) - 0.5, floor)], drawing.GREY, "2 4")
    if abs(plot.y(floor) - plot.y(min(marks, key=lambda tick: abs(tick - floor)))) > 11:
        write(plot.canvas, -8, plot.y(floor), "floor", font_size=SMALL, fill=MUTED, text_anchor="end")
    plot.line(list(enumerate(edges)), INK)
    for column, network in enumerate(columns):
        if network:
            x, y = plot.x(column), plot.y(network.weakest_edge)
            dot = marker(plot.canvas, 4 if network.loose else 0, x, y, RED if network.loose else INK)
            value = cosine_text(network.weakest_edge)
            hint(dot, f"{span_text(network.period)}: {' – '.join(network.weakest_pair)}, {value}")
            if grid.step >= 28:
                write_over(plot.canvas, x, y - 12, value, font_size=10.5, text_anchor="middle")


def _draw_key(root: Element, y: float, width: int, loose: bool) -> float:
    """Explain the marks, wrapping as needed, and return the height reached."""
    key = add(root, "g", font_size=SMALL, fill=MUTED)
    names = [*_LANE_COLOURS, "left", *(["loose: under the floor"] if loose else [])]
    x = 4.0
    for name in names:
        length = 30 + text_width(name, SMALL)
        if x + length > width:
            x, y = 4, y + 18
        if name.startswith("loose"):
            marker(key, 4, x + 18, y, RED)
        else:
            colour = _LANE_COLOURS.get(name, drawing.GREY)
            _bar(key, x, x + 24, y, colour, joined=name == "joined later", stays=name != "left")
        write(key, x + 30, y, name)
        x += length + 14
    return y + 12
