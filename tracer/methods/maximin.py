"""`maximin`: the paper's method (section 3.1), which keeps the weakest edge as high as it can."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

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

    # One scan around the words kept either way serves both ends. A network of two has no such words.
    newcomers, own = np.full((count, 2), -1, np.intp), np.full((count, 2), -np.inf)
    for ways in [slice(0, 2)] if size > 2 else [slice(0, 1), slice(1, 2)]:
        scan = _scan_around(space, vectors, kept[:, ways].min(axis=1), seeds)
        found = _newcomers(scan, scan.all, members, kept[:, ways], rest[:, ways], weakest)
        newcomers[:, ways], own[:, ways] = found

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
    scan = _scan_around(space, space.vectors(members), members >= 0, seeds)
    unlimited = np.full((len(members), 1), np.inf)
    rows = scan.all
    while len(rows):
        kept = (members >= 0)[:, None]
        found = _newcomers(scan, rows, members, kept, unlimited, -unlimited[:, 0])[0][rows, 0]
        members[rows, members[rows].argmin(axis=1)] = found
        rows = rows[(found >= 0) & (members[rows] < 0).any(axis=1)]
    return members


def _scan_around(space: Space, vectors: Floats, staying: Mask, seeds: Ids) -> Scan:
    """Score each word by its mean edge to members that are sure to stay. Its weakest edge is no higher."""
    return Scan(
        space, on_grid((staying[:, None] @ vectors)[:, 0] / staying.sum(axis=1, keepdims=True)), seeds
    )


def _newcomers(
    scan: Scan, rows: Ids, members: Ids, kept: Mask, rest: Floats, to_beat: Floats
) -> tuple[Ids, Floats]:
    """For each way of keeping members, the word whose weakest edge to them is highest, and that edge.

    `rest` is the weakest edge among the members kept. The answer is exact for the way that makes the best
    network, provided that this network's weakest edge is above `to_beat`.
    """
    found, own = np.full(rest.shape, -1, np.intp), np.full(rest.shape, -np.inf)
    depth = _FIRST_DEPTH
    while len(rows):
        unsure = []
        for part in in_pieces(rows, depth):
            ids, bound = scan.shortlist(part, depth)
            ids[scan.space.among(ids, members[part])] = -1
            found[part], own[part] = _best_joined(scan.space, ids, members[part], kept[part])
            unsure.append(part[_could_be_beaten(bound, own[part], rest[part], to_beat[part])])
        rows, depth = np.concatenate(unsure), 4 * depth
    return found, own


def _best_joined(space: Space, ids: Ids, members: Ids, kept: Mask) -> tuple[Ids, Floats]:
    """The best of the shortlisted words for each way of keeping members, and its weakest edge to them."""
    left_out = np.where(kept, np.float32(0), np.float32(np.inf))[..., None]

    def weakest_edges(ids: Ids, vectors: Callable[[Ids], NDArray[np.floating]]) -> NDArray[np.floating]:
        edges = vectors(members) @ vectors(ids).swapaxes(1, 2)
        return np.where(ids[:, None] >= 0, (edges[:, None] + left_out).min(axis=2), -np.inf)

    if ids.shape[1] > 2 * _FIRST_DEPTH:
        rough = weakest_edges(ids, space.rough_vectors)
        close = (rough >= rough.max(axis=2, keepdims=True) - 2 * space.rough_margin).any(axis=1)
        ids = ids[pick(ids, np.argsort(~close, axis=1, kind="stable")[:, : close.sum(axis=1).max()])]
    lowest = weakest_edges(ids, space.vectors)
    own = lowest.max(axis=2)
    best = ids[pick(ids, lowest.argmax(axis=2))]
    tied = lowest == own[..., None]
    for row, way in np.argwhere((tied.sum(axis=2) > 1) & (own > -np.inf)):
        best[row, way] = min(ids[row, tied[row, way]], key=space.series.words.__getitem__)
    return best, own


def _could_be_beaten(bound: Floats, own: Floats, rest: Floats, to_beat: Floats) -> Mask:
    """Whether a word whose own weakest edge is at most `bound` might make a better swap."""
    raised = np.minimum(rest, own)
    top, ceiling = raised.max(axis=1), rest.max(axis=1)
    # Once the kept words set the weakest edge, a rival only has to have a better own edge.
    tie_break = np.where(raised == top[:, None], own, -np.inf).max(axis=1)
    rival: Mask = bound >= np.where(top == ceiling, tie_break, top)
    rival &= np.minimum(ceiling, bound) > to_beat
    return rival
