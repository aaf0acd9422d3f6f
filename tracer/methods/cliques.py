"""Exact search for the clique of a given size whose weakest edge is highest.

A greedy clique sets the edge to beat. Edges that are no stronger are removed, then everything
that cannot lie in a clique of the size, and what is left is searched by branch and bound, with
bitsets and a colouring bound. Each clique found raises the edge to beat.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tracer.space import Floats, Ids, Mask

_GREEDY_STARTS = 48


@dataclass
class Work:
    """A budget of search steps. It counts steps, not time, so results are repeatable."""

    left: float

    @property
    def exhausted(self) -> bool:
        """Whether the search has had to stop."""
        return self.left < 0

    def give_up(self) -> None:
        """Stop the search, whatever is left."""
        self.left = -1


def strongest_clique(
    edges: Floats, size: int, best: list[int], searched: int, work: Work
) -> tuple[list[int], float]:
    """The best `size` vertices and their weakest edge. The diagonal of `edges` is overwritten.

    `best`, unless empty, is known to be the best among the first `searched` vertices.
    """
    np.fill_diagonal(edges, -np.inf)
    best = best or _greedy(edges, size)
    weakest = _weakest(edges, best)
    alive = np.arange(len(edges))
    joined = np.ones(edges.shape, bool)
    while not work.exhausted:
        alive, joined = _prune(alive, joined & (edges[alive][:, alive] > weakest), size, work)
        if not len(alive) or alive.max() < searched:
            break
        clique, open_ = _find_clique(joined, size, alive >= searched, work)
        if not clique:
            break
        best = alive[clique].tolist()
        weakest = _weakest(edges, best)
        rival = alive[_greedy(edges[alive][:, alive], size, np.array(clique))].tolist()
        if _weakest(edges, rival) > weakest:
            best, weakest = rival, _weakest(edges, rival)
        alive, joined = alive[open_], joined[open_][:, open_]
    return best, weakest


def _weakest(edges: Floats, clique: list[int]) -> float:
    # The diagonal's entries are the lowest.
    return float(np.sort(edges[clique][:, clique], axis=None)[len(clique)])


def _greedy(edges: Floats, size: int, starts: Ids | None = None) -> list[int]:
    """Grow a clique from each of several vertices, always by the best next one; keep the best."""
    latest = np.arange(min(len(edges), _GREEDY_STARTS)) if starts is None else starts
    cliques, fit = [latest], edges[latest]
    weakest = np.full(len(latest), np.inf)
    each = np.arange(len(latest))
    for _ in range(size - 1):
        latest = fit.argmax(axis=1)
        np.minimum(weakest, fit[each, latest], out=weakest)
        np.minimum(fit, edges[latest], out=fit)
        cliques.append(latest)
    return list(np.array(cliques)[:, weakest.argmax()].tolist())


def _prune(alive: Ids, joined: Mask, size: int, work: Work) -> tuple[Ids, Mask]:
    """In a clique a vertex has size - 1 neighbours, and an edge's ends share size - 2."""
    while True:
        keep = joined.sum(axis=1) >= size - 1
        alive, joined = alive[keep], joined[keep][:, keep]
        work.left -= 50 + len(alive) ** 2 // 200 + len(alive) ** 3 // 30_000
        if len(alive) < size:
            return alive[:0], joined[:0, :0]
        before = np.count_nonzero(joined)
        counts = joined.astype(np.float32)
        joined &= counts @ counts >= size - 2
        # The last few edges are cheaper to leave to the search.
        if np.count_nonzero(joined) > 0.9 * before or work.exhausted:
            return alive, joined


def _find_clique(joined: Mask, size: int, fresh: Mask, work: Work) -> tuple[list[int], list[int]]:
    """A clique with a fresh vertex, or none, and the vertices that may still lie in one."""
    # Colouring needs fewer colours if it takes well-connected vertices first.
    order = np.argsort(-joined.sum(axis=1), kind="stable")
    packed = np.packbits(joined[order][:, order], axis=1, bitorder="little")
    width, data = packed.shape[1], packed.tobytes()
    neighbours = [
        int.from_bytes(data[first : first + width], "little") for first in range(0, len(data), width)
    ]
    strangers = [~(bits | 1 << vertex) for vertex, bits in enumerate(neighbours)]

    def extend(candidates: int, wanted: int) -> list[int]:
        if wanted == 1:
            return [candidates.bit_length() - 1]
        # Vertices of one colour are not joined, so wanted - 1 colours cannot hold the clique:
        # it needs one of the vertices that they leave uncoloured.
        uncoloured = candidates
        work.left -= candidates.bit_count()
        for _ in range(wanted - 1):
            free = uncoloured
            while free:
                lowest = free & -free
                uncoloured ^= lowest
                free &= strangers[lowest.bit_length() - 1]
        while uncoloured and work.left >= 0:
            vertex = uncoloured.bit_length() - 1
            uncoloured ^= 1 << vertex
            candidates ^= 1 << vertex
            shared = candidates & neighbours[vertex]
            if shared.bit_count() >= wanted - 1 and (found := extend(shared, wanted - 1)):
                return [vertex, *found]
        return []

    open_ = (1 << len(order)) - 1
    for vertex in np.flatnonzero(fresh[order])[::-1].tolist():
        shared = open_ & neighbours[vertex]
        if shared.bit_count() >= size - 1 and (found := extend(shared, size - 1)):
            still = [place for place in range(len(order)) if open_ >> place & 1]
            return order[[vertex, *found]].tolist(), order[still].tolist()
        if work.exhausted:
            break
        open_ ^= 1 << vertex
    return [], []
