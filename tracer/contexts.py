"""From the words around a term to its vector. Training and later questions about any phrase share this."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tracer.series import Vectors, unit_rows

WINDOW = 5
# Flattening the contexts' shares stops PMI from favouring the rarest (Levy, Goldberg and Dagan, 2015).
SMOOTHING = 0.75
_WEIGHT_BITS = 3

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Uses:
    """Places in a run of tokens: the first and last token of each use, and the row that it counts for."""

    first: Integers
    last: Integers
    rows: Integers


def count_contexts(
    columns: Integers, opens: NDArray[np.bool_], uses: Uses, shape: tuple[int, int]
) -> csr_array[np.int64]:
    """Weighted counts of the `WINDOW` context words on each side of every use, nearer ones weighing more.

    `columns` has each token's context column, or -1 for a word that windows pass over. No window
    reaches back past a token where `opens` is true. Weights are whole, so sums are exact in any order.

    >>> second_token = Uses(first=np.array([1]), last=np.array([1]), rows=np.array([0]))
    >>> count_contexts(np.array([0, 1, -1, 2, 0]), np.zeros(5, bool), second_token, (1, 3)).toarray()
    array([[9, 0, 5]])
    """
    kept = columns >= 0
    # Lay the context words out side by side, with a window's width of blanks before each opening.
    slots = np.cumsum(kept + np.uint8(WINDOW) * opens, dtype=np.int64) + WINDOW
    laid_out = np.full(int(slots[-1]) + WINDOW + 1, -1, dtype=np.int32)
    laid_out[slots[kept]] = columns[kept]
    before = slots[uses.first] - kept[uses.first] + 1
    after = slots[uses.last]
    row_starts = uses.rows.astype(np.int64) * shape[1]
    parts = []
    for distance in range(1, WINDOW + 1):
        for found in (laid_out[before - distance], laid_out[after + distance]):
            parts.append(((row_starts + found) << _WEIGHT_BITS | WINDOW + 1 - distance)[found >= 0])
    keys = np.concatenate(parts)
    parts.clear()
    if not len(keys):
        return csr_array(shape, dtype=np.int64)
    keys.sort()
    weights = (keys & (1 << _WEIGHT_BITS) - 1).astype(np.int8)
    keys >>= _WEIGHT_BITS
    distinct = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    cells = keys[distinct]
    row_bounds = np.searchsorted(cells, np.arange(shape[0] + 1) * shape[1]).astype(np.int32)
    sums = np.add.reduceat(weights, distinct, dtype=np.int64)
    return csr_array((sums, (cells % shape[1]).astype(np.int32), row_bounds), shape=shape)


def context_shares(column_totals: Integers) -> Vectors:
    """How likely each context is by chance."""
    smoothed = column_totals.astype(np.float64) ** SMOOTHING
    shares: Vectors = (smoothed / max(smoothed.sum(), 1)).astype(np.float32)
    return shares


def ppmi(counts: csr_array[Any], shares: Vectors) -> csr_array[np.float32]:
    """Positive pointwise mutual information: the log of how much likelier than chance each context is.

    A pair seen once may be luck, so it is discounted: to a half for neighbours, more for distant words.
    """
    row_totals = np.asarray(counts.sum(axis=1), dtype=np.float32)
    weights = counts.data.astype(np.float32)
    ratios = weights / np.repeat(row_totals, np.diff(counts.indptr))
    ratios /= shares[counts.indices]
    np.log(np.maximum(ratios, 1, out=ratios), out=ratios)
    ratios *= weights / (weights + WINDOW)
    matrix: csr_array[Any] = csr_array(
        (ratios, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape
    )
    matrix.eliminate_zeros()
    return matrix


def project(counts: csr_array[Any], shares: Vectors, basis: Vectors) -> Vectors:
    """The direction of each row's PPMI in the space that all periods share."""
    return unit_rows(ppmi(counts, shares) @ basis)


def centred(directions: Vectors, centre: Vectors) -> Vectors:
    """Without what all words have in common, which would make every pair look alike."""
    return unit_rows((directions - centre) * directions.any(axis=1, keepdims=True))
