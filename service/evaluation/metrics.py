"""How one list of terms is scored against one item's gold."""

import math
from collections.abc import Iterable, Set
from functools import cache, lru_cache
from typing import NamedTuple

from tracer.text import as_term, content_words


class Answer(NamedTuple):
    """A prediction, cut to size."""

    words: tuple[str, ...]
    terms: tuple[str, ...]
    """The terms that those words came from."""


class Scores(NamedTuple):
    """One answer's scores, in the order of `METRICS`."""

    recall: float
    recall_new: float
    """NaN where all the gold is in the phrase."""
    precision: float
    mrr: float
    ndcg: float
    phrase_hits: float


@lru_cache(maxsize=1 << 16)
def words_of(text: str) -> tuple[str, ...]:
    """The content words of a phrase or term, once each.

    >>> words_of("Health Policy and Health Planning")
    ('health', 'policy', 'planning')
    """
    return tuple(dict.fromkeys(content_words(text)))


spelling_of = lru_cache(maxsize=1 << 16)(as_term)


def cut(terms: Iterable[str], size: int) -> Answer:
    """The first `size` different content words of the terms. Long phrases buy no extra guesses.

    >>> cut(["Cancer", "the", "breast cancer", "cancer", "quality of life"], 3)
    Answer(words=('cancer', 'breast', 'quality'), terms=('cancer', 'breast cancer', 'quality'))
    """
    words: list[str] = []
    kept: list[str] = []
    for term in terms:
        fresh = [word for word in words_of(term) if word not in words]
        room = size - len(words)
        if len(fresh) > room:
            kept += fresh[:room]
        elif fresh:
            kept.append(spelling_of(term))
        words += fresh[:room]
        if len(words) == size:
            break
    return Answer(tuple(words), tuple(kept))


def score(answer: Answer, own: Set[str], gold: Set[str], gold_terms: Set[str], size: int) -> Scores:
    """Score against the `gold` words and phrases. `own` are the gold words that the item's phrase has.

    >>> answer = cut(["travel", "hotels", "tourism"], 9)
    >>> scores = score(answer, {"travel"}, {"travel", "tourism", "leisure"}, {"tourism"}, 9)
    >>> round(scores.recall, 2), scores.recall_new, scores.mrr, scores.phrase_hits
    (0.67, 0.5, 1.0, 1)
    """
    ranks = [rank for rank, word in enumerate(answer.words, 1) if word in gold]
    reachable, reachable_new = min(size, len(gold)), min(size, len(gold) - len(own))
    new_hits = len(ranks) - sum(word in answer.words for word in own)
    return Scores(
        recall=len(ranks) / reachable,
        recall_new=new_hits / reachable_new if reachable_new else math.nan,
        precision=len(ranks) / size,
        mrr=1 / ranks[0] if ranks else 0.0,
        ndcg=sum(map(_discount, ranks)) / _ideal_gain(reachable),
        phrase_hits=sum(term in gold_terms for term in answer.terms),
    )


def _discount(rank: int) -> float:
    return 1 / math.log2(rank + 1)


@cache
def _ideal_gain(hits: int) -> float:
    return sum(map(_discount, range(1, hits + 1)))
