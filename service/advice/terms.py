"""The terms that a user asks about, typed or in a file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from service.tables import read_list, read_table
from tracer.errors import InputError, LimitError

MAX_TERM_LENGTH = 200
_HEADERS = ("term", "terms", "new term", "new terms", "candidate term", "candidate terms")
_BULLET = re.compile(r"\A(?:[-*•]|\d+[.)])\s+")


def checked_terms(terms: str | Iterable[str]) -> list[str]:
    """The terms in their order, with single spaces.

    >>> checked_terms("  air   force ")
    ['air force']
    """
    cleaned = [" ".join(term.split()) for term in ([terms] if isinstance(terms, str) else terms)]
    for term in cleaned:
        if not term:
            raise InputError("A term is empty. Give a word or a phrase.")
        if len(term) > MAX_TERM_LENGTH:
            raise LimitError(
                f'"{term[:30]}..." is too long for a term: the limit is {MAX_TERM_LENGTH} characters.'
            )
    return cleaned


def read_terms(path: Path) -> list[str]:
    """One term a line, commas and all, or the column of a table that is headed "term"."""
    rows = [cells for _, cells in read_list(path)]
    if any(cell.casefold() in _HEADERS for cells in rows[:4] for cell in cells):
        terms = [row.cells["term"] for row in read_table(path, {"term": _HEADERS}, required=["term"])]
    elif len(rows) > 2 and all(len(cells) > 1 for cells in rows):
        raise InputError(f'{path} seems to have several columns. Head the one to judge "term".')
    else:
        terms = [
            _only_term(cells, f"{path}, line {line}") for line, cells in read_list(path, separators=";\t")
        ]
    if not any(terms):
        raise InputError(f"{path} lists no terms. Write one on each line.")
    return [term for term in terms if term]


def _only_term(cells: list[str], where: str) -> str:
    filled = [text for cell in cells if (text := _BULLET.sub("", f"{cell} ").strip(" ,"))]
    if len(filled) > 1:
        raise InputError(
            f'{where} has several cells. Write one term a line, or head the column to judge "term".'
        )
    return "".join(filled)
