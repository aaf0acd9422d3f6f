"""The catalogue's serials as the evaluation takes them: dated, split, and by subject."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.catalogue import Serial, Subject, main_title
from service.evaluation.metrics import words_of
from service.evaluation.predictor import TitleWords
from tracer.progress import Skipped


class DatedSerial(NamedTuple):
    year: int
    title: str
    phrase: str | None
    issns: tuple[str, ...]
    subjects: tuple[Subject, ...]


def dated(serials: Sequence[Serial]) -> list[DatedSerial]:
    """The serials that have a first year. The others are counted aloud."""
    kept = [
        DatedSerial(s.year, s.title, s.phrase, s.issns, s.subjects) for s in serials if s.year is not None
    ]
    skipped = Skipped()
    skipped.add("with no first year", count=len(serials) - len(kept))
    skipped.report("serials")
    return kept


def split_of(heading: str) -> str:
    """`dev` or `test`, from the heading's text alone, so that it holds across catalogues and schemes.

    >>> split_of("Tourism") == split_of("tourism")
    True
    """
    return ("dev", "test")[hashlib.sha256(heading.casefold().encode()).digest()[0] % 2]


def dev_serials(serials: Iterable[DatedSerial]) -> list[DatedSerial]:
    """The serials that may be used for tuning: those that carry no `test` subject."""
    return [s for s in serials if all(split_of(subject.label) == "dev" for subject in s.subjects)]


def serials_by_subject(serials: Iterable[DatedSerial]) -> dict[Subject, list[DatedSerial]]:
    """Each subject's serials, oldest first, with the subjects in alphabetical order."""
    grouped: dict[Subject, list[DatedSerial]] = defaultdict(list)
    for serial in sorted(serials, key=lambda serial: (serial.year, serial.title)):
        for subject in serial.subjects:
            grouped[subject].append(serial)
    return dict(sorted(grouped.items(), key=lambda pair: (pair[0].label.casefold(), pair[0].iri)))


def title_words(serials: Iterable[DatedSerial]) -> list[TitleWords]:
    """The serials as predictors see them, without their subjects, oldest first."""
    return sorted(
        TitleWords(
            serial.year, words_of(serial.phrase or main_title(serial.title)), serial.phrase is not None
        )
        for serial in serials
    )
