"""Reading users' files, compressed or not, and writing files whole."""

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TextIO, cast

from tracer.damage import naming_damage
from tracer.errors import InputError

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
SAMPLE_BYTES = 16 << 20


def plain_name(path: Path) -> Path:
    """The path without its compression suffix.

    >>> plain_name(Path("debates.jsonl.xz")).name
    'debates.jsonl'
    """
    return path.with_suffix("") if path.suffix.lower() in COMPRESSION_SUFFIXES else path


def decode(data: bytes) -> str:
    """The text of UTF-8, of UTF-16 with its byte order mark, or of Windows-1252."""
    return data.decode(_encoding(data), errors="replace").removeprefix("\ufeff")


def _encoding(sample: bytes) -> str:
    if sample.isascii():  # Spares each command the import.
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"]).original_encoding or "utf-8"


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, decompressed. A damaged or cut-off file is an InputError."""
    from xopen import xopen

    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if path.is_dir():
        raise InputError(f"{path} is a folder, and a file is needed here.")
    with naming_damage(path), xopen(path, "rb", threads=0) as stream:
        yield stream


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """The file as text, in any encoding that `decode` takes, with its line ends as they are."""
    with open_binary(path) as stream:
        # A pipe can be read only once, so the sample stays in the buffer.
        buffered = io.BufferedReader(cast(io.RawIOBase, stream), SAMPLE_BYTES)
        sample = buffered.peek()
        if len(sample) == SAMPLE_BYTES:
            # An ASCII byte at an even offset starts a character, in UTF-8 and in UTF-16.
            sample = sample[: next((end for end in range(SAMPLE_BYTES - 2, 0, -2) if sample[end] < 0x80), 0)]
        encoding = _encoding(sample)
        encoding = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}.get(encoding, encoding)
        try:
            yield io.TextIOWrapper(buffered, encoding=encoding, newline="")
        except UnicodeDecodeError:
            raise InputError(f"{path} is not text in one encoding throughout. Save it as UTF-8.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only once it is whole.

    A link stays a link, and a file keeps its permissions. A pipe or a device is written to as it is.
    """
    if path.exists() and not path.is_file():
        yield path
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield draft
        flush_to_disk(draft)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    """Make a file, or all the files in a folder, survive a power cut."""
    for file in path.rglob("*") if path.is_dir() else [path]:
        # Windows flushes only what is open for writing, and neither folders nor read-only files can be.
        with suppress(PermissionError, IsADirectoryError), file.open("r+b") as stream:
            os.fsync(stream.fileno())
