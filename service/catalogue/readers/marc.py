"""Serials from MARC 21, in ISO 2709 or MARCXML."""

import logging
import unicodedata
import xml.sax.expatreader
from collections.abc import Iterable, Iterator
from pathlib import Path

import pymarc

from service.catalogue.headings import heading, scheme_name
from service.catalogue.identifiers import authority_iri, issns_in, serial_iri
from service.catalogue.readers.reading import NO_TITLE, NOT_A_SERIAL, Reading
from service.catalogue.readers.streams import BLOCK, open_xml
from service.catalogue.records import FREE_TEXT, LCSH, MESH, Heading, Record
from service.files import open_binary
from service.years import first_year
from tracer.errors import InputError

# The second indicator of a subject field names its scheme; 7 defers to subfield 2.
_SCHEMES = {"0": LCSH, "1": "lcshac", "2": MESH, "3": "nal", "5": "cash", "6": "rvm"}
_SUBJECT_TAGS = ("600", "610", "611", "630", "650", "651")
logging.getLogger("pymarc").addHandler(logging.NullHandler())


def read_binary(path: Path, reading: Reading) -> Iterator[Record]:
    """The serials of an ISO 2709 file, in MARC-8 or UTF-8."""
    return _serials(_binary_records(path), reading)


def read_xml(path: Path, reading: Reading) -> Iterator[Record]:
    """The serials of a MARCXML file."""
    return _serials(_xml_records(path), reading)


def _binary_records(path: Path) -> Iterator[pymarc.Record | None]:
    with open_binary(path) as stream:
        reader = pymarc.MARCReader(stream, hide_utf8_warnings=True, utf8_handling="replace")  # type: ignore[arg-type]
        for number, record in enumerate(reader, 1):
            if isinstance(reader.current_exception, pymarc.exceptions.FatalReaderError):
                if not (reader.current_chunk or b"").strip(b"\r\n\x1a\x00 "):
                    return
                raise InputError(f"{path.name} is cut off or damaged at record {number:,}. Export it again.")
            yield record


def _xml_records(path: Path) -> Iterator[pymarc.Record]:
    handler = pymarc.XmlHandler()  # type: ignore[no-untyped-call]
    parser = xml.sax.expatreader.create_parser()
    parser.setContentHandler(handler)
    parser.setFeature(xml.sax.handler.feature_namespaces, True)
    with open_xml(path) as stream:
        while block := stream.read(BLOCK):
            try:
                parser.feed(block)
            except (xml.sax.SAXException, pymarc.PymarcException, KeyError, ValueError) as error:
                raise InputError(f"{path.name} is not valid MARCXML ({error!r}). Export it again.") from None
            yield from handler.records
            handler.records.clear()


def _serials(records: Iterable[pymarc.Record | None], reading: Reading) -> Iterator[Record]:
    for number, record in enumerate(records, 1):
        if record is None:
            reading.skipped.add("damaged", f"record {number}")
        elif str(record.leader)[7:8] != "s":
            reading.skipped.add(NOT_A_SERIAL, f"record {number}")
        elif str(record.leader)[5:6] == "d":
            reading.skipped.add("marked as deleted", f"record {number}")
        elif not (title := _title(record)):
            reading.skipped.add(NO_TITLE, f"record {number}")
        else:
            year = _year(record)
            issns = tuple(dict.fromkeys(issns_in(" ; ".join(_values(record, "022", "a")))))
            headings = reading.topics(map(_heading, record.get_fields(*_SUBJECT_TAGS)))
            yield Record(
                serial_iri(_control(record, "001"), title, year, issns), title, year, issns, headings
            )


def _control(record: pymarc.Record, tag: str) -> str:
    return next((field.data or "" for field in record.get_fields(tag)), "")


def _values(record: pymarc.Record, tag: str, code: str) -> list[str]:
    return [value for field in record.get_fields(tag) for value in field.get_subfields(code)]


def _title(record: pymarc.Record) -> str:
    title = ""
    for code, value in (part for field in record.get_fields("245")[:1] for part in field.subfields):
        if code in ("a", "b", "n", "p"):
            # Newer records leave out the punctuation that shows where the title proper ends.
            if title and not title.endswith((":", "=", ";", ".", ",")):
                title += " :" if code == "b" else "."
            title = f"{title} {value.strip()}"
    return " ".join(unicodedata.normalize("NFC", title).split()).rstrip(" /:;=,")


def _year(record: pymarc.Record) -> int | None:
    """The coded first year; failing that, the year of the first issue or of publication."""
    coded = _control(record, "008")[7:11]
    stated = [*_values(record, "362", "a"), *_values(record, "264", "c"), *_values(record, "260", "c")]
    # Only what stands before the hyphen is a beginning: "v. 1-v. 9 (2010)" gives only its end.
    beginnings = [text.partition("-")[0] for text in stated]
    years = map(first_year, [coded, *beginnings])
    return next(filter(None, years), None)


def _heading(field: pymarc.Field) -> Heading | None:
    if field.tag != "650":
        return None
    named = scheme_name(field.get("2") or "") if field.indicator2 == "7" else FREE_TEXT
    scheme = _SCHEMES.get(field.indicator2, named)
    parts = field.get_subfields("a", "v", "x", "y", "z")
    # On a subdivided heading, subfield 0 may identify just one of its parts.
    links = field.get_subfields("0") if len(parts) == 1 else []
    iri = next((link for link in links if link.startswith(("http://", "https://"))), None)
    if scheme == LCSH:
        return heading("--".join(parts), scheme, authority=authority_iri(iri or ""))
    return heading("--".join(parts), scheme, iri)
