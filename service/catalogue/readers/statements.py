"""The statements of an RDF file, one by one."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyoxigraph as ox

from ontology.namespaces import LOCAL
from ontology.reading.guards import check_brackets
from service.catalogue.readers.reading import Reading
from service.catalogue.readers.streams import open_xml
from service.files import decode, open_binary
from tracer.errors import InputError, LimitError

MAX_JSON_BYTES = 500_000_000
MAX_BAD_LINES = 10_000
_BY_LINE = (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS)


def statements(path: Path, syntax: ox.RdfFormat, reading: Reading) -> Iterator[ox.Quad]:
    """Every statement, bad IRIs included. In a syntax of one statement a line, a bad line is passed over."""
    with _opened(path, syntax) as stream:
        # Files may share the labels of blank nodes without sharing the nodes.
        parser = ox.parse(
            stream, syntax, base_iri=f"{LOCAL}id/record/", lenient=True, rename_blank_nodes=True
        )
        bad_lines: set[int | None] = set()
        while True:
            try:
                yield from parser
                return
            except SyntaxError as error:
                reason = " ".join(error.msg.split())[:200]
                if "end of file" in reason.lower() or "unexpected end" in reason.lower():
                    raise InputError(f"{path.name} is cut off before its end. Copy it again.") from None
                if syntax not in _BY_LINE or len(bad_lines) == MAX_BAD_LINES:
                    raise InputError(f"{path.name} is cut off or not valid {syntax.name}: {reason}") from None
                if error.lineno not in bad_lines:
                    bad_lines.add(error.lineno)
                    reading.left_out.add("malformed lines", f"{path.name}, line {error.lineno}")
            except MemoryError:
                raise LimitError(f"{path.name} has a single term of many megabytes. Is it RDF?") from None


@contextmanager
def _opened(path: Path, syntax: ox.RdfFormat) -> Iterator[IO[bytes] | str]:
    if syntax == ox.RdfFormat.RDF_XML:
        with open_xml(path) as stream:
            yield stream
        return
    with open_binary(path) as stream:
        if syntax == ox.RdfFormat.JSON_LD:
            yield _checked_json(stream.read(MAX_JSON_BYTES), path)
            return
        marked = stream.read(3) == codecs.BOM_UTF8
    with open_binary(path) as stream:
        stream.read(3 if marked else 0)
        yield stream


def _checked_json(content: bytes, path: Path) -> str:
    if len(content) == MAX_JSON_BYTES:
        raise LimitError(f"{path.name} is JSON-LD of over {MAX_JSON_BYTES:,} bytes. Convert it to N-Triples.")
    text = decode(content)
    try:
        check_brackets(text)
    except LimitError as error:
        raise LimitError(f"{path.name} was not read: {error}.") from None
    return text
