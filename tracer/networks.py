"""From the word ids that a method yields to networks, with their swaps explained."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tracer.methods import Method
from tracer.methods.batch import Batch
from tracer.scan import in_pieces
from tracer.space import Floats, Ids, edges_of, on_grid, pick, rank
from tracer.trace import DECIMALS, Network, Swap


def build_networks(batch: Batch, method: Method, floor: float) -> list[list[Network | None]]:
    """For each trace, a network per period, or None where fewer than two words were found."""
    series, count = batch.spaces[0].series, len(batch.seeds)
    # Each period measures its own network beside the one before, to explain the swaps.
    members = np.stack(list(method.load()(batch)), axis=1)
    earlier = np.full_like(members, -1)
    for step in range(1, len(batch.spaces)):
        was_network = (members[:, step - 1] >= 0).sum(axis=1, keepdims=True) > 1
        earlier[:, step] = np.where(was_network, members[:, step - 1], earlier[:, step - 1])
    both = np.stack([members, earlier], axis=2)
    measured = np.concatenate([_edges(batch, some) for some in in_pieces(both, both[0].size)])
    measured = measured.reshape(-1, 2, batch.size, batch.size)
    members, earlier = members.reshape(-1, batch.size), earlier.reshape(-1, batch.size)
    edges, old_edges = measured[:, 0], measured[:, 1]

    ranked = members
    if not method.ranks_words:
        totals = np.where(members >= 0, edges.sum(axis=2, where=edges < np.inf), -np.inf)
        ranked = members[pick(members, rank(series, members, totals))]
    flat = edges.reshape(len(edges), -1)
    pairs = members[pick(members, np.stack(np.divmod(flat.argmin(axis=1), batch.size), axis=1))]
    partners = earlier[pick(earlier, old_edges.argmin(axis=2))]
    facts = zip(
        ranked.tolist(),
        flat.min(axis=1).round(DECIMALS).tolist(),
        pairs.tolist(),
        earlier.tolist(),
        partners.tolist(),
        old_edges.min(axis=2).round(DECIMALS).tolist(),
        strict=True,
    )
    return [list(_describe(batch, facts, floor)) for _ in range(count)]


def _edges(batch: Batch, ids: Ids) -> Floats:
    """The edges within each row of words, for ids by trace and then by period."""
    steps = list(zip(batch.spaces, ids.swapaxes(0, 1), strict=True))
    present = np.array([space.has(words) for space, words in steps])
    vectors = on_grid(np.array([space.rough_vectors(words) for space, words in steps]))
    return edges_of(vectors, present).swapaxes(0, 1)


_Facts = tuple[list[int], float, list[int], list[int], list[int], list[float]]


def _describe(batch: Batch, facts: Iterator[_Facts], floor: float) -> Iterator[Network | None]:
    """Take one trace's periods from `facts`."""
    series = batch.spaces[0].series
    names = series.words
    previous: tuple[str, ...] = ()
    for space in batch.spaces:
        ids, weakest, (one, other), old_ids, partners, old_edges = next(facts)
        if weakest == np.inf:
            yield None
            continue
        words = tuple([names[word] for word in ids if word >= 0])
        added = tuple([word for word in words if word not in previous]) if previous else ()
        # Words that have no edge come first, then the worst joined.
        leaving = sorted(
            (edge < np.inf, edge, names[word], names[partner])
            for word, partner, edge in zip(old_ids, partners, old_edges, strict=True)
            if word >= 0 and word not in ids
        )
        swaps = [
            Swap(word, newcomer, partner, edge, weakest)
            if joined
            else Swap(word, newcomer, None, None, weakest)
            for (joined, edge, word, partner), newcomer in zip(leaving, added, strict=False)
        ]
        first, second = sorted((names[one], names[other]))
        yield Network(
            series.periods[space.period],
            words,
            weakest,
            (first, second),
            weakest < floor,
            added,
            tuple([word for _, _, word, _ in leaving]),
            tuple(swaps),
        )
        previous = words
