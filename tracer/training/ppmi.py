"""The default algorithm: one truncated SVD of the pooled PPMI matrix, and every period projected on it."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import chain, groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from tracer.contexts import context_shares, ppmi, project
from tracer.errors import InputError
from tracer.progress import track
from tracer.series import Vectors
from tracer.training.counting import SLICE_CELLS, Counts, Matrix, row_slices
from tracer.training.executor import Workers

# The rows of rarer words are mostly noise, which a basis fitted to them would keep.
BASIS_USES = 100
FEWEST_BASIS_ROWS = 2000
MOST_BASIS_ROWS = 10_000
EXTRA_DIMENSIONS = 20
ITERATIONS = 3

# A period's number, some rows of its counts, and its contexts' shares.
Part = tuple[int, Matrix, Vectors]


def shared_basis(counts: Counts, word_uses: NDArray[np.int64], dimensions: int) -> Vectors:
    """A column for each leading right singular vector, by subspace iteration from a fixed random start."""
    rows = int(np.clip((word_uses >= BASIS_USES).sum(), FEWEST_BASIS_ROWS, MOST_BASIS_ROWS))
    shares = context_shares(counts.context_totals.sum(axis=0))
    blocks = [
        ppmi(part, shares)
        for block in counts.blocks
        if block.start < rows
        for part in row_slices(counts.matrix(range(len(counts.uses)), block)[: rows - block.start])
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
    projected = chain.from_iterable(workers.map(partial(_project_parts, basis), _tasks(counts, present)))
    for _, parts in groupby(projected, key=itemgetter(0)):
        yield np.vstack([rows for _, rows in parts])


def _tasks(counts: Counts, present: NDArray[np.bool_]) -> Iterator[tuple[list[Part]]]:
    """Small parts travel together, because each task carries the basis."""
    parts: list[Part] = []
    for period, totals in enumerate(counts.context_totals):
        shares = context_shares(totals)
        for block in counts.blocks:
            for rows in row_slices(counts.matrix([period], block)[np.flatnonzero(present[period, block])]):
                parts.append((period, rows, shares))
                if sum(part[1].nnz for part in parts) * 2 >= SLICE_CELLS:
                    yield (parts,)
                    parts = []
    yield (parts,)


def _project_parts(basis: Vectors, parts: list[Part]) -> list[tuple[int, Vectors]]:
    return [(period, project(rows, shares, basis)) for period, rows, shares in parts]
