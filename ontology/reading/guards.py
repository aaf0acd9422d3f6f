"""Limits checked before a native parser sees a file, since those crash rather than refuse."""

from __future__ import annotations

import re
from itertools import accumulate
from xml.parsers import expat

from tracer.errors import LimitError

MAX_BYTES = 2 * 1024**3
MAX_DEPTH = 200
MAX_ENTITY_LENGTH = 10_000

_REFERENCE = re.compile(r"&([^;&\s]+);")
_QUOTED = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|<[^<>\s]*>|#[^\n]*', re.DOTALL)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"it nests more than {MAX_DEPTH} levels deep")


def check_brackets(text: str) -> None:
    """Refuse functional syntax or JSON that nests past the limit."""
    brackets = re.findall(r"[(){}\[\]]", _QUOTED.sub("", text))
    _check_depth(max(accumulate(1 if b in "({[" else -1 for b in brackets), default=0))


def checked_xml_root(text: str) -> str:
    """The root element's namespace and name, if the XML is well formed and within limits.

    Internal entities are allowed, because real ontologies abbreviate IRIs with them.
    """
    lengths: dict[str, int] = {}
    root, depth = "", 0

    def declare(name: str, _parameter: bool, value: str | None, *_source: str | None) -> None:
        if value is None:
            raise ValueError(f'its entity "{name}" points at another file, which is never read')
        length = len(value) + sum(lengths.get(inner, 0) for inner in _REFERENCE.findall(value))
        if length > MAX_ENTITY_LENGTH:
            raise LimitError(f'its entity "{name}" expands past {MAX_ENTITY_LENGTH:,} characters')
        lengths[name] = length

    def enter(name: str, _attributes: object) -> None:
        nonlocal root, depth
        root = root or name
        depth += 1
        _check_depth(depth)

    def leave(_name: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate(namespace_separator="")
    parser.EntityDeclHandler = declare
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.Parse(text, True)
    return root
