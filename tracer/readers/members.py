"""The files of a folder or a zip, read where they lie. Nothing is ever unpacked to disk."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from tracer.damage import naming_damage
from tracer.errors import InputError, LimitError
from tracer.readers.folders import files_in, is_hidden

MOST_FILES = 100_000
MOST_UNPACKED_BYTES = 200 << 30
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Member:
    """`name` is relative to the folder or zip. `path` is set for a file that is on disk by itself."""

    name: PurePosixPath
    raw: Callable[[], IO[bytes]]
    path: Path | None = None

    @contextmanager
    def open(self) -> Iterator["io.BufferedReader[io.RawIOBase]"]:
        """The bytes, decompressed."""
        from xopen import xopen

        try:
            with naming_damage(self.name), self.raw() as raw:
                compressed = self.name.suffix.lower() in _COMPRESSED
                stream = xopen(cast(io.BufferedReader, raw), "rb", threads=0) if compressed else raw
                with io.BufferedReader(cast(io.RawIOBase, stream), 1 << 20) as buffered:
                    yield buffered
        except NotImplementedError as error:
            raise InputError(f"{self.name} cannot be unpacked here: {error}. Unzip it first.") from None


@contextmanager
def members_of(path: Path) -> Iterator[list[Member]]:
    if path.is_dir():
        yield _visible([_on_disk(file, path) for file in files_in(path)], path)
    elif not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        with _open_zip(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
                raise LimitError(
                    f"{path} unpacks to over {MOST_UNPACKED_BYTES >> 30} GB, which is the limit."
                )
            if any(entry.flag_bits & 1 for entry in entries):
                raise InputError(f"{path} needs a password. Unpack it, and import the folder.")
            names = (PurePosixPath(entry.filename.replace("\\", "/")) for entry in entries)
            yield _visible(
                [
                    Member(name, partial(archive.open, entry))
                    for name, entry in zip(names, entries, strict=True)
                ],
                path,
            )
    else:
        yield [_on_disk(path, path.parent)]


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{path} is not a whole zip file. Copy or download it again.") from None


def _on_disk(file: Path, root: Path) -> Member:
    return Member(PurePosixPath(file.relative_to(root).as_posix()), lambda: file.open("rb"), file)


def _visible(members: list[Member], path: Path) -> list[Member]:
    if len(members) > MOST_FILES:
        raise LimitError(f"{path} holds over {MOST_FILES:,} files. Give the folder with just the vectors.")
    return [member for member in members if not is_hidden(str(member.name))]
