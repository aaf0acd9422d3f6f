"""Skip-gram with negative sampling, by gensim: one model a period, which takes millions of tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tracer.contexts import WINDOW
from tracer.errors import InputError
from tracer.marks import Mark
from tracer.series import Vectors, unit_rows
from tracer.training.corpus import Corpus
from tracer.training.executor import Workers
from tracer.training.terms import Terms

EPOCHS = 5
# gensim silently drops whatever follows this many words of a sentence.
LONGEST_SENTENCE = 10_000


def require_gensim() -> None:
    if find_spec("gensim") is None:
        raise InputError('--algorithm sgns needs gensim. In a clone, run: pip install ".[sgns]"')


@dataclass(frozen=True)
class _Sentences:
    """A period as term rows. gensim reads it once an epoch."""

    rows: NDArray[np.int32]
    cuts: NDArray[np.intp]

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in pairwise(self.cuts.tolist()):
            yield list(map(str, self.rows[start:end].tolist()))


def period_vectors(
    corpus: Corpus,
    terms: Terms,
    bounds: Sequence[tuple[int, int]],
    present: NDArray[np.bool_],
    dimensions: int,
    workers: Workers,
) -> Iterator[Vectors]:
    """For each period, a unit row for each term present in it, in a space of that period's own."""
    tasks = (
        (_sentences(corpus, terms, bound, own), np.flatnonzero(own), dimensions)
        for bound, own in zip(bounds, present, strict=True)
    )
    return workers.map(_skip_gram, tasks)


def _sentences(
    corpus: Corpus, terms: Terms, bound: tuple[int, int], present: NDArray[np.bool_]
) -> _Sentences:
    parts, cuts, size = [], [], 0
    for tokens, marks in map(corpus.read, corpus.spans(*bound)):
        uses = terms.uses(tokens, marks)
        order = np.argsort(uses.first)
        order = order[present[uses.rows[order]]]
        parts.append(uses.rows[order].astype(np.int32))
        cuts.append(size + np.searchsorted(uses.first[order], np.flatnonzero(marks & int(Mark.DOCUMENT))))
        size += len(order)
    return _Sentences(
        np.concatenate(parts),
        np.unique(np.concatenate([*cuts, np.arange(0, size, LONGEST_SENTENCE), [size]])),
    )


def _skip_gram(sentences: _Sentences, rows: NDArray[np.intp], dimensions: int) -> Vectors:
    from gensim.models import Word2Vec

    if not len(rows):
        return np.empty((0, dimensions), dtype=np.float32)
    # With more than one thread, gensim's result depends on timing.
    model = Word2Vec(
        sentences, sg=1, vector_size=dimensions, window=WINDOW, min_count=1, epochs=EPOCHS, workers=1, seed=0
    )
    return unit_rows(model.wv[list(map(str, rows.tolist()))])
