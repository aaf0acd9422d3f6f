"""Sending our graphs to an existing triple store, by the SPARQL Graph Store Protocol."""

from __future__ import annotations

import os
import tempfile
from typing import IO, TYPE_CHECKING
from urllib.parse import parse_qs, unquote, urlsplit

import requests
from requests.auth import HTTPBasicAuth, HTTPDigestAuth
from requests.utils import get_netrc_auth

from ontology.vocabulary import VOCABULARY_IRI
from service.graphs import graph_iri
from service.publishing.dumps import GRAPHS, dump, filled_graphs
from service.state import DEFAULT_BASE_IRI
from tracer.errors import InputError, NotFoundError, RemoteError
from tracer.progress import note, track

if TYPE_CHECKING:
    from service.workspace import Workspace

USER_VARIABLE = "CONCEPTRACE_STORE_USER"
PASSWORD_VARIABLE = "CONCEPTRACE_STORE_PASSWORD"
CONNECT_SECONDS = 15
# A store says nothing while it loads a large graph.
ANSWER_SECONDS = 3600
_HINT = "Oxigraph's address ends in /store, Virtuoso's in /sparql-graph-crud-auth, Fuseki's in /data."


def send_graphs(workspace: Workspace, url: str) -> dict[str, int]:
    """Replace our own graphs in a triple store, and no others. Returns the triples sent, by graph IRI.

    A user and password come from the URL, from `CONCEPTRACE_STORE_USER` and `CONCEPTRACE_STORE_PASSWORD`,
    or from `.netrc`. They are neither stored nor shown.
    """
    base, filled = workspace.state().base_iri, filled_graphs(workspace)
    with requests.Session() as session:
        store = _GraphStore(session, url)
        if not filled:
            raise NotFoundError("Nothing is published yet, so there is nothing to send.")
        if base == DEFAULT_BASE_IRI:
            note(f"The IRIs begin with {base}, which only this machine can follow. See `conceptrace config`.")
        sent = {}
        for name in track(filled, "Sending graphs", len(filled)):
            graph = graph_iri(base, name)
            # A file, because not every store takes a body of unknown length, and a login sends it twice.
            with tempfile.TemporaryFile(dir=workspace.path) as body:
                sent[graph] = 0
                for block in dump(workspace, [name], "ntriples"):
                    body.write(block)
                    sent[graph] += block.count(b"\n")
                store.put(graph, body)
            if name == "vocab":
                store.confirm(graph, VOCABULARY_IRI)
        for name in GRAPHS:
            if name not in filled:
                store.delete(graph_iri(base, name))
    return sent


def without_login(url: str) -> tuple[str, tuple[str, str] | None]:
    """The address to call, and the user and password that stood in it.

    >>> without_login("https://ann:p%40ss@example.org/store")
    ('https://example.org/store', ('ann', 'p@ss'))
    """
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    # An @ further on is a password cut short by an unescaped slash, and must not be shown as a path.
    if not valid or "@" in parts.path + parts.query + parts.fragment:
        raise InputError(f"The store's address must be an http or https URL. {_HINT}")
    if parse_qs(parts.query, keep_blank_values=True).keys() & {"graph", "graph-uri", "default"}:
        raise InputError("Give the store's address without a graph: only our own graphs are replaced.")
    login = None if parts.username is None else (unquote(parts.username), unquote(parts.password or ""))
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="").geturl(), login


class _GraphStore:
    def __init__(self, session: requests.Session, url: str) -> None:
        self.session = session
        self.url, login = without_login(url)
        # A query string may hold a token.
        self.shown = self.url.partition("?")[0]
        if login is None and USER_VARIABLE in os.environ:
            login = os.environ[USER_VARIABLE], os.environ.get(PASSWORD_VARIABLE, "")
        self.login = login or get_netrc_auth(self.url)
        # Send no password until the store has said in which way it wants one.
        self.session.auth = lambda request: request
        self.logged_in = False

    def put(self, graph: str, body: IO[bytes]) -> None:
        self._expect_success(self._request("PUT", graph, body), graph)

    def delete(self, graph: str) -> None:
        response = self._request("DELETE", graph)
        if response.status_code != requests.codes.not_found:
            self._expect_success(response, graph)

    def confirm(self, graph: str, text: str) -> None:
        """Read a graph back: login pages and query endpoints also answer a PUT with 200."""
        response = self._request("GET", graph)
        if response.ok and text.encode() not in next(response.iter_content(1 << 20), b""):
            raise RemoteError(f"{self.shown} took a graph but did not keep it. {_HINT}")

    def _request(self, method: str, graph: str, body: IO[bytes] | None = None) -> requests.Response:
        if body:
            body.seek(0)
        try:
            response = self.session.request(
                method,
                self.url,
                params={"graph": graph},
                data=body,
                # N-Triples are Turtle, which is the one syntax that the protocol demands of a store.
                headers={"PUT": {"Content-Type": "text/turtle"}, "GET": {"Accept": "text/turtle"}}.get(
                    method
                ),
                timeout=(CONNECT_SECONDS, ANSWER_SECONDS),
                allow_redirects=False,
                stream=True,
            )
        except requests.RequestException as error:
            # The library's own message repeats the whole URL.
            raise RemoteError(f"Could not send to {self.shown}: {_cause(error)}.") from None
        if response.status_code == requests.codes.unauthorized and self.login and not self.logged_in:
            user, password = self.login
            if "digest" in response.headers.get("WWW-Authenticate", "").lower():
                self.session.auth = HTTPDigestAuth(user, password)
            else:
                self.session.auth = HTTPBasicAuth(user.encode(), password.encode())
            self.logged_in = True
            response.close()
            return self._request(method, graph, body)
        return response

    def _expect_success(self, response: requests.Response, graph: str) -> None:
        status = response.status_code
        response.close()
        if status in (401, 403):
            cause = "refused this user and password" if self.logged_in else "wants a login"
            raise RemoteError(f"{self.shown} {cause}. Set {USER_VARIABLE} and {PASSWORD_VARIABLE}.")
        if 300 <= status < 400:
            raise RemoteError(f"{self.shown} redirects elsewhere ({status}). Give the final address.")
        if not 200 <= status < 300:
            hint = _HINT if status < 500 else "Its log may say why; sending again is safe."
            raise RemoteError(f"{self.shown} answered {status} for the graph {graph}. {hint}")


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate was not accepted (REQUESTS_CA_BUNDLE names one to trust)"
    if isinstance(error, requests.Timeout):
        return "it did not answer in time"
    return "the connection failed. Check that the store is running"
