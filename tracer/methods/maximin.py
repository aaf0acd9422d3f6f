"""`maximin`: the paper's method (section 3.1), which keeps the weakest edge as high as it can."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tracer.methods.batch import Batch
from tracer.methods.first_network import first_networks
from tracer.scan import Scan
from tracer.space import Floats, Ids, Mask, Space, edges_of, on_grid

_FIRST_DEPTH = 48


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
    edges = edges_of(vectors, members >= 0)
    weakest = edges.min(axis=(1, 2))
    # Dropping any word but an end of the weakest edge would leave that edge in place.
    ends = np.stack(np.divmod(edges.reshape(count, -1).argmin(axis=1), size), axis=1)
    kept = np.arange(size) != ends[:, :, None]
    rest = np.where(kept[..., None] & kept[:, :, None], edges[:, None], np.inf).min(axis=(2, 3))

    # One scan around the words kept either way serves both ends. A network of two has no such words.
    stays = [kept.min(axis=1)] if size > 2 else [kept[:, 0], kept[:, 1]]
    scans = [_scan_around(space, members, vectors, staying, seeds) for staying in stays]
    words = space.series.words
    for row, (to_raise, ceilings, places) in enumerate(
        zip(weakest.tolist(), rest.tolist(), ends.tolist(), strict=True)
    ):
        swaps, to_match = [], to_raise
        for way in (0, 1) if ceilings[0] > ceilings[1] else (1, 0):
            if ceilings[way] > to_raise and ceilings[way] >= to_match:
                newcomer, own = _best_joined(scans[-way], row, vectors[row, kept[row, way]], to_match)
                if (raised := min(ceilings[way], own)) > to_raise:
                    dropped = members[row, places[way]]
                    swaps.append((-raised, -own, words[newcomer], words[dropped], places[way], newcomer))
                    to_match = raised
        if swaps:
            *_, place, newcomer = min(swaps)
            members[row, place] = newcomer
    return members


def _refill(space: Space, members: Ids, seeds: Ids) -> Ids:
    """Replace each absent member in turn by the word whose weakest edge to the rest is highest."""
    members = space.only_present(members)
    vectors = space.vectors(members)
    scan = _scan_around(space, members, vectors, members >= 0, seeds)
    for row, place in np.argwhere(members < 0).tolist():
        members[row, place], _ = _best_joined(scan, row, vectors[row, members[row] >= 0], -np.inf)
        if members[row].min() < 0:
            vectors[row, place] = space.vectors(members[row, place : place + 1])
            scan.leave_out(np.array([row]), members[None, row, place : place + 1])
    return members


def _scan_around(space: Space, members: Ids, vectors: Floats, staying: Mask, seeds: Ids) -> Scan:
    """Score each outsider by its mean edge to members that are sure to stay. Its weakest edge is no higher."""
    mean = (staying[:, None] @ vectors)[:, 0] / staying.sum(axis=1, keepdims=True)
    scan = Scan(space, on_grid(mean), seeds)
    scan.leave_out(scan.all, members)
    return scan


def _best_joined(scan: Scan, row: int, kept: Floats, at_least: float) -> tuple[int, float]:
    """The word whose weakest edge to the kept vectors is highest, and that edge; -1 if there is no word.

    Where no word's edge reaches `at_least`, the answer may be any lower one.
    """
    space, singles = scan.space, kept.astype(np.float32)
    seeds = scan.seeds[row][scan.seeds[row] >= 0]

    def contenders(level: float) -> tuple[Ids, float]:
        ids = np.concatenate([scan.above(row, level), seeds])
        rough = np.minimum.reduce(singles @ space.rough_vectors(ids).T)
        best = float(np.maximum.reduce(rough, initial=-np.inf))
        return ids[rough >= best - 2 * space.rough_margin], best - space.rough_margin

    # The best of a first few sets the score that any better word must have.
    level = max(scan.levels(scan.all[row : row + 1], _FIRST_DEPTH)[0], at_least - scan.margin)
    ids, reached = contenders(level)
    if (needed := max(reached, at_least) - scan.margin) < level:
        ids, _ = contenders(needed)
    edges = np.minimum.reduce(kept @ space.vectors(ids).T).tolist()
    own = max(edges, default=-np.inf)
    tied = [word for word, edge in zip(ids.tolist(), edges, strict=True) if edge == own]
    return min(tied, key=space.series.words.__getitem__, default=-1), own
