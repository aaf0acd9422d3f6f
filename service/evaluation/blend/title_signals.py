"""Signals from the phrase, from earlier titles and from spelling."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, diags_array

from service.evaluation.blend.vocabulary import Block, Signal, Vocabulary, incidence, sparse_unit_rows
from service.evaluation.predictor import Evidence

Signals = Callable[[Block], dict[str, Signal]]

HALF_LIFE = 10
"""Years after which a title counts half as much towards what is in fashion."""


def phrase_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """Whether a word is the phrase's own, and how common it is in titles."""
    recent = 0.5 ** ((evidence.target.start - vocabulary.years) / HALF_LIFE)
    weightings = {
        "in phrases": vocabulary.is_phrase,
        "in titles": np.ones_like(recent),
        "in recent phrases": recent * vocabulary.is_phrase,
        "in recent titles": recent,
        "a whole title": vocabulary.is_one_word,
    }
    # Shares and not counts, so that the weights carry over to catalogues of other sizes.
    shares = {
        name: np.log(weights @ vocabulary.titles / (weights.sum() + 50) + 5e-4)
        for name, weights in weightings.items()
    }

    def signals(block: Block) -> dict[str, Signal]:
        words = block.own[block.places]
        own = block.phrases[:, block.columns].toarray()
        rarest = shares["in phrases"][words].min(axis=1, keepdims=True)
        gaps = [[evidence.target.start - question.year] for question in block.questions]
        return {
            "own": Signal(own, insists=True),
            "own, first": Signal(1.0 * (words[:, :1] == block.columns)),
            "own, last": Signal(1.0 * (words[:, -1:] == block.columns)),
            "own, share": Signal(own / own.sum(axis=1, keepdims=True)),
            "phrase length": Signal(np.log(own.sum(axis=1, keepdims=True))),
            "phrase rarity": Signal(rarest),
            "gap": Signal(np.log1p(gaps)),
            **{name: Signal(share[block.columns], 20 * ("recent" in name)) for name, share in shares.items()},
        }

    return signals


def shared_title_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """How often a word stood in one title with the phrase's words."""

    def signals(block: Block) -> dict[str, Signal]:
        counts = vocabulary.together[block.own][:, block.columns].toarray()
        given_phrase = counts / (vocabulary.uses[block.own, None] + 3)
        given_word = counts / (vocabulary.uses[block.columns] + 3)
        weights = vocabulary.weighted(block.phrases)[:, block.own].toarray()
        mean = weights @ given_phrase / weights.sum(axis=1, keepdims=True)
        return {
            "follows the phrase": Signal(np.log(mean + 3e-3), 25),
            "follows a word": Signal(np.sqrt(block.closest(given_phrase))),
            "implies a word": Signal(np.sqrt(block.closest(given_word))),
        }

    return signals


def spelling_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """Word forms and shared stems: neurology, neurological, neuroscience."""
    stems, pieces = _spellings(vocabulary, _stems), _spellings(vocabulary, _pieces)
    voters = sparse_unit_rows(csr_array(vocabulary.weighted(vocabulary.voters) @ stems)).T.tocsr()

    def signals(block: Block) -> dict[str, Signal]:
        phrases = sparse_unit_rows(csr_array(vocabulary.weighted(block.phrases) @ stems))
        likeness = (phrases @ voters).toarray()
        stem, piece = ((kind[block.own] @ kind[block.columns].T).toarray() for kind in (stems, pieces))
        return {
            "shares a stem": Signal(block.closest(stem), 10),
            "shares letters": Signal(block.closest(piece), 10),
            "in titles spelt alike": Signal(vocabulary.votes(likeness * likeness, block, doubt=1), 30),
        }

    return signals


@lru_cache(maxsize=1 << 16)
def _stems(word: str) -> Sequence[str]:
    return [word[:length] for length in range(min(4, len(word)), min(8, len(word)) + 1)]


@lru_cache(maxsize=1 << 16)
def _pieces(word: str) -> Sequence[str]:
    marked = f"<{word}>"
    return list(dict.fromkeys(marked[start : start + 4] for start in range(max(1, len(marked) - 3))))


def _spellings(vocabulary: Vocabulary, parts_of: Callable[[str], Sequence[str]]) -> csr_array:
    """A unit row per word over its parts, in which parts that many words have, such as "logy", count less."""
    parts = list(map(parts_of, vocabulary.words))
    index = {part: place for place, part in enumerate(dict.fromkeys(chain.from_iterable(parts)))}
    rows = incidence(parts, index)
    rarity = np.log((vocabulary.pool + 2) / (rows[: vocabulary.pool].sum(axis=0) + 1))
    return sparse_unit_rows(csr_array(rows @ diags_array(rarity)))
