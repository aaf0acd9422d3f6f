"""Real SPARQL servers on loopback, as fixtures. Each skips where its program is not installed."""

import shutil
import socket
import subprocess
import sysconfig
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest

VIRTUOSO_ROW_LIMIT = 10_000
VIRTUOSO_SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
NumberOfBuffers = 20000
MaxDirtyBuffers = 15000
[HTTPServer]
ServerPort = 127.0.0.1:{port}
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = {row_limit}
"""


@dataclass(frozen=True)
class Server:
    query_url: str
    update_url: str
    store_url: str

    def load(self, path, graph):
        """Put an N-Triples file in a named graph, by the Graph Store Protocol."""
        url = f"{self.store_url}?{urlencode({'graph': graph})}"
        request = urllib.request.Request(
            url, path.read_bytes(), {"Content-Type": "text/turtle"}, method="PUT"
        )
        urllib.request.urlopen(request, timeout=120).close()

    def endpoint(self, graph):
        """An endpoint that sees just this graph, so that tests can share the server."""
        return f"{self.query_url}?{urlencode({'default-graph-uri': graph})}"


def program(name):
    return (
        shutil.which(name)
        or shutil.which(name, path=sysconfig.get_path("scripts"))
        or pytest.skip(f"needs {name}")
    )


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    return ports


@contextmanager
def running(command, folder, query_url):
    log = folder / "output.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        give_up = time.monotonic() + 180
        while True:
            try:
                urllib.request.urlopen(f"{query_url}?query=ASK%7B%7D", timeout=10).close()
                break
            except OSError:
                if process.poll() is not None or time.monotonic() > give_up:
                    pytest.fail(f"{command[0]} did not start:\n{log.read_text('utf-8', 'replace')}")
                time.sleep(0.1)
        yield
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    """Virtuoso with its usual limit of 10,000 rows an answer, and open to updates."""
    server, isql = program("virtuoso-t"), program("isql-vt")
    folder = tmp_path_factory.mktemp("virtuoso")
    port, sql_port = free_ports(2)
    settings = VIRTUOSO_SETTINGS.format(port=port, sql_port=sql_port, row_limit=VIRTUOSO_ROW_LIMIT)
    (folder / "virtuoso.ini").write_text(settings, encoding="utf-8")
    url = f"http://127.0.0.1:{port}/sparql"
    with running([server, "+foreground", "+configfile", "virtuoso.ini"], folder, url):
        # dba/dba is the account that every new Virtuoso database starts with.
        grant = """exec=GRANT SPARQL_UPDATE TO "SPARQL"; DB.DBA.RDF_DEFAULT_USER_PERMS_SET('nobody', 7);"""
        subprocess.run([isql, f"127.0.0.1:{sql_port}", "dba", "dba", grant], check=True, capture_output=True)
        yield Server(url, url, f"{url}-graph-crud")


@pytest.fixture(scope="session")
def oxigraph_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oxigraph")
    address = f"127.0.0.1:{free_ports(1)[0]}"
    command = [
        program("oxigraph"),
        "serve",
        "--location",
        "store",
        "--bind",
        address,
        "--union-default-graph",
    ]
    with running(command, folder, f"http://{address}/query"):
        yield Server(*(f"http://{address}/{path}" for path in ("query", "update", "store")))
