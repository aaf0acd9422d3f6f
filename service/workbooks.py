"""The cells of an Excel workbook, as text."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from tracer.errors import InputError, LimitError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_UNPACKED_BYTES = 2 << 30


@contextmanager
def worksheets(path: Path) -> Iterator[dict[str, Callable[[], Iterator[tuple[int, list[str]]]]]]:
    """Each sheet by name, as a way to read its rows with their numbers. A formula gives its stored value."""
    from openpyxl import load_workbook
    from openpyxl.utils.exceptions import InvalidFileException

    faults = (zipfile.BadZipFile, InvalidFileException, KeyError, ValueError, ParseError)
    unreadable = InputError(f"{path} cannot be read as an .xlsx workbook. Save it again as .xlsx or CSV.")

    def rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        # Some exporters state too small a size, and openpyxl would stop there.
        sheet.reset_dimensions()
        try:
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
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
    with closing(book):
        yield {sheet.title: partial(rows, sheet) for sheet in book.worksheets}
