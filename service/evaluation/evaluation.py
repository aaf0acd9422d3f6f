"""One whole evaluation: its items, every answer and every score."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from service.evaluation.results import METRICS, ItemResult, SubjectResult, SubjectScores, Summary, Title

if TYPE_CHECKING:
    import pandas as pd

    from service.evaluation.items import Item
    from service.evaluation.metrics import Answer

SUBJECT_COLUMNS = (
    "subject",
    "subject_iri",
    "scheme",
    "lcsh",
    "split",
    "items",
    "answerable",
    "method",
    *METRICS,
)


@dataclass(frozen=True, repr=False)
class Evaluation:
    """What `evaluate` returns."""

    summary: Summary
    subjects: Sequence[SubjectScores]
    items: Sequence[Item]
    """Subject by subject, in the order of `subjects`."""
    answers: Mapping[str, Mapping[str, Answer]]
    """By method, then by the id of an answerable item."""
    titles: Mapping[str, tuple[Title, ...]]
    """Each subject's serials, by its IRI."""

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self.answers)} methods on {len(self.items):,} items>"

    def subject_results(self) -> Iterator[SubjectResult]:
        """Each subject with its titles, items and predictions."""
        grouped = groupby(self.items, key=lambda item: item.subject.iri)
        for subject, (iri, items) in zip(self.subjects, grouped, strict=True):
            yield SubjectResult(subject, self.titles[iri], tuple(map(self._result_of, items)))

    def _result_of(self, item: Item) -> ItemResult:
        phrase, year, target, _, _ = item.question
        answers = self.answers if item.answerable else {}
        return ItemResult(
            id=item.id,
            phrase=phrase,
            year=year,
            target_start=target.start,
            target_end=target.end,
            gold_words=sorted(item.gold_words),
            answerable=item.answerable,
            predictions={method: list(given[item.id].terms) for method, given in answers.items()},
        )

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A row of `SUBJECT_COLUMNS` for each subject and method."""
        for s in self.subjects:
            for method, scores in s.scores.items():
                yield (
                    s.label,
                    s.iri,
                    s.scheme,
                    s.lcsh,
                    s.split,
                    s.items,
                    s.answerable,
                    method,
                    *scores.values(),
                )

    def to_pandas(self) -> pd.DataFrame:
        """A row for each subject and method, as in `subjects.csv`."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(SUBJECT_COLUMNS))
