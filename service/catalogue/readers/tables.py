"""Serials, or the LCSH list, from a table."""

import re
from collections.abc import Iterator
from pathlib import Path

from service.catalogue.headings import heading, scheme_name, tidy_heading
from service.catalogue.identifiers import authority_iri, issns_in, mended_iri, serial_iri
from service.catalogue.readers.reading import NO_TITLE, NOT_A_SERIAL, Reading
from service.catalogue.records import FREE_TEXT, LCSH, MESH, Authority, Entry, Record
from service.tables import read_table
from service.years import first_year
from tracer.errors import InputError
from tracer.progress import note

_COLUMNS: dict[str, tuple[str, ...]] = {
    "title": ("title", "journal title", "journal", "serial title", "publication title", "full title", "name"),
    "year": (
        *("first year", "start year", "year", "first published", "publication start year", "year started"),
        *("start date", "start", "began", "founded", "publication year", "date of publication"),
        *("publication date", "date first issue online", "date"),
    ),
    "subjects": (
        *("subjects", "subject", "subject headings", "subject heading"),
        *("headings", "heading", "topics", "keywords"),
    ),
    LCSH: ("lcsh", "lcsh headings", "lcsh subjects", "lc subjects", "lc subject headings"),
    MESH: ("mesh", "mesh headings", "mesh terms"),
    "scheme": ("scheme", "subject scheme"),
    "issn": ("issn", "issns", "print issn", "p issn", "issn print", "print identifier"),
    "eissn": ("e issn", "online issn", "electronic issn", "issn online", "online identifier"),
    "id": ("iri", "uri", "id", "serial", "identifier", "record id", "bl record id", "nlm id"),
    "type": ("type", "resource type", "type of resource", "publication type", "item type"),
}
_REPEATABLE = ("subjects", LCSH, MESH, "issn", "eissn")
_LIST_COLUMNS = {"id": ("iri", "uri", "id"), "heading": ("heading", "subject", "label", "pref label")}
_MONOGRAPH = re.compile(
    r"(?:e-?)?book|monographs?\b|thesis|dissertation|chapter|(?:(?:journal|magazine|newspaper)\W?)?article",
    re.IGNORECASE,
)
# What databases, R, pandas and Excel write in an empty cell.
_NO_VALUE = re.compile(r"NULL|null|None|NA|NaN|nan|#?N/A|n/a|\\N")
# A semicolon can stand within a heading's brackets.
_BETWEEN_HEADINGS = re.compile(r"[|\r\n]|;(?![^()]*\))")


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    """The table's serials, or its headings if its rows are identified at id.loc.gov."""
    first = next(read_table(path, {**_COLUMNS, **_LIST_COLUMNS}, chosen=reading.columns), None)
    if first and not first.cells["title"] and authority_iri(first.cells["id"]):
        return _authorities(path, reading)
    return _records(path, reading)


def holds_serials(path: Path, reading: Reading) -> bool:
    """Whether a .txt file is a table of serials, as from Excel or in KBART, and not a note beside them."""
    try:
        rows = read_table(path, _COLUMNS, required=["title", "year"], chosen=reading.columns)
        return next(rows, None) is not None
    except InputError:
        return False


def _authorities(path: Path, reading: Reading) -> Iterator[Authority]:
    for line, cells in read_table(path, _LIST_COLUMNS, required=_LIST_COLUMNS):
        if (iri := authority_iri(cells["id"])) and (label := tidy_heading(cells["heading"])):
            yield Authority(iri, label)
        else:
            reading.skipped.add("not an LCSH heading", f"line {line}")


def _records(path: Path, reading: Reading) -> Iterator[Record]:
    columns, scheme = _COLUMNS, reading.scheme
    if named := reading.columns.get("subjects"):
        # The user's column is the only one of headings, and its name may tell their scheme.
        columns = _COLUMNS | {LCSH: (), MESH: ()}
        scheme = scheme or next((one for one in (LCSH, MESH) if named.lower() in _COLUMNS[one]), None)
    unnamed = False
    for line, cells in read_table(
        path, columns, required=["title"], chosen=reading.columns, repeatable=_REPEATABLE
    ):
        if not cells["title"]:
            reading.skipped.add(NO_TITLE, f"line {line}")
        elif _MONOGRAPH.match(cells["type"]):
            reading.skipped.add(NOT_A_SERIAL, f"line {line}")
        else:
            cells["scheme"] = cells["scheme"] or scheme or ""
            unnamed = unnamed or bool(cells["subjects"] and not cells["scheme"])
            yield _record(cells, _year(cells["year"], f"{path.name}, line {line}"), reading)
    if unnamed:
        note(
            f'Headings in {path.name} that name no scheme count as "{FREE_TEXT}". '
            "If they are LCSH or MeSH, add it again with --replace and --scheme."
        )


def _year(cell: str, where: str) -> int | None:
    year = first_year(cell)
    if year is None and re.fullmatch(r"\d{5}(?:\.\d+)?|\d\d?[/.-](?:\d\d?|[A-Za-z]{3})[/.-]\d\d", cell):
        raise InputError(f'{where}: the year of "{cell}" is not certain. Write years with four digits.')
    return year


def _record(cells: dict[str, str], year: int | None, reading: Reading) -> Record:
    title = " ".join(cells["title"].split())
    issns = tuple(dict.fromkeys(issns_in(cells["issn"]) + issns_in(cells["eissn"])))
    schemes = {"subjects": scheme_name(cells["scheme"]), LCSH: LCSH, MESH: MESH}
    headings = reading.topics(
        heading(text, scheme)
        for column, scheme in schemes.items()
        if cells[column]
        for text in _BETWEEN_HEADINGS.split(cells[column].replace("&amp;", "&"))
        if text.strip() and not _NO_VALUE.fullmatch(text.strip())
    )
    given = mended_iri(cells["id"]) if cells["id"].startswith(("http://", "https://", "urn:")) else None
    return Record(given or serial_iri(cells["id"], title, year, issns), title, year, issns, headings)
