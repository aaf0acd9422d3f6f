"""One period's vectors, and the words in it that a network may take in.

Results must not depend on the shape of a batch or on the BLAS library, so float32 products
only draw up shortlists (see `tracer.scan`). Decisions use vectors rounded to multiples of
2**-22 and held as float64: every product and partial sum in their cosine is then exact, in
whatever order it is added up.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tracer.derived import derived
from tracer.settings import Settings
from tracer.variants import families

if TYPE_CHECKING:
    from tracer.series import Series

Ids = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def on_grid(vectors: NDArray[np.floating]) -> Floats:
    """Round components of at most 1 to multiples of 2**-22, float32's spacing from 2 to 4."""
    shifted: NDArray[np.float32] = np.add(vectors, 3, dtype=np.float32)
    shifted -= 3
    return shifted.astype(np.float64)


def unit(vectors: Floats) -> Floats:
    """The vectors scaled to length 1 and put on the grid. Zero vectors stay zero."""
    lengths: Floats = np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True))
    return on_grid(vectors / np.maximum(lengths, 1e-30))


def cosines(vectors: Floats) -> Floats:
    """All pairs' cosines within each stack of vectors."""
    return vectors @ vectors.swapaxes(-1, -2)


def edges_of(vectors: Floats, present: Mask) -> Floats:
    """As `cosines`, with +inf where there is no edge: from a word to itself, or to one that is not present."""
    joined = present[..., :, None] & present[..., None, :] & ~np.eye(present.shape[-1], dtype=bool)
    return np.where(joined, cosines(vectors), np.inf)


def dot(vectors: Floats, one: Floats) -> Floats:
    """The cosines of each stack of vectors to that stack's one vector."""
    return (vectors @ one[..., None])[..., 0]


@derived
def _rows(series: Series, period: int) -> Ids:
    # The extra entry gives the id -1, an empty place, the row -1.
    return np.append(series.rows(period), -1).astype(np.intp)


@derived
def _alphabet(series: Series) -> Ids:
    order = sorted(range(len(series.words)), key=series.words.__getitem__)
    return np.argsort([*order, len(order)])


def rank(series: Series, ids: Ids, values: Floats) -> Ids:
    """The order of each row: highest value first, ties alphabetically. Give -inf to gaps."""
    order = np.argsort(-values, axis=-1, kind="stable")
    ordered = np.sort(values, axis=-1)
    # Sorting the vocabulary costs more than a trace, and real vectors seldom tie.
    if ((ordered[..., 1:] == ordered[..., :-1]) & (ordered[..., 1:] > -np.inf)).any():
        return np.lexsort((_alphabet(series)[ids], -values), axis=-1)
    return order


def pick(rows: NDArray[np.generic], places: Ids) -> tuple[Ids, Ids]:
    """An index that takes from each row its own places."""
    return np.arange(len(rows))[:, None], places


class Space:
    """The vectors of one period, and the part of the lexicon that has one."""

    def __init__(
        self,
        series: Series,
        period: int,
        lexicon: int = Settings.lexicon,
        excluded: Sequence[int] = (),
        fold_variants: bool = False,
    ) -> None:
        self.series = series
        self.period = period
        self.matrix = np.asarray(series.vectors(period))
        self.rough_margin: float = (self.matrix.shape[1] + 16) * 2.0**-23
        """The most by which a float32 cosine can differ from the one on the grid."""
        self.rows = _rows(series, period)
        """For each word id its row in the matrix, or -1."""
        self._families = families(series) if fold_variants else None
        present = np.asarray(series.ids(period))
        self.ids = present[: present.searchsorted(np.int32(min(lexicon, len(series.words))))]
        """The lexicon's words that have a vector; they are the first rows of the matrix."""
        self._stand_ins = self._first_spellings() if fold_variants else self.rows
        self.barred = self._barred(excluded)
        """The rows of those that no network may take in."""
        self.signature = (len(self.ids), tuple(excluded), fold_variants)
        """Equal for two spaces of one period that allow the same words."""

    def _first_spellings(self) -> Ids:
        """For each family the row of its most frequent spelling, which stands for the others, or -1."""
        found, first = np.unique(self.family(self.ids.astype(np.intp)), return_index=True)
        rows = np.full_like(self.rows, -1)
        rows[found] = first
        return rows

    def _barred(self, excluded: Sequence[int]) -> Ids:
        if not excluded and self._families is None:
            return np.empty(0, np.intp)
        rows, own = self.stand_ins(self.ids.astype(np.intp)), np.arange(len(self.ids))
        return np.flatnonzero((rows != own) | np.isin(own, self.stand_ins(np.array(excluded, np.intp))))

    def stand_ins(self, ids: Ids) -> Ids:
        """For each word, the row of the lexicon's word that counts as the same, or -1."""
        rows = self._stand_ins[self.family(ids)]
        rows[rows >= len(self.ids)] = -1
        return rows

    def family(self, ids: Ids) -> Ids:
        """Numbers that are equal for words that count as the same word."""
        return ids if self._families is None else self._families[ids]

    def among(self, ids: Ids, others: Ids) -> Mask:
        """Which words of each row count as the same as a word in that row of `others`."""
        found: Mask = (self.family(others)[..., :, None] == self.family(ids)[..., None, :]).any(axis=-2)
        return found

    def has(self, ids: Ids) -> Mask:
        """Which of the words have a vector in this period."""
        return self.rows[ids] >= 0

    def only_present(self, ids: Ids) -> Ids:
        """The ids, with -1 for the words that have no vector in this period."""
        return np.where(self.has(ids), ids, -1)

    def rough_vectors(self, ids: Ids) -> NDArray[np.float32]:
        """The words' vectors as stored; any vector for a word that has none."""
        if not len(self.matrix):
            return np.zeros((*ids.shape, self.matrix.shape[1]), np.float32)
        return self.matrix.take(self.rows[ids], axis=0)

    def vectors(self, ids: Ids) -> Floats:
        """The words' vectors on the grid; zero for a word that has none."""
        vectors = on_grid(self.rough_vectors(ids))
        vectors[self.rows[ids] < 0] = 0
        return vectors
