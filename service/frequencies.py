"""How often words are used in each period."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tracer.errors import NotFoundError
from tracer.seeds import resolve_seed
from tracer.series import Period, Series

if TYPE_CHECKING:
    import pandas as pd

    from service.workspace import Workspace

COLUMNS = ("word", "start", "end", "count", "per_million")


class Use(NamedTuple):
    period: Period
    uses: int
    per_million: float


@dataclass(frozen=True)
class Frequencies:
    words: Mapping[str, tuple[Use, ...]]

    def rows(self) -> list[tuple[str, int, int, int, float]]:
        return [
            (word, period.start, period.end, count, rate)
            for word, uses in self.words.items()
            for period, count, rate in uses
        ]

    def to_json(self) -> list[dict[str, Any]]:
        return [dict(zip(COLUMNS, row, strict=True)) for row in self.rows()]

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(COLUMNS))


def frequencies(workspace: Workspace, *words: str, series: str | None = None) -> Frequencies:
    """The uses of each term in each period. A phrase that is no term of the series stands for its words."""
    chosen = workspace.series(series)
    terms = dict.fromkeys(term for word in words for term in resolve_seed(chosen, word))
    return Frequencies({term: _uses(chosen, term) for term in terms})


def _uses(series: Series, term: str) -> tuple[Use, ...]:
    if series.counts is None or series.totals is None:
        raise NotFoundError(f'The series "{series.name}" came without word counts.')
    counts = series.counts[:, series.index[term]].tolist()
    return tuple(
        Use(period, count, round(1e6 * count / max(total, 1), 3))
        for period, count, total in zip(series.periods, counts, series.totals, strict=True)
    )
