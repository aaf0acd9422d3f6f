"""Has a term's rate of use changed? A comparison in which the document is the unit of evidence."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from ontology.advice.usage import Use, usage_of
from tracer.errors import InputError
from tracer.series import Period, Series

RECENT_SHARE = 0.2
CONFIDENCE = 0.99


def first_recent(series: Series, since: int | None = None) -> int:
    """The position of the first recent period: the one that `since` falls in or precedes.

    By default, the recent periods are the fewest last ones that hold a fifth of the text.
    """
    periods = series.periods
    if len(periods) < 2:
        raise InputError(
            f'The series "{series.name}" has one period, so nothing can rise in it. '
            "Train it with a shorter --period, or give the terms to judge."
        )
    if since is None:
        after = np.cumsum((series.totals or [1] * len(periods))[::-1])[::-1]
        return max(1, int(np.flatnonzero(after >= RECENT_SHARE * after[0])[-1]))
    if not periods[0].end < since <= periods[-1].end:
        raise InputError(
            f"--since must leave periods on both sides: give a year from {periods[1].start} to {periods[-1].end}."
        )
    return next(position for position, period in enumerate(periods) if since <= period.end)


def span(series: Series, positions: range) -> Period:
    """The years that a run of periods covers."""
    return Period(series.periods[positions[0]].start, series.periods[positions[-1]].end)


@dataclass(frozen=True)
class Rate:
    """A term's uses in a stretch of text of so many tokens."""

    uses: int
    documents: int
    squares: int
    """The sum over documents of the square of its uses there."""
    tokens: int

    @property
    def per_million(self) -> float:
        return 1e6 * self.uses / max(self.tokens, 1)

    @property
    def effective_documents(self) -> float:
        """Kish's effective sample size: near 1 when one document has most of the uses.

        >>> round(Rate(uses=109, documents=10, squares=100**2 + 9, tokens=0).effective_documents, 1)
        1.2
        """
        return self.uses**2 / max(self.squares, 1)


def rate_in(series: Series, use: Use, periods: range) -> Rate:
    """A phrase's rate in a run of periods. Without the texts, each use counts as a document."""
    usage = usage_of(series)
    edges = np.concatenate([[0], np.cumsum(use.counts)])
    start, end = int(edges[periods.start]), int(edges[periods.stop])
    tokens = int(usage.totals[periods.start : periods.stop].sum())
    if usage.texts is None:
        return Rate(end - start, end - start, end - start, tokens)
    counts = np.unique(usage.texts.documents_at(use.spans[start:end, 0]), return_counts=True)[1]
    return Rate(end - start, len(counts), int(np.square(counts).sum()), tokens)


def least_ratio(higher: Rate, lower: Rate) -> float:
    """The lower 99% confidence limit of the ratio of two rates.

    This is the exact (Clopper-Pearson) limit for two Poisson counts, once both are divided by the
    size of the clumps in which the term comes, as in a quasi-Poisson model.
    """
    if not (higher.uses and lower.tokens):
        return 0.0
    clump = (higher.squares + lower.squares) / (higher.uses + lower.uses)
    share = betaincinv(higher.uses / clump, lower.uses / clump + 1, 1 - CONFIDENCE)
    return float(share / (1 - share) * lower.tokens / higher.tokens)
