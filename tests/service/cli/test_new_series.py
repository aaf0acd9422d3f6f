import hashlib
import io
import json
import pickle
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from made_up_texts import TOPICS, topical_documents
from service import histwords
from service.series_sources import train_documents


def files_in(workspace):
    return {path: path.read_bytes() for path in workspace.path.rglob("*") if path.is_file()}


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "My Topics.jsonl"
    lines = (json.dumps({"year": year, "text": text}) for year, text in topical_documents())
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local HistWords site. It replaces the default address, so that no test can reach the real one."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for year in (1900, 1910):
            files.writestr(f"sgns/{year}-vocab.pkl", pickle.dumps(["ox", "elk", "yak"], protocol=0))
            with files.open(f"sgns/{year}-w.npy", "w") as matrix:
                np.save(matrix, np.eye(3))
    whole = archive.getvalue()
    answers = {
        "eng-all": (whole, len(whole)),
        "fre-all": (whole[:200], len(whole)),
        "ger-all": (b"<html>", 6),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            body, length = answers.get(self.path[1:].removesuffix("_sgns.zip"), (b"", 0))
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_): ...

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.cache, server.sha256 = (
            0,
            tmp_path / "cache",
            hashlib.sha256(whole).hexdigest(),
        )
        monkeypatch.setattr(histwords, "HOME", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.delenv(histwords.MIRROR_VARIABLE, raising=False)
        monkeypatch.setenv(histwords.CACHE_VARIABLE, str(server.cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_trained_series_is_the_default_and_can_be_traced(run, corpus):
    result = run("train", corpus, "--period", 10, "--format", "json")
    summary = json.loads(result.stdout)
    assert summary["name"] == "My-Topics"
    assert [(period["start"], period["end"]) for period in summary["periods"]] == [
        (1950, 1959),
        (1960, 1969),
        (1970, 1979),
    ]
    assert "Too thin" in result.stderr
    (trace,) = json.loads(run("trace", "ship", "--size", 4, "--format", "json").stdout)
    assert all(set(period["words"]) <= set(TOPICS["sea"]) for period in trace["periods"])


def test_a_series_is_replaced_only_when_asked(run, corpus, workspace):
    run("train", corpus, "--period", 10)
    assert "--replace" in run("train", corpus, "--period", 20, fails=True).stderr
    run("train", corpus, "--period", 20, "--replace")
    assert len(workspace.series().periods) == 2


def test_a_failed_command_leaves_the_workspace_as_it_was(run, corpus, workspace, tmp_path):
    run("train", corpus, "--period", 10)
    before = files_in(workspace)
    corpus.write_bytes(corpus.read_bytes()[:-20])
    assert "cut off" in run("train", corpus, "--period", 10, "--replace", fails=True).stderr
    assert "cannot name" in run("train", corpus, "--period", 10, "--name", "../up", fails=True).stderr
    (tmp_path / "1900.vec").write_text("3 2\nox 1 0\n", encoding="utf-8")
    assert "cut off" in run("import", tmp_path / "1900.vec", fails=True).stderr
    assert files_in(workspace) == before


def test_an_interrupt_leaves_no_files(workspace):
    def interrupted():
        yield from topical_documents()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_documents(workspace, interrupted(), name="test", period=10)
    assert [path.name for path in files_in(workspace) if path.name != "lock"] == []


def test_a_data_frames_dates_and_gaps_are_understood(workspace, caplog):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame([*topical_documents(), (None, "ship"), (1955, None)], columns=["year", "text"])
    for dates in (frame.year, pandas.to_datetime(frame.year.astype("Int64").astype("string"))):
        caplog.clear()
        series = train_documents(
            workspace, zip(dates, frame.text, strict=True), name="test", period=10, replace=True
        )
        assert [period.start for period in series.periods] == [1950, 1960, 1970]
        assert "1 with no year (first at number 541), 1 with no text" in caplog.text


def test_a_download_is_imported_and_then_comes_from_the_cache(run, workspace, mirror):
    assert "1910-1919" in run("download", "eng-all", "--sha256", mirror.sha256).stdout
    run("download", "eng-all", "--name", "again")
    assert mirror.requests == 1
    assert workspace.series("eng-all").words == workspace.series("again").words == ["ox", "elk", "yak"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fre-all"], "no whole answer"),
        (["ger-all"], "not send a whole zip"),
        (["coha-word"], "status 404"),
        (["eng-all", "--sha256", "0" * 64], "SHA-256"),
        (["english"], "Its sets are eng-all"),
    ],
)
def test_a_failed_download_is_not_cached(run, mirror, arguments, cause):
    assert cause in run("download", *arguments, fails=True).stderr
    assert list(mirror.cache.glob("*")) == []
