"""What a user can choose about training."""

import numbers
from dataclasses import dataclass

from tracer.errors import InputError
from tracer.series import Period

ALGORITHMS = ("ppmi", "sgns")
MOST_DIMENSIONS = 1000


@dataclass(frozen=True)
class TrainingSettings:
    """`period` is in years. Periods start at `start`, or else at multiples of `period`.

    A term needs `min_count` uses in a period for a vector there; by default more in a larger period.

    >>> print(TrainingSettings(25).period_of(1790), TrainingSettings(25, 1790, 1799).period_of(1790))
    1775-1799 1790-1799
    """

    period: int = 10
    start: int | None = None
    end: int | None = None
    algorithm: str = "ppmi"
    dimensions: int = 200
    min_count: int | None = None
    phrases: bool = True

    def __post_init__(self) -> None:
        # A data frame gives numpy's integers, or floats where a column has gaps.
        for name in ("period", "start", "end", "dimensions", "min_count"):
            if (value := getattr(self, name)) is not None:
                if not isinstance(value, numbers.Real) or value % 1:
                    raise InputError(f"`{name}` must be a whole number, not {value!r}.")
                object.__setattr__(self, name, int(float(value)))
        if not 1 <= self.period <= 3000:
            raise InputError(f"A period must be 1 to 3,000 years long, not {self.period}.")
        if self.start is not None and self.end is not None and self.start > self.end:
            raise InputError(f"--from {self.start} is later than --to {self.end}. Swap them.")
        if self.algorithm not in ALGORITHMS:
            raise InputError(f'There is no algorithm "{self.algorithm}". Choose {" or ".join(ALGORITHMS)}.')
        if not 2 <= self.dimensions <= MOST_DIMENSIONS:
            raise InputError(f"Vectors can have 2 to {MOST_DIMENSIONS:,} dimensions, not {self.dimensions}.")
        if self.min_count is not None and self.min_count < 1:
            raise InputError(f"The least count must be 1 or more, not {self.min_count}.")

    def covers(self, year: int) -> bool:
        return (self.start is None or year >= self.start) and (self.end is None or year <= self.end)

    def period_of(self, year: int) -> Period:
        start = year - (year - (self.start or 0)) % self.period
        end = start + self.period - 1
        return Period(start, end if self.end is None else min(end, self.end))
