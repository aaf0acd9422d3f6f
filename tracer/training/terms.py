"""Which words and phrases may get a vector, and which words describe them."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tracer.contexts import Uses
from tracer.errors import InputError
from tracer.text import STOP_WORDS, is_content_word, is_unspaced, join_words
from tracer.training.corpus import Corpus
from tracer.training.executor import Workers
from tracer.training.phrases import Grammar, Phrases, learn_phrases
from tracer.training.settings import TrainingSettings

MOST_WORDS = 100_000
MOST_CONTEXTS = 20_000
LONGEST_WORD = 60
LEAST_USES = 5
FEWEST_TERMS = 50
# English is some 40% stop words. In other text, the commonest short words are taken for function words:
# they keep their vectors, but are no contexts and bound no phrase.
LEAST_ENGLISH_SHARE = 0.2
FUNCTION_WORD_SHARE = 0.002
FUNCTION_WORD_LETTERS = 4
FUNCTION_WORD_VOCABULARY = 3000


@dataclass(frozen=True)
class Terms:
    """Rows are the single words, most frequent first, and then the phrases. Columns are the context words.

    `rows` and `columns` have an entry for each corpus word, or -1; the last stands for all rarer words.
    """

    rows: NDArray[np.int32]
    columns: NDArray[np.int32]
    phrases: Phrases

    @property
    def word_count(self) -> int:
        return int(self.rows.max()) + 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.word_count + len(self.phrases.keys), int(self.columns.max()) + 1

    def uses(self, tokens: NDArray[np.int32], marks: NDArray[np.uint8]) -> Uses:
        """Each use of a term. A word inside a phrase counts for the phrase alone."""
        phrases = self.phrases.find(tokens, marks)
        rows = self.rows.take(tokens, mode="clip")
        depth = np.zeros(len(tokens) + 1, dtype=np.int8)
        depth[phrases.first] += 1
        depth[phrases.last + 1] -= 1
        alone = np.flatnonzero((rows >= 0) & (np.cumsum(depth[:-1], dtype=np.int8) == 0))
        return Uses(
            np.concatenate([alone, phrases.first]),
            np.concatenate([alone, phrases.last]),
            np.concatenate([rows[alone], phrases.rows + self.word_count]),
        )

    def spellings(self, words: list[str]) -> list[str]:
        singles = [words[rank] for rank in np.flatnonzero(self.rows >= 0).tolist()]
        return singles + [join_words(words[rank] for rank in ids) for ids in self.phrases.word_ids()]


def least_uses(uses: NDArray[np.int64], tokens: int) -> int:
    """How often a term must be used for a vector: 5 times up to a million tokens, and 16 at ten million.

    A tiny text lowers the bar, so that it has some terms at all.
    """
    attainable = int(np.sort(uses[uses > 0])[-FEWEST_TERMS:].min(initial=uses.max()))
    return max(min(round(LEAST_USES * sqrt(max(tokens / 1e6, 1))), attainable), 1)


def choose_terms(corpus: Corpus, settings: TrainingSettings, workers: Workers) -> Terms:
    words = corpus.words[: 2 * MOST_WORDS]
    counts = corpus.word_counts[: len(words)]
    content = np.array([is_content_word(word) and len(word) <= LONGEST_WORD for word in words])
    if content.sum() < 2:
        raise InputError("The corpus has next to nothing but stop words and numbers. Check its text column.")
    least = min(settings.min_count or LEAST_USES, least_uses(counts[content], 0))
    rows = _numbered(content & (counts >= least), MOST_WORDS)
    content[_function_words(corpus)] = False
    columns = _numbered(content & (counts >= least), MOST_CONTEXTS)
    grammar = Grammar.of(words, content)
    if not settings.phrases:
        return Terms(rows, columns, Phrases(grammar, np.empty(0, dtype=np.uint64)))
    return Terms(rows, columns, learn_phrases(corpus, grammar, workers))


def _numbered(eligible: NDArray[np.bool_], most: int) -> NDArray[np.int32]:
    chosen = np.flatnonzero(eligible)[:most]
    numbers = np.full(chosen.max(initial=0) + 2, -1, dtype=np.int32)
    numbers[chosen] = np.arange(len(chosen))
    return numbers


def _function_words(corpus: Corpus) -> list[int]:
    shares = corpus.word_counts[:1000] / corpus.size
    common = list(zip(corpus.words, shares.tolist(), strict=False))
    english = sum(share for word, share in common if word in STOP_WORDS) >= LEAST_ENGLISH_SHARE
    if english or len(corpus.words) < FUNCTION_WORD_VOCABULARY:
        return []
    return [
        rank
        for rank, (word, share) in enumerate(common)
        if share >= FUNCTION_WORD_SHARE and len(word) <= FUNCTION_WORD_LETTERS and not is_unspaced(word)
    ]
