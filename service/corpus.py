"""Reading a corpus: tables with a year and a text, or folders of text files with the year in the name."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from service.files import decode, open_binary, plain_name
from service.tables import read_table
from service.workbooks import WORKBOOK_SUFFIXES
from service.years import parse_year
from tracer.errors import InputError, LimitError
from tracer.progress import Skipped

COLUMNS = {
    "year": (
        "year",
        "date",
        "publication year",
        "publication date",
        "pub year",
        "published",
        "issued",
        "created",
    ),
    "text": ("text", "full text", "content", "body", "speech", "transcript", "abstract"),
}
TEXT_SUFFIXES = (".txt", ".text", ".md")
TABLE_SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv", *WORKBOOK_SUFFIXES)
MAX_TEXT_FILE_BYTES = 512 << 20
_YEAR_IN_NAME = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]))?(?!\d)")

Document = tuple[int, str]


def read_corpus(
    paths: Iterable[Path], *, year_column: str | None = None, text_column: str | None = None
) -> Iterator[Document]:
    """Stream each document's year and text. What has to be skipped is counted aloud at the end."""
    chosen = {"year": year_column, "text": text_column}
    skipped = Skipped()
    found = False
    for path in dict.fromkeys(paths):
        for document in (
            _folder(path, chosen, skipped) if path.is_dir() else _file(path, path.parent, chosen, skipped)
        ):
            found = True
            yield document
    if not found:
        raise InputError(
            f"The corpus has no text with a year: {skipped}."
            if skipped
            else "The corpus is empty. It needs rows with a year and a text, or text files such as 1972-speech.txt."
        )
    skipped.report("documents")


def _folder(folder: Path, chosen: dict[str, str | None], skipped: Skipped) -> Iterator[Document]:
    files = [
        path
        for path in sorted(folder.rglob("*"), key=lambda path: path.parts)
        if path.is_file()
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
    ]
    dated_texts = any(_is_text(path) and _years_in(path, folder) for path in files)
    for path in files:
        # Beside text files, a table describes them; it is not more of the corpus.
        if _is_text(path) or (not dated_texts and plain_name(path).suffix.lower() in TABLE_SUFFIXES):
            yield from _file(path, folder, chosen, skipped)
        else:
            skipped.add("not a text file", path.name)


def _is_text(path: Path) -> bool:
    return plain_name(path).suffix.lower() in TEXT_SUFFIXES


def _file(path: Path, root: Path, chosen: dict[str, str | None], skipped: Skipped) -> Iterator[Document]:
    if not _is_text(path) or _is_table(path, chosen):
        yield from _table(path, chosen, skipped)
        return
    years = _years_in(path, root)
    if len(years) != 1:
        skipped.add(
            "with several years in the file name" if years else "with no year in the file name", path.name
        )
        return
    with open_binary(path) as stream:
        data = stream.read(MAX_TEXT_FILE_BYTES + 1)
    if len(data) > MAX_TEXT_FILE_BYTES:
        raise LimitError(f"{path} holds over {MAX_TEXT_FILE_BYTES >> 20} MB of text. Split it.")
    if (text := decode(data)).strip():
        yield years.pop(), text
    else:
        skipped.add("with no text", path.name)


def _is_table(path: Path, chosen: dict[str, str | None]) -> bool:
    """Excel saves tab-separated tables as .txt."""
    try:
        first = next(read_table(path, COLUMNS, required=COLUMNS, chosen=chosen), None)
    except InputError:
        return False
    return first is not None


def _years_in(path: Path, root: Path) -> set[int]:
    """The years in the file's name, or else in that of the nearest folder that has any."""
    names = [root.name, *path.relative_to(root).parts]
    found = ({int(year) for year in _YEAR_IN_NAME.findall(name)} for name in reversed(names))
    return next(filter(None, found), set())


def _table(path: Path, chosen: dict[str, str | None], skipped: Skipped) -> Iterator[Document]:
    for line, cells in read_table(path, COLUMNS, required=COLUMNS, chosen=chosen):
        year = parse_year(cells["year"])
        if year is None:
            skipped.add("with no year", f"{path.name}, line {line}")
        elif not cells["text"]:
            skipped.add("with no text", f"{path.name}, line {line}")
        else:
            yield year, cells["text"]
