"""Running a stock query, or the owner's own, on the workspace."""

from __future__ import annotations

import difflib
import re
from typing import TYPE_CHECKING

import pyoxigraph as ox

from queries import Query, Table, all_queries
from queries.client import term_value
from queries.named import parse_query
from service.sparql import Result, run_query
from tracer.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from service.workspace import Workspace


def stock_queries() -> dict[str, Query]:
    """The stock queries, by the name that the command line knows them by."""
    return {query.name.removeprefix("stock/"): query for query in all_queries("stock")}


def find_query(name: str) -> Query:
    """A stock query, or one of those that Conceptrace runs itself, such as "catalogue/serials"."""
    known = {query.name: query for query in all_queries()} | stock_queries()
    for spelling in (name, name.replace("-", "_")):
        if spelling in known:
            return known[spelling]
    close = difflib.get_close_matches(name, stock_queries(), n=1)
    hint = f'Did you mean "{close[0]}"?' if close else "`conceptrace query` lists the stock queries."
    raise NotFoundError(f'"{name}" is neither a file nor a stock query. {hint}')


def is_sparql(text: str) -> bool:
    """Whether this is a query itself, and not the name of one. Only DESCRIBE can do without braces."""
    return "{" in text or re.search(r"\bDESCRIBE\s*(?:<|\s[\w-]*:)", text, re.IGNORECASE) is not None


def query(workspace: Workspace, name_or_text: str, /, **parameters: object) -> Table:
    """The answer to a stock query or to SPARQL text, as a table with `.rows` and `.to_pandas()`."""
    chosen = parse_query("given", name_or_text) if is_sparql(name_or_text) else find_query(name_or_text)
    return as_table(run_query(workspace, chosen.filled(parameters)))


def as_table(result: Result) -> Table:
    """Any kind of result as rows: an ASK has one, and a CONSTRUCT or DESCRIBE one for each triple."""
    if isinstance(result, ox.QueryBoolean):
        return Table(("answer",), [{"answer": bool(result)}])
    if isinstance(result, ox.QuerySolutions):
        columns = tuple(variable.value for variable in result.variables)
    else:
        columns = ("subject", "predicate", "object")
    try:
        return Table(columns, [dict(zip(columns, map(term_value, row), strict=True)) for row in result])
    except RuntimeError as error:
        raise InputError(f"The query cannot be run: {error}.") from None
