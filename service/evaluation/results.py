"""What an evaluation finds, as plain records that the reports, pages and API share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, Self

METRICS = ("recall", "recall_new", "precision", "mrr", "ndcg", "phrase_hits")
MAIN_METRICS = METRICS[:2]
"""The metrics by which methods are compared in pairs."""

Kind = Literal["trace", "baseline", "blend", "ablation", "outside"]
Gold = Literal["period", "year"]
Json = dict[str, Any]


class Estimate(NamedTuple):
    """A mean over subjects and its 95% interval, which takes two subjects or more."""

    value: float | None
    low: float | None = None
    high: float | None = None

    @property
    def sign(self) -> int:
        """1 if the interval lies above zero, -1 if below it, otherwise 0.

        >>> Estimate(0.02, 0.01, 0.03).sign, Estimate(0.02, -0.01, 0.05).sign
        (1, 0)
        """
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)


Estimates = Mapping[str, Mapping[str, Estimate]]
"""By method, then by metric."""


def _estimates_to_json(estimates: Estimates) -> Json:
    return {
        method: {
            **{metric: estimate.value for metric, estimate in row.items()},
            "intervals": {metric: [e.low, e.high] for metric, e in row.items()},
        }
        for method, row in estimates.items()
    }


def _estimates_from_json(data: Json) -> Estimates:
    return {
        method: {metric: Estimate(row[metric], *ends) for metric, ends in row["intervals"].items()}
        for method, row in data.items()
    }


@dataclass(frozen=True)
class Group:
    """The scores on some of the answerable items."""

    subjects: int
    items: int
    scores: Estimates
    differences: Mapping[str, Estimates]
    """`differences[a][b]` is a less b, subject by subject. Only the splits have these."""

    def to_json(self) -> Json:
        """Plain data, whose `scores` is one entry of `scores.json`."""
        return {
            "subjects": self.subjects,
            "items": self.items,
            "scores": _estimates_to_json(self.scores),
            "differences": {a: _estimates_to_json(row) for a, row in self.differences.items()},
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        """The inverse of `to_json`."""
        differences = {a: _estimates_from_json(row) for a, row in data["differences"].items()}
        return cls(data["subjects"], data["items"], _estimates_from_json(data["scores"]), differences)


@dataclass(frozen=True)
class MethodInfo:
    """Something that was scored."""

    name: str
    kind: Kind
    summary: str
    answered: float
    """The share of the answerable items for which it gave any word."""


@dataclass(frozen=True)
class Coverage:
    """How much of the data set the series can speak to."""

    serials: int
    phrases: int
    """Serials that have a title phrase."""
    subjects: int
    items: int
    outside_series: int
    """Items that are unanswerable because their first year is in no period."""
    without_vectors: int
    """Items that are unanswerable because no word of their phrase has a vector."""
    gold_with_vector: float
    """The share of gold words that have a vector in the target period, averaged as scores are."""
    gold_in_earlier_titles: float
    """Likewise, the share that stand in a title from before the target period."""

    @property
    def answerable(self) -> int:
        """The number of items that are scored."""
        return self.items - self.outside_series - self.without_vectors


@dataclass(frozen=True)
class Summary:
    """An evaluation's settings and its scores over groups of subjects."""

    series: str
    fingerprint: str
    """Identifies the series' content, so that scores are not taken for a retrained series'."""
    source: str
    sample: bool
    """Whether the serials are the demo's, whose scores are not to be quoted."""
    gold: Gold
    size: int
    methods: tuple[MethodInfo, ...]
    """Best recall first."""
    coverage: Coverage
    splits: Mapping[str, Group]
    gaps: Mapping[str, Group]
    schemes: Mapping[str, Group]
    seeds: Mapping[str, Group]
    """By whether all the words of the phrase have a vector, or only some."""

    def to_json(self) -> Json:
        """Plain data, as in `summary.json`."""
        return {
            **vars(self),
            "methods": [asdict(method) for method in self.methods],
            "coverage": asdict(self.coverage),
            **{
                name: {label: group.to_json() for label, group in getattr(self, name).items()}
                for name in _BREAKDOWNS
            },
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        """The inverse of `to_json`."""
        parts: Json = {
            "methods": tuple(MethodInfo(**method) for method in data["methods"]),
            "coverage": Coverage(**data["coverage"]),
            **{
                name: {label: Group.from_json(group) for label, group in data[name].items()}
                for name in _BREAKDOWNS
            },
        }
        return cls(**data | parts)

    def scores_json(self) -> Json:
        """Scores by split, then by method, as in `scores.json`."""
        return {split: _estimates_to_json(group.scores) for split, group in self.splits.items()}


_BREAKDOWNS = ("splits", "gaps", "schemes", "seeds")


@dataclass(frozen=True)
class SubjectScores:
    """One subject's means over its answerable items; None where no item counts."""

    iri: str
    label: str
    scheme: str
    lcsh: str | None
    """The IRI of the LCSH heading that the subject is or maps to."""
    split: str
    items: int
    answerable: int
    scores: Mapping[str, Mapping[str, float | None]]

    def to_json(self) -> Json:
        """Plain data."""
        return dict(vars(self))


class Title(NamedTuple):
    """One serial of a subject."""

    year: int
    title: str
    phrase: str | None


@dataclass(frozen=True)
class ItemResult:
    """An item, and each method's terms as they were scored."""

    id: str
    phrase: str
    year: int
    target_start: int
    target_end: int
    gold_words: list[str]
    answerable: bool
    predictions: Mapping[str, list[str]]


@dataclass(frozen=True)
class SubjectResult:
    """All that an evaluation says of one subject."""

    subject: SubjectScores
    titles: tuple[Title, ...]
    items: tuple[ItemResult, ...]

    def to_json(self) -> Json:
        """Plain data."""
        return {
            "subject": self.subject.to_json(),
            "titles": [title._asdict() for title in self.titles],
            "items": [dict(vars(item)) for item in self.items],
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        """The inverse of `to_json`."""
        return cls(
            SubjectScores(**data["subject"]),
            tuple(Title(**title) for title in data["titles"]),
            tuple(ItemResult(**item) for item in data["items"]),
        )
