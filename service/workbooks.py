"""The cells of an Excel workbook, as text."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

from tracer.errors import InputError, LimitError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_UNPACKED_BYTES = 2 << 30


def worksheets(path: Path) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """For each sheet, its rows with their numbers. A formula gives its stored value."""
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    faults = (zipfile.BadZipFile, InvalidFileException, KeyError, ValueError, ParseError)
    unreadable = InputError(f"{path} cannot be read as an .xlsx workbook. Save it again as .xlsx or CSV.")

    def rows(values: Iterator[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        try:
            for number, row in enumerate(values, 1):
                yield number, ["" if cell is None else str(cell) for cell in row]
        except faults:
            raise unreadable from None

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LimitError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 30} GB. Save it as CSV.")
        book = load_workbook(path, read_only=True, data_only=True)
    except faults:
        raise unreadable from None
    try:
        for sheet in book.worksheets:
            yield rows(sheet.iter_rows(values_only=True))
    finally:
        book.close()
