"""One pass over a period's lexicon for a batch of queries, and shortlists drawn from it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tracer.rough_scores import write_scores
from tracer.space import Floats, Ids, Mask, Space, pick, rank

_BLOCK = 16
_SHORTLISTED_AT_ONCE = 2048
"""So many vectors fit the processor's cache."""


class Scan:
    """Rough scores of every word in the lexicon, with a known margin of error.

    A query is a vector on the grid, of length 1 at most, or a stack of such vectors: then a
    word's score is the lowest of its cosines. `seeds` are put on their query's every shortlist,
    because seeds are allowed whatever the lexicon.
    """

    def __init__(self, space: Space, queries: Floats, seeds: Ids | None = None) -> None:
        self.space = space
        self.queries = queries if queries.ndim == 3 else queries[:, None]
        self.seeds = None if seeds is None else space.only_present(seeds)
        words = len(space.ids)
        self.scores = np.empty((len(queries), (words // _BLOCK + 1) * _BLOCK), np.float32)
        self.scores[:, words:] = -np.inf
        scores = self.scores[:, :words]
        self.margin = write_scores(space, self.queries[:, 0], scores)
        for other in range(1, self.queries.shape[1]):
            rival = np.empty_like(scores)
            self.margin = max(self.margin, write_scores(space, self.queries[:, other], rival))
            np.minimum(scores, rival, out=scores)
        scores[:, space.barred] = -np.inf
        self._peaks = self.scores.reshape(len(queries), _BLOCK, -1).max(axis=1)

    def shortlist(self, which: Ids, depth: int) -> tuple[Ids, Floats]:
        """About `depth` high-scoring words per query, and a score that no other word exceeds."""
        blocks = self._peaks.shape[1]
        each = np.arange(len(which))[:, None]
        if depth < blocks // 4:
            # The best n scores lie in the n blocks with the highest peaks.
            best = self._peaks[which].argpartition(-depth - 1)[:, -depth - 1 :]
            rows = (best[:, :, None] + blocks * np.arange(_BLOCK)).reshape(len(which), -1)
            scores = self.scores[which[:, None], rows]
        else:
            scores = self.scores[which]
            rows = np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
        # There is always a spare -inf, which is the bound once the whole lexicon is listed.
        kept = min(depth + 1, scores.shape[1])
        top = scores.argpartition(-kept)[:, -kept:]
        scores, rows = scores[each, top], rows[each, top[:, 1:]]
        ids = np.full(rows.shape, -1, np.intp)
        listed = scores[:, 1:] > -np.inf
        ids[listed] = self.space.ids[rows[listed]]
        if self.seeds is not None:
            seeds = self.seeds[which]
            ids[self.space.among(ids, seeds)] = -1
            ids = np.concatenate([ids, seeds], axis=1)
        return ids, scores[:, 0].astype(np.float64) + self.margin

    def deepen(
        self, depth: int, settle: Callable[[Ids, Ids, Floats], Mask], which: Ids | None = None
    ) -> None:
        """Hand `settle(which, shortlist, bound)` longer lists until it is sure for every query."""
        pending = np.arange(len(self.queries)) if which is None else which
        while len(pending):
            step = max(1, _SHORTLISTED_AT_ONCE // depth)
            unsure = []
            for first in range(0, len(pending), step):
                part = pending[first : first + step]
                ids, bound = self.shortlist(part, depth)
                unsure.append(part[~settle(part, ids, bound) & (bound > -np.inf)])
            pending = np.concatenate(unsure)
            depth *= 4

    def nearest(self, count: int, which: Ids | None = None) -> tuple[Ids, Floats]:
        """Exactly the `count` best words of each query, in order, and their scores.

        `which`, ascending, limits the answer to some of the queries.
        """
        which = np.arange(len(self.queries)) if which is None else which
        found = np.full((len(which), count), -1, np.intp)
        scores = np.full((len(which), count), -np.inf)

        def settle(part: Ids, ids: Ids, bound: Floats) -> Mask:
            exact = (self.queries[part] @ self.space.vectors(ids).swapaxes(1, 2)).min(axis=1)
            exact[ids < 0] = -np.inf
            best = pick(ids, rank(self.space.series, ids, exact)[:, :count])
            places, width = which.searchsorted(part), best[1].shape[1]
            found[places, :width], scores[places, :width] = ids[best], exact[best]
            return scores[places, -1] > bound

        self.deepen(count + 2 if self.margin < 1e-3 else 2 * count + 8, settle, which)
        return found, scores
