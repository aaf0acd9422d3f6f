"""Names and terms in the one form in which they are compared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ontology.advice.usage import Usage, Use
from ontology.advice.wording import TfIdf, head_last, stem
from tracer.series import unit_rows

if TYPE_CHECKING:
    from ontology.advice.encoder import Encoder

MOST_WORDS = 8
HALF_TRUST = 10
"""With so many uses, a phrase's contexts and its curve count for half of what they would with many."""


class Profiles:
    """A row for each phrase in every array.

    `words` holds places in `vocabulary`, right-aligned so that the head word is last, and -1 before
    the first. The arrays on words have one more row, of zeros, for that -1 to find.
    """

    def __init__(
        self,
        phrases: Sequence[str],
        uses: Sequence[Use],
        usage: Usage,
        stems: TfIdf,
        encoder: Encoder | None,
        *,
        lasting: bool = False,
    ) -> None:
        split = [head_last(phrase)[-MOST_WORDS:] or [""] for phrase in phrases]
        self.vocabulary = list(dict.fromkeys(word for words in split for word in words))
        self._places = places = {word: place for place, word in enumerate(self.vocabulary)}
        self._holders = defaultdict(list)
        for holder, words in enumerate(split):
            for word in set(words):
                self._holders[word].append(holder)
        self.words = np.array(
            [[-1] * (MOST_WORDS - len(row)) + [places[word] for word in row] for row in split]
        )
        self.word_weights = np.pad(stems.weights([stem(word) for word in self.vocabulary]), (0, 1))
        self.word_vectors = np.pad(usage.word_vectors(self.vocabulary), ((0, 1), (0, 0)))

        counts = np.array([use.counts for use in uses])
        self.uses = counts.sum(axis=1)
        trust = (self.uses / (self.uses + HALF_TRUST) if usage.has_counts else np.ones(len(uses))).astype(
            np.float32
        )
        rates = np.log((counts + 0.5) / (usage.totals + 1))
        rates -= rates.mean(axis=1, keepdims=True)
        self.curves = unit_rows(rates) * trust[:, None]
        time = np.linspace(-1, 1, len(usage.totals))
        self.slopes = np.tanh(rates @ time / (time @ time)) * trust

        self.contexts = usage.context_vectors(uses)
        # Most names in an ontology never occur whole, but their words do.
        weighted = self.word_vectors * self.word_weights[:, None]
        self.composed = unit_rows(
            sum((weighted[column] for column in self.words.T), np.zeros_like(self.contexts))
        )
        self.meanings = unit_rows(self.contexts * trust[:, None] + 0.7 * self.composed)
        self.encoded = self.encoded_words = np.empty((0, 0), dtype=np.float32)
        if encoder:
            self.encoded = encoder.encode([phrase.lower() for phrase in phrases], remember=lasting)
            self.encoded_words = np.pad(encoder.encode(self.vocabulary, remember=lasting), ((0, 1), (0, 0)))

    def words_of(self, row: int) -> NDArray[np.intp]:
        """A phrase's words, as places in `vocabulary`."""
        words: NDArray[np.intp] = self.words[row]
        return words[words >= 0]

    def place(self, word: str) -> int:
        """A folded word's place in `vocabulary`, or else a number that `words` never holds."""
        return self._places.get(word, -2)

    def holding(self, word: str) -> NDArray[np.intp]:
        """The phrases that have a folded word."""
        return np.array(self._holders.get(word, ()), dtype=np.intp)
