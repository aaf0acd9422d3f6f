"""What tracing returns: a network for each period, and the swaps between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from tracer.errors import ConceptraceError
from tracer.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

    from tracer.series import Period

DECIMALS = 6
"""Vectors are stored as float32, so further digits of a cosine would be noise."""

ROW_COLUMNS = ("seeds", "method", "start", "end", "rank", "word", "added", "weakest_edge", "loose")


class Edge(NamedTuple):
    """Two words of a network, in alphabetical order, and their cosine."""

    first: str
    second: str
    cosine: float


class Swap(NamedTuple):
    """One word taking another's place. Both cosines are measured in the newcomer's period.

    >>> Swap("gay", "amiable", "witty", 0.12, 0.31).explain()
    'amiable replaces gay, whose edge to witty was 0.12; the weakest edge is now 0.31'
    """

    dropped: str
    added: str
    partner: str | None
    """The other end of the dropped word's weakest edge in the old network, if it had one."""
    before: float | None
    """That edge's cosine. For `maximin` it was the weakest edge of the whole network."""
    after: float
    """The weakest edge of the new network."""

    def explain(self) -> str:
        """The swap as a sentence."""
        if self.before is None:
            cause = "which has no edge in this period"
        else:
            cause = f"whose edge to {self.partner} was {self.before:.2f}"
        return f"{self.added} replaces {self.dropped}, {cause}; the weakest edge is now {self.after:.2f}"


class Network(NamedTuple):
    """The words of one period, best first, and how they differ from the network before."""

    period: Period
    words: tuple[str, ...]
    weakest_edge: float
    weakest_pair: tuple[str, str]
    loose: bool
    """Whether the weakest edge is under the floor, so that the words may not be one concept."""
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    swaps: tuple[Swap, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """One entry of a trace's `periods`."""
        return {
            "start": self.period.start,
            "end": self.period.end,
            "words": list(self.words),
            "weakest_edge": self.weakest_edge,
            "added": list(self.added),
            "dropped": list(self.dropped),
            "weakest_pair": list(self.weakest_pair),
            "loose": self.loose,
            "swaps": [swap._asdict() for swap in self.swaps],
        }


@dataclass(frozen=True)
class Trace:
    """A concept's vocabulary through time."""

    seeds: tuple[str, ...]
    """The seeds as the series spells them."""
    series: str
    settings: Settings
    networks: tuple[Network, ...]
    """In the order traced, so latest first in a backward trace. Never empty."""
    exact: bool = True
    """False if the search for the first network stopped at its limit of work."""
    notes: tuple[str, ...] = ()
    """What the reader should know: a late start, periods left out, a seed that was split."""

    @property
    def method(self) -> str:
        """The name of the method that made the trace."""
        return self.settings.method

    def at(self, year: int) -> Network | None:
        """The network of the first traced period that holds the year, if any."""
        holding = (n for n in self.networks if n.period.start <= year <= n.period.end)
        return next(holding, None)

    def layout(self) -> list[tuple[str | None, ...]]:
        """A row per network in which a word keeps its column, as in the paper's Table 1.

        A newcomer takes the column of the word that it replaces. None is an empty place.
        """
        row: list[str | None] = [None] * max(len(network.words) for network in self.networks)
        rows = []
        for network in self.networks:
            heirs: dict[str | None, str] = {swap.dropped: swap.added for swap in network.swaps}
            row = [word if word in network.words else heirs.get(word) for word in row]
            for word in network.words:
                if word not in row:
                    row[row.index(None)] = word
            rows.append(tuple(row))
        return rows

    def to_json(self) -> dict[str, Any]:
        """The trace as `trace --format json` prints it."""
        return {
            "seeds": list(self.seeds),
            "method": self.method,
            "exact": self.exact,
            "periods": [network.to_json() for network in self.networks],
            "series": self.series,
            "settings": self.settings.to_json(),
            "notes": list(self.notes),
        }

    def rows(self) -> Iterator[tuple[str | int | float | bool, ...]]:
        """A row of `ROW_COLUMNS` for each word of each network."""
        name = (", ".join(self.seeds), self.method)
        for network in self.networks:
            span = (network.period.start, network.period.end)
            cohesion = (network.weakest_edge, network.loose)
            for rank, word in enumerate(network.words, 1):
                yield (*name, *span, rank, word, word in network.added, *cohesion)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each word of each network."""
        return Traces([self]).to_pandas()


@dataclass(frozen=True, slots=True)
class Failure:
    """A set of seeds that could not be traced, and why."""

    seeds: tuple[str, ...]
    method: str
    error: ConceptraceError

    def to_json(self) -> dict[str, Any]:
        """As a trace's JSON, with `error` in place of `periods`."""
        return {"seeds": list(self.seeds), "method": self.method, "error": str(self.error)}


class Traces(list[Trace | Failure]):
    """The results of a batch, in the order asked."""

    def to_json(self) -> list[dict[str, Any]]:
        """The list that `trace --format json` prints."""
        return [result.to_json() for result in self]

    def to_pandas(self) -> pd.DataFrame:
        """A row for each word of each network; failures have none."""
        import pandas as pd

        return pd.DataFrame(rows_of(self), columns=list(ROW_COLUMNS))


def rows_of(results: Iterable[Trace | Failure]) -> Iterator[tuple[str | int | float | bool, ...]]:
    """The rows of all the traces among the results."""
    for result in results:
        if isinstance(result, Trace):
            yield from result.rows()
