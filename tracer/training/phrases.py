"""Which runs of words are terms of their own, such as "climate change" and "law of the sea".

A run is packed into one 64-bit key, 16 bits to a word, so that numpy can count and match runs by sorting.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from tracer.contexts import Uses
from tracer.marks import BREAKS
from tracer.progress import track
from tracer.text import is_unspaced
from tracer.training.corpus import Corpus
from tracer.training.executor import Workers

LONGEST = 4
WORD_BITS = 16
MOST_WORDS = (1 << WORD_BITS) - 1
MOST_PHRASES = 20_000
LEAST_USES = 15
# Normalised PMI, from 0 (chance) to 1 (never apart). Characters make words at less than words make phrases.
LEAST_COHESION = 0.55
LEAST_COHESION_UNSPACED = 0.4
LINKS = ("of", "of the", "de", "de la", "du", "des", "del", "di", "da", "der")

Keys = NDArray[np.uint64]
# Runs of one length: that length, where they start, and their keys.
Runs = tuple[int, NDArray[np.intp], Keys]


@dataclass(frozen=True)
class Grammar:
    """A phrase starts and ends with a content word. Between two there may stand one of the `links`."""

    content: NDArray[np.bool_]
    links: Keys

    @classmethod
    def of(cls, words: list[str], content: NDArray[np.bool_]) -> "Grammar":
        ids = {word: rank for rank, word in enumerate(words[:MOST_WORDS]) if not content[rank]}
        links = [
            _pack([ids[word] for word in link.split()]) for link in LINKS if set(link.split()) <= set(ids)
        ]
        return cls(np.append(content[:MOST_WORDS], False), np.array(links, dtype=np.uint64))

    def runs(self, tokens: NDArray[np.int32], marks: NDArray[np.uint8]) -> list[Runs]:
        """Every possible phrase, by precedence: unlinked before linked, and then longer before shorter.

        So "prices of raw materials" holds "raw materials", and not "prices of raw".
        """
        beyond = len(self.content) - 1
        padded = np.append(np.minimum(tokens, beyond), [beyond] * LONGEST)
        content = self.content[padded]
        joined = np.append((marks & BREAKS == 0) & (tokens < beyond), [False] * LONGEST)
        starts = np.flatnonzero(content)
        keys = padded[starts].astype(np.uint64) + 1
        unlinked: list[Runs] = []
        linked: list[Runs] = []
        for length in range(2, LONGEST + 1):
            going_on = joined[starts + length - 1]
            starts, keys = starts[going_on], keys[going_on]
            inner = keys & (1 << WORD_BITS * (length - 2)) - 1
            keys = keys << WORD_BITS | padded[starts + length - 1].astype(np.uint64) + 1
            closed = content[starts + length - 1]
            plain = content[starts + 1] & content[starts + length - 2]
            for kind, fits in ((unlinked, closed & plain), (linked, closed & np.isin(inner, self.links))):
                kind.insert(0, (length, starts[fits], keys[fits]))
        return unlinked + linked


@dataclass(frozen=True)
class Phrases:
    """The chosen phrases, by ascending key."""

    grammar: Grammar
    keys: Keys

    def word_ids(self) -> list[list[int]]:
        return [_unpack(key) for key in self.keys.tolist()]

    def find(self, tokens: NDArray[np.int32], marks: NDArray[np.uint8]) -> Uses:
        """Their uses, without overlap. Of two with the same precedence, the earlier wins."""
        taken = np.zeros(len(tokens), dtype=bool)
        found = [np.empty((3, 0), dtype=np.intp)]
        for length, starts, keys in self.grammar.runs(tokens, marks) if len(self.keys) else []:
            rows = np.searchsorted(self.keys, keys)
            known = (self.keys.take(rows, mode="clip") == keys) & ~taken[starts] & ~taken[starts + length - 1]
            starts, rows = starts[known], rows[known]
            clear = _clear_of_earlier(starts, length)
            found.append(np.array([starts, starts + length - 1, rows])[:, clear])
            taken[starts[clear, None] + np.arange(length)] = True
        return Uses(*np.hstack(found))


def _clear_of_earlier(starts: NDArray[np.intp], length: int) -> NDArray[np.bool_]:
    clear = np.diff(starts, prepend=-length) >= length
    for at in np.flatnonzero(~clear).tolist():
        earlier = range(max(at - length + 1, 0), at)
        clear[at] = not any(clear[other] and starts[at] - starts[other] < length for other in earlier)
    return clear


def learn_phrases(corpus: Corpus, grammar: Grammar, workers: Workers) -> Phrases:
    """The frequent runs whose parts hold together, wherever the run is cut."""
    spans = corpus.spans(0, corpus.size)
    keys, uses = np.empty(0, dtype=np.uint64), np.empty(0)
    counted = workers.map(partial(_count_runs, grammar), map(corpus.read, spans))
    for more_keys, more_uses in track(counted, "Finding phrases", len(spans)):
        keys, uses = np.concatenate([keys, more_keys]), np.concatenate([uses, more_uses])
        order = np.argsort(keys, kind="stable")  # Merges two sorted runs in linear time.
        distinct = np.flatnonzero(np.diff(keys[order], prepend=np.uint64(0)))
        keys, uses = keys[order[distinct]], np.add.reduceat(uses[order], distinct)
    frequent = uses >= max(LEAST_USES, corpus.size / 1_000_000)
    counts = dict(zip(keys[frequent].tolist(), uses[frequent].tolist(), strict=True))
    size = corpus.size

    def uses_of(ids: list[int]) -> float:
        # A part is at least as frequent as the whole, so it is there unless a shard dropped it.
        return float(corpus.word_counts[ids[0]]) if len(ids) == 1 else counts.get(_pack(ids), np.inf)

    def holds_together(key: int) -> bool:
        ids = _unpack(key)
        content = [at for at, word in enumerate(ids) if grammar.content[word]]
        cuts = pairwise(content)
        by_chance = max(uses_of(ids[: left + 1]) * uses_of(ids[right:]) for left, right in cuts) / size
        least = LEAST_COHESION_UNSPACED if is_unspaced(corpus.words[ids[0]]) else LEAST_COHESION
        return log(counts[key]) - log(by_chance) >= least * log(size / counts[key])

    chosen = sorted(filter(holds_together, counts), key=lambda key: -counts[key])[:MOST_PHRASES]
    return Phrases(grammar, np.array(sorted(chosen), dtype=np.uint64))


def _count_runs(
    grammar: Grammar, tokens: NDArray[np.int32], marks: NDArray[np.uint8]
) -> tuple[Keys, NDArray[np.intp]]:
    keys, uses = np.unique(
        np.concatenate([keys for *_, keys in grammar.runs(tokens, marks)]), return_counts=True
    )
    # Most runs stand once in a shard. Forgetting those keeps the table small, and costs frequent runs little.
    return keys[uses > 1], uses[uses > 1]


def _pack(ids: list[int]) -> int:
    return sum(word + 1 << WORD_BITS * place for place, word in enumerate(reversed(ids)))


def _unpack(key: int) -> list[int]:
    places = (key >> WORD_BITS * place & MOST_WORDS for place in reversed(range(LONGEST)))
    return [word - 1 for word in places if word]
