"""How good is the advice on an ontology? Hide what it already knows, ask, and compare."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ontology.advice.adviser import SHOWN, Adviser
from ontology.advice.cases import HALVES, MIN_USES, Case, compatible, find_cases, hide
from ontology.advice.records import Advice
from ontology.advice.usage import usage_of
from tracer.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from ontology.advice.encoder import Encoder
    from ontology.reading.records import Ontology
    from tracer.series import Series

ADVISER = "adviser"
BANDS = ((0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.0))


@dataclass(frozen=True)
class Guess:
    """A method's best classes, and a number that is higher the likelier it finds a new class."""

    classes: tuple[str, ...]
    novelty: float


@dataclass(frozen=True)
class Outcome:
    """What the adviser and each baseline made of one hidden case."""

    case: Case
    advice: Advice
    guesses: Mapping[str, Guess]


@dataclass(frozen=True)
class Score:
    """How often a method had a right class among its five, and how well it told leaves from synonyms."""

    method: str
    synonym_top5: float | None
    parent_top5: float | None
    auc: float | None


@dataclass(frozen=True)
class Band:
    """The verdicts given with a confidence from `low` up to `high`: its mean, and the share that were right."""

    low: float
    high: float
    verdicts: int
    confidence: float
    right: float


@dataclass(frozen=True)
class Backtest:
    """The outcome for every hidden synonym and leaf."""

    outcomes: tuple[Outcome, ...]

    def count(self, kind: str) -> int:
        """The number of cases of a kind: "synonym" or "leaf"."""
        return sum(outcome.case.kind == kind for outcome in self.outcomes)

    @property
    def scores(self) -> list[Score]:
        """The baselines, then the adviser. A figure is None where there are no cases for it."""
        return [self._score(method) for method in self.outcomes[0].guesses]

    @property
    def bands(self) -> list[Band]:
        """Whether verdicts are right as often as they claim."""
        given = [
            (max(p, 1 - p), (outcome.advice.verdict == "new-class") == (outcome.case.kind == "leaf"))
            for outcome in self.outcomes
            if outcome.advice.verdict in ("synonym", "new-class")
            and (p := outcome.advice.p_new_class) is not None
        ]
        found = {(low, high): [pair for pair in given if low <= pair[0] < high] for low, high in BANDS}
        return [
            Band(low, high, len(pairs), *np.mean(pairs, axis=0).tolist())
            for (low, high), pairs in found.items()
            if pairs
        ]

    @property
    def first_class(self) -> tuple[float, float]:
        """The mean score of the class listed first, and how often it was right."""
        scores = [
            outcome.advice.classes[0].score if outcome.advice.classes else 0 for outcome in self.outcomes
        ]
        return float(np.mean(scores)), float(
            np.mean([_rank(outcome, ADVISER) == 1 for outcome in self.outcomes])
        )

    def rows(self) -> list[dict[str, Any]]:
        """One row for each case. `rank` is the place of the first right class, if there is one."""
        return [
            asdict(outcome.case)
            | {
                "verdict": outcome.advice.verdict,
                "p_new_class": outcome.advice.p_new_class,
                "rank": _rank(outcome, ADVISER),
            }
            for outcome in self.outcomes
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "synonyms": self.count("synonym"),
            "leaves": self.count("leaf"),
            "scores": [asdict(score) for score in self.scores],
            "bands": [asdict(band) for band in self.bands],
            "first_class": dict(zip(("score", "right"), self.first_class, strict=True)),
            "cases": self.rows(),
        }

    def to_pandas(self) -> pd.DataFrame:
        """The table of `rows`."""
        import pandas as pd

        return pd.DataFrame(self.rows())

    def _score(self, method: str) -> Score:
        synonyms, leaves = ([o for o in self.outcomes if o.case.kind == kind] for kind in ("synonym", "leaf"))
        return Score(
            method,
            _found(synonyms, method),
            _found(leaves, method),
            auc([o.guesses[method].novelty for o in leaves], [o.guesses[method].novelty for o in synonyms]),
        )


def backtest(
    series: Series,
    ontology: Ontology,
    encoder: Encoder | None = None,
    *,
    min_uses: int = MIN_USES,
    halves: Collection[str] = HALVES,
) -> Backtest:
    """Hide the synonyms and leaves of each half of the classes in turn, and ask an adviser built on the rest."""
    cases = compatible(find_cases(usage_of(series), ontology, min_uses))
    outcomes: list[Outcome] = []
    for half in halves:
        if hidden := [case for case in cases if case.half == half]:
            outcomes += ask(Adviser(series, hide(ontology, hidden), encoder), hidden)
    if not outcomes:
        raise InputError(
            f'The series "{series.name}" uses none of this ontology\'s synonyms or leaves {min_uses} times or more. '
            "Choose a series from its field, or lower --min-uses."
        )
    return Backtest(tuple(outcomes))


def ask(adviser: Adviser, cases: Sequence[Case]) -> Iterator[Outcome]:
    """Put the terms of cases to an adviser that has not seen them, and to the baselines."""
    index = adviser.index
    for case, advice in zip(cases, adviser.judge([case.term for case in cases]), strict=True):
        likeness = {"character trigrams": index.trigrams.cosines([case.term])[0]}
        if index.encoder:
            likeness["encoder alone"] = index.names.encoded @ index.encoder.encode([case.term.lower()])[0]
        guesses = {}
        for method, by_name in likeness.items():
            by_class = index.best(by_name)
            nearest = np.argsort(-by_class, kind="stable")[:SHOWN]
            guesses[method] = Guess(
                tuple(index.classes[place].iri for place in nearest), -float(by_class.max())
            )
        novelty = 0.5 if advice.p_new_class is None else advice.p_new_class
        guesses[ADVISER] = Guess(tuple(found.iri for found in advice.classes[:SHOWN]), novelty)
        yield Outcome(case, advice, guesses)


def auc(higher: Sequence[float], lower: Sequence[float]) -> float | None:
    """The chance that one of `higher` beats one of `lower`, a tie counting half.

    >>> auc([0.9, 0.4], [0.4, 0.1])
    0.875
    """
    if not higher or not lower:
        return None
    ordered = np.sort(lower)
    beaten = ordered.searchsorted(higher, side="left") + ordered.searchsorted(higher, side="right")
    return float(beaten.mean() / 2 / len(lower))


def _rank(outcome: Outcome, method: str) -> int | None:
    classes = outcome.guesses[method].classes
    return next((place for place, iri in enumerate(classes, 1) if iri in outcome.case.answers), None)


def _found(outcomes: Sequence[Outcome], method: str) -> float | None:
    ranks = [_rank(outcome, method) for outcome in outcomes if outcome.case.answers]
    return sum(rank is not None for rank in ranks) / len(ranks) if ranks else None
