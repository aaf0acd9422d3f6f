"""The arguments of the macros in templates/evaluation/parts.html, for reports and served pages alike."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from service.charts import Bar, Event, Figure, bar_chart, event_chart, line_chart
from service.evaluation.findings import best_of, findings, headline_split, signed
from service.evaluation.metrics import cut
from service.evaluation.results import MAIN_METRICS, METRICS, ItemResult, SubjectResult, Summary

MOST_ITEMS = 400
"""A subject's page shows the predictions for this many items, spread evenly over all."""

_TITLES = {"recall": "Recall", "recall_new": "Recall of words that are not in the phrase"}
_HALF_WIDTH, _FULL_WIDTH = 560, 1170


@dataclass(frozen=True)
class SummaryView:
    """The methods' standing."""

    summary: Summary
    metrics = METRICS
    main_metrics = MAIN_METRICS
    signed = staticmethod(signed)

    @property
    def split(self) -> str:
        return headline_split(self.summary)

    @property
    def findings(self) -> list[str]:
        return list(findings(self.summary))

    def baseline(self, metric: str, split: str) -> str | None:
        return best_of(self.summary, "baseline", metric, split)

    def ranked(self, split: str, metric: str = "recall") -> list[str]:
        scores = self.summary.splits[split].scores
        return sorted(scores, key=lambda name: (-(scores[name][metric].value or 0), name))

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {method.name: method.kind for method in self.summary.methods}

    def chart(self, metric: str) -> Figure:
        scores = self.summary.splits[self.split].scores
        bars = [
            Bar(name, value, low, high, muted=self.kinds[name] == "baseline")
            for name in self.ranked(self.split, metric)
            for value, low, high in [scores[name][metric]]
            if value is not None
        ]
        return bar_chart(bars, title=_TITLES[metric], x_label=_TITLES[metric], digits=3, width=_HALF_WIDTH)

    def gap_chart(self, metric: str) -> Figure:
        """The best of each kind, since a dozen curves cannot be read."""
        summary = self.summary
        names = [best_of(summary, kind, metric) for kind in ("blend", "trace", "baseline", "outside")]
        curves = {
            name: [group.scores[name][metric].value for group in summary.gaps.values()]
            for name in names
            if name
        }
        return line_chart(
            list(summary.gaps),
            curves,
            title=f"{_TITLES[metric]}, by time gap",
            y_label=_TITLES[metric],
            x_label="Years from the phrase to the start of the target",
            width=_HALF_WIDTH,
        )


class Guess(NamedTuple):
    method: str
    words: tuple[str, ...]
    hits: frozenset[str]


class Target(NamedTuple):
    """The items that share a target, each with the methods' guesses."""

    start: int
    end: int
    items: list[tuple[ItemResult, list[Guess]]]


@dataclass(frozen=True)
class SubjectView:
    """One subject's titles, scores and predictions."""

    result: SubjectResult
    summary: Summary
    metrics = METRICS

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {method.name: method.kind for method in self.summary.methods}

    @cached_property
    def ranked(self) -> list[str]:
        scores = self.result.subject.scores
        return sorted(self.kinds, key=lambda name: -(scores[name]["recall"] or 0))

    def chart(self) -> Figure:
        scores = self.result.subject.scores
        bars = [
            Bar(name, scores[name]["recall"] or 0, muted=self.kinds[name] == "baseline")
            for name in self.ranked
        ]
        return bar_chart(bars, title="Recall on this subject", x_label="Recall", width=_HALF_WIDTH)

    def titles_chart(self) -> Figure:
        """Each phrase at its first use."""
        first = {title.phrase: title for title in reversed(self.result.titles)}
        events = [Event(title.year, phrase, note=title.title) for phrase, title in first.items() if phrase]
        return event_chart(events, title="Title phrases by first year", width=_FULL_WIDTH)

    @cached_property
    def shown(self) -> list[ItemResult]:
        items = sorted(
            (item for item in self.result.items if item.answerable),
            key=lambda item: (item.target_start, item.target_end, item.year, item.phrase),
        )
        count = min(len(items), MOST_ITEMS)
        return [items[place * len(items) // count] for place in range(count)]

    def targets(self) -> list[Target]:
        return [
            Target(*span, [(item, self._guesses(item)) for item in items])
            for span, items in groupby(self.shown, key=lambda item: (item.target_start, item.target_end))
        ]

    def unanswerable(self) -> list[tuple[int, str]]:
        return sorted({(item.year, item.phrase) for item in self.result.items if not item.answerable})

    def _guesses(self, item: ItemResult) -> list[Guess]:
        gold = frozenset(item.gold_words)
        guesses = ((name, cut(terms, self.summary.size).words) for name, terms in item.predictions.items())
        return [Guess(name, words, gold.intersection(words)) for name, words in guesses]


summary_view = SummaryView
subject_view = SubjectView
