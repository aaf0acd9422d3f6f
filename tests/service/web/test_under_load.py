"""The real server on loopback, with well-behaved clients asking all the while."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import psutil

from live import serving
from service.graphs import add_piece

COUNT = "SELECT (COUNT(*) AS ?n) { ?s <urn:p> ?o }"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"
NESTED = "ASK " + "{" * 30_000 + "}" * 30_000
DOUBLINGS = " ".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(40))
BOMB = f"SELECT (STRLEN(?v40) AS ?n) {{ BIND('xxxxxxxx' AS ?v0) {DOUBLINGS} }}"


def fill(workspace, count):
    with workspace.change() as change:
        add_piece(change, "traces", "a").write_text(
            "".join(f'<urn:{n}> <urn:p> "{count}" .\n' for n in range(count))
        )


def counted(answer):
    assert answer.status == 200, answer.body
    return int(json.loads(answer.body)["results"]["bindings"][0]["n"]["value"])


@contextmanager
def others_asking(server):
    """Yields the set of counts that the other clients saw. Any error of theirs is raised on leaving."""
    done, seen = threading.Event(), set()

    def ask():
        for _ in range(20_000):
            seen.add(counted(server.ask(COUNT)))
            if done.wait(0.01):
                return

    with ThreadPoolExecutor(3) as threads:
        clients = [threads.submit(ask) for _ in range(3)]
        try:
            yield seen
        finally:
            done.set()
        for client in clients:
            client.result()


def gone(processes):
    _, alive = psutil.wait_procs(processes, timeout=15)
    return all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_runaway_queries_harm_no_one_else_and_leave_no_worker_behind(workspace):
    fill(workspace, 500)
    with serving(
        workspace.path, "--query-seconds", 4, "--query-memory", 200, "--result-size", 0.05
    ) as server:
        runaways = {
            NESTED: "nested too deeply",
            BOMB: "memory limit",
            ENDLESS: "time limit",
            "SELECT * {?s ?p ?o}": "larger than",
        }
        with others_asking(server) as seen, ThreadPoolExecutor(4) as threads:
            for answer, message in zip(threads.map(server.ask, runaways), runaways.values(), strict=True):
                assert answer.status == 422 and message in answer.body.decode()
        assert seen == {500}
        workers = psutil.Process(server.process.pid).children()
        assert 0 < len(workers) <= 4
        assert all(worker.status() != psutil.STATUS_ZOMBIE for worker in workers)
    assert gone(workers)


def test_publishing_under_load_shows_the_old_state_or_the_new(workspace):
    fill(workspace, 100)
    with serving(workspace.path) as server, others_asking(server) as seen:
        for count in (200, 300, 400):
            fill(workspace, count)
            assert counted(server.ask(COUNT)) == count
    assert seen and seen <= {100, 200, 300, 400}


def test_a_full_server_says_when_to_retry_and_its_workers_end_when_it_is_killed(workspace):
    fill(workspace, 500)
    with (
        ThreadPoolExecutor(30) as threads,
        serving(workspace.path, "--workers", 1, "--query-seconds", 2) as server,
    ):
        assert counted(server.ask(COUNT)) == 500
        answers = (
            future.result() for future in as_completed(threads.submit(server.ask, ENDLESS) for _ in range(30))
        )
        busy = next(answer for answer in answers if answer.status == 503)
        assert int(busy.headers["Retry-After"]) > 0
        assert server.request("GET", "/vocab").status == 200
        workers = psutil.Process(server.process.pid).children()
        server.process.kill()
        assert workers and gone(workers)


def test_a_port_in_use_is_named_and_changes_nothing(workspace, run):
    fill(workspace, 1)
    before = workspace.state()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in run("serve", "--port", port, fails=True).output
    assert workspace.state() == before


def test_a_loopback_base_iri_follows_the_server(workspace):
    fill(workspace, 1)
    workspace.configure(base_iri="http://[::1]:8000/")
    with serving(workspace.path) as server:
        assert workspace.state().base_iri == server.url
