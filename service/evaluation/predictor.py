"""The interface between the evaluator and whatever it scores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from service.evaluation.networks import Networks
    from tracer.series import Period, Series


class Question(NamedTuple):
    """What a predictor is told of an item. The subject is not part of it."""

    phrase: str
    year: int
    target: Period
    words: tuple[str, ...]
    """The phrase's content words."""
    seeds: tuple[str, ...]
    """The first of those that have a vector in the year's period; none if it is unanswerable."""


class TitleWords(NamedTuple):
    """A serial as predictors see it: the content words of its title phrase, or else of its title."""

    year: int
    words: tuple[str, ...]
    is_phrase: bool


@dataclass(frozen=True)
class Evidence:
    """All that a predictor may draw on for one target period."""

    series: Series
    target: Period
    position: int
    """The place in `series.periods` of the target's vectors."""
    size: int
    """How many words will be scored."""
    titles: Sequence[TitleWords]
    """The serials that began before the target, oldest first."""
    networks: Networks


Predictor = Callable[[Sequence[Question], Evidence], Iterable[Sequence[str]]]
"""Gives ranked terms for each question, in order. The questions of one call share their target."""
