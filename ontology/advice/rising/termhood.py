"""Does a phrase behave like the name of a concept? Judged from where it stands, with no tagger."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ontology.advice.patterns import sampled
from ontology.advice.usage import Spans
from tracer.marks import BREAKS, Mark
from tracer.text import STOP_WORDS, join_words, tokenise
from tracer.texts import Positions, Texts

_REACH = 4
_LEAST_LIFT = 3
_LEAST_DEPENDENCE = 0.2
_SENTENCE = int(Mark.STOP | Mark.DOCUMENT)
_ARTICLES = frozenset("the a an its their our his her".split())  # noqa: SIM905
_BEFORE_VERBS = frozenset(
    [
        "to",
        "we",
        "they",
        "i",
        "it",
        "can",
        "could",
        "will",
        "would",
        "shall",
        "should",
        "must",
        "may",
        "also",
        "not",
        "which",
        "who",
    ]
)


@dataclass(frozen=True)
class Habits:
    """Shares of a phrase's uses."""

    bound: float
    """Next to its commonest content word, on either side: high for a fragment of a longer phrase."""
    formulaic: float
    """Within one and the same run of words: high for boilerplate."""
    closing: float
    """At the end of a noun phrase: low for adjectives and adverbs."""
    verbal: float
    """After "to", "we" or "can", or before an article: high for verbs."""
    topical: float
    """Of the documents that use it, those that use it again, beyond chance: low for stock phrases."""

    @property
    def like_a_term(self) -> bool:
        return self.bound < 0.6 and self.formulaic < 0.5 and self.closing > 0.25 and self.verbal < 0.3


class Surroundings:
    """Reads off the habits of any phrase in some texts."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._stop, self._article, self._before_verb = (
            self._flags(words) for words in (STOP_WORDS, _ARTICLES, _BEFORE_VERBS)
        )

    def _flags(self, words: frozenset[str]) -> NDArray[np.bool_]:
        # The extra last entry answers for -1, which stands for "no word here".
        flags = np.zeros(len(self._texts.words) + 1, bool)
        flags[[self._texts.index[word] for word in words if word in self._texts.index]] = True
        return flags

    def habits(self, spans: Spans, rate: float) -> Habits:
        """Of the phrase with these uses, which come at `rate` a token."""
        first, last = sampled(spans).T
        left, right = self._sides(first, last, BREAKS)
        sentences = np.hstack(self._sides(first, last, _SENTENCE))
        ends = (right[:, 0] < 0) | (self._stop[right[:, 0]] & ~self._article[right[:, 0]])
        alone = left[:, 0] < 0
        return Habits(
            bound=max(self._bound(left), self._bound(right)),
            formulaic=float(np.unique(sentences, axis=0, return_counts=True)[1].max() / len(first)),
            # "Additionally," has punctuation on both sides, but so has an acronym in brackets.
            closing=float(np.mean(ends & ~(alone & (self._texts.marks[first] & _SENTENCE > 0)))),
            verbal=float(np.mean(self._before_verb[left[:, 0]] | self._article[right[:, 0]])),
            topical=self._topical(spans[:, 0], rate),
        )

    def coheres(self, phrase: str, start: int, end: int) -> bool:
        """Whether a phrase's parts belong together between two positions, rather than merely meet."""

        def uses(words: list[str]) -> int:
            return int(np.ptp(np.searchsorted(self._texts.occurrences(join_words(words)), [start, end])))

        words = tokenise(phrase)
        content = [place for place, word in enumerate(words) if word not in STOP_WORDS]
        for last, first in pairwise(content):
            whole, left, right = uses(words), uses(words[: last + 1]), uses(words[first:])
            if whole * (end - start) < _LEAST_LIFT * left * right:
                return False
            # Any noun can stand before "of", so there one side must also depend on the other.
            if first > last + 1 and whole < _LEAST_DEPENDENCE * min(left, right):
                return False
        return True

    def _topical(self, positions: Positions, rate: float) -> float:
        """Church's adaptation: a text that is about something names it more than once."""
        documents, uses = np.unique(self._texts.documents_at(positions), return_counts=True)
        expected = rate * (self._texts.starts[documents + 1] - self._texts.starts[documents])
        # The Poisson chance of exactly one use, given that there is any.
        once = np.sum(expected * np.exp(-expected) / -np.expm1(-expected))
        return float(max(0.0, 1 - (np.sum(uses == 1) + 1) / (once + 1)))

    def _sides(self, first: Positions, last: Positions, breaks: int) -> tuple[Positions, Positions]:
        """The words on the left and on the right, nearest first, and -1 past a break."""
        steps = np.arange(1, _REACH + 1)
        tokens, marks = self._texts.tokens, self._texts.marks

        def side(places: Positions, gaps: Positions) -> Positions:
            cut = (marks.take(gaps, mode="clip") & breaks > 0) | (places < 0) | (places >= len(tokens))
            return np.where(np.logical_or.accumulate(cut, axis=1), -1, tokens.take(places, mode="clip"))

        left, right = first[:, None] - steps, last[:, None] + steps
        return side(left, left + 1), side(right, right)

    def _bound(self, side: Positions) -> float:
        nearest = side[np.arange(len(side)), np.argmin(self._stop[side], axis=1)]
        nearest = nearest[(nearest >= 0) & ~self._stop[nearest]]
        return float(np.unique(nearest, return_counts=True)[1].max(initial=0) / len(side))
