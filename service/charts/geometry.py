"""From word vectors to places on paper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tracer.series import Period, Series

Matrix = NDArray[np.float64]


def vectors_of(series: Series, period: Period, words: Sequence[str]) -> Matrix:
    """A row for each word in that period; zeros where it has no vector."""
    position = series.periods.index(period)
    rows = series.rows(position)[[series.index[word] for word in words]]
    vectors = np.array(series.vectors(position)[np.maximum(rows, 0)], dtype=np.float64)
    vectors[rows < 0] = 0
    return vectors


def flatten(vectors: Matrix, weights: Matrix | None = None) -> Matrix:
    """The rows' first two principal components, in which a row counts by its weight.

    An SVD leaves each component's sign open. Fixing it keeps a picture from being mirrored on
    another machine.
    """
    weights = np.ones(len(vectors)) if weights is None else weights
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    axes = np.linalg.svd(centred * np.sqrt(weights)[:, None], full_matrices=False).Vh[:2]
    places = np.zeros((len(vectors), 2))
    places[:, : len(axes)] = centred @ axes.T
    return places * np.where(places[0] > 0, -1, 1)
