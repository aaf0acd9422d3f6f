"""The first network of `maximin`: the set with the seeds whose weakest edge is highest."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tracer.methods.batch import Batch
from tracer.methods.cliques import Work, strongest_clique
from tracer.scan import Scan
from tracer.space import Floats, Ids, Mask, cosines

EXACT_UP_TO = 12
"""Larger networks, and visitors' networks, get `WORK_LIMIT` steps: a second or so."""
WORK_LIMIT = 5_000_000
_LARGEST_POOL = 8192
"""The cosines of so many words take 512 MB."""


def first_networks(batch: Batch) -> Ids:
    """A row of members per trace, the seeds first; -1 where the lexicon runs out."""
    space, given = batch.spaces[0], batch.seeds.shape[1]
    members = np.full((len(batch.seeds), batch.size), -1, np.intp)
    members[:, :given] = batch.seeds
    if given == batch.size:
        return members
    scan = Scan(space, space.vectors(batch.seeds), batch.seeds)
    pools, scores = scan.nearest(6 * batch.size)
    for row in range(len(members)):
        work = Work(WORK_LIMIT if batch.bounded or batch.size > EXACT_UP_TO else np.inf)
        found = _companions(batch, scan, row, pools[row], scores[row], work)
        members[row, given : given + len(found)] = found
        if work.exhausted:
            batch.inexact.add(row)
    return members


def _companions(batch: Batch, scan: Scan, row: int, ids: Ids, to_seeds: Floats, work: Work) -> Ids:
    """Solve among the words nearest to the seeds, widening until no other word could help.

    Every member's edge to a seed is at least the weakest edge, so a good network found among
    few words rules out most of the lexicon.
    """
    space, seeds = scan.space, batch.seeds[row]
    wanted = batch.size - len(seeds)
    chosen: list[int] = []
    weakest, searched = -np.inf, 0
    while True:
        usable = (ids >= 0) & (to_seeds >= weakest) & ~space.among(ids, seeds)
        pool = ids[usable]
        if len(pool) <= wanted and to_seeds[-1] == -np.inf:
            return pool
        vectors = space.vectors(pool)
        edges = cosines(vectors)
        # Each edge is capped by its ends' edges to the seeds, which leaves a search without seeds.
        capped = np.minimum(edges, np.minimum.outer(to_seeds[usable], to_seeds[usable]))
        if wanted == 1:
            chosen, weakest = [0], to_seeds[usable][0]
        else:
            chosen, weakest = strongest_clique(capped, wanted, chosen, searched, work)
        searched = len(pool)
        if to_seeds[-1] < weakest or work.exhausted:
            break
        wider = min(3 * len(ids), _LARGEST_POOL)
        if wider == len(ids) or wider**2 > work.left:
            work.give_up()
            break
        [ids], [to_seeds] = scan.nearest(wider, np.array([row]))

    np.fill_diagonal(edges, 0)
    own = (vectors @ scan.queries[row].T).sum(axis=1)
    own[to_seeds[usable] < weakest] = -np.inf
    allowed = (capped >= weakest) | np.eye(len(pool), dtype=bool)
    names = [space.series.words[word] for word in pool.tolist()]
    return pool[_raise_total(chosen, edges, own, allowed, names)]


def _raise_total(
    chosen: list[int], edges: Floats, to_seeds: Floats, allowed: Mask, names: Sequence[str]
) -> list[int]:
    """Swap while that keeps the weakest edge and raises the total, or comes first in the alphabet."""
    while True:
        clashes = ~allowed[chosen]
        possible = clashes.sum(axis=0) == clashes
        possible[:, chosen] = False
        totals = to_seeds + edges[chosen].sum(axis=0)
        gains = np.where(possible, totals - edges[chosen] - totals[chosen, None], -np.inf)
        best = gains.max()
        swaps = [
            (names[newcomer], names[chosen[place]], place, newcomer)
            for place, newcomer in (np.argwhere(gains == best).tolist() if best >= 0 else ())
            if best > 0 or names[newcomer] < names[chosen[place]]
        ]
        if not swaps:
            return chosen
        *_, place, newcomer = min(swaps)
        chosen[place] = newcomer
