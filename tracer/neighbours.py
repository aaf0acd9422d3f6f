"""A word's nearest neighbours in each period, and the edges within a network."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from tracer.errors import InputError
from tracer.scan import Scan
from tracer.seeds import periods_with, resolve_seed
from tracer.series import Period, Series
from tracer.settings import Settings
from tracer.space import Space, cosines, unit
from tracer.trace import DECIMALS, Edge, Network

if TYPE_CHECKING:
    import pandas as pd

MAX_NEIGHBOURS = 1000


@dataclass(frozen=True)
class Neighbours:
    """For each period in which a word has a vector, the words nearest to it and their cosines."""

    word: str
    periods: Mapping[Period, tuple[tuple[str, float], ...]]

    def to_json(self) -> dict[str, Any]:
        """Plain data, a period at a time."""
        return {
            "word": self.word,
            "periods": [
                {
                    "start": period.start,
                    "end": period.end,
                    "neighbours": [{"word": word, "cosine": cosine} for word, cosine in nearest],
                }
                for period, nearest in self.periods.items()
            ],
        }

    def to_pandas(self) -> pd.DataFrame:
        """A row for each neighbour in each period."""
        import pandas as pd

        rows = [
            (period.start, period.end, rank, word, cosine)
            for period, nearest in self.periods.items()
            for rank, (word, cosine) in enumerate(nearest, 1)
        ]
        return pd.DataFrame(rows, columns=["start", "end", "rank", "word", "cosine"])


def neighbours(series: Series, word: str, count: int = 10, lexicon: int = Settings.lexicon) -> Neighbours:
    """The word's nearest neighbours. A phrase that is no term stands for its content words' mean."""
    if not 1 <= count <= MAX_NEIGHBOURS:
        raise InputError(f"Ask for 1 to {MAX_NEIGHBOURS} neighbours, not {count}.")
    words = resolve_seed(series, word)
    ids = [series.index[part] for part in words]
    found = {}
    for period in periods_with(series, words, range(len(series.periods))):
        space = Space(series, period, max(lexicon, 0), excluded=ids)
        nearest, scores = Scan(space, unit(space.vectors(np.array([ids])).sum(axis=1))).nearest(count)
        found[series.periods[period]] = tuple(
            (series.words[other], round(cosine, DECIMALS))
            for other, cosine in zip(nearest[0].tolist(), scores[0].tolist(), strict=True)
            if other >= 0
        )
    return Neighbours(" ".join(words), found)


def edges(series: Series, network: Network) -> list[Edge]:
    """Every pair of the network's words with its cosine, in alphabetical order."""
    words = sorted(network.words)
    space = Space(series, series.periods.index(network.period))
    table = cosines(space.vectors(np.array([series.index[word] for word in words])))
    values = table.round(DECIMALS).tolist()
    return [Edge(words[i], words[j], values[i][j]) for i, j in combinations(range(len(words)), 2)]
