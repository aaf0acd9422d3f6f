"""What every reader is given: the user's choices, and the tallies of what is left out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from service.catalogue.records import Heading
from tracer.progress import Skipped

NOT_A_SERIAL = "not a serial"
NO_TITLE = "with no title"


@dataclass(frozen=True)
class Reading:
    """`columns` and `scheme` are for tables. `skipped` counts records, and `left_out` anything smaller or larger."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    scheme: str | None = None
    skipped: Skipped = field(default_factory=Skipped)
    left_out: Skipped = field(default_factory=Skipped)

    def topics(self, headings: Iterable[Heading | None]) -> tuple[Heading, ...]:
        """The headings, each once. A None stands for one that names no topic, and is counted."""
        given = list(headings)
        topics = [heading for heading in given if heading]
        if len(topics) < len(given):
            self.left_out.add("headings that are not topics", count=len(given) - len(topics))
        return tuple({heading.iri: heading for heading in topics}.values())
