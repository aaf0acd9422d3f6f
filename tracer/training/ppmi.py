"""The default algorithm: one truncated SVD of the pooled PPMI matrix, and every period projected on it."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tracer.contexts import context_shares, ppmi, project
from tracer.errors import InputError
from tracer.progress import track
from tracer.series import Vectors
from tracer.training.counting import Counts
from tracer.training.executor import Workers

# The rows of rarer words are mostly noise, which a basis fitted to them would keep.
BASIS_USES = 100
FEWEST_BASIS_ROWS = 2000
MOST_BASIS_ROWS = 10_000
EXTRA_DIMENSIONS = 20
ITERATIONS = 3


def shared_basis(counts: Counts, word_uses: NDArray[np.int64], dimensions: int) -> Vectors:
    """A column for each leading right singular vector, by subspace iteration from a fixed random start."""
    rows = int(np.clip((word_uses >= BASIS_USES).sum(), FEWEST_BASIS_ROWS, MOST_BASIS_ROWS))
    shares = context_shares(counts.context_totals.sum(axis=0))
    blocks = [
        ppmi(counts.pooled(block)[: rows - block.start], shares)
        for block in counts.blocks
        if block.start < rows
    ]
    width = min(dimensions + EXTRA_DIMENSIONS, len(shares))
    basis = np.random.default_rng(0).standard_normal((len(shares), width), dtype=np.float32)
    for _ in track(range(ITERATIONS), "Finding the shared space", ITERATIONS):
        basis = _orthonormal(reduce(np.add, (block.T @ (block @ basis) for block in blocks)))
        if not basis.shape[1]:
            raise InputError(
                "No two words of the corpus stand together. It needs running text, not single words."
            )
    return np.ascontiguousarray(basis[:, :dimensions])


def _orthonormal(columns: Vectors) -> Vectors:
    """The left singular vectors of a tall matrix, largest value first, without those whose value is zero."""
    precise = columns.astype(np.float64)
    values, rotation = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(values > values[-1] * 1e-12)[::-1]
    vectors: Vectors = (precise @ (rotation[:, kept] / np.sqrt(values[kept]))).astype(np.float32)
    return vectors


def period_directions(
    counts: Counts, present: NDArray[np.bool_], basis: Vectors, workers: Workers
) -> Iterator[Vectors]:
    """For each period, the uncentred rows of the terms that are present in it."""
    tasks = (
        (counts.matrix(period, block)[present[period, block]], context_shares(totals), basis)
        for period, totals in enumerate(counts.context_totals)
        for block in counts.blocks
    )
    projected = workers.map(project, tasks)
    for _ in present:
        yield np.vstack(list(islice(projected, len(counts.blocks))))
