"""Writing tables for spreadsheets, so that no cell can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

# A spreadsheet set to semicolons splits a comma-separated line at them too, and at tabs and line ends.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=['\s"]*[=+\-@＝＋－＠])""")
_GUARD = re.compile(r"""(^|[;\t\r\n])'(?=['\s"]*[=+\-@＝＋－＠])""")


def guarded(cell: object) -> object:
    """The cell, with an apostrophe before text that would start a formula. Numbers stay numbers.

    >>> guarded("=1+1"), guarded(-0.5)
    ("'=1+1", -0.5)
    """
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def write_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(guarded, header))
    writer.writerows(map(guarded, row) for row in rows)


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    write_csv(text, header, rows)
    return text.getvalue()


def save_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], *, bom: bool = False
) -> None:
    """Write a CSV file whole. Excel needs the `bom` to read it as UTF-8; programs are happier without."""
    from service.files import replacing

    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig" if bom else "utf-8", newline="") as stream,
    ):
        write_csv(stream, header, rows)
