"""Reading another system's predictions."""

import json
from collections.abc import Container
from pathlib import Path

from service.evaluation.metrics import Answer, cut
from service.files import open_text, plain_name
from tracer.errors import InputError, LimitError
from tracer.progress import Skipped

MOST_METHODS = 50
LONGEST_NAME = 80
LONGEST_LINE = 1 << 20
_EXAMPLE = '{"id": "...", "method": "mine", "terms": ["tourism", "travel research"]}'


def read_predictions(path: Path, ids: Container[str], size: int) -> dict[str, dict[str, Answer]]:
    """Answers by method, then by item id. Lines that name no method take the file's name."""
    answers: dict[str, dict[str, Answer]] = {}
    skipped = Skipped()
    with open_text(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), 1):
            where = f"Line {number} of {path}"
            if len(line) == LONGEST_LINE:
                raise LimitError(
                    f"{where} has over {LONGEST_LINE:,} characters. Write one prediction a line."
                )
            if not line.strip():
                continue
            item, method, terms = _parse(line, where, plain_name(path).stem)
            if item not in ids:
                skipped.add("for no item of this evaluation", f"line {number}")
                continue
            if item in answers.setdefault(method, {}):
                raise InputError(f'{where} is a second prediction by "{method}" for item {item}. Keep one.')
            if len(answers) > MOST_METHODS:
                raise LimitError(f"{path} names over {MOST_METHODS} methods. Split it into several files.")
            answers[method][item] = cut(terms, size)
    if not answers:
        raise InputError(
            f"{path} has no prediction for any item. Take the ids from the items.jsonl that "
            "`evaluate --out` writes with the same catalogue, series and --gold."
        )
    skipped.report("predictions")
    return answers


def _parse(line: str, where: str, default_method: str) -> tuple[str, str, list[str]]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"id": str(item), "terms": list(terms)} if all(isinstance(term, str) for term in terms):
            return item, checked_name(record.get("method", default_method), where), terms
    raise InputError(f"{where} is not a prediction. Each line is JSON such as {_EXAMPLE}.")


def checked_name(name: object, where: str) -> str:
    """A method's name, if it can head a column."""
    if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
        raise InputError(f"{where} needs a method name of 1 to {LONGEST_NAME} printable characters.")
    return name.strip()
