"""The limits that a visitor's query runs under."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """What one visitor's query may take, and how many run at once."""

    seconds: float = 10
    memory_mb: int = 1024
    query_kb: int = 64
    result_mb: float = 32
    workers: int = 4
