"""XML checked as it is read, since the RDF parser takes a file that is cut off for a whole one."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from xml.parsers import expat

from ontology.reading.guards import checked_xml_root
from service.files import decode, open_binary
from tracer.errors import InputError, LimitError

BLOCK = 1 << 20


class _WellFormed(io.RawIOBase):
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self._name = stream, name
        self._parser = expat.ParserCreate()
        self._ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self._ended:
            return 0
        block = self._stream.read(len(buffer))
        self._ended = not block
        try:
            self._parser.Parse(block, self._ended)
        except (expat.ExpatError, ValueError, LookupError) as error:
            problem = "is cut off before its end" if self._ended else f"is not well-formed XML ({error})"
            raise InputError(f"{self._name} {problem}. Copy or export it again.") from None
        buffer[: len(block)] = block
        return len(block)


@contextmanager
def open_xml(path: Path) -> Iterator[IO[bytes]]:
    """The bytes of an XML file. Reading fails where they are not well formed, or expand too far."""
    with open_binary(path) as stream:
        head = stream.read(BLOCK)
    try:
        # The head alone is not whole XML, but its entities are checked on the way.
        with suppress(expat.ExpatError):
            checked_xml_root(decode(head))
    except (LimitError, ValueError) as error:
        raise InputError(f"{path.name} was not read: {error}.") from None
    with open_binary(path) as stream:
        yield io.BufferedReader(_WellFormed(stream, path.name), BLOCK)
