"""`anchored`: cohesive networks that may change fast but stay tied to where the concept began."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tracer.methods.batch import Batch
from tracer.scan import Scan
from tracer.space import Floats, Ids, Space, cosines, pick, unit

ORIGIN, FIRST, LATEST = 1.0, 0.5, 0.5
POOL = 3
COHESION = 1.0
LOYALTY = 0.03


def follow(batch: Batch) -> Iterator[Ids]:
    """A cohesive network around the place where the concept now lies."""
    space = batch.spaces[0]
    origin = unit(space.vectors(batch.seeds).sum(axis=1))
    first = latest = _gather(batch, space, origin, origin, batch.seeds, batch.seeds)
    yield first
    if not space.series.shared_space:
        origin = np.zeros_like(origin)
    for space in batch.spaces[1:]:
        centre = unit(ORIGIN * origin + FIRST * _consensus(space, first) + LATEST * _consensus(space, latest))
        members = _gather(batch, space, centre, origin, latest, None)
        yield members
        latest = np.where(members[:, 1:2] >= 0, members, latest)


def _consensus(space: Space, members: Ids) -> Floats:
    vectors = space.vectors(members)
    agreement = np.maximum(cosines(vectors).sum(axis=2) - 1, 1e-3)
    return unit((agreement[:, :, None] * vectors).sum(axis=1))


def _gather(
    batch: Batch, space: Space, centre: Floats, origin: Floats, latest: Ids, fixed: Ids | None
) -> Ids:
    pool, closeness = Scan(space, centre, batch.seeds).nearest(POOL * batch.size)
    if fixed is not None:
        pool[space.among(pool, fixed)] = -1
        pool = np.concatenate([fixed, pool], axis=1)
        closeness = np.concatenate([np.ones(fixed.shape), closeness], axis=1)
    vectors = space.vectors(pool)
    edges = cosines(vectors)
    merit = np.where(pool >= 0, closeness + LOYALTY * space.among(pool, latest), -np.inf)
    each = np.arange(len(pool))
    weakest = np.ones(pool.shape)
    chosen = []
    for place in range(batch.size):
        if fixed is not None and place < fixed.shape[1]:
            best = np.full(len(pool), place)
        else:
            best = (merit + COHESION * weakest).argmax(axis=1)
        chosen.append(np.where(merit[each, best] > -np.inf, pool[each, best], -1))
        merit[each, best] = -np.inf
        weakest = np.minimum(weakest, edges[each, best])
    return np.stack(chosen, axis=1)
