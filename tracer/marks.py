"""What the tokeniser would otherwise lose: the punctuation before a word, and its capitals."""

import unicodedata
from enum import IntFlag
from functools import lru_cache

from tracer.text import split_keeping_gaps


class Mark(IntFlag):
    """Bits stored with each token. All but `CAPITALS` describe what stands before it."""

    COMMA = 1
    OPEN = 2
    CLOSE = 4
    PAUSE = 8
    STOP = 16
    DOCUMENT = 32
    CAPITALS = 64


# No phrase runs across any of these.
BREAKS = int(Mark.COMMA | Mark.OPEN | Mark.CLOSE | Mark.PAUSE | Mark.STOP | Mark.DOCUMENT)

_BY_CHARACTER = (
    dict.fromkeys(",、،", int(Mark.COMMA))
    | dict.fromkeys(".!?。؟।", int(Mark.STOP))
    # "Workers' rights" is unbroken.
    | dict.fromkeys("' ", 0)
)
_BY_CATEGORY = {"Ps": int(Mark.OPEN), "Pe": int(Mark.CLOSE)}


def read_chunk(chunk: str) -> tuple[list[str], list[int]]:
    """The words in a run of text without spaces, their marks, and last the marks left for the next word.

    >>> words, marks = read_chunk("(UN),")
    >>> words, marks == [Mark.OPEN | Mark.CAPITALS, Mark.CLOSE | Mark.COMMA]
    (['un'], True)
    """
    plain = chunk.rstrip(",.;:)")
    if plain.isascii() and plain.isalnum():  # Most chunks, and several times faster.
        words, marks = [plain.lower()], [0, _marks_in(chunk[len(plain) :])]
    else:
        parts = split_keeping_gaps(chunk)
        words, marks = parts[1::2], [_marks_in(gap) for gap in parts[::2]]
    if len(words) == 1 and not chunk[1:].islower() and sum(map(str.isupper, chunk)) > 1:
        marks[0] |= int(Mark.CAPITALS)
    return words, marks


@lru_cache(maxsize=4096)
def _marks_in(gap: str) -> int:
    marks = 0
    for character in gap:
        marks |= _BY_CHARACTER.get(character, _BY_CATEGORY.get(unicodedata.category(character), Mark.PAUSE))
    return int(marks)
