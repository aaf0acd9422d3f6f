"""Trace methods as predictors. Each set of seeds is traced once, however many items share it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from service.evaluation.predictor import Evidence, Predictor, Question
from tracer.series import Period, Series
from tracer.settings import Settings
from tracer.trace import Trace
from tracer.tracing import trace_many

Start = tuple[tuple[str, ...], int | None]
"""Seeds, and the place of the period in which their trace starts."""


class Networks:
    """The networks that the methods trace from questions' seeds."""

    def __init__(self, series: Series, size: int, tuning: Mapping[str, float] | None = None) -> None:
        self._series = series
        self._size = size
        self._tuning = tuning or {}
        self._traced: dict[str, dict[Start, dict[Period, tuple[str, ...]]]] = {}

    def words(self, method: str, questions: Sequence[Question], position: int) -> list[tuple[str, ...]]:
        """Each question's network in the period at this position; empty where the method failed."""
        series = self._series
        traced = self._traced.setdefault(method, {})
        starts = [(question.seeds, series.period_of(question.year)) for question in questions]
        missing = {start: q.year for start, q in zip(starts, questions, strict=True) if start not in traced}
        if missing:
            settings = Settings(method=method, size=self._size, tuning=self._tuning)
            seed_sets = [seeds for seeds, _ in missing]
            results = trace_many(series, seed_sets, settings, starts=list(missing.values()))
            for start, result in zip(missing, results, strict=True):
                networks = result.networks if isinstance(result, Trace) else ()
                traced[start] = {network.period: network.words for network in networks}
        return [traced[start].get(series.periods[position], ()) for start in starts]


def traced_by(method: str) -> Predictor:
    """The predictor that answers with the method's network in the target period."""

    def predict(questions: Sequence[Question], evidence: Evidence) -> list[tuple[str, ...]]:
        return evidence.networks.words(method, questions, evidence.position)

    return predict
