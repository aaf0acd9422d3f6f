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
    GREEN,
    INK,
    RED,
    SMALL,
    add,
    hint,
    link,
    marker,
    shorten,
    write,
    write_over,
)
from service.charts.figure import Figure, finish
from service.charts.geometry import Matrix, flatten, vectors_of
from service.charts.labels import span_text

if TYPE_CHECKING:
    from tracer.series import Series
    from tracer.trace import Trace

Place = tuple[float, float]

_ALL_EDGES_UP_TO = 12
_EDGES_PER_WORD = 3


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
    radius = width * 0.235
    height = max(2 * radius + 36, 19 * math.ceil(len(layout[0]) / 2) + 24)
    ring = _ring(len(layout[0]), (width / 2, height / 2), radius, height / 2 - 8)
    row = layout[position]
    seats = {
        word: seat
        for column, seat in zip(_seating(series, trace, layout[0]), ring, strict=True)
        if (word := row[column]) is not None
    }

    root = Element("g")
    words = list(seats)
    vectors = vectors_of(series, network.period, words)
    _draw_edges(root, words, vectors @ vectors.T, seats)
    if all(word in seats for word in network.weakest_pair):
        start, end = (seats[word] for word in network.weakest_pair)
        _line(root, start, end, stroke=RED, stroke_width=1.5, stroke_dasharray="5 3")
        x, y, value = (
            (start[0] + end[0]) / 2,
            (start[1] + end[1]) / 2,
            network.weakest_edge,
        )
        style = {"font_size": SMALL, "font_weight": 600, "stroke_width": 6}
        write_over(root, x, y, f"{value:z.2f}", fill=RED, text_anchor="middle", **style)
    for word, (x, y) in seats.items():
        seed, new = word in trace.seeds, position > 0 and word in network.added
        shape, colour = (3, GREEN) if new else (2, RED) if seed else (0, BLUE)
        marker(root, shape, x, y, colour, 4)
        on_right = x >= width / 2
        write(
            link(root, word_link(word), tabindex=-1) if word_link else root,
            x + 9 if on_right else x - 9,
            y,
            shorten(word, (width - x if on_right else x) - 9),
            text_anchor=None if on_right else "end",
            font_weight=600 if seed or new else None,
            fill=colour if seed or new else INK,
        )
    return finish(root, f"Network of {span_text(network.period)}", width, height)


def _seating(
    series: Series, trace: Trace, first_row: tuple[str | None, ...]
) -> list[int]:
    """The columns in ring order, so that words alike in the first network sit together."""
    filled = {column: word for column, word in enumerate(first_row) if word is not None}
    places = flatten(
        vectors_of(series, trace.networks[0].period, list(filled.values()))
    )
    angles = dict(
        zip(filled, np.arctan2(places[:, 1], places[:, 0]).round(6), strict=True)
    )
    return sorted(
        range(len(first_row)), key=lambda column: angles.get(column, math.inf)
    )


def _ring(count: int, centre: Place, across: float, down: float) -> list[Place]:
    """Seats clockwise on an ellipse, evenly spaced in height so that level names never touch."""
    seats = []
    for side, rows in ((1, math.ceil(count / 2)), (-1, count // 2)):
        for row in range(rows):
            y = side * ((row + 0.5) / rows * 2 - 1)
            seats.append(
                (centre[0] + side * across * math.sqrt(1 - y * y), centre[1] + down * y)
            )
    return seats


def _draw_edges(
    root: Element, words: list[str], cosines: Matrix, seats: dict[str, Place]
) -> None:
    pairs = set(combinations(range(len(words)), 2))
    if len(words) > _ALL_EDGES_UP_TO:
        nearest = np.argsort(-cosines, axis=1, kind="stable")[
            :, 1 : _EDGES_PER_WORD + 1
        ].tolist()
        pairs = {(a, b) for a, b in pairs if b in nearest[a] or a in nearest[b]}
    edges = add(root, "g", stroke=BLUE, stroke_linecap="round")
    for a, b in sorted(pairs):
        strength = max(0.0, float(cosines[a, b])) ** 2
        weight = {
            "stroke_width": 0.5 + 2.6 * strength,
            "stroke_opacity": 0.1 + 0.62 * strength,
        }
        edge = _line(edges, seats[words[a]], seats[words[b]], **weight)
        hint(edge, f"{words[a]} – {words[b]}: {cosines[a, b]:z.2f}")


def _line(parent: Element, start: Place, end: Place, **style: str | float) -> Element:
    return add(parent, "line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], **style)
