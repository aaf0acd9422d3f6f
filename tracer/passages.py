"""Finding a stored token again in the text as it was written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from tracer.marks import read_chunk
from tracer.text import normalise, word_spans


@dataclass(frozen=True)
class Passage:
    """One use of a phrase as its document spells it, with the text on either side."""

    year: int
    before: str
    match: str
    after: str


def locate(text: str, numbers: Sequence[int]) -> list[tuple[int, int]]:
    """Where the tokens with these ascending numbers start and end in the text.

    >>> locate("The (Red) Cross/Crescent.", [1, 3])
    [(5, 8), (16, 24)]
    """
    spans: list[tuple[int, int]] = []
    passed = 0
    for chunk in re.finditer(r"\S+", text):
        count = len(read_chunk(chunk[0])[0])
        for number in numbers[len(spans) :]:
            if number < passed + count:
                start, end = _within(chunk[0], number - passed)
                spans.append((chunk.start() + start, chunk.start() + end))
        if len(spans) == len(numbers):
            break
        passed += count
    return spans


def _within(chunk: str, number: int) -> tuple[int, int]:
    plain = normalise(chunk)
    start, end = word_spans(plain)[number]

    # Normalising changes lengths: a ligature becomes two letters, a soft hyphen none.
    def plain_length(length: int) -> int:
        return len(normalise(chunk[:length]))

    lengths = range(len(chunk) + 1)
    return bisect_right(lengths, start, key=plain_length) - 1, bisect_left(lengths, end, key=plain_length)


def excerpt(year: int, text: str, start: int, end: int, width: int) -> Passage:
    """The passage around a match, cut at whole words, on one line."""
    before, after = text[max(start - width, 0) : start], text[end : end + width]
    if start > width:
        before = "…" + re.sub(r"^\S{0,30}\s+", "", before)
    if len(text) > end + width:
        after = re.sub(r"\s+\S{0,30}$", "", after).rstrip(".") + "…"
    before, match, after = (re.sub(r"\s+", " ", part) for part in (before, text[start:end], after))
    return Passage(year, before.lstrip(), match, after.rstrip())
