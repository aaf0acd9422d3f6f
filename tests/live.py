"""A real `conceptrace serve` process, for tests and benchmarks."""

import http.client
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlencode


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Live(NamedTuple):
    process: subprocess.Popen
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def request(self, method, path, body=None, headers=()):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def ask(self, query, accept="application/sparql-results+json"):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": accept}
        return self.request("POST", "/sparql", urlencode({"query": query}), headers)


@contextmanager
def serving(folder, *options, command="serve"):
    words = [sys.executable, "-m", "service", "-w", str(folder), command, "--port", "0", *map(str, options)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            announced = next(line for line in process.stdout if line.startswith("Serving at"))
            yield Live(process, int(re.search(r":(\d+)/", announced)[1]))
        finally:
            process.terminate()
