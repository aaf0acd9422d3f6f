import gzip

import pytest
from rdflib import Dataset

from service import publishing
from service.publishing import dumps

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def test_every_syntax_holds_the_same_triples(published, run, tmp_path, quads):
    names = {"nq": "nquads", "nt": "nt", "ttl": "turtle", "trig": "trig", "rdf": "xml", "jsonld": "json-ld"}
    read = []
    for suffix, syntax in names.items():
        run("export", tmp_path / f"all.{suffix}.gz")
        data = gzip.decompress((tmp_path / f"all.{suffix}.gz").read_bytes())
        read.append({quad[:3] for quad in Dataset().parse(data=data, format=syntax).quads()})
    assert len(read[0]) == len(quads(published))
    assert all(triples == read[0] for triples in read)


def test_a_dump_comes_in_blocks_that_make_up_the_export(published, run, monkeypatch):
    monkeypatch.setattr(dumps, "_BATCH", 50)
    whole = run("export", "--graph", "traces", "--format", "ntriples").stdout_bytes
    blocks = list(publishing.dump(published, ["traces"], "ntriples"))
    assert len(blocks) > 3
    assert b"".join(blocks) == whole
    assert (
        gzip.decompress(b"".join(publishing.dump(published, ["traces"], "ntriples", compress=True))) == whole
    )


def test_a_failed_export_leaves_the_old_file_and_no_other(published, run, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "a.nq").write_text("mine", encoding="utf-8")
    assert "--replace" in run("export", folder / "a.nq", fails=True).output
    assert "traces" in run("export", folder / "a.nq", "--replace", "--graph", "trace", fails=True).output
    assert ".ttl" in run("export", folder / "a.txt", fails=True).output
    assert {file.name: file.read_text("utf-8") for file in folder.iterdir()} == {"a.nq": "mine"}


def test_an_empty_workspace_has_nothing_to_export(run):
    assert "Nothing is published" in run("export", fails=True).output
