import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ontology.namespaces import LOCAL
from service import Workspace, change
from service.graphs import add_piece
from service.sparql import run_query
from tracer.errors import ExistsError, WorkspaceError


def store(workspace, name, text, replace=False):
    with workspace.change() as changed:
        (changed.add(f"note/{name}", replace=replace) / "text").write_text(text)


def notes(workspace):
    return {name: (folder / "text").read_text() for name, folder in workspace.state().under("note").items()}


def on_disk(workspace):
    return sorted(path.name for path in (workspace.path / "parts").iterdir())


def test_reading_creates_nothing(workspace):
    assert notes(workspace) == {}
    assert not workspace.path.exists()


def test_a_mistyped_workspace_is_named(workspace, run):
    assert f"{workspace.path} does not exist" in run("trace", "navy", fails=True).stderr


def test_a_series_stays_while_a_published_ontology_needs_it(workspace, run, make_series):
    make_series({1900: {"ship": [1, 0], "wheat": [0, 1]}})
    run("ontology", "publish", Path(__file__).parents[1] / "workspaces" / "things.ttl", "--series", "test")
    assert "ontology withdraw things" in run("remove", "test", fails=True).stderr
    run("ontology", "withdraw", "things")
    run("remove", "test")
    assert workspace.contents() == []


def test_the_folder_comes_from_the_argument_then_the_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CONCEPTRACE_WORKSPACE", raising=False)
    assert Workspace().path == tmp_path / "conceptrace-workspace"
    monkeypatch.setenv("CONCEPTRACE_WORKSPACE", "other")
    assert (Workspace().path.name, Workspace("given").path.name) == ("other", "given")


def test_replacing_must_be_asked_for_and_spares_a_reader_of_the_old_state(workspace):
    store(workspace, "a", "old")
    snapshot = workspace.state()
    with pytest.raises(ExistsError, match="--replace"):
        store(workspace, "a", "new")
    store(workspace, "a", "new", replace=True)
    assert notes(workspace) == {"a": "new"}
    assert (snapshot.parts["note/a"] / "text").read_text() == "old"


def test_replaced_parts_are_deleted_after_their_grace(workspace, monkeypatch):
    monkeypatch.setattr(change, "GRACE_SECONDS", -1)
    store(workspace, "a", "old")
    store(workspace, "a", "new", replace=True)
    assert len(on_disk(workspace)) == 1


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_an_interrupted_change_leaves_the_workspace_as_it_was(workspace, fault):
    store(workspace, "a", "old")
    before = on_disk(workspace)
    with pytest.raises(type(fault)), workspace.change() as changed:
        (changed.add("note/a", replace=True) / "text").write_text("half")
        raise fault
    assert (notes(workspace), on_disk(workspace)) == ({"a": "old"}, before)


def test_changes_at_once_all_take_effect(workspace):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda name: store(Workspace(workspace.path), name, name), "abcdef"))
    assert notes(workspace) == dict(zip("abcdef", "abcdef", strict=True))


# Dies, with no clean-up, at the nth thing that it does to the workspace's files.
DYING_WRITER = """
import os, sys
from service import Workspace
from service.graphs import add_piece
workspace, left = Workspace(sys.argv[1]), [int(sys.argv[2])]
def count(event, arguments):
    if event.startswith(("open", "os.", "shutil.")) and sys.argv[1] in str(arguments):
        left[0] -= 1
        if not left[0]:
            os._exit(9)
sys.addaudithook(count)
with workspace.change() as change:
    (change.add("note/a", replace=True) / "text").write_text(sys.argv[2])
    add_piece(change, "traces", "a").write_text(f'<urn:a> <urn:is> "{sys.argv[2]}" .')
"""


def test_a_writer_killed_at_any_point_leaves_the_old_state_or_the_new(workspace):
    def write(dying_at):
        return subprocess.run([sys.executable, "-c", DYING_WRITER, workspace.path, str(dying_at)]).returncode

    assert write(-1) == 0
    last, outcomes = "-1", set()
    for step in range(1, 300, 5):
        code = write(step)
        held = notes(workspace)["a"]
        assert code in (0, 9) and held in (last, str(step))
        assert [row[0].value for row in run_query(workspace, "SELECT ?o { <urn:a> ?p ?o }")] == [held]
        outcomes.add((code, held == last))
        last = held
        if code == 0:
            break
    assert outcomes == {(9, True), (9, False), (0, False)}


def test_the_base_iri_changes_without_loss_and_leaves_other_iris_alone(workspace, run):
    with workspace.change() as changed:
        add_piece(changed, "traces", "a").write_text(
            f"<{LOCAL}id/a> <urn:p> <https://example.org/theirs> .\n"
        )
    for base in ("https://example.org/", "https://data.example.net/concepts/"):
        run("config", "base-iri", base)
        rows = run_query(workspace, "SELECT ?s ?o { ?s <urn:p> ?o }")
        assert [(s.value, o.value) for s, o in rows] == [(f"{base}id/a", "https://example.org/theirs")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_edited_on_windows_are_read_and_their_comments_kept(workspace, encoding):
    store(workspace, "a", "kept")
    manifest = workspace.path / "workspace.toml"
    edited = "# Bibliothèque\n" + manifest.read_text().replace(
        "http://127.0.0.1:8000/", "https://example.org/x"
    )
    manifest.write_bytes(edited.replace("\n", "\r\n").encode(encoding))
    store(workspace, "b", "new")
    assert (workspace.state().base_iri, len(notes(workspace))) == ("https://example.org/x/", 2)
    assert "# Bibliothèque" in manifest.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace("format = 1", "format = 2"), "format 2.*Upgrade"),
        (lambda text: text.partition("[parts]")[0], "lost its .parts."),
        (lambda text: text + 'base_iri = "https://example.org/"\n', "Settings go above"),
        (lambda text: text + 'x = "../../elsewhere"\n', "under .parts."),
        (lambda text: "base-iri = 'x'\n" + text, "unknown setting"),
        (lambda text: text[:-5], "not valid TOML"),
        (None, "holds data but no workspace.toml"),
    ],
)
def test_a_newer_or_damaged_workspace_is_refused_and_left_alone(workspace, monkeypatch, edit, message):
    monkeypatch.setattr(change, "GRACE_SECONDS", -1)
    store(workspace, "a", "kept")
    before, manifest = on_disk(workspace), workspace.path / "workspace.toml"
    if edit:
        manifest.write_text(edit(manifest.read_text()))
    else:
        manifest.unlink()
    with pytest.raises(WorkspaceError, match=message):
        store(workspace, "b", "new")
    assert on_disk(workspace) == before
