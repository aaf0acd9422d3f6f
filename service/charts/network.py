"""One period's network, with every word in a seat that it keeps through the whole trace."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import combinations
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np

from service.charts.drawing import (
    BLUE,
    FONT_SIZE,
    GREEN,
    INK,
    RED,
    SMALL,
    WHITE,
    add,
    hint,
    link,
    marker,
    shorten,
    text_width,
    write,
)
from service.charts.figure import Figure, finish, resizable
from service.charts.geometry import Matrix, flatten, vectors_of
from service.charts.labels import cosine_text, span_text

if TYPE_CHECKING:
    from tracer.series import Series
    from tracer.trace import Trace

Place = tuple[float, float]

ALL_EDGES_UP_TO = 12
_EDGES_PER_WORD = 3


@resizable
def network_chart(
    series: Series,
    trace: Trace,
    position: int,
    *,
    width: int = 400,
    word_link: Callable[[str], str] | None = None,
) -> Figure:
    """The trace's network at ``position``, on a ring. A newcomer takes the leaver's seat.

    A force layout would reshuffle at every step and pile up the names of 25 words that are all
    close, as a network's are. Heavier lines are higher cosines; the weakest edge is dashed.
    """
    network = trace.networks[position]
    layout = trace.layout()
    rows = math.ceil(len(layout[0]) / 2)
    height = max(width * 0.62, 21 * rows + 20)
    centre = width / 2, height / 2
    ring = _ring(len(layout[0]), centre, _radius(trace, width), height / 2 - 4)
    seats = {
        word: seat
        for column, seat in zip(_seating(series, trace, layout[0]), ring, strict=True)
        if (word := layout[position][column]) is not None
    }

    root = Element("g")
    _draw_edges(root, vectors_of(series, network.period, list(seats)), seats, centre)
    start, end = (seats[word] for word in network.weakest_pair)
    _, middle = _chord(root, start, end, centre, stroke=RED, stroke_width=1.5, stroke_dasharray="5 3")
    add(root, "rect", x=middle[0] - 17, y=middle[1] - 8, width=34, height=16, rx=8, fill=WHITE, stroke=RED)
    write(root, *middle, cosine_text(network.weakest_edge), fill=RED, text_anchor="middle", font_size=SMALL)
    for word, (x, y) in seats.items():
        seed, new = word in trace.seeds, position > 0 and word in network.added
        shape, colour = (3, GREEN) if new else (2, RED) if seed else (0, BLUE)
        marker(root, shape, x, y, colour, 4)
        side = 1 if x >= width / 2 else -1
        name = add(
            link(root, word_link(word), tabindex=-1) if word_link else root,
            "g",
            text_anchor="start" if side > 0 else "end",
            font_weight=600 if seed or new else None,
            fill=colour if seed or new else INK,
        )
        _write_name(hint(name, word), word, (x + 9 * side, y), min(x, width - x) - 9, height / rows > 30)
    return finish(root, f"Network of {span_text(network.period)}", width, height)


def _radius(trace: Trace, width: int) -> float:
    """Narrower where names are long. It rests on the whole trace, so that it is the same at every step."""
    lengths = [text_width(word) for network in trace.networks for word in network.words]
    return min(max(width / 2 - 9 - float(np.percentile(lengths, 90)), width * 0.19), width * 0.27)


def _write_name(parent: Element, word: str, place: Place, room: float, may_wrap: bool) -> None:
    """A name that is too long goes on two lines where there is height for them, else in smaller type."""
    size = FONT_SIZE if text_width(word) <= room else SMALL
    lines = [word]
    if may_wrap and text_width(word, size) > room and " " in word:
        cut = min((i for i, c in enumerate(word) if c == " "), key=lambda i: abs(i - len(word) / 2))
        lines = [word[:cut], word[cut + 1 :]]
    for number, line in enumerate(lines):
        y = place[1] + (number - (len(lines) - 1) / 2) * (size + 1)
        write(parent, place[0], y, shorten(line, room, size), font_size=size)


def _seating(series: Series, trace: Trace, first_row: tuple[str | None, ...]) -> list[int]:
    """The columns in ring order, so that words alike in the first network sit together."""
    filled = {column: word for column, word in enumerate(first_row) if word is not None}
    places = flatten(vectors_of(series, trace.networks[0].period, list(filled.values())))
    angles = dict(zip(filled, np.arctan2(places[:, 1], places[:, 0]).round(6), strict=True))
    return sorted(range(len(first_row)), key=lambda column: angles.get(column, math.inf))


def _ring(count: int, centre: Place, across: float, down: float) -> list[Place]:
    """Seats clockwise on an ellipse, evenly spaced in height so that level names never touch."""
    seats = []
    for side, rows in ((1, math.ceil(count / 2)), (-1, count // 2)):
        for row in range(rows):
            y = side * ((row + 0.5) / rows * 2 - 1)
            seats.append((centre[0] + side * across * math.sqrt(1 - y * y), centre[1] + down * y))
    return seats


def _draw_edges(root: Element, vectors: Matrix, seats: dict[str, Place], centre: Place) -> None:
    words, cosines = list(seats), vectors @ vectors.T
    pairs = set(combinations(range(len(words)), 2))
    if len(words) > ALL_EDGES_UP_TO:
        nearest = np.argsort(-cosines, axis=1, kind="stable")[:, 1 : _EDGES_PER_WORD + 1].tolist()
        pairs = {(a, b) for a, b in pairs if b in nearest[a] or a in nearest[b]}
    edges = add(root, "g", stroke=BLUE, stroke_linecap="round")
    for a, b in sorted(pairs):
        strength = max(0.0, float(cosines[a, b])) ** 1.5
        weight = {"stroke_width": 0.5 + 2.4 * strength, "stroke_opacity": 0.22 + 0.34 * strength}
        edge, _ = _chord(edges, seats[words[a]], seats[words[b]], centre, **weight)
        hint(edge, f"{words[a]} – {words[b]}: {cosine_text(cosines[a, b])}")


def _chord(
    parent: Element, start: Place, end: Place, centre: Place, **style: str | float
) -> tuple[Element, Place]:
    """An edge and its middle. It bows inwards, or those between neighbours would hide along the ring."""
    halfway = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    x, y = (0.62 * own + 0.38 * pull for own, pull in zip(halfway, centre, strict=True))
    path = f"M{start[0]:.1f} {start[1]:.1f}Q{x:.1f} {y:.1f} {end[0]:.1f} {end[1]:.1f}"
    return add(parent, "path", d=path, fill="none", **style), ((halfway[0] + x) / 2, (halfway[1] + y) / 2)
