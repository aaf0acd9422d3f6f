"""Everything but the series and the seeds that decides what a trace holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from tracer.errors import InputError, LimitError
from tracer.methods import DEFAULT_METHOD, find_method

MAX_SIZE = 50


@dataclass(frozen=True)
class Settings:
    """How to trace. Values that no series could satisfy are refused here.

    >>> Settings(method="adaptive", tuning={"neighbours": 5}).parameters["neighbours"]
    5.0
    """

    method: str = DEFAULT_METHOD
    size: int = 9
    lexicon: int = 30_000
    """Networks take in only this many of the series' most frequent words, and the seeds."""
    start: int | None = None
    """A year: periods that end before it are left out."""
    end: int | None = None
    """A year: periods that start after it are left out."""
    backwards: bool = False
    """Begin in the latest period and go towards the earliest."""
    exclude: tuple[str, ...] = ()
    fold_variants: bool = False
    """Let one word stand for its plural and spelling variants."""
    floor: float = 0.2
    """A network whose weakest edge is under this is marked as loose."""
    tuning: Mapping[str, float] = field(default_factory=dict, hash=False)
    """Values for the method's own parameters, where they differ from its defaults."""

    def __post_init__(self) -> None:
        if self.size < 2:
            raise InputError(f"A network needs at least 2 words, and the size is {self.size}.")
        if self.size > MAX_SIZE:
            raise LimitError(f"A network has at most {MAX_SIZE} words; the size is {self.size}.")
        if self.lexicon < self.size:
            raise InputError(f"A lexicon of {self.lexicon} words cannot fill a network of {self.size}.")
        if not -1 <= self.floor <= 1:
            raise InputError(f"The floor is a cosine, from -1 to 1; {self.floor} is not.")
        if self.start is not None and self.end is not None and self.start > self.end:
            raise InputError(
                f"The first year ({self.start}) is after the last ({self.end}). "
                "Give the earlier year first, also when tracing backwards."
            )
        self._check_tuning()
        # One order and no repeats, so that settings that mean the same are equal.
        exclude = [self.exclude] if isinstance(self.exclude, str) else self.exclude
        object.__setattr__(self, "exclude", tuple(sorted(set(exclude))))

    def _check_tuning(self) -> None:
        known = find_method(self.method).parameters
        for name, value in self.tuning.items():
            if name not in known:
                raise InputError(
                    f'The method "{self.method}" has no parameter "{name}". '
                    f"It has: {', '.join(known) or 'none'}."
                )
            lowest, highest = known[name].lowest, known[name].highest
            if not lowest <= value <= highest:
                raise InputError(f'"{name}" goes from {lowest} to {highest}; {value} is outside.')

    @property
    def parameters(self) -> dict[str, float]:
        """Every parameter of the method, with the value in force."""
        return {
            name: float(self.tuning.get(name, parameter.default))
            for name, parameter in find_method(self.method).parameters.items()
        }

    def to_json(self) -> dict[str, Any]:
        """Plain data with all defaults spelled out, fit to identify a trace by."""
        return {**asdict(self), "exclude": list(self.exclude), "tuning": self.parameters}
