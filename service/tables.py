"""The one reader of tables: CSV, TSV, xlsx and JSON, as people save them."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from string import digits
from typing import NamedTuple, TextIO, TypeVar

from service.files import open_text, plain_name
from service.json_records import Record, cell_text, json_array, json_lines
from service.sheets import unguarded
from service.workbooks import WORKBOOK_SUFFIXES, worksheets
from tracer.errors import InputError, LimitError
from tracer.progress import note

MAX_LINE_CHARACTERS = 64_000_000
HEADER_WITHIN_LINES = 30
DELIMITERS = "\t,;|"
UNREAD_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".numbers", ".parquet", ".feather", ".rds")
csv.field_size_limit(MAX_LINE_CHARACTERS)

T = TypeVar("T")
Cells = tuple[int, list[str]]


class Row(NamedTuple):
    """A row's line number, and a trimmed string for every field asked for: empty where the file has none."""

    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class _Wanted:
    columns: Mapping[str, Sequence[str]]
    required: Collection[str]
    repeatable: Collection[str]

    def found_in(self, header: Iterable[str]) -> dict[str, list[int]]:
        """The positions of the columns of each field that has any."""
        keys = list(map(_key, header))
        found = {}
        for field, names in self.columns.items():
            wanted = list(map(_key, names))
            best = next((key for key in wanted if key in keys), None)
            if field in self.repeatable:
                found[field] = [
                    at
                    for at, key in enumerate(keys)
                    if key == best or (key[-1:].isdigit() and key.rstrip(digits) in wanted)
                ]
            elif best is not None:
                found[field] = [keys.index(best)]
        return {field: positions for field, positions in found.items() if positions}

    def merit(self, header: Sequence[str]) -> tuple[bool, int, int]:
        found = self.found_in(header)
        return bool(found) and found.keys() >= set(self.required), len(found), sum(map(bool, header))

    def check(self, header: Sequence[str], path: Path) -> None:
        found = self.found_in(header)
        if missing := [field for field in self.required if field not in found]:
            names = " or ".join(f'"{name}"' for name in self.columns[missing[0]][:4])
            seen = ", ".join(f'"{name[:30]}"' for name in header[:12] if name)
            raise InputError(f"{path} has no {missing[0]} column (named {names}). Its columns are {seen}.")


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Collection[str] = (),
    chosen: Mapping[str, str | None] | None = None,
    repeatable: Collection[str] = (),
) -> Iterator[Row]:
    """Stream the rows under a table's header, which may stand below a title. Empty rows are passed over.

    `columns` gives each field its usual column names, best first; `chosen` holds names that the user gave
    instead. Case, spaces and punctuation in a name do not matter. A list in JSON is joined with " | ", and
    so are the columns of a `repeatable` field, whose name may stand twice or have a number after it.
    """
    named = {field: [name] for field, name in (chosen or {}).items() if name}
    wanted = _Wanted({**columns, **named}, [*required, *named], repeatable)
    if _is_workbook(path):
        yield from _workbook_rows(path, wanted)
        return
    with open_text(path) as stream:
        lines = _lines(stream, path)
        head = list(islice(lines, HEADER_WITHIN_LINES))
        opening = "".join(line[:100] for line in head)
        if re.match(r"\s*\[\s*\{", opening):
            yield from _json_rows(json_array(chain(head, lines), path), path, wanted)
        elif re.match(r"\s*\{", opening) or plain_name(path).suffix.lower() in (".jsonl", ".ndjson"):
            yield from _json_rows(json_lines(chain(head, lines), path), path, wanted)
        else:
            delimiter = max(DELIMITERS, key=lambda mark: _best_header(_split(head, mark), wanted)[1])
            yield from _rows(_delimited(chain(head, lines), delimiter, path), path, wanted)


def read_list(path: Path, *, headers: Collection[str] = (), separators: str = ",;\t") -> Iterator[Cells]:
    """Each line of a list with no fixed columns, as its number and its non-empty cells.

    Each of the `separators` parts cells. Lines that start with `#` are comments. Where one of the first
    lines holds nothing but `headers`, the list starts below it.
    """
    if _is_workbook(path):
        with worksheets(path) as sheets:
            rows = [row for sheet in islice(sheets.values(), 1) for row in sheet()]
            if unread := [name for name, sheet in list(sheets.items())[1:] if next(sheet(), None)]:
                _note_unread(path, unread, "only the first is read")
    else:
        with open_text(path) as stream:
            rows = [
                (number, _list_cells(line, separators)) for number, line in enumerate(_lines(stream, path), 1)
            ]
    filled = [(line, [unguarded(cell.strip()) for cell in row if cell.strip()]) for line, row in rows]
    filled = [(line, row) for line, row in filled if row and not row[0].startswith(("#", "sep="))]
    keys = set(map(_key, headers))
    above = (
        position + 1
        for position, (_, row) in enumerate(filled[:3])
        if all(_key(cell).rstrip(digits) in keys for cell in row)
    )
    start = next(above, 0)
    if not start and filled and any(_key(cell) in keys for cell in filled[0][1]):
        raise InputError(
            f"{path}, line {filled[0][0]} could be a header with other columns. If so, delete those columns; "
            f'if not, put a line "{min(headers)}" above it.'
        )
    if start == len(filled) > 1:
        return iter(filled)
    if start > 1:
        line, row = filled[start - 1]
        note(f'Took line {line} of {path.name} ("{row[0]}") for its header, and skipped what stands above.')
    return iter(filled[start:])


def _is_workbook(path: Path) -> bool:
    suffix = plain_name(path).suffix.lower()
    if suffix in UNREAD_SUFFIXES:
        raise InputError(f"{path}: {suffix} files cannot be read. Save it as CSV, xlsx or plain text.")
    return suffix in WORKBOOK_SUFFIXES


def _note_unread(path: Path, sheets: Sequence[str], reason: str) -> None:
    names = ", ".join(f'"{name}"' for name in sheets)
    note(f"Skipped sheets of {path.name}, as {reason}: {names}.")


def _list_cells(line: str, separators: str) -> list[str]:
    return [
        quoted.replace('""', '"') or bare
        for quoted, bare in re.findall(rf'\s*"((?:[^"]|"")*+)"|([^{separators}\r\n]+)', line.strip())
    ]


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _lines(stream: TextIO, path: Path) -> Iterator[str]:
    for line in iter(partial(stream.readline, MAX_LINE_CHARACTERS), ""):
        if len(line) == MAX_LINE_CHARACTERS:
            raise LimitError(f"{path} has a line of over {MAX_LINE_CHARACTERS:,} characters. Split it.")
        yield line


def _split(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    return [
        next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), []) for line in lines
    ]


def _best_header(rows: Sequence[Sequence[str]], wanted: _Wanted) -> tuple[int, tuple[bool, int, int]]:
    """The position and merit of the first row that names the most columns, or else of the first widest."""
    merits = [wanted.merit(row) for row in rows] or [(False, 0, 0)]
    best = max(range(len(merits)), key=lambda at: merits[at][:2] if merits[at][1] else merits[at])
    return best, merits[best]


def _delimited(lines: Iterator[str], delimiter: str, path: Path) -> Iterator[Cells]:
    if delimiter == "\t":
        yield from _tab_separated(lines)
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}, line {line}: a quotation mark is out of place or never closed. Is the file cut off?"
        ) from None


def _tab_separated(lines: Iterator[str]) -> Iterator[Cells]:
    """Spreadsheets quote cells in TSV and databases do not, so a quote counts only where it wraps a whole cell."""
    pending: list[str] = []  # Lines that were read ahead, last first.
    number, width = 1, 0
    while line := pending.pop() if pending else next(lines, ""):
        taken = [line]
        cells = line.rstrip("\r\n").split("\t")
        if any(cell.startswith('"') for cell in cells):

            def onwards(taken: list[str] = taken) -> Iterator[str]:
                yield taken[0]
                while more := pending.pop() if pending else next(lines, ""):
                    taken.append(more)
                    yield more

            try:
                quoted = next(csv.reader(onwards(), delimiter="\t", strict=True))
            except csv.Error:
                quoted = None
            # Lines that are each as wide as the row above are rows, and their quotes only happen to pair.
            if quoted is None or (taken[1:] and all(one.count("\t") + 1 == width > 1 for one in taken)):
                pending.extend(reversed(taken[1:]))
                del taken[1:]
            else:
                cells = quoted
        yield number, cells
        width = len(cells)
        number += len(taken)


def _workbook_rows(path: Path, wanted: _Wanted) -> Iterator[Row]:
    """The rows of every sheet that has the columns. A sheet of notes has none, or just a "Title"."""
    with worksheets(path) as sheets:
        heads = {
            name: [row for _, row in islice(rows(), HEADER_WITHIN_LINES)] for name, rows in sheets.items()
        }
        merits = {name: _best_header(head, wanted)[1] for name, head in heads.items() if any(map(any, head))}
        if not merits:
            raise InputError(f"{path} is empty.")
        best = max(merits, key=lambda name: merits[name][:2])
        least = min(merits[best][1], 2)
        tables = [name for name, (whole, named, _) in merits.items() if whole and named >= least] or [best]
        for name in tables:
            yield from _rows(sheets[name](), path, wanted, separated=False)
    if unread := [name for name in merits if name not in tables]:
        _note_unread(path, unread, "they lack the header")


def _rows(rows: Iterator[Cells], path: Path, wanted: _Wanted, *, separated: bool = True) -> Iterator[Row]:
    head = list(islice(rows, HEADER_WITHIN_LINES))
    if not any(cell.strip() for _, cells in head for cell in cells):
        raise InputError(f"{path} is empty.")
    position, _ = _best_header([cells for _, cells in head], wanted)
    header = head[position][1]
    wanted.check(header, path)
    found = wanted.found_in(header)
    blank = dict.fromkeys(wanted.columns, "")
    for line, cells in chain(head[position + 1 :], rows):
        if cells == header or not any(map(str.strip, cells)):
            continue
        if separated and any(map(str.strip, cells[len(header) :])):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under a header of {len(header)}. "
                "Put quotation marks around text that holds the separator."
            )
        cells += [""] * (len(header) - len(cells))
        yield Row(line, blank | {field: _joined(cells, places, _trimmed) for field, places in found.items()})


def _trimmed(cell: str) -> str:
    return unguarded(cell.strip())


def _joined(cells: Sequence[T], places: Sequence[int], text: Callable[[T], str]) -> str:
    if len(places) == 1:
        return text(cells[places[0]])
    return " | ".join(filter(None, (text(cells[at]) for at in places)))


def _json_rows(records: Iterator[Record], path: Path, wanted: _Wanted) -> Iterator[Row]:
    blank = dict.fromkeys(wanted.columns, "")
    keys: tuple[str, ...] = ()
    found: dict[str, list[int]] = {}
    seen: dict[str, None] = {}
    for number, record in records:
        if tuple(record) != keys:
            keys = tuple(record)
            found = wanted.found_in(keys)
            seen |= dict.fromkeys(keys[:100] if len(seen) < 10_000 else ())
        if number == 10_000:  # Records may each lack a key; so many in a row mean a wrong name.
            wanted.check(list(seen), path)
        items, text = list(record.items()), partial(cell_text, path, number)
        yield Row(number, blank | {field: _joined(items, places, text) for field, places in found.items()})
    if not seen:
        raise InputError(f"{path} is empty.")
    wanted.check(list(seen), path)
