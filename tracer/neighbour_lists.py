"""Words' nearest neighbours, found when first asked for and then kept with the series."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tracer.derived import derived
from tracer.scan import Scan
from tracer.space import Floats, Ids, Space, pick

if TYPE_CHECKING:
    from tracer.series import Series

_QUERIES_AT_ONCE = 256


class _Table:
    """A list for each row of a period's matrix, and an empty one for the row -1."""

    def __init__(self, rows: int, length: int) -> None:
        # Pages of zeros take no memory until they are written.
        self.ids = np.zeros((rows + 1, length), np.int32)
        self.cosines = np.zeros((rows + 1, length))
        self.known = np.zeros(rows + 1, bool)
        self.ids[-1], self.cosines[-1], self.known[-1] = -1, -np.inf, True


@derived
def _tables(series: Series, period: int) -> dict[object, _Table]:
    return {}


def neighbour_lists(space: Space, words: Ids, count: int) -> tuple[Ids, Floats]:
    """The nearest words of the lexicon and their cosines, along a new last axis; -1 where there is none."""
    tables = _tables(space.series, space.period)
    table = tables.get(space.signature)
    if table is None or table.ids.shape[1] < count:
        # One table a period, so that a server's memory does not grow with the settings that visitors try.
        tables.clear()
        table = tables[space.signature] = _Table(len(space.matrix), count)
    rows, length = space.rows[words], table.ids.shape[1]
    missing = np.unique(words[~table.known[rows]])
    for first in range(0, len(missing), _QUERIES_AT_ONCE):
        some = missing[first : first + _QUERIES_AT_ONCE]
        ids, cosines = Scan(space, space.vectors(some)).nearest(length + 1)
        others = pick(ids, space.among(ids, some[:, None]).argsort(kind="stable")[:, :length])
        filled = space.rows[some]
        table.ids[filled], table.cosines[filled], table.known[filled] = ids[others], cosines[others], True
    return table.ids[rows, :count].astype(np.intp), table.cosines[rows, :count]
