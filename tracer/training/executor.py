"""Where the per-shard and per-period work runs: local processes, or an existing Dask cluster.

Tasks take and return plain values, so workers need no shared disk, and a lost task can simply run again.
"""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from tracer.errors import InputError, LimitError

T = TypeVar("T")
# Past this, reading the corpus is the slowest step, and more processes only add memory.
MOST_DEFAULT_WORKERS = 4


@dataclass(frozen=True)
class Workers:
    """`start` begins a task elsewhere and returns a way to wait for it. With none, tasks run here."""

    start: Callable[..., Callable[[], Any]] | None = None
    count: int = 1

    def map(self, task: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results in order. Only a few tasks are under way at once, which bounds memory."""
        waiting = iter(arguments)
        head = list(islice(waiting, 2))
        alone = len(head) < 2  # Not worth starting a process for.
        waiting = chain(iter(head), waiting)
        del head
        if self.start is None or alone:
            yield from (task(*each) for each in waiting)
            return
        running: deque[Callable[[], T]] = deque()
        for each in waiting:
            running.append(self.start(task, *each))
            if len(running) > self.count:
                yield running.popleft()()
        while running:
            yield running.popleft()()


@contextmanager
def local_workers(count: int | None = None) -> Iterator[Workers]:
    """Processes on this machine: one a core by default, up to `MOST_DEFAULT_WORKERS`."""
    # Unlike the standard pool, loky's does not run the caller's script again on Windows and macOS.
    from loky import ProcessPoolExecutor, cpu_count

    if count is not None and count < 1:
        raise InputError(f"Training needs at least one worker, not {count}.")
    count = min(count or MOST_DEFAULT_WORKERS, cpu_count())
    if count == 1:
        yield Workers()
        return
    pool = ProcessPoolExecutor(count, initializer=_leave_interrupts_to_the_parent)
    try:
        yield Workers(lambda *task: pool.submit(*task).result, count)
    except BrokenExecutor:
        raise LimitError(
            "A training process was stopped, probably for lack of memory. Try --workers 1."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
