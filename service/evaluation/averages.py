"""Means within a subject, then over subjects, with bootstrap intervals."""

from __future__ import annotations

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from service.evaluation.results import MAIN_METRICS, METRICS, Estimate, Estimates, Group

RESAMPLES = 2000
DECIMALS = 6
_RESAMPLES_AT_ONCE = 200

Floats = NDArray[np.float64]


def subject_means(scores: pd.DataFrame) -> pd.DataFrame:
    """A row per subject, from a row per item indexed by subject. NaN does not count."""
    return scores.groupby(level="subject").mean()


def group_of(scores: pd.DataFrame, methods: Sequence[str], *, paired: bool = False) -> Group:
    """Estimates from a row per item and a column per (method, metric), in that order."""
    by_subject = subject_means(scores).to_numpy(np.float64)
    means = resampled_means(by_subject).reshape(-1, len(methods), len(METRICS))
    main = means[:, :, : len(MAIN_METRICS)]
    differences = {}
    if paired:
        # Every method is resampled on the same draws, so these differences are paired.
        for place, method in enumerate(methods):
            row = _estimates(main[:, [place]] - main, methods)
            differences[method] = {other: row[other] for other in methods if other != method}
    return Group(len(by_subject), len(scores), _estimates(means, methods), differences)


def resampled_means(values: Floats) -> Floats:
    """Column means, leaving out NaN: first of all the rows, then of each resample of them.

    A column with fewer than two values has no resampled means.
    """
    rows = len(values)
    known = (~np.isnan(values)).astype(np.float64)
    filled = np.nan_to_num(values)
    totals, counts = [filled.sum(axis=0)], [known.sum(axis=0)]
    random = np.random.default_rng(0)
    known[:, counts[0] < 2] = 0
    for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE if rows else 1):
        draws = random.integers(max(rows, 1), size=(_RESAMPLES_AT_ONCE, rows))
        times = np.array([np.bincount(draw, minlength=rows) for draw in draws], np.float64)
        totals.append(times @ filled)
        counts.append(times @ known)
    count = np.vstack(counts)
    means: Floats = np.vstack(totals) / np.where(count > 0, count, np.nan)
    return means


def rounded(value: float) -> float | None:
    """A score as it is written out; None for NaN, which JSON lacks."""
    return None if np.isnan(value) else round(float(value), DECIMALS)


def _estimates(means: Floats, methods: Sequence[str]) -> Estimates:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "All-NaN slice")
        low, high = np.nanpercentile(means[1:], [2.5, 97.5], axis=0)
    table = np.stack([means[0], low, high], axis=-1)
    return {
        method: {metric: Estimate(*map(rounded, cell)) for metric, cell in zip(METRICS, row, strict=False)}
        for method, row in zip(methods, table, strict=True)
    }
