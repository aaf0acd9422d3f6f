"""Predictors that use no vectors. A method that cannot beat these has shown nothing."""

from collections import Counter
from collections.abc import Sequence

from service.evaluation.predictor import Evidence, Question


def echo(questions: Sequence[Question], evidence: Evidence) -> list[tuple[str, ...]]:
    """The phrase itself."""
    return [question.words for question in questions]


def popular(questions: Sequence[Question], evidence: Evidence) -> list[tuple[str, ...]]:
    """The commonest words of the title phrases before the target period."""
    return [_commonest(evidence)] * len(questions)


def echo_popular(questions: Sequence[Question], evidence: Evidence) -> list[tuple[str, ...]]:
    """The phrase, then the commonest words."""
    commonest = _commonest(evidence)
    return [question.words + commonest for question in questions]


def _commonest(evidence: Evidence) -> tuple[str, ...]:
    # Whole titles would spend places on "journal" and "international", which gold hardly ever holds.
    counts = Counter(word for title in evidence.titles if title.is_phrase for word in title.words)
    return tuple(sorted(counts, key=lambda word: (-counts[word], word))[: evidence.size])
