"""What the server sends to a worker."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """A query, the media types that will do for its answer, best first, and the protocol's dataset."""

    text: str
    accepted: tuple[str, ...]
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
