"""Notes and progress from long jobs, for whichever front is listening."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")


class Listener(Protocol):
    def note(self, text: str) -> None: ...

    def track(self, steps: Iterable[T], description: str, total: int | None) -> Iterable[T]: ...


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def note(text: str) -> None:
    """Tell the user something that is not the result. With no listener it goes to the `conceptrace` logger."""
    if listener := _listener.get():
        listener.note(text)
    else:
        logging.getLogger("conceptrace").warning(text)


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """The same steps, with a progress bar where someone is watching."""
    listener = _listener.get()
    return listener.track(steps, description, total) if listener else steps


class Skipped:
    """Counts what was left out, by reason, and remembers where each reason first came up.

    >>> skipped = Skipped()
    >>> skipped.add("no year", "line 4")
    >>> skipped.add("no year", "line 9")
    >>> str(skipped)
    '2 no year (first at line 4)'
    """

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def add(self, reason: str, where: str = "", count: int = 1) -> None:
        if count:
            self.counts[reason] += count
            self._first.setdefault(reason, where)

    def __len__(self) -> int:
        return self.counts.total()

    def __str__(self) -> str:
        return ", ".join(
            f"{count:,} {reason}" + (f" (first at {self._first[reason]})" if self._first[reason] else "")
            for reason, count in self.counts.most_common()
        )

    def report(self, things: str = "rows") -> None:
        if self:
            note(f"Skipped {things}: {self}.")
