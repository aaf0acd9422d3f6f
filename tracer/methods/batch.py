"""What a method is given: several traces that move through the same periods together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tracer.space import Ids, Space


@dataclass(frozen=True)
class Batch:
    """Traces with the same periods and the same number of seeds. One trace is a batch of one."""

    spaces: Sequence[Space]
    """The periods in the order to be traced. Every seed has a vector in the first."""
    seeds: Ids
    """A row of word ids per trace."""
    size: int
    parameters: Mapping[str, float]
    bounded: bool = False
    """Whether a search that could take long must stop at a fixed amount of work."""
    inexact: set[int] = field(default_factory=set)
    """The method adds the rows whose search it cut short."""
