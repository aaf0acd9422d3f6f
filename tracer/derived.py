"""Tables worked out from a series, kept for as long as the series is in use."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from tracer.series import Series

P = ParamSpec("P")
T = TypeVar("T")


def derived(make: Callable[Concatenate[Series, P], T]) -> Callable[Concatenate[Series, P], T]:
    """Like `functools.cache`, but without keeping a replaced series and its files open."""
    made: WeakKeyDictionary[Series, dict[object, T]] = WeakKeyDictionary()

    @wraps(make)
    def cached(series: Series, /, *args: P.args, **kwargs: P.kwargs) -> T:
        tables = made.setdefault(series, {})
        key = (*args, *kwargs.items())
        if key not in tables:
            tables[key] = make(series, *args, **kwargs)
        return tables[key]

    return cached
