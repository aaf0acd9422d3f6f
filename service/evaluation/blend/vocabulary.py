"""The words that `blend` chooses among for one target, and the earlier titles as a matrix over them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from service.evaluation.predictor import Question, TitleWords

Floats = NDArray[np.float64]
Ids = NDArray[np.intp]

# These bound the work per question, whatever the size of the catalogue.
POOL = 2500
MOST_TITLES = 10_000
LONGEST_PHRASE = 8


class Vocabulary:
    """The commonest words of earlier titles, called the pool, and then any others that were asked for.

    Nothing about a word depends on which others were asked for, so neither does a prediction.
    """

    def __init__(self, titles: Sequence[TitleWords], others: Iterable[str]) -> None:
        uses: Counter[str] = Counter()
        for title in titles:
            uses.update(dict.fromkeys(title.words, 3 if title.is_phrase else 1))
        pool = sorted(uses, key=lambda word: (-uses[word], word))[:POOL]
        self.pool = len(pool)
        self.words = [*pool, *sorted({*uses, *others}.difference(pool))]
        self.index = {word: place for place, word in enumerate(self.words)}
        self.titles = self.incidence([title.words for title in titles])
        self.years = np.array([title.year for title in titles], np.float64)
        self.is_phrase = np.array([title.is_phrase for title in titles], np.float64)
        self.is_one_word = np.array([len(title.words) == 1 for title in titles], np.float64)
        self.together = csr_array(self.titles.T @ self.titles)
        """How many titles each two different words share."""
        self.together.setdiag(0)
        self.uses: Floats = self.titles.sum(axis=0)
        self.rarity: Floats = np.log((len(titles) + 2) / (self.uses + 1))
        latest = sorted(titles, key=lambda title: (not title.is_phrase, -title.year))
        voters = list(dict.fromkeys(title.words for title in latest if title.words))[:MOST_TITLES]
        self.voters = self.incidence(voters)
        """The different titles that vote for their words when they resemble a phrase."""

    def incidence(self, texts: Sequence[Sequence[str]]) -> csr_array:
        """A row per text, with a one for each of its words."""
        return incidence(texts, self.index)

    def weighted(self, rows: csr_array) -> csr_array:
        """The rows with each word weighted by its rarity in titles."""
        return csr_array(rows @ diags_array(self.rarity))

    def votes(self, weights: Floats, block: Block, doubt: float) -> Floats:
        """The weighted share of the voters that hold each word, on a log scale.

        `doubt` is the weight of an empty title, which counts when no real one is much like the phrase.
        """
        shares: Floats = (weights @ self.voters[:, block.columns]) / (
            weights.sum(axis=1, keepdims=True) + doubt
        )
        return np.log(shares + 1e-3)


@dataclass(frozen=True)
class Block:
    """Some questions, and the words that are scored for them."""

    questions: Sequence[Question]
    columns: Ids
    """Vocabulary ids, ascending, so that the pool comes first."""
    phrases: csr_array
    """A row per question and a column per word of the vocabulary."""
    own: Ids
    """The ids of the words of all the phrases."""
    places: Ids
    """A row per question: its words as places in `own`, the last repeated to fill the row."""
    networks: Mapping[str, Sequence[Sequence[str]]]
    """By method, each question's network."""

    @classmethod
    def of(
        cls,
        questions: Sequence[Question],
        networks: Mapping[str, Sequence[Sequence[str]]],
        vocabulary: Vocabulary,
    ) -> Block:
        phrases = [question.words[:LONGEST_PHRASE] for question in questions]
        padded = [[*words, *words[-1:] * (LONGEST_PHRASE - len(words))] for words in phrases]
        own, places = np.unique(
            [[vocabulary.index[word] for word in row] for row in padded], return_inverse=True
        )
        traced = [vocabulary.index[word] for rows in networks.values() for row in rows for word in row]
        columns = np.unique(np.concatenate([np.arange(vocabulary.pool), own, np.array(traced, np.intp)]))
        places = places.reshape(len(questions), -1)
        return cls(questions, columns, vocabulary.incidence(phrases), own, places, networks)

    def closest(self, likeness: Floats) -> Floats:
        """From a row per word of `own` to a row per question: the most that any other of its words has."""
        likeness = np.where(self.own[:, None] == self.columns, 0, likeness)
        return np.array([likeness[np.unique(row)].max(axis=0) for row in self.places])


class Signal(NamedTuple):
    """Values that broadcast to a row per question and a column per word of a block."""

    values: Floats
    nominates: int = 0
    """So many of the pool's best words by this signal are shortlisted."""
    insists: bool = False
    """Whether every word with a value above zero is shortlisted, from the pool or not."""


def incidence(texts: Sequence[Sequence[str]], index: Mapping[str, int]) -> csr_array:
    """A row per text, with a one in the column of each of its parts."""
    columns = [index[part] for text in texts for part in text]
    starts = np.cumsum([0, *map(len, texts)])
    return csr_array(
        (np.ones(len(columns)), np.array(columns, np.intp), starts), shape=(len(texts), len(index))
    )


def unit_rows(rows: Floats) -> Floats:
    """The rows at length one, still in float64; a row of zeros stays so."""
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return unit


def sparse_unit_rows(rows: csr_array) -> csr_array:
    """As `unit_rows`."""
    return csr_array(diags_array(1 / np.maximum(np.sqrt(rows.power(2).sum(axis=1)), 1e-12)) @ rows)
