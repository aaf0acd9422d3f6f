"""A map of a trace's words, and the path that its centre takes among them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np

from service.charts import drawing
from service.charts.drawing import (
    BLUE,
    INK,
    OCHRE,
    RED,
    add,
    hint,
    marker,
    shorten,
    write_over,
)
from service.charts.figure import Figure, finish
from service.charts.geometry import Matrix, flatten, vectors_of
from service.charts.labels import place, span_text

if TYPE_CHECKING:
    from tracer.series import Period, Series
    from tracer.trace import Network, Trace

_MOST_NAMES = 45


def path_map(
    series: Series,
    trace: Trace,
    *,
    chosen: Period | None = None,
    width: int = 560,
    height: int = 340,
) -> Figure:
    """The words on their first two principal components, and each network's mean place.

    Words are named while there is room: the seeds, then those that stayed longest.
    """
    networks = sorted(trace.networks, key=lambda network: network.period.start)
    stays = Counter(word for network in networks for word in network.words)
    words = sorted(stays, key=lambda word: (word not in trace.seeds, -stays[word]))
    places = _places(series, networks, words, width, height)
    centres = {
        network.period: np.mean([places[word] for word in members], axis=0).tolist()
        for network in networks
        if (members := [word for word in network.words if word in places])
    }
    current = {
        word
        for network in networks
        if network.period == chosen
        for word in network.words
    }

    root = Element("g")
    for word, (x, y) in places.items():
        shape, colour = (2, RED) if word in trace.seeds else (0, BLUE)
        faint = chosen is not None and word not in current and word not in trace.seeds
        hint(
            marker(
                root, shape, x, y, drawing.GREY if faint else colour, 2 if faint else 3
            ),
            word,
        )
    route = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in centres.values())
    add(
        root,
        "path",
        d=route,
        fill="none",
        stroke=OCHRE,
        stroke_width=2,
        stroke_linejoin="round",
    )
    for period, (x, y) in centres.items():
        stop = marker(
            root,
            1 if period == chosen else 4,
            x,
            y,
            OCHRE,
            4 if period == chosen else 3,
        )
        hint(stop, span_text(period))

    ends = {next(iter(centres)), next(reversed(centres)), chosen}
    labels = [
        (x, y, span_text(p) if p in ends else "") for p, (x, y) in centres.items()
    ]
    labels += [
        (x, y, shorten(word, width / 3) if rank < _MOST_NAMES else "")
        for rank, (word, (x, y)) in enumerate(places.items())
    ]
    names = [None] * len(centres) + list(places)
    spots = place(labels, (0, 0, width, height), 12)
    for word, (_, _, text), spot in zip(names, labels, spots, strict=True):
        if spot:
            bold = word is None or word in trace.seeds
            plain = INK if word in current or chosen is None else drawing.MUTED
            colour = OCHRE if word is None else RED if bold else plain
            write_over(
                root,
                *spot,
                text,
                font_size=12,
                fill=colour,
                font_weight=600 if bold else None,
            )
    return finish(root, f"Map of the path of {', '.join(trace.seeds)}", width, height)


def _places(
    series: Series, networks: list[Network], words: list[str], width: int, height: int
) -> dict[str, tuple[float, float]]:
    vectors = _comparable_vectors(series, networks, words)
    present = np.flatnonzero(vectors.any(axis=1))
    flat = flatten(
        vectors[present] / np.linalg.norm(vectors[present], axis=1, keepdims=True)
    )
    shares = (flat - flat.min(axis=0)) / np.maximum(np.ptp(flat, axis=0), 1e-9)
    points = shares * (width - 90, height - 36) + (40, 18)
    return {
        words[row]: (x, y) for row, (x, y) in zip(present, points.tolist(), strict=True)
    }


def _comparable_vectors(
    series: Series, networks: list[Network], words: list[str]
) -> Matrix:
    """Each word as it was while a member; or, without a shared space, in the fullest period."""
    by_period = (vectors_of(series, network.period, words) for network in networks)
    if not series.shared_space:
        return max(by_period, key=lambda vectors: int(vectors.any(axis=1).sum()))
    members = [np.isin(words, network.words)[:, None] for network in networks]
    total: Matrix = np.sum(
        [v * held for v, held in zip(by_period, members, strict=True)], axis=0
    )
    return total
