"""Counting each period's co-occurrences, shard by shard, into blocks of rows on disk."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, load_npz, save_npz

from tracer.contexts import count_contexts
from tracer.marks import Mark
from tracer.progress import track
from tracer.training.corpus import Corpus
from tracer.training.executor import Workers
from tracer.training.terms import Terms

Matrix = csr_array[np.uint32]
# Frequent words have far fuller rows, so their blocks are shorter.
BLOCK_STARTS = (0, 1000, 3000, 6000, 10_000, 15_000, 20_000, 35_000, 60_000)
# A period's counts go to disk in parts once they hold this many cells, of 8 bytes each.
MOST_CELLS_IN_MEMORY = 60_000_000
SLICE_CELLS = 4_000_000


@dataclass(frozen=True)
class Counts:
    """`uses` of each term and the weight of each context, by period. The matrices wait in `scratch`."""

    uses: NDArray[np.int64]
    context_totals: NDArray[np.int64]
    blocks: list[slice]
    scratch: Path

    def folder(self, period: int, block: slice) -> Path:
        return self.scratch / f"counts-{period}-{block.start}"

    def matrix(self, periods: Iterable[int], block: slice) -> Matrix:
        """One block of rows, summed over these periods."""
        total = Sum()
        for period in periods:
            for part in self.folder(period, block).iterdir():
                total.add(csr_array(load_npz(part)))
        return total.result()


def row_slices(matrix: Matrix) -> Iterator[Matrix]:
    """The matrix in one or more runs of rows, each small enough to work on or to send."""
    cuts = np.searchsorted(matrix.indptr, np.arange(SLICE_CELLS, matrix.nnz, SLICE_CELLS))
    return (matrix[start:end] for start, end in pairwise([0, *cuts.tolist(), matrix.shape[0]]))


class Sum:
    """Adds sparse matrices of like size first, since adding a small one to a large one copies the large."""

    def __init__(self) -> None:
        self._parts: list[Matrix] = []

    @property
    def cells(self) -> int:
        return sum(part.nnz for part in self._parts)

    def add(self, matrix: Matrix) -> None:
        while self._parts and self._parts[-1].nnz <= 4 * matrix.nnz:
            matrix = self._parts.pop() + matrix
        self._parts.append(matrix)

    def result(self) -> Matrix:
        """The sum so far, which is then forgotten."""
        total = self._parts.pop()
        while self._parts:
            total = self._parts.pop() + total
        return total


def count_periods(
    corpus: Corpus, terms: Terms, bounds: Sequence[tuple[int, int]], scratch: Path, workers: Workers
) -> Counts:
    """`bounds` has each period's first position and the one after its last."""
    rows, columns = terms.shape
    starts = [start for start in BLOCK_STARTS if start < rows]
    blocks = [slice(start, end) for start, end in zip(starts, [*starts[1:], rows], strict=True)]
    counts = Counts(
        np.zeros((len(bounds), rows), np.int64), np.zeros((len(bounds), columns), np.int64), blocks, scratch
    )
    spans = [corpus.spans(*bound) for bound in bounds]
    tasks = (corpus.read(span) for own in spans for span in own)
    counted: Iterator[tuple[NDArray[np.intp], Matrix]] = iter(
        track(workers.map(partial(_count_shard, terms), tasks), "Counting contexts", sum(map(len, spans)))
    )
    for period, own in enumerate(spans):
        sums = [Sum() for _ in blocks]
        for done, (uses, matrix) in enumerate(islice(counted, len(own)), 1):
            counts.uses[period] += uses
            counts.context_totals[period] += matrix.sum(axis=0).astype(np.int64)
            for total, block in zip(sums, blocks, strict=True):
                total.add(matrix[block])
            if done == len(own) or sum(total.cells for total in sums) > MOST_CELLS_IN_MEMORY:
                for total, block in zip(sums, blocks, strict=True):
                    counts.folder(period, block).mkdir(exist_ok=True)
                    save_npz(counts.folder(period, block) / f"{done}.npz", total.result(), compressed=False)
    next(counted, None)  # Ends the progress bar.
    return counts


def _count_shard(
    terms: Terms, tokens: NDArray[np.int32], marks: NDArray[np.uint8]
) -> tuple[NDArray[np.intp], Matrix]:
    uses = terms.uses(tokens, marks)
    matrix = count_contexts(
        terms.columns.take(tokens, mode="clip"), marks & int(Mark.DOCUMENT) > 0, uses, terms.shape
    )
    return np.bincount(uses.rows, minlength=terms.shape[0]), matrix.astype(np.uint32)
