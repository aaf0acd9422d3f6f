"""Years as spreadsheets, cataloguers and programs write them."""

import datetime
import re

# Four digits on their own, but not a fraction's, nor a time zone's after a time.
_YEAR = re.compile(r"(?<![\d+])(?<!^0[.,])(?<!\d:\d\d-)(?<!\d:\d\d -)([12]\d{3})(?!\d)")
_NUMBER = re.compile(r"(\d{3}|[012][,.'\s]?\d{3})(?:[.,]0{1,2})?")
_COMPACT_DATE = re.compile(r"([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:T.*)?")


def parse_year(value: object) -> int | None:
    """The year in a cell, or None where it has none. Of a span, the first year.

    >>> [parse_year(cell) for cell in (1972, "1972.0", "c1972", "[1972?]", "1972-", "31/12/1972", "19720131")]
    [1972, 1972, 1972, 1972, 1972, 1972, 1972]
    >>> [parse_year(cell) for cell in ("", "19uu", "31/12/72", 9999)]
    [None, None, None, None]
    """
    if type(value) is int and 100 <= value < 3000:
        return value
    if isinstance(value, datetime.date):
        return value.year
    text = str(value).strip()
    if number := _NUMBER.fullmatch(text):
        return int(re.sub(r"\D", "", number[1])) or None
    found = _COMPACT_DATE.fullmatch(text) or _YEAR.search(text)
    return int(found[1]) if found else None
