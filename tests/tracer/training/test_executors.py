import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from made_up_texts import topical_documents
from tracer.errors import LimitError, RemoteError
from tracer.progress import listening
from tracer.training import TrainingSettings, cluster, corpus, encoding, pipeline, train_series
from tracer.training.executor import local_workers

DOCUMENTS = topical_documents()


@pytest.fixture
def train(tmp_path_factory, monkeypatch):
    """Trains in many small shards, and returns every stored byte."""
    monkeypatch.setattr(encoding, "SHARD_CHARACTERS", 10_000)
    monkeypatch.setattr(corpus, "SHARD_TOKENS", 1000)
    monkeypatch.setattr(pipeline, "SMALL_CORPUS_TOKENS", 0)

    def train(**where):
        folder = tmp_path_factory.mktemp("series")
        train_series(DOCUMENTS, folder, "test", TrainingSettings(10), **where)
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    return train


@pytest.fixture
def dask():
    """A scheduler on the loopback interface, and a function that starts a worker process for it."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0, host="127.0.0.1", protocol="tcp", dashboard_address="127.0.0.1:0"
            )
        )

        def start_worker():
            command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
            options = (
                "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"
            )
            worker = stack.enter_context(
                subprocess.Popen([*command, *options.split()], stderr=subprocess.DEVNULL)
            )
            stack.callback(worker.kill)
            return worker

        yield scheduler, start_worker


def test_local_processes_give_the_result_of_one(train):
    assert train(workers=2) == train(workers=1)


def test_a_local_process_that_dies_is_reported():
    with local_workers(2) as workers:
        if workers.start is None:
            pytest.skip("this machine has one core")
    with pytest.raises(LimitError, match="--workers 1"), local_workers(2) as workers:
        list(workers.map(os._exit, [(1,), (1,)]))


def test_a_cluster_that_loses_a_worker_midway_gives_the_local_result(train, dask):
    scheduler, start_worker = dask
    workers = [start_worker(), start_worker()]
    scheduler.wait_for_workers(2, timeout=120)
    executed = []

    class KillWhileCounting:
        def note(self, text): ...

        def track(self, steps, description, total):
            for done, step in enumerate(steps):
                if description == "Counting contexts" and done == total // 2:
                    executed.extend(scheduler.scheduler.task_prefixes)
                    workers[0].kill()
                    workers[0].wait()
                yield step

    with listening(KillWhileCounting()):
        remote = train(scheduler=scheduler.scheduler_address)
    assert {"encode", "count_shard"} <= set(executed)
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert remote == train(workers=1)


def test_a_cluster_without_workers_is_not_waited_for_for_ever(train, dask, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(RemoteError, match="has no workers"):
        train(scheduler=dask[0].scheduler_address)


def test_a_scheduler_that_is_not_there_is_named(train, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(RemoteError, match="No Dask scheduler answers"):
            train(scheduler=f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")
