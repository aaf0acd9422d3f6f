"""Telling a catalogue file's format, and opening the parts of a zip or a folder."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import RdfFormat

from service.catalogue.readers import tables
from service.catalogue.readers.rdf import Gathering
from service.catalogue.readers.reading import Reading
from service.catalogue.readers.statements import statements
from service.catalogue.records import Entry
from service.files import open_binary, plain_name
from service.workbooks import WORKBOOK_SUFFIXES
from tracer.errors import InputError, LimitError
from tracer.progress import track
from tracer.readers.folders import files_in, is_hidden

MAX_PARTS = 100_000
MAX_EXPANSION = 200
ANY_EXPANSION_UP_TO = 100_000_000
_TABLES = (".csv", ".tsv", ".tab", ".jsonl", *WORKBOOK_SUFFIXES)
_MARC, _MARCXML, _TABLE = "MARC", "MARCXML", "table"
# The first pattern that matches the start of a file names its format, where its suffix does not.
_OPENINGS: dict[str, RdfFormat | str] = {
    r"\d{5}[a-z ].{14}45": _MARC,
    r"\s*<[?!\w][^\0]*?(?<=<)(?:\w+:)?RDF[\s>]|\s*<(?:\w+:)?RDF\s": RdfFormat.RDF_XML,
    r"\s*<[^\0]*?(?:MARC21/slim|[<:]leader>)": _MARCXML,
    r"\s*<[^\0]*?xmlns:rdf=": RdfFormat.RDF_XML,
    r"(?:\s|#.*)*+(?i:@?(?:prefix|base)\s[^\n]*<)": RdfFormat.TRIG,
    r"(?:\s|#.*)*+(?:<\w+:\S*>|_:\S+)\s": RdfFormat.TRIG,
    r'\s*[{\[][^\0]*?"@(?:context|id|graph)"': RdfFormat.JSON_LD,
}
_LIKELY: dict[str, RdfFormat | str] = {".rdf": RdfFormat.RDF_XML, ".mrc": _MARC}


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    """Everything in a file, or in the files of a zip or a folder."""
    gathering = Gathering()
    for part in _parts(path):
        kind = _format(part)
        if isinstance(kind, RdfFormat):
            gathering.add(statements(part, kind, reading))
        elif kind in (_MARC, _MARCXML):
            from service.catalogue.readers import marc

            yield from (marc.read_binary if kind == _MARC else marc.read_xml)(part, reading)
        elif (
            kind == _TABLE
            or part == path
            or (plain_name(part).suffix.lower() == ".txt" and tables.holds_serials(part, reading))
        ):
            yield from tables.read(part, reading)
        else:
            reading.left_out.add("files that are not catalogues", part.name)
    yield from gathering.entries(reading)


def _format(path: Path) -> RdfFormat | str | None:
    suffix = plain_name(path).suffix.lower()
    if suffix in _TABLES:
        return _TABLE
    if suffix in (".nt", ".nq", ".ttl", ".trig", ".n3", ".jsonld"):
        return RdfFormat.from_extension(suffix[1:].replace("n3", "ttl"))
    if suffix == ".mrk":
        raise InputError(f"{path.name} is MarcEdit's text form. Compile it to .mrc or MARCXML, and add that.")
    with open_binary(path) as stream:
        head = stream.read(1 << 16).decode("utf-8-sig", errors="replace")
    kind = next((kind for opening, kind in _OPENINGS.items() if re.match(opening, head)), None)
    return kind or _LIKELY.get(suffix)


def _parts(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for file in track(files_in(path), f"Reading {path.name}"):
            yield from _parts(file)
    elif path.exists() and not path.is_file():
        raise InputError(f"{path} is a pipe, and a catalogue is read twice. Save it to a file first.")
    elif path.suffix.lower() == ".zip":
        try:
            yield from _members(path)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{path.name} cannot be unpacked ({error}). Is it cut off, or locked?") from None
    else:
        yield path


def _members(path: Path) -> Iterator[Path]:
    """Each member in turn, as a temporary file whose name is plain whatever the archive says."""
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
        members = [one for one in archive.infolist() if not one.is_dir() and not is_hidden(one.filename)]
        most = max(ANY_EXPANSION_UP_TO, MAX_EXPANSION * path.stat().st_size)
        if len(members) > MAX_PARTS or sum(member.file_size for member in members) > most:
            raise LimitError(
                f"{path.name} has over {MAX_PARTS:,} parts or unpacks to over {MAX_EXPANSION} times its size. "
                "If you trust it, unpack it and add the folder."
            )
        for member in track(
            sorted(members, key=lambda one: one.filename), f"Reading {path.name}", len(members)
        ):
            name = re.sub(r"[^\w.-]", "_", member.filename.rpartition("/")[2])[-100:].strip(".")
            part = Path(folder) / (name or "part")
            with archive.open(member) as source, part.open("wb") as target:
                shutil.copyfileobj(source, target)
            yield part
            part.unlink()
