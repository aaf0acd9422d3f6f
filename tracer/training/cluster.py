"""Training on the workers of an existing Dask cluster."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from tracer.errors import InputError, RemoteError
from tracer.training.executor import Workers

CONNECT_SECONDS = 10
# How long the cluster may be without workers, as when they are being replaced.
PATIENCE_SECONDS = 60
# Each task under way holds a shard in this process too.
MOST_TASKS = 16


@contextmanager
def cluster_workers(scheduler: str) -> Iterator[Workers]:
    """Dask runs a lost worker's tasks again. The scheduler and each worker need Conceptrace installed."""
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs Dask. In a clone, run: pip install ".[cluster]"') from None
    connect: Callable[..., Any] = distributed.Client
    try:
        client = connect(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise RemoteError(
            f"No Dask scheduler answers at {scheduler}. Give the address it printed, such as tcp://host:8786."
        ) from None

    def start(*task: Any) -> Callable[[], Any]:
        with _as_remote_errors(scheduler), warnings.catch_warnings():
            # A shard travels inside its task so that the scheduler can send it again.
            warnings.filterwarnings("ignore", "Sending large graph")
            return partial(_wait, client, client.submit(*task, pure=False), scheduler)

    with client:
        yield Workers(start, min(max(sum(client.nthreads().values()), 2), MOST_TASKS))


def _wait(client: Any, future: Any, scheduler: str) -> Any:
    staffed_at = time.monotonic()
    with _as_remote_errors(scheduler):
        while time.monotonic() - staffed_at < PATIENCE_SECONDS:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                if client.nthreads():
                    staffed_at = time.monotonic()
    raise RemoteError(
        f"The Dask cluster at {scheduler} has no workers. Start some, or leave out --scheduler."
    )


@contextmanager
def _as_remote_errors(scheduler: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask passes on whatever the scheduler or a worker raised.
        cause = (str(error).splitlines() or [type(error).__name__])[0][:200]
        raise RemoteError(
            f"The Dask cluster at {scheduler} failed: {cause}\n"
            "Check that it is still running, and has this version of Conceptrace on every machine."
        ) from error
