"""Each question's shortlist of words, with the signals on which they are ranked."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from service.evaluation.blend.series_signals import frequency_signals, network_signals, vector_signals
from service.evaluation.blend.title_signals import phrase_signals, shared_title_signals, spelling_signals
from service.evaluation.blend.vocabulary import Block, Floats, Ids, Signal, Vocabulary
from service.evaluation.metrics import words_of
from service.evaluation.predictor import Evidence, Question

SOURCES = {
    "phrase": phrase_signals,
    "shared titles": shared_title_signals,
    "spelling": spelling_signals,
    "frequency": frequency_signals,
    "vectors": vector_signals,
    "networks": network_signals,
}
TRACED_BY = ("anchored", "nonadaptive")
FEATURE_DECIMALS = 3
"""Features are rounded, so that a tree's threshold can lie well between two of their values."""
_QUESTIONS_AT_ONCE = 128
_DECIMALS = 9
"""Scores are compared to this many places, beyond which a sum depends on the order of its terms."""


@dataclass(frozen=True)
class Shortlists:
    """The candidates of several questions, end to end."""

    questions: Sequence[Question]
    starts: Ids
    """Where each question's candidates start, and where the last one's end."""
    words: Sequence[str]
    features: Mapping[str, Floats]

    def best(self, scores: Floats, count: int) -> Iterator[list[str]]:
        """Each question's best words. Ties go by the alphabet."""
        costs = (-scores.round(_DECIMALS)).tolist()
        for start, end in pairwise(self.starts):
            ranked = sorted(zip(costs[start:end], self.words[start:end], strict=True))
            yield [word for _, word in ranked[:count]]


def shortlists(
    questions: Sequence[Question], evidence: Evidence, sources: Collection[str]
) -> Iterator[Shortlists]:
    """The questions' shortlists in order, a block at a time, drawing only on the named `SOURCES`."""
    networks = {
        method: [
            words_of(", ".join(n)) for n in evidence.networks.words(method, questions, evidence.position)
        ]
        for method in (TRACED_BY if "networks" in sources else ())
    }
    named = [
        *(question.words for question in questions),
        *(row for rows in networks.values() for row in rows),
    ]
    vocabulary = Vocabulary(evidence.titles, (word for words in named for word in words))
    prepared = [SOURCES[source](vocabulary, evidence) for source in sources]
    for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
        part = slice(start, start + _QUESTIONS_AT_ONCE)
        block = Block.of(
            questions[part], {method: rows[part] for method, rows in networks.items()}, vocabulary
        )
        signals = {name: signal for source in prepared for name, signal in source(block).items()}
        yield _shortlisted(block, signals, vocabulary)


def _shortlisted(block: Block, signals: Mapping[str, Signal], vocabulary: Vocabulary) -> Shortlists:
    chosen = np.zeros((len(block.questions), len(block.columns)), bool)
    pool = vocabulary.pool
    for values, nominates, insists in signals.values():
        if insists:
            chosen |= values > 0
        elif nominates >= pool:
            chosen[:, :pool] |= nominates > 0
        elif nominates:
            # Words that tie with the first to be left out stay out too, whatever their order.
            rounded = values[..., :pool].round(_DECIMALS)
            chosen[:, :pool] |= rounded > np.partition(rounded, -nominates - 1)[..., [-nominates - 1]]
    rows, columns = chosen.nonzero()
    return Shortlists(
        block.questions,
        np.searchsorted(rows, np.arange(len(chosen) + 1)),
        [vocabulary.words[word] for word in block.columns[columns].tolist()],
        {
            name: np.broadcast_to(signal.values, chosen.shape)[rows, columns].round(FEATURE_DECIMALS)
            for name, signal in signals.items()
        },
    )
