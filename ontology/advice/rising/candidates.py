"""A quick first pass: the words and phrases that are much commoner in recent text than before."""

from __future__ import annotations

import re

import numpy as np
from numpy.typing import NDArray

from tracer.marks import BREAKS, Mark
from tracer.text import is_content_word, join_words
from tracer.texts import Texts

MOST_WORDS = 5
FEWEST_USES = 5
# Enough to meet any term that could rank; the second pass counts it in all the text.
SAMPLE_TOKENS = 3_000_000
_BLOCK = 1000
# The only function words that a term may hold, as in "weapons of mass destruction".
_JOINING = ("of", "of the", "in", "on", "for", "and", "to", "against")
# "Sixty-fifth session" and "million jobs" count things; they do not name them.
_COUNTING = re.compile(r"\w+ty-\w+(st|nd|rd|th)|\w+tieth|\d+(st|nd|rd|th)|(m|b|tr)illions?")


def candidates(texts: Texts, before: range, recent: range, least_rise: float) -> list[str]:
    """Runs of words that start and end on a content word, the most marked rise first."""
    old, new = (
        _sample(int(texts.period_starts[r.start]), int(texts.period_starts[r.stop])) for r in (before, recent)
    )
    positions = np.concatenate([old, new])
    # The closing break keeps every phrase inside the arrays.
    tokens = np.append(texts.tokens[positions], 0).astype(np.int64)
    marks = np.append(texts.marks[positions], Mark.DOCUMENT)
    joined = (marks & BREAKS == 0) & (np.diff(positions, prepend=-2, append=-2) == 1)
    content = np.fromiter(map(is_content_word, texts.words), bool, len(texts.words))

    scored = []
    starts = np.flatnonzero(content[tokens[:-1]])
    keys = tokens[starts]
    for length in range(1, MOST_WORDS + 1):
        _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
        uses = np.bincount(kinds[starts >= len(old)], minlength=len(first))
        earlier = np.bincount(kinds, minlength=len(first)) - uses
        rise = uses / (earlier + 1) * len(old) / max(len(new), 1)
        for kind in np.flatnonzero((uses >= FEWEST_USES) & (rise >= least_rise)):
            at = starts[first[kind]]
            words = [texts.words[token] for token in tokens[at : at + length]]
            if _is_well_formed(words):
                scored.append((-uses[kind] * np.log(rise[kind]), join_words(words)))
        # Only a frequent phrase can grow into a longer frequent one.
        grows = (uses[kinds] >= FEWEST_USES) & joined[starts + length]
        starts = starts[grows]
        keys = kinds[grows] * len(texts.words) + tokens[starts + length]
    return [phrase for _, phrase in sorted(scored)]


def _sample(start: int, end: int) -> NDArray[np.int64]:
    if end - start <= SAMPLE_TOKENS:
        return np.arange(start, end)
    blocks = np.linspace(start, end - _BLOCK, SAMPLE_TOKENS // _BLOCK).astype(np.int64)
    return (blocks[:, None] + np.arange(_BLOCK)).ravel()


def _is_well_formed(words: list[str]) -> bool:
    between = " ".join(word for word in words if not is_content_word(word))
    joins_well = not between or between in _JOINING
    return joins_well and is_content_word(words[-1]) and not _COUNTING.fullmatch(words[0])
