"""What every reader is given: the user's choices, and the tallies of what is left out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from service.catalogue.records import FAST, LCSH, Heading
from tracer.progress import Skipped

NOT_A_SERIAL = "not a serial"
NO_TITLE = "with no title"


@dataclass(frozen=True)
class Reading:
    """`columns` and `scheme` are for tables. `skipped` counts records, and `left_out` all else."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    scheme: str | None = None
    skipped: Skipped = field(default_factory=Skipped)
    left_out: Skipped = field(default_factory=Skipped)

    def topics(self, headings: Iterable[Heading | None]) -> tuple[Heading, ...]:
        """The headings, each once. A None stands for one that names no topic, and is counted."""
        topics, has_fast = {}, False
        for heading in headings:
            if heading is None:
                self.left_out.add("headings that are not topics")
            else:
                topics[heading.iri] = heading
                has_fast = has_fast or heading.scheme == FAST
        # FAST headings are made from a record's LCSH headings, and would count each subject twice.
        if has_fast and any(one.scheme == LCSH for one in topics.values()):
            kept = tuple(one for one in topics.values() if one.scheme != FAST)
            self.left_out.add("FAST headings beside LCSH ones", count=len(topics) - len(kept))
            return kept
        return tuple(topics.values())
