"""The client of a remote endpoint. It returns a whole answer or raises: never a part of one.

Servers cut answers short, some without a word. So each answer is checked against the server's
own count of its rows, and a long one is fetched in pages, by key: Virtuoso refuses a sorted
OFFSET past its row limit.
"""

import time
import urllib.parse
from collections.abc import Iterator
from typing import Any

from queries.client import Client, Row, Value, literal_value
from queries.syntax import Parts, literal, take_apart, without_comments
from tracer.errors import InputError, RemoteError

DEADLINE = 1800.0
_PLACE = "place_in_pages"


class Remote(Client):
    """Queries the endpoint at `url`.

    `deadline` is the number of seconds for everything that this client is asked, counted from its
    making. `pause` is the wait before the first retry; it doubles with each further one.
    """

    def __init__(
        self, url: str, *, deadline: float = DEADLINE, page_size: int = 10_000, pause: float = 0.5
    ) -> None:
        from queries.transport import Transport

        self.url = url
        self._page_size = page_size
        self._transport = Transport(_checked(url), deadline, time.monotonic(), pause)

    def ask(self, text: str) -> bool:
        """The answer to an ASK query."""
        if take_apart(text).form != "ASK":
            raise InputError("This is not an ASK query.")
        answer = self._transport.send(without_comments(text)).get("boolean")
        if not isinstance(answer, bool):
            raise self._malformed()
        return answer

    def _select(self, text: str, key: str | None) -> tuple[tuple[str, ...], Iterator[Row]]:
        parts = take_apart(text)
        if parts.form != "SELECT":
            raise InputError("This is not a SELECT query.")
        expected = self._count(parts)
        columns: tuple[str, ...] = ()
        rows: list[Row] = []
        if key is None or expected < self._page_size:
            # SPARQLWrapper can take a query for an update because of a word in a comment.
            columns, rows = self._fetch(without_comments(text))
        if key is not None and len(rows) < expected:
            columns, rows = self._pages(parts, key, expected)
        if len(rows) != expected:
            raise RemoteError(
                f"The endpoint {self.url} counts {expected:,} rows but sent {len(rows):,}: it cuts "
                "answers short, or its data changed meanwhile. Ask for less, or load a dump."
            )
        return columns, iter(rows)

    def _count(self, parts: Parts) -> int:
        _, rows = self._fetch(parts.wrapped("SELECT (COUNT(*) AS ?rows_in_all)"))
        try:
            # Some servers count nothing as no row at all.
            return int(rows[0]["rows_in_all"]) if rows else 0
        except (KeyError, TypeError, ValueError):
            raise self._malformed() from None

    def _pages(self, parts: Parts, key: str, expected: int) -> tuple[tuple[str, ...], list[Row]]:
        # Pages follow a hash of the key, since Virtuoso misorders text that is not ASCII.
        place = f"BIND(MD5(STR(?{key})) AS ?{_PLACE})"
        order = f"ORDER BY ?{_PLACE} LIMIT {self._page_size}"
        rows: list[Row] = []
        done: set[Value] = set()
        onwards = ""
        while True:
            columns, page = self._fetch(parts.wrapped("SELECT *", f"{place} {onwards}", order))
            places = [row.pop(_PLACE, None) for row in page]
            # Rows that came twice could make up the count for rows that never came.
            if not done.isdisjoint(places):
                raise RemoteError(f"The endpoint {self.url} does not keep its pages in order. Load a dump.")
            if not page or len(rows) + len(page) >= expected:
                return tuple(column for column in columns if column != _PLACE), rows + page
            # The page may end in the middle of its last key's rows, so the next one starts there.
            whole = places.index(places[-1])
            rows += page[: whole or None]
            done.update(places[: whole or None])
            onwards = f"FILTER(?{_PLACE} {'>=' if whole else '>'} {literal(str(places[-1]))})"

    def _fetch(self, text: str) -> tuple[tuple[str, ...], list[Row]]:
        document = self._transport.send(text)
        try:
            columns = tuple(document["head"]["vars"])
            return columns, [
                {column: _value(binding.get(column)) for column in columns}
                for binding in document["results"]["bindings"]
            ]
        except (KeyError, TypeError, AttributeError):
            raise self._malformed() from None

    def _malformed(self) -> RemoteError:
        return RemoteError(f"The endpoint {self.url} sent results that are not SPARQL 1.1 JSON.")


def _checked(url: str) -> str:
    try:
        address = urllib.parse.urlsplit(url)
        usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        usable = False
    if not usable or any(character <= " " for character in url):
        raise InputError(f"{url!r} is not an endpoint's address. Give an http or https URL.")
    if address.username is not None:
        raise InputError("An endpoint that needs a password is not supported. Load a dump of it.")
    return urllib.parse.quote(url, safe="%/:?&=@[]+,;~")


def _value(term: dict[str, Any] | None) -> Value:
    if term is None:
        return None
    if term["type"] == "bnode":
        return f"_:{term['value']}"
    return literal_value(term["value"], term.get("datatype"))
