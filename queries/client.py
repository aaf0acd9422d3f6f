"""What every client offers, and the client of the embedded store."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from queries.named import named_query
from tracer.errors import InputError

if TYPE_CHECKING:
    import pandas
    import pyoxigraph

Value = Any
"""An IRI or text as str, a number as int or float, a truth value as bool, unbound as None."""
Row = dict[str, Value]

_XSD = "http://www.w3.org/2001/XMLSchema#"
_READERS: dict[str, Callable[[str], Value]] = {
    **{_XSD + name: int for name in ("integer", "int", "long", "nonNegativeInteger")},
    **{_XSD + name: float for name in ("decimal", "double", "float")},
    _XSD + "boolean": lambda text: text in ("true", "1"),
}


def literal_value(text: str, datatype: str | None) -> Value:
    """A literal as Python has it. One that does not fit its own datatype stays text."""
    read = _READERS.get(datatype or "")
    try:
        return read(text) if read else text
    except ValueError:
        return text


def term_value(term: Any) -> Value:
    """A pyoxigraph term as Python has it."""
    # By name, since importing the classes here would cost more than the rest of the call.
    kind = type(term).__name__
    if kind == "NamedNode":
        return term.value
    if kind == "Literal":
        return literal_value(term.value, term.datatype.value)
    return None if term is None else str(term)


@dataclass(frozen=True)
class Table:
    """The whole answer to a SELECT query."""

    columns: tuple[str, ...]
    rows: list[Row]

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a data frame."""
        import pandas

        return pandas.DataFrame(self.rows, columns=list(self.columns))


class Client(ABC):
    """Runs queries. The same calls give the same rows wherever the data is."""

    def rows(self, name: str, /, **values: object) -> Iterator[Row]:
        """Every row of a named query. Each row has every column."""
        query = named_query(name)
        return self._select(query.filled(values), query.key)[1]

    def select(self, text: str, key: str | None = None) -> Table:
        """Every row of a SELECT query. A long remote answer is paged by the column `key`, in no order."""
        columns, rows = self._select(text, key)
        return Table(columns, list(rows))

    @abstractmethod
    def ask(self, text: str) -> bool:
        """The answer to an ASK query."""

    @abstractmethod
    def _select(self, text: str, key: str | None) -> tuple[tuple[str, ...], Iterator[Row]]: ...


class Embedded(Client):
    """Queries the union of a pyoxigraph store's graphs, in this process and with no time limit."""

    def __init__(self, store: "pyoxigraph.Store") -> None:
        self.store = store

    def ask(self, text: str) -> bool:
        """The answer to an ASK query."""
        from pyoxigraph import QueryBoolean

        answer = self._query(text)
        if not isinstance(answer, QueryBoolean):
            raise InputError("This is not an ASK query.")
        return bool(answer)

    def _select(self, text: str, key: str | None) -> tuple[tuple[str, ...], Iterator[Row]]:
        from pyoxigraph import QuerySolutions

        answer = self._query(text)
        if not isinstance(answer, QuerySolutions):
            raise InputError("This is not a SELECT query.")

        columns = tuple(variable.value for variable in answer.variables)
        return columns, (dict(zip(columns, map(term_value, row), strict=True)) for row in answer)

    def _query(self, text: str) -> object:
        try:
            return self.store.query(text, use_default_graph_as_union=True)
        except SyntaxError as error:
            raise InputError(f"The query is not valid SPARQL: {str(error)[:200]}") from None
