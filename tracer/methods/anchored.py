"""`anchored`: cohesive networks that may change fast but stay tied to where the concept began.

The *anchor* is the sum of the seeds' first vector and those of their *heirs*: in each period, the word that
best stands where the seeds stood. That is usually a seed itself, until it is renamed or moves away. Each
network is built afresh around the anchor, from the heirs outwards.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tracer.methods.batch import Batch
from tracer.scan import Scan
from tracer.space import Floats, Ids, Mask, Space, cosines, dot, pick, unit

_POOL = 4
"""A network is chosen from this many times its size of the words nearest to its centre."""
_HEIRS = 2
"""Room for the old name and the new while one replaces the other."""
_OWN_PAST_PENALTY = 3
_HEIR_LOYALTY = 0.1
_HEIR_REACH = 0.15
_ABOVE_ANY_MERIT = 1000


@dataclass
class _Concepts:
    """What each trace of a batch carries from one period to the next."""

    origin: Floats
    anchor: Floats
    latest: Ids


def follow(batch: Batch) -> Iterator[Ids]:
    """In each period, the seeds' heirs and the words that hold together best around them."""
    origin = unit(batch.spaces[0].vectors(batch.seeds).sum(axis=1))
    concepts = _Concepts(origin, origin.copy(), batch.seeds)
    first = concepts.latest = _networks(batch, batch.spaces[0], origin, concepts)
    yield first
    for space in batch.spaces[1:]:
        # Where vectors of different periods cannot be compared, the first words stand in for the anchor.
        anchor = unit(concepts.anchor) if space.series.shared_space else _consensus(space, first)
        centre = unit(anchor + batch.parameters["drift"] * _consensus(space, concepts.latest))
        members = _networks(batch, space, centre, concepts)
        yield members
        concepts.latest = np.where(members[:, 1:2] >= 0, members, concepts.latest)


def _consensus(space: Space, members: Ids) -> Floats:
    """The members' mean, each weighted by its agreement with the rest: one that has moved away counts little."""
    vectors = space.vectors(members)
    agreement = np.maximum(dot(vectors, vectors.sum(axis=1)) - 1, 1e-3)
    return unit((agreement[:, None] @ vectors)[:, 0])


def _networks(batch: Batch, space: Space, centre: Floats, concepts: _Concepts) -> Ids:
    """A network for each trace, closest to the centre first. Each anchor learns from its heir."""
    members = np.full((len(centre), batch.size), -1, np.intp)
    opening = space is batch.spaces[0]
    scan = Scan(space, centre, batch.seeds)
    for rows, pool, closeness, vectors in scan.pools(_POOL * batch.size, with_seeds=opening):
        seeds, stays = space.among(pool, batch.seeds[rows]), space.among(pool, concepts.latest[rows])
        # A trace with no vector to go by has a zero centre, to which nothing is close.
        usable = (pool >= 0) & centre[rows].any(axis=1, keepdims=True)
        if opening:
            required = seeds & usable
        elif space.series.shared_space:
            claims = _claims(batch, pool, vectors, concepts.origin[rows], concepts.anchor[rows], seeds, stays)
            claims[~usable] = -np.inf
            required = _heirs(claims, min(_HEIRS, batch.size // 2))
            best = vectors[np.arange(len(rows)), claims.argmax(axis=1)]
            concepts.anchor[rows] += np.maximum(claims.max(axis=1, keepdims=True), 0) * best
        else:
            required = np.zeros_like(usable)
        merit = np.where(usable, closeness + batch.parameters["loyalty"] * stays, -np.inf)
        chosen = _grow(merit, required, vectors, batch.parameters["cohesion"], batch.size)
        places = np.argsort(~chosen, axis=1, kind="stable")[:, : batch.size]
        members[rows, : places.shape[1]] = np.where(chosen, pool, -1)[pick(pool, places)]
    return members


def _claims(
    batch: Batch, pool: Ids, vectors: Floats, origin: Floats, anchor: Floats, seeds: Mask, stays: Mask
) -> Floats:
    """How good an heir each word is: its cosine to the anchor, if it has no past of its own.

    A word that is closer to its own first-period vector than to the seeds' is an old neighbour carrying on
    as before. Without this test the anchor slides to the commonest such neighbour.
    """
    own_past = np.einsum("bpd,bpd->bp", vectors, batch.spaces[0].vectors(pool))
    excess = np.where(seeds, 0, np.maximum(own_past - dot(vectors, origin), 0))
    claims = dot(vectors, unit(anchor))
    claims -= _OWN_PAST_PENALTY * excess
    claims += _HEIR_LOYALTY * (stays & (excess == 0))
    return claims


def _heirs(claims: Floats, most: int) -> Mask:
    """The words with the best claims, provided that these are positive and near the very best."""
    heirs = np.zeros(claims.shape, bool)
    heirs[pick(claims, np.argsort(-claims, axis=1, kind="stable")[:, :most])] = True
    heirs &= claims > np.maximum(claims.max(axis=1, keepdims=True) - _HEIR_REACH, 0)
    return heirs


def _grow(merit: Floats, required: Mask, vectors: Floats, cohesion: float, size: int) -> Mask:
    """Take the required words, then always the best by merit plus weakest edge to those taken."""
    each, places = np.arange(len(merit)), np.arange(merit.shape[1])
    edges = cohesion * cosines(vectors)
    # A word's edge to itself keeps it from being taken twice.
    edges[:, places, places] = -np.inf
    merit = np.where(required, _ABOVE_ANY_MERIT, merit)
    weakest = edges[each, merit.argmax(axis=1)]
    for _ in range(size - 1):
        np.minimum(weakest, edges[each, (merit + weakest).argmax(axis=1)], out=weakest)
    taken: Mask = (weakest == -np.inf) & (merit > -np.inf)
    return taken
