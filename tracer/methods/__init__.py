"""The registry of tracing methods.

Every method is one function with the signature `Follow`. Its module is imported on first
use, so that listing the methods loads no numpy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING

from tracer.errors import InputError

if TYPE_CHECKING:
    from tracer.methods.batch import Batch
    from tracer.space import Ids

Follow = Callable[["Batch"], Iterator["Ids"]]
"""Yields, for each period of the batch, a row of word ids per trace; -1 is an empty place."""


@dataclass(frozen=True)
class Parameter:
    """A number that tunes a method: its default, its range (ends included) and its meaning."""

    default: float
    lowest: float
    highest: float
    meaning: str


@dataclass(frozen=True)
class Method:
    """A way to grow a trace from seeds."""

    name: str
    summary: str
    function: str
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    needs_shared_space: bool = False
    ranks_words: bool = True
    """False if the method's networks are plain sets, to be ranked by mean cosine."""

    def load(self) -> Follow:
        """Import the function that does the work."""
        module, name = self.function.split(":")
        follow: Follow = getattr(import_module(f"tracer.methods.{module}"), name)
        return follow


def _kenter(neighbours: int, threshold: float) -> dict[str, Parameter]:
    return {
        "neighbours": Parameter(neighbours, 1, 50, "how many neighbours each word brings in"),
        "threshold": Parameter(threshold, -1, 1, "the cosine that a neighbour must exceed"),
    }


METHODS: Mapping[str, Method] = {
    method.name: method
    for method in (
        Method(
            "anchored",
            "Cohesive networks that may change fast but stay tied to where the concept began.",
            "anchored:follow",
            {
                "cohesion": Parameter(0.5, 0, 10, "how much a word's weakest edge counts against closeness"),
                "loyalty": Parameter(0.05, 0, 1, "the head start of the last network's words, as a cosine"),
                "drift": Parameter(0.2, 0, 10, "how far the last network pulls the centre from the anchor"),
            },
        ),
        Method(
            "maximin",
            "The paper's method: one swap a period, the one that raises the weakest edge most.",
            "maximin:follow",
            ranks_words=False,
        ),
        Method(
            "adaptive",
            "Kenter et al.: add each word's neighbours, and keep the best by in-degree.",
            "kenter:adaptive",
            _kenter(10, 0.2),
        ),
        Method(
            "adaptive-out",
            "Kenter et al.: add each word's neighbours, and keep the best by out-degree.",
            "kenter:adaptive_out",
            _kenter(10, 0.2),
        ),
        Method(
            "nonadaptive",
            "Kenter et al.: the neighbours of the seeds, anew in each period.",
            "kenter:nonadaptive",
            _kenter(10, 0.2),
        ),
        Method(
            "hybrid",
            "Kenter et al.: the adaptive list, its least central words replaced by non-adaptive.",
            "kenter:hybrid",
            {
                **_kenter(10, 0.2),
                "share": Parameter(1 / 3, 0, 1, "the share of the list that is replaced"),
            },
        ),
        Method(
            "aligned",
            "The words of each period nearest to the seeds' first-period vector.",
            "aligned:follow",
            needs_shared_space=True,
        ),
    )
}
DEFAULT_METHOD = "anchored"


def find_method(name: str) -> Method:
    """The method of that name.

    >>> find_method("aligned").needs_shared_space
    True
    """
    if name not in METHODS:
        raise InputError(f'There is no method "{name}". Choose from: {", ".join(METHODS)}.')
    return METHODS[name]
