"""The maintainer's round trip on the demo: advice, review, change files, and the next run."""

import csv
import json
import shutil
from importlib.resources import files
from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from openpyxl import Workbook
from rdflib import Graph

from ontology.reading import read_ontology
from service.advice import advise, check_term, published_ontologies
from service.advice.checking import calibrate_published
from tracer.errors import LimitError, NotFoundError

GOVERNMENT = "https://example.org/government/"


@pytest.fixture
def ontology(demo_copy, tmp_path):
    """The demo's ontology, cut to its first classes so that each run is quick."""
    path = tmp_path / "mine.ttl"
    text = (files("service") / "demo" / "government.ttl").read_text(encoding="utf-8")
    path.write_text(text[: text.index("gov:ForeignAffairs a")], encoding="utf-8")
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "advice"


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def decide(sheet, edits):
    rows = [row | edits.get(row["term"], {}) for row in rows_of(sheet)]
    with sheet.open("w", encoding="cp1252", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def terms_of(result):
    return [advice["term"] for advice in json.loads(result.stdout)]


def test_json_lists_the_terms_in_order_with_the_fixed_keys(run, ontology, tmp_path):
    (tmp_path / "terms.txt").write_text("air force\nzzyzx, type 2\n", encoding="utf-8")
    result = run("advise", ontology, "Fleets", "--terms-file", tmp_path / "terms.txt", "--format", "json")
    known, new, unseen = json.loads(result.stdout)
    assert known.keys() == {"term", "verdict", "p_new_class", "classes", "evidence"}
    assert (known["verdict"], known["classes"][0]["iri"]) == ("known", GOVERNMENT + "Navy")
    assert (new["term"], len(new["classes"])) == ("air force", 5)
    assert (unseen["term"], unseen["verdict"]) == ("zzyzx, type 2", "insufficient-evidence")


def test_with_no_terms_it_finds_modern_ones_and_a_rejected_one_stays_away(run, ontology, out):
    first = terms_of(run("advise", ontology, "--top", 12, "--out", out, "--format", "json"))
    assert len(first) == 12 and "Medicare" in first
    decide(out / "review.csv", {"Medicare": {"decision": "Reject"}})
    run("advise", ontology, "army", "--out", out)
    shutil.rmtree(out)
    later = terms_of(run("advise", ontology, "--top", 11, "--format", "json"))
    assert later == [term for term in first if term != "Medicare"]
    asked = run("advise", ontology, "medicare", "army", "--format", "json")
    assert terms_of(asked) == ["army"] and "rejected before: medicare" in asked.stderr
    assert terms_of(run("advise", ontology, "medicare", "--include-rejected", "--format", "json")) == [
        "medicare"
    ]


def test_accepted_rows_become_change_files_and_no_sheet_or_source_is_touched(run, ontology, out):
    source = ontology.read_bytes()
    run("advise", ontology, "air force", "soldiers’ home", "--out", out)
    assert {path.name for path in out.glob("[!.]*")} == {"index.html", "review.csv"}
    decide(
        out / "review.csv",
        {
            "air force": {"decision": "accept", "action": "new class", "class": "Armed forces"},
            "soldiers’ home": {"note": "ask the historian"},
        },
    )
    sheet = (out / "review.csv").read_bytes()
    run("advise", ontology, "air force", "soldiers’ home", "missiles", "--out", out, "--replace")
    assert (out / "review.csv").read_bytes() == sheet and ontology.read_bytes() == source
    assert [row["term"] for row in rows_of(out / "review-2.csv")] == ["missiles"]
    assert "create node gov:AirForce 'air force'@en" in (out / "changes.kgcl").read_text(encoding="utf-8")
    assert rows_of(out / "robot-template.csv")[1]["parent"] == GOVERNMENT + "ArmedForces"

    (Graph().parse(ontology) + Graph().parse(out / "patch.owl", format="xml")).serialize(ontology, "turtle")
    assert read_ontology(ontology).by_iri[GOVERNMENT + "AirForce"].parents == (GOVERNMENT + "ArmedForces",)
    notes = run("advise", ontology, "air force", "--out", out).stderr
    assert "added already" in notes and "Removed robot-template.csv" in notes
    assert not (out / "patch.owl").exists()


@pytest.mark.parametrize("name", ["review.xlsx", "Review.XLSX"])
def test_a_sheet_saved_as_a_workbook_is_read_too_and_keeps_its_name(run, ontology, out, name):
    run("advise", ontology, "troops", "--out", out)
    book = Workbook()
    book.active.append(["Term", "Decision", "Action", "Class"])
    book.active.append(["troops", "yes", "synonym", "gov:Army"])
    book.save(out / name)
    run("advise", ontology, "troops", "missiles", "--out", out)
    assert [row["term"] for row in rows_of(out / "review-2.csv")] == ["missiles"]
    assert (out / "changes.kgcl").read_text(
        encoding="utf-8"
    ) == "create exact synonym 'troops'@en for gov:Army\n"


def test_change_files_do_not_wait_for_the_advice(workspace, ontology, out, monkeypatch):
    out.mkdir()
    (out / "review.csv").write_text("term,decision,action,class\ntroops,y,synonym,army\n", encoding="utf-8")
    monkeypatch.setattr("service.advice.advising.Adviser", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        advise(workspace, ontology, "troops", out=out)
    assert "troops" in (out / "changes.kgcl").read_text(encoding="utf-8")


def test_a_sheet_in_a_format_that_is_not_read_is_named(run, ontology, out):
    out.mkdir()
    (out / "review.ods").touch()
    assert "review.ods was not read" in run("advise", ontology, "troops", "--out", out).stderr


def test_a_file_of_terms_is_not_taken_for_a_term(run, ontology):
    assert "--terms-file" in run("advise", ontology, "terms.txt", fails=True).stderr


def test_a_file_that_advise_did_not_write_is_kept(run, ontology, out):
    out.mkdir()
    (out / "index.html").write_text("mine", encoding="utf-8")
    assert "--replace" in run("advise", ontology, "troops", "--out", out, fails=True).stderr
    assert (out / "index.html").read_text(encoding="utf-8") == "mine"
    source = shutil.copy(ontology, out / "patch.owl")
    (out / "review.csv").write_text(
        "term,decision,action,class\ntroops,accept,synonym,army\n", encoding="utf-8"
    )
    assert "ontology itself" in run("advise", source, "troops", "--out", out, "--replace", fails=True).stderr


def test_the_report_stands_alone_shows_the_evidence_and_keeps_text_as_text(workspace, ontology, out):
    hostile = '=<img src="x" onerror="alert(1)">'
    advised = advise(workspace, ontology, ["air force", hostile], out=out)
    assert list(advised.to_pandas()["term"]) == ["air force", hostile]
    page = BeautifulSoup((out / "index.html").read_text(encoding="utf-8"), "html.parser")
    assert not page.select("img, [src], link[rel=stylesheet]") and hostile in page.text
    evidence = page.select_one("#term-1")
    assert len(evidence.select("figure:has(svg.chart)")) == 3
    assert {mark.text.lower() for mark in evidence.select("blockquote mark")} == {"air force"}
    assert all(1900 < int(year.text) < 2030 for year in evidence.select("blockquote b"))
    assert rows_of(out / "review.csv")[1]["term"] == "'" + hostile


def test_an_ontology_is_public_only_from_publishing_to_withdrawal(run, workspace, ontology):
    before = published_ontologies(workspace)
    run("advise", ontology, "troops")
    assert published_ontologies(workspace) == before
    run("ontology", "publish", ontology)
    assert "--replace" in run("ontology", "publish", ontology, fails=True).stderr
    ontology.unlink()
    found = check_term(workspace, "fleet", "mine")
    assert (found.advice.verdict, found.passages) == ("known", ())
    assert json.dumps(found.to_json()) and found is check_term(workspace, " fleet ", "mine")
    assert check_term(workspace, "fleet", "mine", passages=True).passages
    with pytest.raises(LimitError):
        check_term(workspace, "x" * 201, "mine")
    run("ontology", "withdraw", "mine")
    with pytest.raises(NotFoundError):
        check_term(workspace, "fleet", "mine")


def test_after_calibrating_ahead_no_visitor_waits_for_it(run, workspace, ontology, monkeypatch):
    run("ontology", "publish", ontology)
    calibrate_published(workspace)
    monkeypatch.delattr("service.advice.checking.Adviser")
    assert check_term(workspace, "fleet", "mine").advice.verdict == "known"


def test_imported_vectors_get_a_report_that_names_what_they_lack(run, ontology, make_series, out):
    vectors = {"navy": [1, 0, 0], "armada": [1, 0.1, 0], "army": [0, 1, 0], "senate": [0, 0, 1]}
    make_series({1900: vectors, 1910: vectors})
    assert "lacks" in run("advise", ontology, "armada", "--out", out).stderr
    assert "has no counts" in (out / "index.html").read_text(encoding="utf-8")


def test_show_lists_the_classes_as_read(run, ontology):
    listed = run("ontology", "show", ontology, "--format", "csv").stdout
    assert f"{GOVERNMENT}Navy,navy,fleet | naval force,armed forces," in listed
