"""Reading a corpus: tables with a year and a text, or folders of text files with the year in the name."""

import html
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

from service.files import decode, open_binary, plain_name
from service.tables import read_table
from service.workbooks import WORKBOOK_SUFFIXES
from service.years import parse_year
from tracer.errors import InputError, LimitError
from tracer.progress import Skipped
from tracer.readers.folders import files_in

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
ARCHIVE_SUFFIXES = (".zip", ".tgz", ".7z", ".rar")
MAX_TEXT_FILE_BYTES = 256 << 20
# So many numbers that are no years, in one place of like names, show that the place holds a running number.
RUNNING_NUMBERS = 10
STRAY_DAY_NUMBERS = 2
_DAY_NUMBER = re.compile(r"^(?:[3-9]\d{3}|[1-5]\d{4})(?=(?:[.,]\d+)?$)")
_YEAR_IN_NAME = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]))?(?!\d)")
_TAG = re.compile(r"</?([A-Za-z][\w:]*+)(?:\s[^<>]*+|/)?>|<[!?][^<>]*+>")
_INLINE_TAGS = {"a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "italic", "bold"}

Document = tuple[int, str]
Chosen = dict[str, str | None]
# A name with its numbers taken out, and which of those numbers is meant.
Place = tuple[tuple[str, ...], int]


def read_corpus(
    paths: Iterable[Path], *, year_column: str | None = None, text_column: str | Sequence[str] | None = None
) -> Iterator[Document]:
    """Stream each document's year and text. What has to be skipped is counted aloud at the end.

    Several text columns, such as a title and an abstract, are joined.
    """
    first, *further = [text_column] if isinstance(text_column, str) else text_column or [""]
    chosen = {"year": year_column, "text": first} | {f"text {at}": name for at, name in enumerate(further, 2)}
    skipped = Skipped()
    found = False
    for path in {path.resolve(): path for path in paths}.values():
        for year, text in _folder(path, chosen, skipped) if path.is_dir() else _file(path, chosen, skipped):
            found = True
            yield year, _without_markup(text)
    if not found:
        cause = f"no text with a year: {skipped}" if skipped else "no documents"
        raise InputError(
            f"The corpus has {cause}.\n"
            "It needs rows with a year and a text, or text files named by year, as in 1972-speech.txt."
        )
    skipped.report("documents")


def _without_markup(text: str) -> str:
    """Scraped pages and Crossref's abstracts start with a tag. Elsewhere, < and > may mean less and more."""
    return html.unescape(_TAG.sub(_gap_for, text)).strip() if _TAG.match(text) else text


def _gap_for(tag: re.Match[str]) -> str:
    return "" if (tag[1] or "").lower().removeprefix("jats:") in _INLINE_TAGS else " "


def _folder(folder: Path, chosen: Chosen, skipped: Skipped) -> Iterator[Document]:
    files = files_in(folder)
    texts = list(filter(_is_text, files))
    running = _running_numbers(texts)
    years = {path: _years_in(path, folder, running) for path in texts}
    # Beside dated text files, a table describes them; it is not more of the corpus.
    dated_texts = any(years.values())
    # Beside other tables, a .json file is likely to hold settings.
    has_tables = any(plain_name(path).suffix.lower() in TABLE_SUFFIXES for path in files)
    for path in files:
        if path in years:
            yield from _text(path, years[path], skipped)
        elif plain_name(path).suffix.lower() not in (TABLE_SUFFIXES if has_tables else [".json"]):
            skipped.add("neither .txt, .md nor a table", path.name)
        elif dated_texts:
            skipped.add("tables beside dated text files", path.name)
        else:
            yield from _table(path, chosen, skipped)


def _file(path: Path, chosen: Chosen, skipped: Skipped) -> Iterator[Document]:
    if path.suffix.lower() in ARCHIVE_SUFFIXES or plain_name(path).suffix.lower() == ".tar":
        raise InputError(f"{path} is an archive. Unpack it, and train on the folder.")
    # Excel saves tab-separated tables as .txt.
    if _is_text(path) and (years := _years_in(path, path.parent)) and not _has_columns(path, chosen):
        return _text(path, years, skipped)
    return _table(path, chosen, skipped)


def _is_text(path: Path) -> bool:
    return plain_name(path).suffix.lower() in TEXT_SUFFIXES


def _has_columns(path: Path, chosen: Chosen) -> bool:
    try:
        return next(read_table(path, COLUMNS, required=COLUMNS, chosen=chosen), None) is not None
    except InputError:
        return False


def _numbers_in(name: str) -> Iterator[tuple[Place, str]]:
    steps = re.split(r"(\d+)", name)
    words = tuple(steps[::2])
    return (((words, at), number) for at, number in enumerate(steps[1::2]))


def _running_numbers(files: Iterable[Path]) -> set[Place]:
    """Where names count the files: after doc_999.txt, doc_1000.txt is not from the year 1000."""
    others = {
        (place, number)
        for file in files
        for place, number in _numbers_in(file.name)
        if len(number) <= 5 and not _YEAR_IN_NAME.fullmatch(number)
    }
    counts = Counter(place for place, _ in others)
    return {place for place, count in counts.items() if count >= RUNNING_NUMBERS}


def _years_in(path: Path, root: Path, running: Container[Place] = ()) -> set[int]:
    """The years in the file's name, or else in that of the nearest folder that has any."""
    own = " ".join(number for place, number in _numbers_in(path.name) if place not in running)
    # A corpus in "scans-2024" is not from 2024.
    names = [root.name if root.name.isdecimal() else "", *path.relative_to(root).parts[:-1], own]
    found = ({int(year) for year in _YEAR_IN_NAME.findall(name)} for name in reversed(names))
    return next(filter(None, found), set())


def _text(path: Path, years: set[int], skipped: Skipped) -> Iterator[Document]:
    if len(years) != 1:
        skipped.add(f"with {'several years' if years else 'no year'} in the file name", path.name)
        return
    with open_binary(path) as stream:
        data = stream.read(MAX_TEXT_FILE_BYTES + 1)
    if len(data) > MAX_TEXT_FILE_BYTES:
        raise LimitError(f"{path} holds over {MAX_TEXT_FILE_BYTES >> 20} MB of text. Split it.")
    if (text := decode(data)).strip():
        yield min(years), text
    else:
        skipped.add("with no text", path.name)


def _table(path: Path, chosen: Chosen, skipped: Skipped) -> Iterator[Document]:
    text_fields = [field for field in chosen if field != "year"]
    name = path.name
    days: set[str] = set()
    for line, cells in read_table(path, COLUMNS, required=COLUMNS, chosen=chosen):
        year = parse_year(cells["year"])
        text = "\n".join(filter(None, map(cells.get, text_fields)))
        if year is None:
            days.update(_DAY_NUMBER.findall(cells["year"]))
            # Days before 1908 look like years, so the rows that were kept may be wrong too.
            if len(days) > STRAY_DAY_NUMBERS:
                raise InputError(
                    f'{path}, line {line}: "{cells["year"]}" looks like a spreadsheet\'s day number. '
                    "Format the column as dates or years, and save it again."
                )
            written = f': "{cells["year"][:20]}"' if cells["year"] else ""
            skipped.add("with no year", f"{name}, line {line}{written}")
        elif not text:
            skipped.add("with no text", f"{name}, line {line}")
        else:
            yield year, text
