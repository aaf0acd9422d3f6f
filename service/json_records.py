"""The rows of a table saved as JSON: one object a line, or one list of objects."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tracer.errors import InputError, LimitError

MAX_ARRAY_CHARACTERS = 64_000_000
# Python writes a missing number as NaN.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)

Record = tuple[int, dict[str, Any]]


def json_lines(lines: Iterable[str], path: Path) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            record = _parsed(line)
            if not isinstance(record, dict):
                hint = (
                    "Is the file cut off?"
                    if line.startswith('{"') and not line.rstrip().endswith(("}", ",", "["))
                    else "Save one object a line, or one list of objects."
                )
                raise InputError(f"{path}, line {number}: this is not one whole JSON object. {hint}")
            yield number, record


def json_array(lines: Iterable[str], path: Path) -> Iterator[Record]:
    """The objects with their places in the list. A list cannot be streamed, hence its limit."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line)
        if size > MAX_ARRAY_CHARACTERS:
            raise LimitError(
                f"{path} is a JSON list too long to read at once. Save it with one object a line."
            )
    records = _parsed("".join(held))
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError(f"{path} is not one whole JSON list of objects. Is the file cut off?")
    return enumerate(records, 1)


def cell_text(path: Path, number: int, item: tuple[str, object]) -> str:
    """The value of a key as text. An object that wraps one value, as in {"$date": ...}, stands for it."""
    key, value = item
    if isinstance(value, dict):
        if len(value) > 1:
            raise InputError(
                f'{path}, record {number}: "{key}" holds an object, and text is needed. '
                'Save one flat object for each row, as pandas does with orient="records".'
            )
        value = list(value.values())
    if isinstance(value, list):
        try:
            return " | ".join(filter(None, [cell_text(path, number, (key, part)) for part in value]))
        except RecursionError:
            raise LimitError(f'{path}, record {number}: "{key}" is nested too deeply.') from None
    text = "" if value is None else str(value).strip()
    # JSON can spell half a character, as where a text was cut inside an emoji. No file can store that.
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _parsed(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
