"""Runs one query: on the merge of all graphs unless it says FROM, with our cosine function, never calling out."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pyoxigraph as ox

from ontology.namespaces import PREFIXES
from service.graphs import open_store
from service.sparql.functions import custom_functions
from service.workspace import Workspace
from tracer.errors import InputError

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_UPDATE = re.compile(r"\b(insert|delete|load|clear|drop|create|copy|move|add)\b", re.IGNORECASE)
_FORM = re.compile(r"\b(select|ask|construct|describe)\b", re.IGNORECASE)
_SIGN = re.compile(r'"(?:[^"\\]|\\.)*"')
_PLAINER = {
    "Prefix not found": "A prefix is not declared",
    "IRI parsing failed": "An IRI is not valid",
    "The SELECT contains a variable that is unbound": "A selected variable is not in GROUP BY",
}
READ_ONLY = "This service is read-only: it takes SELECT, ASK, CONSTRUCT and DESCRIBE, and no updates."


class QuerySyntaxError(InputError):
    """A query that does not parse. `position` is the line and column, counted from 1."""

    def __init__(self, message: str, position: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.position = position


def run_query(
    workspace: Workspace, text: str, *, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()
) -> Result:
    """Run a query in this process, with no limits. Read the result in the thread that asked for it.

    The usual prefixes need no declaration. Graphs given here take the place of the query's FROM clauses.
    """
    base_iri = workspace.state().base_iri
    return run_on(open_store(workspace), base_iri, workspace, text, default_graphs, named_graphs)


def run_on(
    store: ox.Store,
    base_iri: str,
    workspace: Workspace,
    text: str,
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
) -> Result:
    if not _parses_without("service", text):
        # The copy failed, so the query itself must not run, even to learn whether it parses.
        if _first_fault(text) != _first_fault(_misspell("service", text)):
            raise InputError("SERVICE is refused: queries here cannot reach other endpoints.")
        raise _syntax_error(text, _first_fault(text))
    chosen = bool(default_graphs or named_graphs)
    try:
        return store.query(
            text,
            base_iri=base_iri,
            prefixes=PREFIXES,
            # pyoxigraph's union would override FROM.
            use_default_graph_as_union=not chosen and _parses_without("from", text),
            default_graph=_nodes(default_graphs) if chosen else None,
            named_graphs=_nodes(named_graphs) if chosen else None,
            custom_functions=custom_functions(workspace) if "cosine" in text else None,
        )
    except SyntaxError as error:
        raise _syntax_error(text, str(error)) from None
    except RuntimeError as error:
        raise InputError(f"The query cannot be run: {error}.") from None


def _nodes(iris: Sequence[str]) -> list[Any]:
    try:
        return [ox.NamedNode(iri) for iri in iris]
    except ValueError as error:
        raise InputError(f"A graph's name must be an absolute IRI: {error}.") from None


def _parses_without(keyword: str, text: str) -> bool:
    """Whether the query does without a keyword, judged by the parser that will run it.

    Misspelling the word harms no string, comment, variable or IRI, and breaks the query only where it is the
    keyword. A regular expression would miss `SERVICESILENT<...>` or refuse "Civil Service".
    """
    copy = _misspell(keyword, text)
    return copy == text or not _fault(copy)


def _misspell(keyword: str, text: str) -> str:
    spellings: dict[str, str] = {}

    def misspelt(match: re.Match[str]) -> str:
        word = match[0]
        return spellings.setdefault(word, word[0] + "".join(random.choices("jkqwxzJKQWXZ", k=len(word) - 1)))

    return re.sub(keyword, misspelt, text, flags=re.IGNORECASE | re.ASCII)


@lru_cache(maxsize=1)
def _empty_store() -> ox.Store:
    return ox.Store()


def _fault(text: str) -> str:
    """The parser's complaint, if any. A text that parses is also run, on no data."""
    try:
        _empty_store().query(text, base_iri="http://example.org/", prefixes=PREFIXES)
    except SyntaxError as error:
        return str(error)
    except RuntimeError:
        pass  # It parsed, and names a function that only the real run is given.
    return ""


def _first_fault(text: str) -> str:
    """The complaint about the text with an ending that no query has, so that nothing can run."""
    return _fault(text + "\n" + " " * 40 + "~")


def _syntax_error(text: str, complaint: str) -> InputError:
    update, form = _UPDATE.search(text), _FORM.search(text)
    if update and not form:
        return InputError(READ_ONLY)
    found = re.match(r"error at (\d+):(\d+): (.*)", complaint, re.DOTALL)
    if not found:
        return QuerySyntaxError(f"The query does not parse: {complaint[:200]}.")
    lines = text.split("\n")
    line, column = min((int(found[1]), int(found[2])), (len(lines), len(lines[-1]) + 1))
    return QuerySyntaxError(
        f"The query does not parse at or before line {line}, column {column}. {_reason(found[3])}".strip(),
        (line, column),
    )


def _reason(complaint: str) -> str:
    """What is of use in the parser's list of things that it expected.

    A keyword in that list is only the longest that it tried: it reads that far before it compares.
    """
    listed = re.sub(r"^expected (one of )?|,? ?\[['_].*", "", " ".join(complaint.split()))
    signs = re.findall(_SIGN, listed)
    others = [item for item in map(str.strip, re.sub(_SIGN, "", listed).split(",")) if item]
    if sentence := next((item for item in others if " " in item), None):
        return f"{_PLAINER.get(sentence, sentence)}."
    return f"Expected {' or '.join(signs)}." if signs and not others else ""
