"""A visitor's query, and the limits it runs under."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """A query, the media types that will do for its answer, best first, and the protocol's dataset."""

    text: str
    accepted: tuple[str, ...]
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Limits:
    """What one visitor's query may take, and how many run at once."""

    seconds: float = 10
    memory_mb: int = 1024
    query_kb: int = 64
    result_mb: float = 32
    workers: int = 4
