"""`maximin`: the paper's method (section 3.1), which keeps the weakest edge as high as it can."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tracer.methods.batch import Batch
from tracer.methods.first_network import first_networks
from tracer.scan import Scan, in_pieces
from tracer.space import Floats, Ids, Mask, Space, on_grid, pick

_FIRST_DEPTH = 32


def follow(batch: Batch) -> Iterator[Ids]:
    """The best first network, and then at most one swap a period."""
    members = first_networks(batch)
    yield members
    for space in batch.spaces[1:]:
        present = space.has(members)
        count = present.sum(axis=1)
        whole, lost = count == batch.size, count == 0
        members = members.copy()
        if whole.any():
            members[whole] = _swap(space, members[whole], batch.seeds[whole])
        if (holed := ~whole & ~lost).any():
            members[holed] = _refill(space, members[holed], batch.seeds[holed])
        yield np.where(lost[:, None], -1, members)


def _swap(space: Space, members: Ids, seeds: Ids) -> Ids:
    """Make the one swap that raises each weakest edge most, if any raises it."""
    count, size = members.shape
    vectors = space.vectors(members)
    edges = space.edges(members, vectors)
    weakest = edges.min(axis=(1, 2))
    # Dropping any word but an end of the weakest edge would leave that edge in place.
    ends = np.stack(np.divmod(edges.reshape(count, -1).argmin(axis=1), size), axis=1)
    kept = np.arange(size) != ends[:, :, None]
    rest = np.where(kept[..., None] & kept[:, :, None], edges[:, None], np.inf).min(axis=(2, 3))

    # A newcomer's weakest edge is at most its mean edge to the words kept either way, so one
    # scan serves both ends. A network of two has no such words, and takes a scan for each end.
    newcomers, own = np.full((count, 2), -1, np.intp), np.full((count, 2), -np.inf)
    for options in [slice(0, 2)] if size > 2 else [slice(0, 1), slice(1, 2)]:
        newcomers[:, options], own[:, options] = _newcomers(
            space, members, vectors, seeds, kept[:, options], rest[:, options], weakest
        )

    raised = np.minimum(rest, own)
    second = raised[:, 1] > raised[:, 0]
    tied = raised[:, 1] == raised[:, 0]
    second[tied] = own[tied, 1] > own[tied, 0]
    words = space.series.words
    for row in np.flatnonzero(tied & (own[:, 0] == own[:, 1])):
        one, other = ((words[newcomers[row, i]], words[members[row, ends[row, i]]]) for i in (0, 1))
        second[row] = other < one
    rows = np.flatnonzero(raised.max(axis=1) > weakest)
    choice = second[rows].astype(np.intp)
    members[rows, ends[rows, choice]] = newcomers[rows, choice]
    return members


def _refill(space: Space, members: Ids, seeds: Ids) -> Ids:
    """Replace each absent member in turn by the word whose weakest edge to the rest is highest."""
    members = space.only_present(members)
    rows = np.arange(len(members))
    while len(rows):
        some = members[rows]
        unlimited = np.full((len(rows), 1), np.inf)
        kept = (some >= 0)[:, None]
        found = _newcomers(space, some, space.vectors(some), seeds[rows], kept, unlimited, -unlimited[:, 0])[
            0
        ][:, 0]
        members[rows, some.argmin(axis=1)] = found
        rows = rows[(found >= 0) & (members[rows] < 0).any(axis=1)]
    return members


def _newcomers(
    space: Space,
    members: Ids,
    vectors: Floats,
    seeds: Ids,
    kept: Mask,
    rest: Floats,
    to_beat: Floats,
) -> tuple[Ids, Floats]:
    """For each way of keeping members, the word whose weakest edge to them is highest.

    `rest` is the weakest edge among the members kept. The answer is exact for the way that
    makes the best network, provided that this network's weakest edge is above `to_beat`.
    """
    core = kept.min(axis=1)
    centre = (core[:, None] @ vectors)[:, 0] / core.sum(axis=1, keepdims=True)
    found, own = np.full(rest.shape, -1, np.intp), np.full(rest.shape, -np.inf)

    scan = Scan(space, on_grid(centre), seeds)
    pending, depth = scan.all, _FIRST_DEPTH
    while len(pending):
        unsure = []
        for part in in_pieces(pending, depth):
            ids, bound = scan.shortlist(part, depth)
            ids[space.among(ids, members[part])] = -1
            found[part], own[part] = _best_joined(space, ids, vectors[part], kept[part])
            unsure.append(part[_could_be_beaten(bound, own[part], rest[part], to_beat[part])])
        pending, depth = np.concatenate(unsure), 4 * depth
    return found, own


def _best_joined(space: Space, ids: Ids, members: Floats, kept: Mask) -> tuple[Ids, Floats]:
    edges = members @ space.vectors(ids).swapaxes(1, 2)
    lowest = np.where(kept[..., None], edges[:, None], np.inf).min(axis=2)
    lowest = np.where(ids[:, None] >= 0, lowest, -np.inf)
    own = lowest.max(axis=2)
    best = ids[pick(ids, lowest.argmax(axis=2))]
    tied = lowest == own[..., None]
    if np.count_nonzero(tied) > own.size:
        for row, way in np.argwhere(own > -np.inf):
            best[row, way] = min(ids[row, tied[row, way]], key=space.series.words.__getitem__)
    return best, own


def _could_be_beaten(bound: Floats, own: Floats, rest: Floats, to_beat: Floats) -> Mask:
    """Whether a word whose own weakest edge is at most `bound` might make a better swap."""
    raised = np.minimum(rest, own)
    top, ceiling = raised.max(axis=1), rest.max(axis=1)
    # Once the kept words set the weakest edge, a rival only has to have a better own edge.
    tie_break = np.where(raised == top[:, None], own, -np.inf).max(axis=1)
    rival: Mask = bound >= np.where(top == ceiling, tie_break, top)
    return rival & (np.minimum(ceiling, bound) > to_beat)
