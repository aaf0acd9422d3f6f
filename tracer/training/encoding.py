"""Documents to shards of numbered tokens: the first task that workers run."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tracer.marks import read_chunk
from tracer.text_files import spread

PIECE_CHARACTERS = 10_000
SHARD_CHARACTERS = 12_000_000
_LAST_BREAKS = (re.compile(r".*\s", re.DOTALL), re.compile(r".*[。,，、;]", re.DOTALL))


@dataclass
class Shard:
    """Pieces of documents. `opens` is true for a document's first piece."""

    texts: list[str] = field(default_factory=list)
    years: list[int] = field(default_factory=list)
    opens: list[bool] = field(default_factory=list)


@dataclass(frozen=True)
class Encoded:
    """`tokens` are indexes into the shard's own `words`. `lengths` has the tokens in each piece."""

    words: list[str]
    tokens: NDArray[np.int32]
    marks: NDArray[np.uint8]
    lengths: NDArray[np.int64]


def shards(documents: Iterable[tuple[int, str]]) -> Iterator[Shard]:
    shard, size = Shard(), 0
    for year, text in documents:
        for number, piece in enumerate(_pieces(text)):
            shard.texts.append(piece)
            shard.years.append(year)
            shard.opens.append(number == 0)
            # Scripts without spaces give a token for each character.
            size += len(piece) if piece.count(" ") * 20 > len(piece) else 6 * len(piece)
            if size >= SHARD_CHARACTERS:
                yield shard
                shard, size = Shard(), 0
    if shard.texts:
        yield shard


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > PIECE_CHARACTERS:
        limit = start + PIECE_CHARACTERS
        breaks = (pattern.match(text, start + PIECE_CHARACTERS // 2, limit) for pattern in _LAST_BREAKS)
        end = next((found.end() for found in breaks if found), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def encode(texts: list[str]) -> Encoded:
    """Tokenise each distinct run between spaces once, and lay the results out with numpy."""
    chunk_ids: defaultdict[str, int] = defaultdict(count().__next__)
    numbered: list[int] = []
    piece_ends = [0]
    for text in texts:
        numbered += map(chunk_ids.__getitem__, text.split())
        piece_ends.append(len(numbered))
    chunks = np.array(numbered, dtype=np.int32)

    word_ids: defaultdict[str, int] = defaultdict(count().__next__)
    listed_words: list[int] = []
    listed_marks, left_over, listed_sizes = bytearray(), bytearray(), []
    for words, own_marks in map(read_chunk, chunk_ids):
        listed_words += map(word_ids.__getitem__, words)
        left_over.append(own_marks.pop())
        listed_marks.extend(own_marks)
        listed_sizes.append(len(words))
    all_words, all_marks = np.array(listed_words, dtype=np.int32), np.array(listed_marks, dtype=np.uint8)
    sizes, trailing = np.array(listed_sizes, dtype=np.int64), np.array(left_over, dtype=np.uint8)[chunks]

    entries = spread((np.cumsum(sizes) - sizes)[chunks], sizes[chunks])
    ends = np.concatenate([[0], np.cumsum(sizes[chunks])])
    marks = np.append(all_marks[entries], np.uint8(0))
    punctuated = np.flatnonzero(trailing)
    np.bitwise_or.at(marks, ends[punctuated + 1], trailing[punctuated])
    return Encoded(list(word_ids), all_words[entries], marks[:-1], np.diff(ends[piece_ends]))
