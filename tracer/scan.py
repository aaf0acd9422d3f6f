"""One pass over a period's lexicon for a batch of queries, and shortlists drawn from it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tracer.rough_scores import write_scores
from tracer.space import Floats, Ids, Space, pick, rank

_BLOCK = 16
_VECTORS_AT_ONCE = 1024
_SLIGHT = 1e-3
"""Under this margin, rough scores all but always have the right order."""


class Pools(NamedTuple):
    """For some of a scan's queries, the best words in order, their exact scores and their vectors."""

    rows: Ids
    ids: Ids
    scores: Floats
    vectors: Floats


class Scan:
    """Rough scores of every word in the lexicon, with a known margin of error.

    A query is a vector on the grid, of length 1 at most, or a stack of such vectors: then a
    word's score is the lowest of its cosines. `seeds` are put on their query's every shortlist,
    because seeds are allowed whatever the lexicon.
    """

    def __init__(self, space: Space, queries: Floats, seeds: Ids | None = None) -> None:
        self.space = space
        self.queries = queries if queries.ndim == 3 else queries[:, None]
        self.seeds = np.empty((len(queries), 0), np.intp) if seeds is None else space.only_present(seeds)
        self.all = np.arange(len(queries))
        words = len(space.ids)
        self.scores = np.empty((len(queries), (words // _BLOCK + 1) * _BLOCK), np.float32)
        # The spare last column lets the row -1, no word, be struck out like any other.
        self.scores[:, words:] = -np.inf
        scores = self.scores[:, :words]
        self.margin = write_scores(space, self.queries[:, 0], scores)
        for other in range(1, self.queries.shape[1]):
            rival = np.empty_like(scores)
            self.margin = max(self.margin, write_scores(space, self.queries[:, other], rival))
            np.minimum(scores, rival, out=scores)
        scores[:, space.barred] = -np.inf
        self.scores[self.all[:, None], space.stand_ins(self.seeds)] = -np.inf
        self._peaks = self.scores.reshape(len(queries), _BLOCK, -1).max(axis=1)

    def leave_out(self, which: Ids, words: Ids) -> None:
        """Keep a row of words, seeds or not, off the shortlists of each of these queries."""
        self.scores[which[:, None], self.space.stand_ins(words)] = -np.inf
        seeds = self.seeds[which]
        self.seeds[which] = np.where(self.space.among(seeds, words), -1, seeds)

    def levels(self, which: Ids, depth: int) -> list[float]:
        """For each query, a rough score that about `depth` words exceed; -inf if there are no more words."""
        # Few of the best words share a block, and the blocks' peaks are quicker to select from.
        scores = (self._peaks if 4 * depth < self._peaks.shape[1] else self.scores)[which]
        place = max(scores.shape[1] - depth - 1, 0)
        scores.partition(place)
        levels: list[float] = scores[:, place].tolist()
        return levels

    def above(self, query: int, level: float) -> Ids:
        """The words, seeds aside, whose rough score exceeds the level."""
        found: Ids = self.space.ids[(self.scores[query] > level).nonzero()[0]]
        return found

    def shortlist(self, which: Ids, depth: int) -> tuple[Ids, Floats]:
        """About `depth` high-scoring words per query, then its seeds, and a score that no other exceeds."""
        levels = self.levels(which, depth)
        lists = list(map(self.above, which.tolist(), levels))
        width = max(min(depth, len(self.space.ids) + 1), *map(len, lists))
        ids = np.full((len(which), width), -1, np.intp)
        for row, found in enumerate(lists):
            ids[row, : len(found)] = found
        return np.concatenate([ids, self.seeds[which]], axis=1), np.add(levels, self.margin)

    def pools(self, count: int, with_seeds: bool = False, which: Ids | None = None) -> Iterator[Pools]:
        """Exactly the `count` best words of each query, or of those in `which`, a few queries at a time.

        `with_seeds` counts the seeds among them whatever their scores.
        """
        pending = self.all if which is None else which
        depth = count + 2 if self.margin < _SLIGHT else 2 * count
        while len(pending):
            unsure = []
            for part in in_pieces(pending, depth):
                ids, bound = self.shortlist(part, depth)
                vectors = self.space.vectors(ids)
                scores = (self.queries[part] @ vectors.swapaxes(1, 2)).min(axis=1)
                scores[ids < 0] = -np.inf
                order = rank(self.space.series, ids, scores)
                lowest = scores[pick(ids, order[:, :count][:, -1:])][:, 0]
                sure = (lowest > bound) | (bound == -np.inf)
                if with_seeds:
                    order = _keeping_last(order, self.seeds.shape[1], count)
                best = np.flatnonzero(sure)[:, None], order[sure, :count]
                if sure.any():
                    yield Pools(part[sure], ids[best], scores[best], vectors[best])
                unsure.append(part[~sure])
            pending, depth = np.concatenate(unsure), 3 * depth

    def nearest(self, count: int, which: Ids | None = None) -> tuple[Ids, Floats]:
        """The ids and scores of `pools` as two tables, padded with -1 and -inf. `which` must ascend."""
        which = self.all if which is None else which
        ids = np.full((len(which), count), -1, np.intp)
        scores = np.full((len(which), count), -np.inf)
        for found in self.pools(count, which=which):
            places = which.searchsorted(found.rows), slice(found.ids.shape[1])
            ids[places], scores[places] = found.ids, found.scores
        return ids, scores


def in_pieces(rows: Ids, vectors_each: int) -> list[Ids]:
    """The rows in runs whose vectors fit the processor's cache."""
    step = max(1, _VECTORS_AT_ONCE // vectors_each)
    return [rows[first : first + step] for first in range(0, len(rows), step)]


def _keeping_last(order: Ids, last: int, count: int) -> Ids:
    """The first `count` places of each order, where the `last` highest places push out others if need be."""
    required = order >= order.shape[1] - last
    kept = required | (np.cumsum(~required, axis=1) <= count - last)
    return np.reshape(order[kept], (len(order), -1))
