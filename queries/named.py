"""The .rq files: their descriptions, and their parameters filled in safely.

A file opens with comments that describe it. Among them, these lines have a meaning:

    # $word (text, default "navy"): what the parameter is for
    # Paged by ?serial
"""

import difflib
import functools
import itertools
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from queries import syntax
from tracer.errors import InputError, NotFoundError

_FOLDER = Path(__file__).parent
_PARAMETER = re.compile(r"\$(\w+) \((\w+)(?:, default (.+?))?\): *(.*)")
_KEY = re.compile(r"Paged by \?(\w+)\.?")


def _number(value: object) -> str:
    number = float(str(value))
    if not math.isfinite(number):
        raise ValueError(value)
    return repr(number)


def _several(term: Callable[[str], str]) -> Callable[[object], str]:
    def terms(values: object) -> str:
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = [values]
        return " ".join(term(str(value)) for value in values)

    return terms


_WRITERS: dict[str, Callable[[object], str]] = {
    "text": lambda value: syntax.literal(str(value)),
    "iri": lambda value: syntax.iri(str(value)),
    "integer": lambda value: str(int(str(value))),
    "number": _number,
    "texts": _several(syntax.literal),
    "iris": _several(syntax.iri),
}


@dataclass(frozen=True)
class Parameter:
    """A `$name` in a query. One with no default must be given."""

    name: str
    type: str
    description: str
    default: object = None

    def term(self, value: object) -> str:
        """The value as SPARQL, written so that it can only ever be a value."""
        try:
            return _WRITERS[self.type](value)
        except ValueError:
            wanted = "a whole number" if self.type == "integer" else "a number"
            raise InputError(f'"{self.name}" must be {wanted}, not {value!r}.') from None


@dataclass(frozen=True)
class Query:
    """A query file. `key` is the column by which a remote endpoint's answer is paged."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    key: str | None
    text: str

    @property
    def summary(self) -> str:
        """The description's first paragraph."""
        return self.description.partition("\n\n")[0].replace("\n", " ")

    def filled(self, values: Mapping[str, object] | None = None) -> str:
        """The text with each parameter replaced by its value, else by its default."""
        values = values or {}
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(values.keys() - names):
            raise InputError(
                f'The query "{self.name}" has no parameter "{unknown[0]}". '
                f"It takes {', '.join(names) or 'none'}."
            )
        terms = {}
        for parameter in self.parameters:
            value = values.get(parameter.name)
            if value is None and (value := parameter.default) is None:
                raise InputError(f'The query "{self.name}" needs "{parameter.name}": {parameter.description}')
            terms[parameter.name] = parameter.term(value)
        return syntax.substitute(self.text, lambda name: terms.get(name, f"${name}"))


def parse_query(name: str, text: str) -> Query:
    """Read the opening comments of a query's text.

    >>> query = parse_query("next", "# One more.\\n# $n (integer, default 1): a number\\nASK { FILTER($n) }")
    >>> query.summary, query.filled({"n": "7"}).splitlines()[-1]
    ('One more.', 'ASK { FILTER(7) }')
    """
    description, parameters, key = [], [], None
    for comment in itertools.takewhile(lambda line: line.startswith("#"), text.splitlines()):
        line = comment[1:].strip()
        if found := _PARAMETER.fullmatch(line):
            parameters.append(_parameter(name, *found.groups()))
        elif found := _KEY.fullmatch(line):
            key = found[1]
        else:
            description.append(line)
    return Query(name, "\n".join(description).strip(), tuple(parameters), key, text)


def _parameter(query: str, name: str, kind: str, default: str | None, about: str) -> Parameter:
    where = f'The parameter "{name}" of the query "{query}"'
    if kind not in _WRITERS:
        raise InputError(f'{where} has the type "{kind}". Use one of {", ".join(_WRITERS)}.')
    try:
        return Parameter(name, kind, about, json.loads(default or "null"))
    except ValueError:
        raise InputError(f"{where} needs a number or quoted text as its default.") from None


@functools.cache
def _queries() -> dict[str, Query]:
    paths = {path.relative_to(_FOLDER).with_suffix("").as_posix(): path for path in _FOLDER.rglob("*.rq")}
    return {name: parse_query(name, paths[name].read_text("utf-8")) for name in sorted(paths)}


def all_queries(folder: str | None = None) -> list[Query]:
    """The shipped queries by name, or those of one folder ("" is the top one)."""
    return [q for q in _queries().values() if folder in (None, q.name.rpartition("/")[0])]


def named_query(name: str) -> Query:
    """The query in NAME.rq, such as "catalogue/serials"."""
    if name in _queries():
        return _queries()[name]
    close = difflib.get_close_matches(name, _queries(), n=1)
    hint = f' Did you mean "{close[0]}"?' if close else ""
    raise NotFoundError(f'There is no query called "{name}".{hint}')


def query_text(name: str, /, **values: object) -> str:
    """A named query with its parameters filled in, ready to paste into any endpoint."""
    return named_query(name).filled(values)
