"""The files in which a series keeps its texts."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.series import save_array

FOLDER = "texts"
# A long document is kept as several pieces, so that a passage costs the same wherever it stands.
PIECE = np.dtype(
    [
        ("year", "<i4"),
        ("opens", "?"),
        ("position", "<i8"),
        ("tokens", "<i8"),
        ("offset", "<i8"),
        ("bytes", "<i8"),
    ]
)


@dataclass(frozen=True)
class Column:
    """A file of plain numbers, one for each token, that can be appended to and read in part."""

    path: Path
    dtype: str

    def append(self, values: NDArray[Any]) -> None:
        with self.path.open("ab") as stream:
            stream.write(np.ascontiguousarray(values, dtype=self.dtype).data)

    def read(self, start: int, end: int) -> NDArray[Any]:
        size = np.dtype(self.dtype).itemsize
        return np.fromfile(self.path, dtype=self.dtype, count=end - start, offset=start * size)

    def mapped(self) -> NDArray[Any]:
        return np.asarray(np.memmap(self.path, dtype=self.dtype, mode="r"))


class TextFiles:
    """Tokens are in order of year; `text` is the documents' UTF-8, in the order in which they were read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.text = Column(folder / "text.bin", "u1")
        self.tokens = Column(folder / "tokens.bin", "<i4")
        self.marks = Column(folder / "marks.bin", "u1")
        # Every position, grouped by the word that stands there.
        self.postings = Column(folder / "postings.bin", "<u4")

    def save(self, name: str, array: NDArray[Any]) -> None:
        save_array(self.folder / f"{name}.npy", array)

    def load(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))

    def save_words(self, words: list[str]) -> None:
        (self.folder / "words.json").write_text(json.dumps(words, ensure_ascii=False), encoding="utf-8")

    def load_words(self) -> list[str]:
        words: list[str] = json.loads((self.folder / "words.json").read_text(encoding="utf-8"))
        return words


def tokens_by_year(pieces: NDArray[Any]) -> dict[int, int]:
    """The tokens of each year that has documents."""
    years, first = np.unique(pieces["year"], return_index=True)
    return dict(zip(years.tolist(), np.add.reduceat(pieces["tokens"], first).tolist(), strict=True))


def spread(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Several ranges, one after the other.

    >>> spread(np.array([7, 2]), np.array([2, 3]))
    array([7, 8, 2, 3, 4])
    """
    ends = np.cumsum(lengths, dtype=np.int64)
    positions: NDArray[np.int64] = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
    return positions
