"""Putting the items' questions to predictors, with only the evidence that each target allows."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from service.evaluation.entrants import TUNED, Tuning
from service.evaluation.metrics import Answer, cut
from service.evaluation.networks import Networks
from service.evaluation.predictor import Evidence, Predictor, Question, TitleWords
from tracer.errors import InputError
from tracer.progress import track
from tracer.series import Period, Series


def position_of(series: Series, target: Period) -> int:
    """The place of the period whose vectors stand for a target, which is that period or a year of it."""
    if target in series.periods:
        return series.periods.index(target)
    return next(place for place, period in enumerate(series.periods) if target.start in period)


def rounds(
    questions: Iterable[Question],
    titles: Sequence[TitleWords],
    series: Series,
    size: int,
    tuning: Tuning = TUNED,
) -> Iterator[tuple[list[Question], Evidence]]:
    """The different questions of each target, with the evidence for that target."""
    by_target: dict[Period, list[Question]] = defaultdict(list)
    different = list(dict.fromkeys(questions))
    for question in different:
        by_target[question.target].append(question)
    networks = Networks(series, size, different, tuning)
    for target in track(sorted(by_target), "Predicting", len(by_target)):
        earlier = titles[: bisect_left(titles, target.start, key=lambda title: title.year)]
        yield (
            by_target[target],
            Evidence(series, target, position_of(series, target), size, earlier, networks),
        )


def ask(
    predictors: Mapping[str, Predictor], asked: Iterable[tuple[list[Question], Evidence]]
) -> dict[str, dict[Question, Answer]]:
    """Each predictor's answer to each question of the rounds."""
    answers: dict[str, dict[Question, Answer]] = {name: {} for name in predictors}
    for questions, evidence in asked:
        for name, predict in predictors.items():
            given = list(predict(questions, evidence))
            if len(given) != len(questions) or any(isinstance(terms, str) for terms in given):
                raise InputError(f'The predictor "{name}" must give one list of terms for each question.')
            answers[name].update(zip(questions, (cut(terms, evidence.size) for terms in given), strict=True))
    return answers
