"""A map of a trace's words, and the path that its centre takes among them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from service.charts.drawing import BLUE, GREY, INK, MUTED, OCHRE, RED, add, hint, marker, shorten, write_over
from service.charts.figure import Figure, finish, resizable
from service.charts.geometry import Matrix, flatten, vectors_of
from service.charts.labels import place, span_text

if TYPE_CHECKING:
    from tracer.series import Period, Series
    from tracer.trace import Network, Trace

_MOST_NAMES = 45


@resizable
def path_map(
    series: Series, trace: Trace, *, chosen: Period | None = None, width: int = 560, height: int = 340
) -> Figure:
    """The words on their first two principal components, and each network's mean place.

    Words are named while there is room: the seeds, the chosen period's, then the longest stayers.
    """
    networks = sorted(trace.networks, key=lambda network: network.period)
    current = {word for network in networks if chosen in (None, network.period) for word in network.words}
    stays = Counter(word for network in networks for word in network.words)
    words = sorted(stays, key=lambda word: (word not in trace.seeds, word not in current, -stays[word]))
    places = _places(series, networks, stays, width, height)
    centres = {
        network.period: np.mean([places[word] for word in members], axis=0).tolist()
        for network in networks
        if (members := [word for word in network.words if word in places])
    }

    root = Element("g")
    labels = []
    for rank, word in enumerate(word for word in words if word in places):
        seed, member = word in trace.seeds, word in current
        shape, colour, size = (2, RED, 3) if seed else (0, BLUE, 3) if member else (0, GREY, 2)
        hint(marker(root, shape, *places[word], colour, size), word)
        text = shorten(word, width / 3) if rank < _MOST_NAMES else ""
        labels.append(_Label(*places[word], text, RED if seed else INK if member else MUTED))
    route = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in centres.values())
    add(root, "path", d=route, fill="none", stroke=OCHRE, stroke_width=2, stroke_linejoin="round")
    named = {next(iter(centres)), next(reversed(centres)), chosen}
    for period, (x, y) in centres.items():
        shape, size = (1, 4) if period == chosen else (4, 3)
        hint(marker(root, shape, x, y, OCHRE, size), span_text(period))
        labels.insert(0, _Label(x, y, span_text(period) if period in named else "", OCHRE))

    insist = len(centres) + len(trace.seeds)
    spots = place([label[:3] for label in labels], (0, 0, width, height), 12, insist)
    for label, spot in zip(labels, spots, strict=True):
        if spot:
            weight = 600 if label.colour in (RED, OCHRE) else None
            write_over(root, *spot, label.text, font_size=12, fill=label.colour, font_weight=weight)
    return finish(root, f"Map of the path of {', '.join(trace.seeds)}", width, height)


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str


def _places(
    series: Series, networks: list[Network], stays: Counter[str], width: int, height: int
) -> dict[str, tuple[float, float]]:
    words = list(stays)
    vectors = _comparable_vectors(series, networks, words)
    present = np.flatnonzero(vectors.any(axis=1))
    units = vectors[present] / np.linalg.norm(vectors[present], axis=1, keepdims=True)
    # Weighted by stay, or one stray guest would claim an axis and squeeze the rest into a corner.
    flat = flatten(units, np.array(list(stays.values()), dtype=np.float64)[present] ** 2)
    shares = (flat - flat.min(axis=0)) / np.maximum(np.ptp(flat, axis=0), 1e-9)
    points = shares * (width - 90, height - 36) + (40, 18)
    return {words[row]: (x, y) for row, (x, y) in zip(present, points.tolist(), strict=True)}


def _comparable_vectors(series: Series, networks: list[Network], words: list[str]) -> Matrix:
    """Each word as it was while a member; or, without a shared space, in the fullest period."""
    by_period = (vectors_of(series, network.period, words) for network in networks)
    if not series.shared_space:
        return max(by_period, key=lambda vectors: int(vectors.any(axis=1).sum()))
    members = [np.isin(words, network.words)[:, None] for network in networks]
    total: Matrix = np.sum([v * held for v, held in zip(by_period, members, strict=True)], axis=0)
    return total
