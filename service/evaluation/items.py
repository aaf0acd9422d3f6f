"""The ground-truth data set: items and their gold, from a catalogue's serials."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from ontology.iris import digest
from service.evaluation.metrics import words_of
from service.evaluation.predictor import Question
from service.evaluation.serials import DatedSerial, serials_by_subject, split_of
from tracer.series import Period, Series

if TYPE_CHECKING:
    from service.catalogue import Subject
    from service.evaluation.results import Gold


@dataclass(frozen=True)
class Item:
    """A subject, the title phrase of one of its serials, and a later time at which others began."""

    id: str
    subject: Subject
    split: str
    question: Question
    gold_words: frozenset[str]
    gold_phrases: frozenset[str]

    @property
    def answerable(self) -> bool:
        return bool(self.question.seeds)

    def to_json(self) -> dict[str, Any]:
        """A line of `items.jsonl`."""
        return {
            "id": self.id,
            "split": self.split,
            "subject": self.subject.label,
            "phrase": self.question.phrase,
            "phrase_words": self.question.words,
            "year": self.question.year,
            "target_start": self.question.target.start,
            "target_end": self.question.target.end,
            "gold_words": sorted(self.gold_words),
            "gold_phrases": sorted(self.gold_phrases),
            "answerable": self.answerable,
            "subject_iri": self.subject.iri,
            "scheme": self.subject.scheme,
            "seeds": self.question.seeds,
        }


def build_items(
    serials: Iterable[DatedSerial], series: Series, gold: Gold = "period", size: int = 9
) -> list[Item]:
    """Every item, subject by subject. Its target is a period of the series, or with `gold="year"` a year."""

    @cache
    def targets_of(year: int) -> list[Period]:
        periods = [period for period in series.periods if year in period]
        return [Period(year, year)] if periods and gold == "year" else periods

    @cache
    def seeds_of(phrase: str, year: int) -> tuple[str, ...]:
        position = series.period_of(year)
        if position is None:
            return ()
        return tuple(word for word in words_of(phrase) if has_vector(series, word, position))[:size]

    by_subject = serials_by_subject(serials)
    namesakes = Counter((subject.scheme, subject.label) for subject in by_subject)
    items = []
    for subject, own in by_subject.items():
        # An IRI may follow the workspace's base, and an id should hold wherever the catalogue is loaded.
        name = (subject.scheme, subject.label)
        key = name if namesakes[name] == 1 else subject.iri
        sources: dict[tuple[str, int], set[str]] = defaultdict(set)
        cohorts: dict[Period, _Cohort] = defaultdict(_Cohort)
        for serial in own:
            if serial.phrase and words_of(serial.phrase):
                sources[serial.phrase, serial.year].update(serial.issns)
                for target in targets_of(serial.year):
                    cohorts[target].add(serial.phrase, serial.issns)
        split = split_of(subject.label)
        for phrase, year, target, (words, phrases) in _pairs(sources, cohorts):
            question = Question(phrase, year, target, words_of(phrase), seeds_of(phrase, year))
            item_id = digest(key, phrase, year, target.start, target.end)
            items.append(Item(item_id, subject, split, question, words, phrases))
    return items


def has_vector(series: Series, word: str, position: int) -> bool:
    """Whether the word has a vector in the period at this position."""
    return word in series.index and bool(series.rows(position)[series.index[word]] >= 0)


_Gold = tuple[frozenset[str], frozenset[str]]


class _Cohort:
    """The serials of one subject that began in one target."""

    def __init__(self) -> None:
        self._phrases: list[str] = []
        self._places: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._golds: dict[frozenset[int], _Gold] = {}

    def add(self, phrase: str, issns: Iterable[str]) -> None:
        for mark in _marks(phrase, issns):
            self._places[mark].append(len(self._phrases))
        self._phrases.append(phrase)

    def gold(self, phrase: str, issns: Iterable[str]) -> _Gold:
        """The words and phrases of the serials that are not the same work in another edition."""
        same = frozenset(place for mark in _marks(phrase, issns) for place in self._places.get(mark, ()))
        if same not in self._golds:
            phrases = frozenset(other for place, other in enumerate(self._phrases) if place not in same)
            self._golds[same] = frozenset(word for other in phrases for word in words_of(other)), phrases
        return self._golds[same]


def _marks(phrase: str, issns: Iterable[str]) -> Sequence[tuple[str, str]]:
    return [("phrase", phrase), *(("issn", issn) for issn in issns)]


def _pairs(
    sources: dict[tuple[str, int], set[str]], cohorts: dict[Period, _Cohort]
) -> Iterator[tuple[str, int, Period, _Gold]]:
    targets = sorted(cohorts)
    for (phrase, year), issns in sources.items():
        for target in targets:
            if target.start > year and (gold := cohorts[target].gold(phrase, issns))[0]:
                yield phrase, year, target, gold
