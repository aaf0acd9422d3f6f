"""One query's trip to a remote endpoint: retries, the deadline and the answer's size."""

import email.utils
import http.client
import json
import math
import threading
import time
import urllib.error
import urllib.parse
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from tracer.errors import LimitError, RemoteError

MAX_ANSWER_BYTES = 500_000_000
ATTEMPTS = 5
_WORTH_RETRYING = {408, 429, 500, 502, 503, 504}
_LONGEST_GET = 4000


class _TransientError(Exception):
    """A failure that the next attempt may not meet."""

    def __init__(self, cause: str, delay: float | None = None) -> None:
        super().__init__(cause)
        self.delay = delay


@dataclass(frozen=True)
class Transport:
    """Sends queries to `url` until `seconds` after `started` on the monotonic clock."""

    url: str
    seconds: float
    started: float
    pause: float

    def send(self, query: str) -> dict[str, Any]:
        """The endpoint's answer, after as many attempts as it takes and the deadline allows."""
        attempt = 0
        while True:
            try:
                return self._in_time(query)
            except _TransientError as failure:
                delay = self.pause * 2**attempt if failure.delay is None else failure.delay
                attempt += 1
                if delay >= self._left():
                    raise self._too_late(f" Last, it {failure}.") from None
                if attempt == ATTEMPTS:
                    raise RemoteError(
                        f"The endpoint {self.url} {failure} ({ATTEMPTS} attempts). "
                        "Check the address, try later, or load a dump."
                    ) from None
                time.sleep(delay)

    def _left(self) -> float:
        return self.started + self.seconds - time.monotonic()

    def _too_late(self, detail: str = "") -> RemoteError:
        return RemoteError(
            f"The endpoint {self.url} did not give a whole answer within {self.seconds:g} s."
            f"{detail} Allow more time, or load a dump."
        )

    def _in_time(self, query: str) -> dict[str, Any]:
        # A socket's time-out counts per read, so only waiting from outside bounds the whole attempt.
        outcome: Future[dict[str, Any]] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(self._attempt(query))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=attempt, daemon=True).start()
        # In short steps, or Windows would not hear Ctrl-C.
        while not wait([outcome], timeout=min(max(self._left(), 0), 0.5)).done:
            if self._left() <= 0:
                raise self._too_late()
        return outcome.result()

    def _attempt(self, query: str) -> dict[str, Any]:
        from SPARQLWrapper import GET, JSON, POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

        if self._left() <= 0:
            raise self._too_late()
        address, _, arguments = self.url.partition("?")
        wrapper = SPARQLWrapper(address, returnFormat=JSON, agent="Conceptrace")
        for name, value in urllib.parse.parse_qsl(arguments):
            wrapper.addParameter(name, value)
        wrapper.setOnlyConneg(True)
        wrapper.setQuery(query)
        # A redirected POST loses its query, so POST is only for what does not fit in a URL.
        wrapper.setMethod(GET if len(urllib.parse.quote(query)) <= _LONGEST_GET else POST)
        wrapper.setTimeout(math.ceil(self._left()))
        try:
            with wrapper.query().response as response:
                return self._answer(self._read(response), response.headers)
        except EndPointInternalError as error:
            raise _TransientError(f"failed ({_complaint(error)})") from None
        except SPARQLWrapperException as error:
            raise self._refused(_complaint(error)) from None
        except urllib.error.HTTPError as error:
            with error:
                if error.code not in _WORTH_RETRYING:
                    raise self._refused(f"HTTP {error.code}") from None
                delay = _retry_after(error.headers.get("Retry-After"))
            raise _TransientError(f"answered HTTP {error.code}", delay) from None
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise _TransientError(f"could not be read ({cause})") from None

    def _refused(self, cause: str) -> RemoteError:
        return RemoteError(f"The endpoint {self.url} refused the query ({cause}). Check the address.")

    def _read(self, response: http.client.HTTPResponse) -> bytearray:
        body = bytearray()
        while block := response.read1(1 << 16):
            body += block
            if self._left() <= 0:
                raise self._too_late()
            if len(body) > MAX_ANSWER_BYTES:
                raise LimitError(
                    f"One answer from {self.url} passed {MAX_ANSWER_BYTES:,} bytes. Ask for less."
                )
        return body

    def _answer(self, body: bytearray, headers: http.client.HTTPMessage) -> dict[str, Any]:
        if headers.get("X-SQL-State") == "S1TAT":
            raise _TransientError("ran out of its own time and sent only part of the answer")
        try:
            document = json.loads(body)
        except (ValueError, RecursionError):
            if bytes(body.lstrip()[:1]) in (b"{", b""):
                raise _TransientError("broke off in the middle of an answer") from None
            document = None
        if not isinstance(document, dict) or not document.keys() & {"results", "boolean"}:
            raise RemoteError(
                f"{self.url} sent {headers.get_content_type()}, not SPARQL results. "
                "Give the endpoint's own address, which often ends in /sparql."
            )
        return document


def _complaint(error: Exception) -> str:
    """The status behind one of SPARQLWrapper's errors, and the start of what the server said."""
    status = f"HTTP {getattr(error.__context__, 'code', 'error')}"
    said = str(error).partition("Response:\n")[2].removeprefix("b")[1:-1].partition("\\n")[0]
    return f"{status}: {said[:120]}" if said and not said.startswith("<") else status


def _retry_after(header: str | None) -> float | None:
    if header is None:
        return None
    if header.strip().isdecimal():
        return float(header)
    try:
        return max(0.0, email.utils.parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None
