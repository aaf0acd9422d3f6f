"""A query's result as bytes, in the format asked for."""

import csv
import io
import re
from collections.abc import Sequence
from typing import IO, Any

import pyoxigraph as ox

from ontology.namespaces import PREFIXES
from service.sheets import guarded
from service.sparql.engine import Result
from tracer.errors import InputError, LimitError

TABLE_FORMATS = {
    "application/sparql-results+json": ox.QueryResultsFormat.JSON,
    "application/sparql-results+xml": ox.QueryResultsFormat.XML,
    "text/csv": ox.QueryResultsFormat.CSV,
    "text/tab-separated-values": ox.QueryResultsFormat.TSV,
    "application/json": ox.QueryResultsFormat.JSON,
    "application/xml": ox.QueryResultsFormat.XML,
}
GRAPH_FORMATS = {
    "text/turtle": ox.RdfFormat.TURTLE,
    "application/ld+json": ox.RdfFormat.JSON_LD,
    "application/n-triples": ox.RdfFormat.N_TRIPLES,
    "application/rdf+xml": ox.RdfFormat.RDF_XML,
    "application/json": ox.RdfFormat.JSON_LD,
    "application/xml": ox.RdfFormat.RDF_XML,
}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_SIGN_IN_CSV = re.compile(rb"""[,;\t\r\n]['\s"]*+(?:[=+\-@]|\xef\xbc)""")
_SIGN_IN_TSV = re.compile(rb'(?<=[\t\n])"(?: *+)([=+\-@])')


class NotAcceptableError(InputError):
    """None of the formats asked for suits the kind of result."""


class _Bounded(io.BytesIO):
    def __init__(self, most: int | None) -> None:
        super().__init__()
        self.most = most

    def write(self, data: Any) -> int:
        if self.most is not None and self.tell() + len(data) > self.most:
            raise LimitError(
                f"The result is larger than {self.most / 2**20:g} MB. Add a LIMIT, or take a dump instead."
            )
        return super().write(data)


def serialise(result: Result, accepted: Sequence[str], most_bytes: int | None = None) -> tuple[str, bytes]:
    """The first accepted media type that suits the result, and the whole result in it."""
    formats = GRAPH_FORMATS if isinstance(result, ox.QueryTriples) else TABLE_FORMATS
    media_type = next((name for name in accepted if name in formats), None)
    if media_type is None:
        raise NotAcceptableError(f"This kind of result comes as {', '.join(formats)}.")
    output = _Bounded(most_bytes)
    try:
        _write(result, media_type, output)
    except RuntimeError as error:
        raise InputError(f"The query cannot be run: {error}.") from None
    body = output.getvalue()
    if media_type == "text/csv":
        body = _guard_csv(body)
    elif media_type == "text/tab-separated-values":
        # An escape keeps the value for SPARQL clients, and is no formula to a spreadsheet.
        body = _SIGN_IN_TSV.sub(lambda sign: sign[0][:-1] + b"\\u%04X" % ord(sign[1]), body)
    return media_type, body


def _write(result: Result, media_type: str, output: IO[bytes]) -> None:
    if isinstance(result, ox.QueryTriples):
        ox.serialize(result, output, GRAPH_FORMATS[media_type], prefixes=PREFIXES)
    else:
        result.serialize(output, TABLE_FORMATS[media_type])


def _guard_csv(body: bytes) -> bytes:
    if not _SIGN_IN_CSV.search(body):
        return body
    csv.field_size_limit(max(csv.field_size_limit(), len(body)))
    text = io.StringIO()
    rows = csv.reader(io.StringIO(body.decode(), newline=""))
    csv.writer(text).writerows(
        [cell if _NUMBER.fullmatch(cell) else guarded(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode()
