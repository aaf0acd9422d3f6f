"""Years as spreadsheets, cataloguers and programs write them."""

import datetime
import re

# Four digits on their own, but not a fraction's, nor a time zone's after a time.
_YEAR = re.compile(r"(?<![\d+])(?<!^0[.,])(?<!\d:\d\d-)(?<!\d:\d\d -)([12]\d{3})(?!\d)")
_NUMBER = re.compile(r"(\d{3}|[012][,.'\s]?\d{3})(?:[.,]0{1,2})?")
_COMPACT_DATE = re.compile(r"([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:T.*)?")
# What follows an open or uncertain start, as in "-1972" and "19uu-1972".
_ENDING = re.compile(r"ceased|--|(?:^\W*|[u?\]]\s?)[-\u2013]", re.IGNORECASE)
SERIAL_YEARS = range(1500, 2100)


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
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    if number := _NUMBER.fullmatch(text):
        return int(re.sub(r"\D", "", number[1])) or None
    found = _COMPACT_DATE.fullmatch(text) or _YEAR.search(text)
    return int(found[1]) if found else None


def first_year(text: str) -> int | None:
    """The year in which a serial began. An end, an issue number and a year of another calendar are not that.

    >>> [first_year(text) for text in ("1950-1972", "no. 1200 (1950)", "1369 [1950]", "-1972", "Ceased 1972")]
    [1950, 1950, 1950, None, None]
    """
    beginning = _ENDING.split(text)[0]
    years = [parse_year(beginning), *map(int, _YEAR.findall(beginning))]
    return next((year for year in years if year and year in SERIAL_YEARS), None)
