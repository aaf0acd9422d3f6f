"""What every reader returns."""

from dataclasses import dataclass

from tracer.errors import InputError, LimitError
from tracer.series import Vectors

MOST_DIMENSIONS = 4096


@dataclass(frozen=True)
class Rows:
    """A file's first words as it spells them, a row for each, and whether it has `more`."""

    words: list[str]
    vectors: Vectors
    more: bool


def check_dimensions(dimensions: int, name: object) -> None:
    if dimensions < 2:
        raise InputError(f"{name} holds no word vectors: each needs a word and two or more numbers.")
    if dimensions > MOST_DIMENSIONS:
        raise LimitError(f"{name} has {dimensions:,} dimensions, and the limit is {MOST_DIMENSIONS:,}.")


def decode_word(word: bytes) -> str:
    """UTF-8, or else the Latin-1 of older tools."""
    try:
        return word.decode()
    except UnicodeDecodeError:
        return word.decode("latin-1")
