"""Trace methods as predictors. Each set of seeds is traced once, however many items share it."""

from __future__ import annotations

from collections.abc import Sequence

from service.evaluation.entrants import Tuning
from service.evaluation.predictor import Evidence, Predictor, Question
from tracer.progress import track
from tracer.series import Period, Series
from tracer.settings import Settings
from tracer.trace import Trace
from tracer.tracing import iter_traces

Start = tuple[tuple[str, ...], int | None]
"""Seeds, and the place of the period in which their trace starts."""


class Networks:
    """The networks that the methods trace from questions' seeds.

    A method traces all the `expected` questions on its first use, because large batches are far cheaper.
    """

    def __init__(
        self,
        series: Series,
        size: int,
        expected: Sequence[Question],
        tuning: Tuning,
    ) -> None:
        self._series = series
        self._size = size
        self._expected = expected
        self._tuning = tuning
        self._traced: dict[str, dict[Start, dict[Period, tuple[str, ...]]]] = {}

    def words(self, method: str, questions: Sequence[Question], position: int) -> list[tuple[str, ...]]:
        """Each question's network in the period at this position; empty where the method failed."""
        if method not in self._traced:
            self._traced[method] = self._trace(method)
        period = self._series.periods[position]
        return [self._traced[method][self._start(question)].get(period, ()) for question in questions]

    def _start(self, question: Question) -> Start:
        return question.seeds, self._series.period_of(question.year)

    def _trace(self, method: str) -> dict[Start, dict[Period, tuple[str, ...]]]:
        years = {self._start(question): question.year for question in self._expected}
        settings = Settings(method=method, size=self._size, tuning=self._tuning.get(method, {}))
        results = iter_traces(
            self._series, [seeds for seeds, _ in years], settings, starts=list(years.values())
        )
        return {
            start: {network.period: network.words for network in result.networks}
            if isinstance(result, Trace)
            else {}
            for start, result in zip(years, track(results, f"Tracing with {method}", len(years)), strict=True)
        }


def traced_by(method: str) -> Predictor:
    """The predictor that answers with the method's network in the target period."""

    def predict(questions: Sequence[Question], evidence: Evidence) -> list[tuple[str, ...]]:
        return evidence.networks.words(method, questions, evidence.position)

    return predict
