"""A series: one set of word vectors per period, stored as a folder of memory-mapped arrays."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Vectors = NDArray[np.float32]
MOST_PERIODS = 1000


@dataclass(frozen=True, order=True)
class Period:
    """A span of years, both ends included."""

    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"

    def __contains__(self, year: int) -> bool:
        return self.start <= year <= self.end


class Series:
    """A word's id is its rank by overall frequency, so a lexicon is the ids below some number."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        description = json.loads((folder / "series.json").read_text(encoding="utf-8"))
        self.name: str = description["name"]
        self.fingerprint: str = description["fingerprint"]
        self.periods = tuple(Period(*span) for span in description["periods"])
        self.shared_space: bool = description["shared_space"]
        self.origin: dict[str, Any] = description["origin"]
        self.totals: list[int] | None = description["totals"]
        self._arrays: dict[str, NDArray[Any]] = {}

    @cached_property
    def words(self) -> list[str]:
        words: list[str] = json.loads((self.folder / "words.json").read_text(encoding="utf-8"))
        return words

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @property
    def counts(self) -> NDArray[np.int64] | None:
        """Uses of each word (columns) in each period (rows), where known. `totals` has the tokens."""
        return None if self.totals is None else self._array("counts")

    def ids(self, period: int) -> Ids:
        """The ids of the words that have a vector in the period at this position, ascending."""
        return self._array(f"ids-{period}")

    def vectors(self, period: int) -> Vectors:
        """A unit row for each of `ids(period)`."""
        return self._array(f"vectors-{period}")

    def rows(self, period: int) -> Ids:
        """For each word id, its row in `vectors(period)`, or -1 where the word is absent."""
        key = f"rows-{period}"
        if key not in self._arrays:
            ids = self.ids(period)
            rows = np.full(len(self.words), -1, dtype=np.int32)
            rows[ids] = np.arange(len(ids))
            self._arrays[key] = rows
        return self._arrays[key]

    def period_of(self, year: int) -> int | None:
        """The position of the first period that holds the year."""
        return next((position for position, period in enumerate(self.periods) if year in period), None)

    def _array(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            # A plain view, because every slice of an np.memmap pays for the subclass.
            self._arrays[name] = np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))
        return self._arrays[name]


def save_array(path: Path, array: NDArray[Any]) -> None:
    """Like `np.save`, but a full disk is reported as such, and not as a count of bytes."""
    array = np.ascontiguousarray(array)
    with path.open("wb") as stream:
        np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(array))
        stream.write(array.ravel().view(np.uint8).data)


def unit_rows(rows: NDArray[np.floating]) -> Vectors:
    """Rows of length one. A zero row, which means absent, stays zero."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    unit: Vectors = (rows / np.where(lengths > 0, lengths, 1)).astype(np.float32, copy=False)
    return unit


def write_series(
    folder: Path,
    name: str,
    words: Sequence[str],
    periods: Iterable[tuple[Period, NDArray[np.integer], NDArray[np.floating]]],
    *,
    shared_space: bool,
    counts: NDArray[np.integer] | None = None,
    totals: Sequence[int] | None = None,
    origin: Mapping[str, Any] | None = None,
) -> Series:
    """Store a series, one period at a time.

    `words` are most frequent first. Each period brings word ids and a row for each; zeros mean absent.
    """
    folder.mkdir(parents=True, exist_ok=True)
    listed = json.dumps(list(words), ensure_ascii=False).encode()
    (folder / "words.json").write_bytes(listed)
    digest = hashlib.sha256(listed)
    spans = []
    for position, (period, ids, vectors) in enumerate(periods):
        order = np.argsort(ids)
        order = order[np.count_nonzero(vectors, axis=1)[order] > 0]
        for kind, array in (("ids", ids[order].astype(np.int32)), ("vectors", unit_rows(vectors[order]))):
            save_array(folder / f"{kind}-{position}.npy", array)
            digest.update(array.ravel().data)
        digest.update(str(period).encode())
        spans.append([period.start, period.end])
    if counts is not None:
        save_array(folder / "counts.npy", counts.astype(np.int64))
        totals = counts.sum(axis=1).tolist() if totals is None else totals
    description = {
        "name": name,
        "fingerprint": digest.hexdigest()[:16],
        "periods": spans,
        "shared_space": shared_space,
        "totals": None if totals is None else [int(total) for total in totals],
        "origin": dict(origin or {}),
    }
    (folder / "series.json").write_text(json.dumps(description, indent=1), encoding="utf-8")
    return Series(folder)
