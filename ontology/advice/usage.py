"""What a series knows about a phrase, in all its spellings: where it is used, and in what contexts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontology.advice.names import fold, is_acronym, name_key
from tracer.derived import derived
from tracer.series import Series, Vectors, unit_rows
from tracer.text import STOP_WORDS, join_words
from tracer.texts import Mark, Texts, open_texts

Spans = NDArray[np.int64]
"""A row for each use, in order: the positions of its first and last token."""

MOST_SPELLINGS = 24
LONGEST_PHRASE = 12
_NOWHERE: Spans = np.empty((0, 2), dtype=np.int64)


@dataclass(frozen=True)
class Use:
    """The spellings that a phrase has in a series, its uses in each period, and their places in the texts."""

    spellings: tuple[str, ...]
    counts: NDArray[np.int64]
    spans: Spans


class Usage:
    """Reads the texts where the series has them. Imported vectors give what their own words allow."""

    def __init__(self, series: Series, texts: Texts | None) -> None:
        self.series = series
        self.texts = texts
        self.totals = np.asarray(
            self.texts.totals if self.texts else series.totals or [0] * len(series.periods)
        )
        self.has_counts = bool(self.totals.any())
        self._forms: dict[str, list[str]] = defaultdict(list)
        for word in self.texts.words if self.texts else series.words:
            key = (
                fold(word) if word.isalpha() and word.islower() else "".join(name_key(word.replace("_", " ")))
            )
            self._forms[key].append(word)

    @property
    def missing_signals(self) -> tuple[str, ...]:
        """What this series cannot show, in words for the user."""
        missing = []
        if self.texts is None:
            missing += [
                "contexts of phrases that have no vector",
                "shared passages and lists",
                '"such as" patterns',
                "acronyms defined in the text",
            ]
        if not self.has_counts or len(self.totals) < 2:
            missing.append("rise and fall in frequency")
        return tuple(missing)

    def find(self, phrase: str) -> Use:
        """The uses of a phrase, singular or plural, hyphenated or not, in British or American spelling."""
        key = name_key(phrase)
        if self.texts is None:
            return self._among_words("".join(key))
        spans = {}
        for words in self._spellings(key) if 0 < len(key) <= LONGEST_PHRASE else ():
            if len(first := self.texts.occurrences(spelling := join_words(words))):
                spans[spelling] = np.column_stack([first, first + len(words) - 1])
        spellings = tuple(spans)
        if is_acronym(phrase):
            capitals = {
                word: self.texts.marks[rows[:, 0]] & Mark.CAPITALS > 0 for word, rows in spans.items()
            }
            # "WHO" and "SAD" are also plain words, whose contexts would swamp the acronym's.
            if phrase.lower() in STOP_WORDS or any(marked.any() for marked in capitals.values()):
                spellings = tuple(word for word in spans if capitals[word].mean() >= 0.5)
                spans = {word: rows[capitals[word]] for word, rows in spans.items()}
        found = np.vstack([_NOWHERE, *spans.values()])
        found = found[np.argsort(found[:, 0], kind="stable")]
        return Use(spellings, np.diff(np.searchsorted(found[:, 0], self.texts.period_starts)), found)

    def is_attested(self, phrase: str, min_uses: int) -> bool:
        """Whether a phrase has so many uses, or else a vector where the series has no counts."""
        use = self.find(phrase)
        return bool(use.counts.sum() >= min_uses if self.has_counts else use.spellings)

    def context_vectors(self, uses: Sequence[Use]) -> Vectors:
        """A unit row for each phrase from its contexts in all periods; zero where it has none."""
        if self.texts:
            return self.texts.vectors([use.spellings for use in uses])
        return self.stored_vectors([use.spellings for use in uses])

    def word_vectors(self, words: Sequence[str]) -> Vectors:
        """The same for folded words, taken from the series where it has them, which is much quicker."""
        forms = [self._forms.get(word, []) for word in words]
        vectors = self.stored_vectors(forms)
        if self.texts:
            lacking = np.flatnonzero(~vectors.any(axis=1))
            vectors[lacking] = self.texts.vectors([forms[row] for row in lacking])
        return vectors

    def _spellings(self, key: tuple[str, ...]) -> list[tuple[str, ...]]:
        """Runs of the texts' own tokens that fold to the key, the commoner tokens first."""
        reaching: list[list[tuple[str, ...]]] = [[()]]
        for end in range(1, len(key) + 1):
            runs = [
                (*run, token)
                for start in range(end - 1, max(end - 5, -1), -1)
                for token in self._forms.get("".join(key[start:end]), ())[:4]
                for run in reaching[start]
            ]
            if len(runs) > 4 and self.texts:
                runs = [run for run in runs if len(self.texts.occurrences(" ".join(run)))]
            reaching.append(runs[:MOST_SPELLINGS])
        return reaching[-1]

    def _among_words(self, key: str) -> Use:
        words = tuple(self._forms.get(key, ())) if key else ()
        if self.series.counts is None:
            return Use(words, np.zeros(len(self.totals), dtype=np.int64), _NOWHERE)
        return Use(
            words, self.series.counts[:, [self.series.index[word] for word in words]].sum(axis=1), _NOWHERE
        )

    def stored_vectors(self, spellings: Sequence[Sequence[str]]) -> Vectors:
        """The mean of the series' own vectors for each list of spellings."""
        series, index = self.series, self.series.index
        pairs = [(row, index[word]) for row, words in enumerate(spellings) for word in words if word in index]
        owners, ids = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        total = np.zeros((len(pairs), series.vectors(self._comparable[0]).shape[1]), dtype=np.float32)
        for period in self._comparable:
            rows = series.rows(period)[ids]
            present = rows >= 0
            weights = 1 if series.counts is None else np.sqrt(series.counts[period, ids[present], None] + 1)
            total[present] += weights * series.vectors(period)[rows[present]]
        pooled = np.zeros((len(spellings), total.shape[1]), dtype=np.float32)
        np.add.at(pooled, owners, total)
        return unit_rows(pooled)

    @cached_property
    def _comparable(self) -> range:
        """Vectors of different spaces cannot be averaged, so there the latest period stands for all."""
        count = len(self.series.periods)
        return range(0 if self.series.shared_space else count - 1, count)


@derived
def usage_of(series: Series) -> Usage:
    """The one `Usage` of a series."""
    return Usage(series, open_texts(series))
