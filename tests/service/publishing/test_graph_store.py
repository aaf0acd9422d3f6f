import base64
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from queries import Remote, query_text
from service import publishing
from service.publishing.remote import PASSWORD_VARIABLE, USER_VARIABLE

SECRET = "s3cret/@word"


def count(server, graph):
    query = f"SELECT (COUNT(*) AS ?n) WHERE {{ GRAPH <{graph}> {{ ?s ?p ?o }} }}"
    return Remote(server.query_url).select(query).rows[0]["n"]


@pytest.mark.parametrize("name", ["oxigraph_server", "virtuoso"])
def test_a_real_store_gets_our_graphs_replaced_and_keeps_its_own(
    request, name, published, run, quads, tmp_path
):
    server, theirs, base = (
        request.getfixturevalue(name),
        "http://example.org/theirs",
        "https://example.org/sent/",
    )
    (tmp_path / "theirs.nt").write_text('<urn:a> <urn:b> "c" .\n', encoding="utf-8")
    server.load(tmp_path / "theirs.nt", theirs)
    with published.change() as change:
        change.base_iri = base

    def compare():
        for graph in (f"{base}graph/{name}" for name in ("traces", "catalogue", "vocab")):
            assert count(server, graph) == sum(line.endswith(f"<{graph}> .") for line in quads(published))
        assert count(server, theirs) == 1

    run("publish", "radio", "--size", 3, "--store", server.store_url)
    compare()
    rows = (
        Remote(server.endpoint(f"{base}graph/traces"))
        .select(query_text("stock/successors", word="frigates"))
        .rows
    )
    assert [(row["start"], row["successor"]) for row in rows] == [(1910, "submarines")]
    for withdrawal in ("navy", "--all"):
        run("withdraw", withdrawal)
        run("publish", "--store", server.store_url)
        compare()


def test_virtuoso_takes_a_digest_login(virtuoso, published, run, monkeypatch):
    url = f"{virtuoso.store_url}-auth"
    with published.change() as change:
        change.base_iri = "https://example.org/digest/"
    assert "wants a login" in run("publish", "--store", url, fails=True).output
    monkeypatch.setenv(USER_VARIABLE, "dba")
    monkeypatch.setenv(PASSWORD_VARIABLE, "dba")
    for graph, triples in publishing.send_graphs(published, url).items():
        assert count(virtuoso, graph) == triples > 0


class Guarded(BaseHTTPRequestHandler):
    """A store behind a Basic login at /store; at other paths, what a wrong address leads to."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = {"/moved": 302, "/page": 200, "/broken": 500}.get(self.path.partition("?")[0])
        reply = b"<html>Welcome</html>"
        if status is None:
            expected = "Basic " + base64.b64encode(f"ann:{SECRET}".encode()).decode()
            status = 200 if self.headers.get("Authorization") == expected else 401
            if status == 200 and self.command == "PUT":
                self.server.graphs[self.path] = body
            reply = self.server.graphs.get(self.path, b"") if self.command == "GET" else b""
        self.send_response(status)
        self.send_header("WWW-Authenticate", 'Basic realm="store"')
        self.send_header("Location", "/store")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_PUT = do_GET = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def guarded():
    with ThreadingHTTPServer(("127.0.0.1", 0), Guarded) as server:
        server.graphs = {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_password_in_the_url_is_used_but_never_shown_or_stored(guarded, published, run):
    address = f"ann:s3cret%2F%40word@127.0.0.1:{guarded.server_port}"
    faults = {
        f"http://{address}/moved": "redirects",
        f"http://{address}/page": "did not keep it",
        f"http://{address}/broken?token=s3cret": "500",
        f"http://{address}/store?default": "without a graph",
        f"http://{address.replace('ann', 'bob')}/store": "refused this user",
        f"http://{address.replace('%2F', '/')}/store": "http or https",
        f"{address}/store": "http or https",
    }
    for url, cause in faults.items():
        output = run("publish", "--store", url, fails=True).output
        assert cause in output
        assert "s3cret" not in output
    assert not guarded.graphs
    assert "s3cret" not in run("publish", "--store", f"http://{address}/store").output
    assert len(guarded.graphs) == 3
    assert not [
        file for file in published.path.rglob("*") if file.is_file() and b"s3cret" in file.read_bytes()
    ]


def test_a_store_that_is_down_is_named_without_the_password(published, run):
    with ThreadingHTTPServer(("127.0.0.1", 0), Guarded) as closed:
        address = f"127.0.0.1:{closed.server_port}/store"
    output = run("publish", "--store", f"http://ann:s3cret@{address}", fails=True).output
    assert f"Could not send to http://{address}" in output
    assert "s3cret" not in output
