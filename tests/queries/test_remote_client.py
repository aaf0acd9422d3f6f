import json
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

import pyoxigraph as ox
import pytest

from queries import Embedded, Remote
from servers import VIRTUOSO_ROW_LIMIT, free_ports
from tracer.errors import InputError, RemoteError

EVERYTHING = "SELECT ?s ?o WHERE { ?s <urn:p> ?o }"


def triples(subjects, each=3):
    return "".join(f'<urn:s{s}> <urn:p> "{o}" .\n' for s in range(subjects) for o in range(each))


def pairs(table):
    return sorted((row["s"], row["o"]) for row in table.rows)


def expected(subjects, each=3):
    return sorted((f"urn:s{s}", str(o)) for s in range(subjects) for o in range(each))


class Handler(BaseHTTPRequestHandler):
    """Answers from a real store, after playing out the server's `faults`, and silently cut at its `cap`."""

    def do_GET(self):
        self.answer(urlsplit(self.path).query)

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def answer(self, arguments):
        if self.server.faults:
            return self.server.faults.pop(0)(self)
        query = parse_qs(arguments)["query"][0]
        document = json.loads(self.server.store.query(query).serialize(format=ox.QueryResultsFormat.JSON))
        if "results" in document:
            del document["results"]["bindings"][self.server.cap :]
        return self.send(200, json.dumps(document))

    def send(self, status, body="", headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def fault(*response):
    return lambda handler: handler.send(*response)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.store, server.cap, server.faults = ox.Store(), 1000, []
        server.store.load(triples(20), ox.RdfFormat.N_TRIPLES)
        server.url = f"http://127.0.0.1:{server.server_port}/sparql"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("cap", "page_size"), [(3, 100), (4, 100), (59, 100), (1000, 7), (1000, 60), (5, 8)])
def test_pages_give_each_row_once_wherever_the_server_cuts(server, cap, page_size):
    server.cap = cap
    assert pairs(Remote(server.url, page_size=page_size).select(EVERYTHING, key="s")) == expected(20)


@pytest.mark.parametrize(("cap", "key"), [(59, None), (2, "s")])
def test_a_silently_cut_answer_that_cannot_be_paged_is_refused(server, cap, key):
    server.cap = cap
    with pytest.raises(RemoteError, match="counts 60 rows but sent"):
        Remote(server.url).select(EVERYTHING, key)


def test_a_repeated_page_does_not_pass_for_the_missing_one(server):
    def rows(column, *values):
        bindings = [{column: {"type": "literal", "value": value}} for value in values]
        return fault(200, json.dumps({"head": {"vars": [column]}, "results": {"bindings": bindings}}))

    server.faults = [rows("rows_in_all", "3"), *[rows("place_in_pages", "a", "b")] * 2]
    with pytest.raises(RemoteError, match="pages in order"):
        Remote(server.url, page_size=2).select(EVERYTHING, key="s")


def test_both_clients_give_the_same_values(server):
    query = """PREFIX u: <urn:> # add a comment that looks like an update
        SELECT ?i ?n ?x ?b ?t ?none { VALUES (?i ?n ?x ?b ?t ?none) { (u:a 3 0.5 true "é"@fr UNDEF) } }"""
    row = {"i": "urn:a", "n": 3, "x": 0.5, "b": True, "t": "é", "none": None}
    for client in Remote(server.url), Embedded(server.store):
        assert client.select(query).rows == [row]
        assert client.ask("ASK { <urn:s1> ?p ?o }") and not client.ask("ASK { <urn:s99> ?p ?o }")
        with pytest.raises(InputError, match="not a SELECT"):
            client.select("ASK {}")


def test_a_query_too_long_for_a_url_is_posted(server):
    assert Remote(server.url).select(f'SELECT (STRLEN("{"é" * 70_000}") AS ?n) {{}}').rows == [{"n": 70_000}]


PARTIAL = fault(200, '{"head": {"vars": []}, "results": {"bindings": []}}', {"X-SQL-State": "S1TAT"})


def test_passing_failures_are_retried(server):
    server.faults = [fault(429, "", {"Retry-After": "0"}), fault(500), fault(200, '{"head": {"va'), PARTIAL]
    assert pairs(Remote(server.url, pause=0).select(EVERYTHING)) == expected(20)


@pytest.mark.parametrize(
    ("faults", "complaint"),
    [
        ([PARTIAL] * 5, "only part of the answer"),
        ([fault(503)] * 5, r"HTTP 503 \(5 attempts\)"),
        ([fault(404)], "HTTP 404"),
        ([fault(400, "No such function")], "HTTP 400: No such function"),
        ([fault(200, "<html>Moved</html>", {"Content-Type": "text/html"})], "text/html, not SPARQL results"),
        ([fault(200, '{"results": 3}')], "not SPARQL 1.1 JSON"),
        ([fault(429, "", {"Retry-After": "86400"})], "within 1800 s. Last, it answered HTTP 429"),
    ],
)
def test_a_lasting_failure_is_named(server, faults, complaint):
    server.faults = list(faults)
    with pytest.raises(RemoteError, match=complaint):
        Remote(server.url, pause=0).select(EVERYTHING)


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nLong-Header: ", b"HTTP/1.0 200 OK\r\n\r\n{"])
def test_the_deadline_ends_an_answer_that_trickles(server, opening):
    def trickle(handler):
        handler.wfile.write(opening)
        try:
            while server.trickling:
                handler.wfile.write(b" ")
                time.sleep(0.05)
        except OSError:
            pass

    server.faults, server.trickling = [trickle], True
    with pytest.raises(RemoteError, match=r"within 0\.3 s"):
        Remote(server.url, deadline=0.3).select(EVERYTHING)
    server.trickling = False


def test_a_server_that_is_not_there_is_named():
    with pytest.raises(RemoteError, match="could not be read"):
        Remote(f"http://127.0.0.1:{free_ports(1)[0]}/sparql", pause=0).ask("ASK {}")


@pytest.mark.parametrize("url", ["serials.ttl", "file:///serials.ttl", "http://", "http://127.0.0.1:port/"])
def test_only_web_addresses_are_endpoints(url):
    with pytest.raises(InputError, match="http or https"):
        Remote(url)


def test_virtuoso_cuts_at_10000_rows_and_the_client_still_gets_them_all(virtuoso, tmp_path):
    (tmp_path / "rows.nt").write_text(triples(7001), encoding="utf-8")
    virtuoso.load(tmp_path / "rows.nt", "urn:rows")
    url = virtuoso.endpoint("urn:rows")
    with urllib.request.urlopen(f"{url}&{urlencode({'query': EVERYTHING, 'format': 'json'})}") as plain:
        assert len(json.load(plain)["results"]["bindings"]) == VIRTUOSO_ROW_LIMIT

    assert pairs(Remote(url).select(EVERYTHING, key="s")) == expected(7001)
    with pytest.raises(RemoteError, match="counts 21,003 rows but sent 10,000"):
        Remote(url).select(EVERYTHING)


def test_virtuoso_pages_keys_that_are_not_ascii(virtuoso, tmp_path):
    keys = [f"urn:{letter}{number}" for letter in "aZéñ中_" for number in range(3)]
    (tmp_path / "keys.nt").write_text("".join(f'<{key}> <urn:p> "0" .\n' for key in keys), encoding="utf-8")
    virtuoso.load(tmp_path / "keys.nt", "urn:keys")
    table = Remote(virtuoso.endpoint("urn:keys"), page_size=4).select(EVERYTHING, key="s")
    assert pairs(table) == sorted((key, "0") for key in keys)
