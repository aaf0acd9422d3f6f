"""Placing labels so that none covers another."""

import math
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from service.charts.drawing import FONT_SIZE, MUTED, SMALL, add, text_width, write

Box = tuple[float, float, float, float]

_SPAN = re.compile(r"(-?\d{3,4})[-–](-?\d{3,4})")


def span_text(label: object) -> str:
    """A label as text, with an en dash if it is a span of years.

    >>> span_text("1900-1909")
    '1900–1909'
    """
    span = _SPAN.fullmatch(str(label))
    return f"{span[1]}–{span[2]}" if span else str(label)


def cosine_text(cosine: float) -> str:
    """Two decimals, with a true minus sign: a hyphen is easily lost among lines."""
    return f"{cosine:z.2f}".replace("-", "−")


def column_labels(
    parent: Element, labels: Sequence[object], left: float, step: float, y: float
) -> list[Element]:
    """Name columns that are ``step`` wide, in two lines from height ``y``; a group per column.

    A span of years shows both its ends. Where the columns are too narrow for that, every second or
    third is named, and the others' groups are empty.
    """
    lines = [re.split(r"(?<=\d)(?=–\d)", span_text(label), maxsplit=1) for label in labels]
    size = SMALL if step >= 36 else 10
    widest = max((text_width(line, size) for pair in lines for line in pair), default=0)
    every = max(1, math.ceil((widest + 1) / step))
    groups = []
    for column, pair in enumerate(lines):
        group = add(parent, "g", font_size=size, fill=MUTED, text_anchor="middle")
        groups.append(group)
        for row, line in enumerate(pair if column % every == 0 else ()):
            write(group, left + (column + 0.5) * step, y + row * (size + 1), line)
    return groups


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Heights near the wanted ones and in their order, at least ``gap`` apart.

    >>> spread([50, 10, 52], gap=10, low=0, high=55)
    [45, 10, 55]
    """
    order = sorted(range(len(wanted)), key=lambda i: wanted[i])
    heights = list(wanted)
    for i in order:
        heights[i] = max(heights[i], low)
        low = heights[i] + gap
    for i in reversed(order):
        heights[i] = min(heights[i], high)
        high = heights[i] - gap
    return heights


def place(
    labels: Sequence[tuple[float, float, str]], bounds: Box, size: float = FONT_SIZE, insist: int = 0
) -> list[tuple[float, float] | None]:
    """Where each point's label starts, or None if there is no room. Earlier ones choose first.

    The first ``insist`` labels may cover other points sooner than be left out.
    """
    points = [(x - 2, y - 2, x + 2, y + 2) for x, y, _ in labels]
    taken: list[Box] = []
    places: list[tuple[float, float] | None] = []
    for rank, (x, y, text) in enumerate(labels):
        around = _boxes_around(x, y, text_width(text, size), size) if text else ()
        boxes = [box for box in around if _is_free(box, bounds, taken)]
        last_resort = boxes[0] if boxes and rank < insist else None
        free = next((box for box in boxes if _is_free(box, bounds, points)), last_resort)
        places.append((free[0], free[1] + size / 2) if free else None)
        if free:
            taken.append(free)
    return places


def _boxes_around(x: float, y: float, width: float, height: float) -> Iterator[Box]:
    right, left, middle = x + 6, x - 6 - width, x - width / 2
    for start, rise in (
        *((right, 0), (left, 0), (middle, -0.85), (middle, 0.85)),
        *((side, rise) for rise in (-0.5, 0.5, -0.85, 0.85) for side in (right - 2, left + 2)),
    ):
        top = y + (rise - 0.5) * height
        yield start, top, start + width, top + height


def _is_free(box: Box, bounds: Box, taken: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    if left < bounds[0] or top < bounds[1] or right > bounds[2] or bottom > bounds[3]:
        return False
    return not any(left < r and l < right and top < b and t < bottom for l, t, r, b in taken)  # noqa: E741
