"""What the texts say outright about a term: "X such as T", "T and X", "long form (T)"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontology.advice.names import identity
from ontology.advice.usage import Spans
from tracer.marks import BREAKS, Mark
from tracer.text import STOP_WORDS
from tracer.texts import Texts

MOST_USES = 1000
NEAR = 25
"""Words this far apart stand in the same passage."""
LIST_LENGTH = 8
"""So many words after "such as" still belong to its list."""

_EXAMPLE_CUES = (
    "such as",
    "including",
    "especially",
    "particularly",
    "notably",
    "in particular",
    "e.g.",
    "like",
)
_KIND_CUES = ("and other", "or other", "is a", "is an", "as a", "as an", "is a type of", "is a form of")
_ALIAS_CUES = ("or", "also known as", "known as", "also called", "called", "termed", "i.e.", "that is")
_SENTENCE = int(Mark.STOP | Mark.DOCUMENT)


class Mentions:
    """Every place at which the texts use one of the ontology's names."""

    def __init__(self, texts: Texts, spans: Sequence[Spans]) -> None:
        self._texts = texts
        self._size = len(spans)
        every = np.vstack([np.empty((0, 2), dtype=np.int64), *spans])
        order = np.argsort(every[:, 0], kind="stable")
        self._first, self._last = every[order, 0], every[order, 1]
        self._names = np.repeat(np.arange(len(spans), dtype=np.int32), [len(rows) for rows in spans])[order]
        self._cues: dict[tuple[str, ...], list[list[int]]] = {
            cues: [[texts.index.get(word, -1) for word in cue.split()] for cue in cues]
            for cues in (_EXAMPLE_CUES, _KIND_CUES, _ALIAS_CUES, ("and", "or"))
        }

    def around(self, spans: Spans) -> dict[str, NDArray[np.int64]]:
        """For each pattern, how often each name stands so to a sample of a term's uses.

        The patterns are "passages" (near it), "listed" (T and X), "such_as" (X such as T),
        "has_example" (T such as X) and "alias" (T, or X).
        """
        spans = sampled(spans)
        low = self._first.searchsorted(spans[:, 0] - NEAR)
        sizes = self._first.searchsorted(spans[:, 1] + NEAR) - low
        uses = np.repeat(np.arange(len(spans)), sizes)
        mentions = np.arange(len(uses)) + np.repeat(low - np.cumsum(sizes) + sizes, sizes)
        first, last = self._first[mentions], self._last[mentions]
        documents = self._texts.documents_at(spans[:, 0])
        starts = self._texts.starts
        after = first > spans[uses, 1]
        apart = (after | (last < spans[uses, 0])) & (first >= starts[documents][uses])
        apart &= first < starts[documents + 1][uses]
        # The gap runs from the token after the earlier of the two to the first token of the later.
        start = np.where(after, spans[uses, 1], last) + 1
        end = np.where(after, first, spans[uses, 0])
        close = apart & (end - start <= LIST_LENGTH)
        found = self._read_gaps(start[close], end[close], after[close])
        names = self._names[mentions]
        counted = {"passages": names[apart]} | {key: names[close][hits] for key, hits in found.items()}
        return {key: np.bincount(rows, minlength=self._size) for key, rows in counted.items()}

    def _read_gaps(
        self, start: NDArray[np.int64], end: NDArray[np.int64], after: NDArray[np.bool_]
    ) -> dict[str, NDArray[np.bool_]]:
        places = start[:, None] + np.arange(LIST_LENGTH + 1)
        tokens = self._texts.tokens.take(places, mode="clip")
        marks = self._texts.marks.take(places, mode="clip") * (places <= end[:, None])
        unbroken = ~(marks[:, 1:] & _SENTENCE).any(axis=1) & (marks[:, 0] & _SENTENCE == 0)
        gap = end - start

        def cued(cues: tuple[str, ...], slack: int) -> NDArray[np.bool_]:
            hits = np.zeros(len(gap), dtype=bool)
            for cue in self._cues[cues]:
                rows = np.flatnonzero(tokens[:, 0] == cue[0])
                fits = (gap[rows] >= len(cue)) & (gap[rows] <= len(cue) + slack)
                hits[rows[fits & (tokens[rows, : len(cue)] == cue).all(axis=1)]] = True
            hits &= unbroken
            return hits

        example, kind = cued(_EXAMPLE_CUES, LIST_LENGTH), cued(_KIND_CUES, 1)
        return {
            "listed": cued(("and", "or"), 0) | (gap == 0) & (marks[:, 0] & BREAKS == Mark.COMMA),
            "such_as": np.where(after, kind, example),
            "has_example": np.where(after, example, kind),
            "alias": cued(_ALIAS_CUES, 0) | (gap == 0) & (marks[:, 0] & BREAKS == Mark.OPEN),
        }


def sampled(spans: Spans) -> Spans:
    """At most `MOST_USES` uses, spread evenly."""
    return spans[:: len(spans) // MOST_USES + 1]


def long_forms(texts: Texts, spans: Spans) -> list[tuple[str, int]]:
    """What the texts spell out just before a bracketed one-word term, and how often; the commonest first."""
    places = spans[(spans[:, 0] == spans[:, 1]) & (spans[:, 0] + 1 < len(texts.tokens)), 0]
    bracketed = (texts.marks[places] & Mark.OPEN > 0) & (
        texts.marks[places + 1] & (Mark.CLOSE | Mark.DOCUMENT) > 0
    )
    capitals = texts.marks[places] & Mark.CAPITALS > 0
    if 0 < 2 * capitals.sum() < len(places):
        return []
    # An ordinary word in brackets can fit the words before it by chance, but not again and again.
    least = 1 if capitals.any() else 3
    spelt: dict[str, Counter[str]] = {}
    for place in sampled(places[bracketed]).tolist():
        short = texts.words[texts.tokens[place]]
        start = max(place - min(len(short) + 5, 2 * len(short)), 0)
        breaks = np.flatnonzero(texts.marks[start : place + 1] & (_SENTENCE | Mark.CLOSE))
        words = [texts.words[token] for token in texts.tokens[start + breaks.max(initial=0) : place].tolist()]
        if form := spelt_out(short, words):
            spelt.setdefault(identity(form), Counter())[form] += 1
    forms = [
        (counts.most_common(1)[0][0], counts.total()) for counts in spelt.values() if counts.total() >= least
    ]
    return sorted(forms, key=lambda form: (-form[1], form[0]))


def spelt_out(short: str, words: Sequence[str]) -> str:
    """The end of `words` that `short` abbreviates, or "".

    Its letters must all come in order, the first at the start of a word, as in Schwartz and Hearst's rule.

    >>> spelt_out("mdgs", "to meet the millennium development goals".split())
    'millennium development goals'
    """
    letters = [letter for letter in short if letter.isalnum()]
    if not 2 <= len(letters) <= 10:
        return ""
    text = " ".join(words)
    at = len(text)
    for letter in letters[:0:-1]:
        if (at := text.rfind(letter, 0, at)) < 0:
            return ""
    starts = [
        start
        for start in range(at)
        if text[start] == letters[0] and (start == 0 or text[start - 1] == " ")
        if text[start:].partition(" ")[0] not in STOP_WORDS
    ]
    form = text[starts[-1] :] if starts else ""
    return form if len(form) > len(short) + 2 and short not in form.split() else ""
