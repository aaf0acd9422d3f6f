"""The fastest way to score a period's whole lexicon, with a bound on the error.

Many queries make one float32 matrix product. A single query spends its time reading the matrix, so a period
that keeps being asked gets an 8-bit copy in memory, a quarter of the size. Results are the same either way.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.derived import derived
from tracer.space import Floats, Space

if TYPE_CHECKING:
    from tracer.series import Series

Singles = NDArray[np.float32]

SCANS_BEFORE_COPY = 24
"""Making the copy costs about as much as this many scans, so a one-off command never makes it."""
LEAST_TO_COPY = 1_000_000
"""A matrix with fewer numbers stays in the processor's cache as it is."""
_FEW_QUERIES = 6
_ROWS_AT_ONCE = 512


class _Coarse(NamedTuple):
    """Each vector is `scale * steps`, give or take a vector of length `error`."""

    steps: NDArray[np.int8]
    scale: Singles
    error: Singles


@dataclass
class _Use:
    scans: int = 0
    copy: _Coarse | None = None


@derived
def _use(series: Series, period: int) -> _Use:
    return _Use()


def write_scores(space: Space, queries: Floats, out: Singles) -> float:
    """Score the lexicon for each query. No cosine exceeds its score by more than the margin returned."""
    words, singles = len(space.ids), queries.astype(np.float32)
    copy = _copy_if_worthwhile(space) if len(queries) <= _FEW_QUERIES else None
    if copy is None:
        np.matmul(singles, space.matrix[:words].T, out=out)
        return space.rough_margin
    import simsimd

    coarse = _coarsen(singles)
    out[:] = simsimd.cdist(coarse.steps, copy.steps[:words], "dot", out_dtype="float32")
    out *= copy.scale[:words]
    out *= coarse.scale[:, None]
    out += copy.error[:words]
    # With x = x' + e and q = q' + f, x.q = x'.q' + e.q + x'.f, and x' is no longer than 1 + |e|.
    longest = 1 + space.matrix.shape[1] ** 0.5 / 254
    return float(space.rough_margin + coarse.error.max() * longest)


def _copy_if_worthwhile(space: Space) -> _Coarse | None:
    if len(space.ids) * space.matrix.shape[1] < LEAST_TO_COPY:
        return None
    use = _use(space.series, space.period)
    use.scans += 1
    if use.copy is None and use.scans > SCANS_BEFORE_COPY:
        starts = range(0, len(space.matrix), _ROWS_AT_ONCE)
        parts = [_coarsen(space.matrix[first : first + _ROWS_AT_ONCE]) for first in starts]
        use.copy = _Coarse(*map(np.concatenate, zip(*parts, strict=True)))
    return use.copy


def _coarsen(vectors: Singles) -> _Coarse:
    scale = np.maximum(np.abs(vectors).max(axis=1), 1e-30) / 127
    exact = vectors / scale[:, None]
    steps = np.rint(exact)
    exact -= steps
    return _Coarse(steps.astype(np.int8), scale, np.sqrt(np.einsum("ij,ij->i", exact, exact)) * scale)
