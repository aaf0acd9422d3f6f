"""word2vec's binary and text files. fastText's .vec is the same text; GloVe's lacks the first line."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO

import numpy as np

from tracer.errors import InputError
from tracer.readers.members import Member
from tracer.readers.rows import MOST_DIMENSIONS, Rows, check_dimensions, decode_word
from tracer.series import Vectors

LONGEST_LINE = 40 * MOST_DIMENSIONS
LONGEST_WORD = 2000
CHUNK_ROWS = 2000
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})\s*")
_NUMBER = re.compile(rb"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)


def read_word2vec(member: Member, most: int) -> Rows:
    """The kind of file is told from what it holds, since tools name them in every way."""
    with member.open() as stream:
        first = stream.readline(LONGEST_LINE).removeprefix(b"\xef\xbb\xbf")
        lines = iter(partial(stream.readline, LONGEST_LINE), b"")
        if header := _HEADER.fullmatch(first):
            count, dimensions = int(header[1]), int(header[2])
            check_dimensions(dimensions, member.name)
            if _is_text(stream.peek(LONGEST_LINE)[:LONGEST_LINE], dimensions):
                rows = _text(enumerate(lines, 2), dimensions, most, member)
            else:
                rows = _binary(stream, count, dimensions, most)
            if len(rows.words) < min(count, most):
                raise EOFError
            return rows
        dimensions = _numbers_ending(first)
        check_dimensions(dimensions, member.name)
        return _text(enumerate(chain([first], lines), 1), dimensions, most, member)


def _numbers_ending(line: bytes) -> int:
    fields = line.split()[:0:-1]
    return next((at for at, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _is_text(start: bytes, dimensions: int) -> bool:
    """Binary numbers soon hold a control character or a byte past ASCII; written ones never do."""
    line = start.lstrip().partition(b"\n")[0]
    after_word = start.lstrip().partition(b" ")[2][: 4 * dimensions]
    return _numbers_ending(line) >= 2 or (
        len(after_word) > 32 and re.fullmatch(rb"[ -~\s]*", after_word) is not None
    )


def _text(lines: Iterator[tuple[int, bytes]], dimensions: int, most: int, member: Member) -> Rows:
    filled = ((number, line) for number, line in lines if not line.isspace())
    words: list[str] = []
    chunks = [np.empty((0, dimensions), dtype=np.float32)]
    while chunk := list(islice(filled, min(CHUNK_ROWS, most - len(words)))):
        chunks.append(np.empty((len(chunk), dimensions), dtype=np.float32))
        for row, (number, line) in zip(chunks[-1], chunk, strict=True):
            # From the right, because a few of GloVe's words hold spaces.
            word, *numbers = line.rsplit(maxsplit=dimensions)
            if not _fill(row, numbers) or (_numbers_ending(word) and b"." in word.split()[-1]):
                raise InputError(
                    f"{member.name}, line {number}: not a word and {dimensions} numbers. Is the file cut off?"
                )
            words.append(decode_word(word))
    return Rows(words, np.concatenate(chunks), next(filled, None) is not None)


def _fill(row: Vectors, numbers: list[bytes]) -> bool:
    if len(numbers) != len(row):
        return False
    try:
        row[:] = list(map(float, numbers))
    except ValueError:
        return False
    return True


def _binary(stream: IO[bytes], count: int, dimensions: int, most: int) -> Rows:
    entry = re.compile(rb"\n?([^ ]{0,%d}) (.{%d})" % (LONGEST_WORD, 4 * dimensions), re.DOTALL)
    words: list[str] = []
    numbers = bytearray()
    data, at = b"", 0
    while len(words) < min(count, most):
        if len(data) - at < LONGEST_LINE:
            data, at = data[at:] + stream.read(1 << 20), 0
        if not (found := entry.match(data, at)):
            raise EOFError
        words.append(decode_word(found[1]))
        numbers += found[2]
        at = found.end()
    return Rows(words, np.frombuffer(numbers, dtype="<f4").reshape(-1, dimensions), count > most)
