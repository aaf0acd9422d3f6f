"""What `advise` returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ontology.advice import Advice

if TYPE_CHECKING:
    import pandas as pd

    from ontology.advice.drift import StaleLabel
    from ontology.advice.rising import Rise

COLUMNS = ("term", "verdict", "p_new_class", "class", "class_iri", "class_score", "uses", "summary")


class Advised(list[Advice]):
    """The advice on each term: in the order given, or else the strongest rise first.

    `rises` has the figures behind each term that was found and not given.
    """

    def __init__(
        self,
        advice: Iterable[Advice],
        rises: Mapping[str, Rise],
        find_stale: Callable[[], list[StaleLabel]] = list,
    ) -> None:
        super().__init__(advice)
        self.rises = rises
        self._find_stale = find_stale

    @cached_property
    def stale(self) -> list[StaleLabel]:
        """The ontology's labels that have died out or drifted, worked out when first asked for."""
        return self._find_stale()

    def to_json(self) -> list[dict[str, Any]]:
        """What `advise --format json` prints."""
        records = [advice.to_json() for advice in self]
        for record in records:
            if rise := self.rises.get(record["term"]):
                record["evidence"]["rise"] = asdict(rise)
        return records

    def rows(self) -> list[tuple[object, ...]]:
        """A row of `COLUMNS` for each term, with its best class."""
        return [
            (
                advice.term,
                advice.verdict,
                advice.p_new_class,
                *next(((best.label, best.iri, best.score) for best in advice.classes), (None,) * 3),
                advice.evidence.occurrences,
                advice.evidence.summary,
            )
            for advice in self
        ]

    def to_pandas(self) -> pd.DataFrame:
        """The rows as a data frame."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(COLUMNS))
