"""Named events on a time axis: a subject's serials, say."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from service.charts.drawing import BLUE, INK, MUTED, hint, marker, shorten, text_width, write_over
from service.charts.figure import Figure, finish, resizable
from service.charts.plot import Plot, Scale

_ROW = 21
_MOST_ROWS = 24


@dataclass(frozen=True)
class Event:
    """Something that happened in a year. It is a disc, or a ring if ``muted``; ``note`` is its tooltip."""

    year: int
    label: str
    note: str = ""
    muted: bool = False


@resizable
def event_chart(events: Sequence[Event], *, title: str, width: int = 640) -> Figure:
    """Each event as a named point above its year, in as few rows as keep the names apart.

    Events without a label go unnamed into a last row, as do any past 24 rows, thinned evenly:
    list them in a table too.
    """
    years = [event.year for event in events] or [2000]
    scale, left, inner = Scale.of_years(min(years), max(years)), 18, width - 36
    in_time = sorted(events, key=lambda event: (event.muted, event.year))
    placed = _placed(in_time, scale, left, inner)
    if any(event.label and row == _MOST_ROWS for event, _, row, _, _ in placed):
        # First come, first named would name the early years alone. Reversed bits take every 2^k-th in turn.
        spread = sorted(enumerate(in_time), key=lambda pair: (pair[1].muted, f"{pair[0]:b}"[::-1]))
        placed = _placed([event for _, event in spread], scale, left, inner)

    root = Element("g")
    used = len({row for _, _, row, _, _ in placed} - {_MOST_ROWS})
    height = _ROW * max(1, used + any(row == _MOST_ROWS for _, _, row, _, _ in placed)) + 6
    plot = Plot.inside(root, (left, 4, inner, height), scale, Scale(0, 1))
    plot.axis("bottom", lambda year: str(int(year)))
    for event, x, row, label, leftwards in placed:
        y = _ROW * (min(row, used) + 0.5)
        shape, colour = (4, MUTED) if event.muted else (0, BLUE)
        dot = marker(plot.canvas, shape, x, y, colour, 2.6 if event.muted else 3.4)
        hint(dot, f"{event.year}: {event.note or event.label}")
        if row < _MOST_ROWS:
            start, anchor = (x - 8, "end") if leftwards else (x + 8, None)
            write_over(plot.canvas, start, y, label, text_anchor=anchor, fill=MUTED if event.muted else INK)
    return finish(root, title, width, height + 32)


def _placed(
    events: Sequence[Event], scale: Scale, left: int, inner: int
) -> list[tuple[Event, float, int, str, bool]]:
    """Each event with its x, the first row that has room, its label, and whether that runs leftwards."""
    rows: list[list[tuple[float, float]]] = [[] for _ in range(_MOST_ROWS)]
    placed = []
    for event in events:
        x = scale.project(event.year, 0, inner)
        label = shorten(event.label, max(x, inner - x))
        length = text_width(label) + 10
        leftwards = x + length > inner + left
        span = (x - length, x + 6) if leftwards else (x - 6, x + length)
        row = next((n for n, row in enumerate(rows) if label and _fits(span, row)), _MOST_ROWS)
        if row < _MOST_ROWS:
            rows[row].append(span)
        placed.append((event, x, row, label, leftwards))
    return placed


def _fits(span: tuple[float, float], row: Sequence[tuple[float, float]]) -> bool:
    return all(span[1] < start or end < span[0] for start, end in row)
