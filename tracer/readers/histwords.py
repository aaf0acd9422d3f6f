"""HistWords: for each decade a matrix, YEAR-w.npy, and a pickled list of words, YEAR-vocab.pkl."""

import io
import pickle
import struct
import warnings
from tokenize import TokenError
from typing import IO, Any, ClassVar

import numpy as np

from tracer.errors import InputError, LimitError
from tracer.readers.members import Member
from tracer.readers.rows import Rows, check_dimensions, decode_word
from tracer.series import Vectors

MATRIX_ENDING = "-w.npy"
WORDS_ENDING = "-vocab.pkl"
MOST_WORD_LIST_BYTES = 64 << 20
CHUNK_ROWS = 4096
_LIST_OF_STRINGS = b"".join(
    getattr(pickle, name)
    for name in [
        "PROTO",
        "FRAME",
        "MARK",
        "STOP",
        "LIST",
        "EMPTY_LIST",
        "APPEND",
        "APPENDS",
        "PUT",
        "BINPUT",
        "LONG_BINPUT",
        "MEMOIZE",
        "GET",
        "BINGET",
        "LONG_BINGET",
        "STRING",
        "BINSTRING",
        "SHORT_BINSTRING",
        "UNICODE",
        "BINUNICODE",
        "SHORT_BINUNICODE",
        "BINBYTES",
        "SHORT_BINBYTES",
    ]
)


class _WordListUnpickler(pickle._Unpickler):
    """Knows only the instructions that build a list of strings, so it can name no global and call nothing.

    The faster C unpickler cannot be narrowed so, and a few bytes can make it claim gigabytes.
    """

    dispatch: ClassVar[dict[int, Any]] = {code: pickle._Unpickler.dispatch[code] for code in _LIST_OF_STRINGS}


def read_histwords(matrix: Member, word_list: Member, most: int) -> Rows:
    words = read_word_list(word_list)
    with matrix.open() as stream:
        count, dimensions, by_column, dtype = _header(stream, matrix)
        if count != len(words):
            raise InputError(
                f"{matrix.name} has {count:,} rows, but {word_list.name} has {len(words):,} words."
            )
        vectors = np.empty((min(count, most), dimensions), dtype=np.float32)
        if by_column:
            for column in vectors.T:
                column[:] = _numbers(stream, dtype, count)[:most]
        else:
            for start in range(0, len(vectors), CHUNK_ROWS):
                chunk = vectors[start : start + CHUNK_ROWS]
                chunk[:] = _numbers(stream, dtype, chunk.size).reshape(chunk.shape)
    return Rows(words[:most], vectors, count > most)


def read_word_list(member: Member) -> list[str]:
    with member.open() as stream:
        data = stream.read(MOST_WORD_LIST_BYTES + 1)
    if len(data) > MOST_WORD_LIST_BYTES:
        raise LimitError(f"{member.name} is over {MOST_WORD_LIST_BYTES >> 20} MB, the limit for a word list.")
    if data.startswith(b"(lp"):  # The text protocol, whose line ends Windows may have changed.
        data = data.replace(b"\r\n", b"\n")
    try:
        words = _WordListUnpickler(io.BytesIO(data), encoding="bytes").load()
    except KeyError:
        words = None
    except (
        pickle.UnpicklingError,
        EOFError,
        ValueError,
        IndexError,
        AttributeError,
        OverflowError,
        struct.error,
    ):
        raise InputError(f"{member.name} is cut off or damaged. Copy or download it again.") from None
    if not isinstance(words, list) or not all(isinstance(word, str | bytes) for word in words):
        raise InputError(
            f"{member.name} is not a plain list of words. Such a pickle can run code, so it was not loaded."
        )
    return [word if isinstance(word, str) else decode_word(word) for word in words]


def _header(stream: IO[bytes], member: Member) -> tuple[int, int, bool, np.dtype[Any]]:
    npy = np.lib.format
    try:
        read = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):  # NumPy remarks on files from Python 2, as these are.
            shape, by_column, dtype = read(stream)
    except (ValueError, SyntaxError, TypeError, TokenError):
        raise InputError(f"{member.name} is not a whole NumPy file. Copy or download it again.") from None
    if len(shape) != 2 or dtype.kind not in "fiu":
        raise InputError(f"{member.name} is not a matrix of numbers.")
    check_dimensions(shape[1], member.name)
    return shape[0], shape[1], by_column, dtype


def _numbers(stream: IO[bytes], dtype: np.dtype[Any], count: int) -> Vectors:
    data = stream.read(count * dtype.itemsize)
    if len(data) < count * dtype.itemsize:
        raise EOFError
    return np.frombuffer(data, dtype=dtype)
