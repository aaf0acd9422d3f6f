"""The SPARQL service against rdflib behind Flask and against a bare Oxigraph server, on loopback.

    python benchmarks/serve_speed.py WORKSPACE [--triples 1000000] [--seconds 20] [--requests 50000]

WORKSPACE needs a series and a catalogue. A copy of it is evaluated and filled with traces up to the size asked.
Eight clients cycle through the stock queries, with parameters drawn from what is published; nothing is cached.
"""

import argparse
import http.client
import itertools
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Lock
from urllib.parse import urlencode, urlsplit

from processes import resident_megabytes

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from live import serving
from queries import all_queries
from servers import free_ports, program, running
from service import Workspace
from service.graphs import open_store

CLIENTS = 8
WARM_UP_SECONDS = 15  # Long enough for our server to finish indexing its catalogue.
HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/csv"}
JOINS = {
    "joins from one word": ("companions", "edges", "subject_words", "successors", "swaps", "word_concepts"),
    "joins over the whole store": ("failing_subjects", "lost_seeds", "subjects", "traces"),
}


def rdflib_server(dump, port):
    import flask
    import rdflib
    import waitress
    from rdflib.plugins.sparql import prepareQuery

    graph, app, parsing = rdflib.Graph().parse(dump), flask.Flask(__name__), Lock()

    @app.route("/sparql", methods=["GET", "POST"])
    def sparql():
        with parsing:  # Its parser is not safe in threads.
            query = prepareQuery(flask.request.values["query"])
        result = graph.query(query)
        return result.serialize(format="csv" if result.type == "SELECT" else "json")

    waitress.serve(app, host="127.0.0.1", port=port, threads=CLIENTS)


def filled(source, folder, triples):
    workspace = Workspace(shutil.copytree(source, folder))
    workspace.evaluate(["maximin"])
    words = workspace.series().words[200:30_000]
    random.Random(0).shuffle(words)
    # Words that are headings go first, so that the queries about subjects have links to find.
    headings = {subject.label.lower() for subject in workspace.subjects()}
    workspace.publish_many([word for word in words if word in headings][: triples // 5000])
    while len(open_store(workspace)) < triples:
        workspace.publish_many([words.pop() for _ in range(max(triples // 20_000, 10))])
    return workspace


def stock_texts(workspace, rounds=200):
    """For each stock query that any endpoint can run, its text with many different parameters."""
    draw = random.Random(1)
    seeds = [trace.seeds[0] for trace in workspace.published_traces(limit=None)]
    headings = [row["heading"] for row in workspace.query("subjects", limit=1000).rows]
    year = workspace.series().periods[-1].start
    texts = {}
    for query in all_queries("stock"):
        if "ct:cosine" not in query.text:
            wanted = {parameter.name for parameter in query.parameters}
            choices = {"seed": seeds, "word": seeds, "subject": headings, "year": [year]}
            texts[query.name.removeprefix("stock/")] = [
                query.filled(
                    {name: draw.choice(values) for name, values in choices.items() if name in wanted}
                )
                for _ in range(rounds)
            ]
    return texts


def throughput(url, texts, seconds, most=10**6):
    """Answers a second. Clients stop only after a whole round, so that every server gets the same mix."""
    place, rounds = urlsplit(url), list(zip(*texts, strict=True))
    tickets, start = itertools.count(), time.perf_counter()

    def client(_):
        answered = 0
        with closing(http.client.HTTPConnection(place.hostname, place.port, timeout=900)) as connection:
            while time.perf_counter() - start < seconds and (ticket := next(tickets)) * len(texts) < most:
                for text in rounds[ticket % len(rounds)]:
                    connection.request("POST", place.path, urlencode({"query": text}), HEADERS)
                    response = connection.getresponse()
                    body = response.read()
                    if response.status != 200:
                        raise SystemExit(f"{url} answered {response.status}: {body[:200]}")
                    answered += 1
        return answered

    with ThreadPoolExecutor(CLIENTS) as clients:
        return sum(clients.map(client, range(CLIENTS))) / (time.perf_counter() - start)


def main(options, folder):
    workspace = filled(options.workspace, folder / "workspace", options.triples)
    texts = stock_texts(workspace)
    every = list(texts.values())
    joins = {kind: [texts[name] for name in names] for kind, names in JOINS.items()}
    dump = workspace.export(folder / "all.nt")
    print(f"{len(open_store(workspace)):,} triples, {len(every)} stock queries, {CLIENTS} clients")

    with serving(workspace.path) as server:
        url = server.url + "sparql"
        throughput(url, every, WARM_UP_SECONDS)
        ours = throughput(url, every, options.seconds)
        our_joins = {kind: throughput(url, some, options.seconds) for kind, some in joins.items()}
        sizes = []
        for _ in range(5):
            throughput(url, every, 600, options.requests // 5)
            sizes.append(f"{resident_megabytes(server.process.pid):.0f}")
        print(f"MB resident after each fifth of {options.requests:,} more requests: {', '.join(sizes)}")

    oxigraph, (port, other_port) = program("oxigraph"), free_ports(2)
    for step in (["load", "--file", dump], ["optimize"]):
        subprocess.run([oxigraph, *step, "--location", folder / "bare"], check=True, capture_output=True)
    url = f"http://127.0.0.1:{port}/query"
    with running(
        [oxigraph, "serve-read-only", "--location", "bare", "--bind", f"127.0.0.1:{port}"], folder, url
    ):
        throughput(url, every, WARM_UP_SECONDS)
        for kind, rate in our_joins.items():
            bare = throughput(url, joins[kind], options.seconds)
            print(
                f"{kind}: {rate:.0f}/s, bare Oxigraph {bare:.0f}/s: {bare / rate:.2f}x its time (target 1.5x)"
            )

    url = f"http://127.0.0.1:{other_port}/sparql"
    with running([sys.executable, Path(__file__).resolve(), "--rdflib", dump, str(other_port)], folder, url):
        peer = throughput(url, every, options.seconds)
    print(f"stock queries: {ours:.0f}/s, rdflib behind Flask {peer:.1f}/s: {ours / peer:.1f}x (target 10x)")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--rdflib"]:
        sys.exit(rdflib_server(sys.argv[2], int(sys.argv[3])))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--triples", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--requests", type=int, default=50_000)
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args(), Path(temporary))
