"""`aligned`: who stands, in each period, where the seeds once stood."""

from __future__ import annotations

from collections.abc import Iterator

from tracer.methods.batch import Batch
from tracer.scan import Scan
from tracer.space import Ids, unit


def follow(batch: Batch) -> Iterator[Ids]:
    """The words of each period nearest to the seeds' first-period vector."""
    origin = unit(batch.spaces[0].vectors(batch.seeds).sum(axis=1))
    for space in batch.spaces:
        yield Scan(space, origin, batch.seeds).nearest(batch.size)[0]
