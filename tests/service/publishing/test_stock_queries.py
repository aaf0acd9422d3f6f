import csv
import json
import math

import pytest
from rdflib import Graph

from service import publishing


def cos(degrees):
    return pytest.approx(math.cos(math.radians(degrees)), abs=1e-5)


# Worked out by hand from the angles in conftest.py: parameters, the columns compared, their rows.
ANSWERS = {
    "traces": ({}, "seeds series method", [("navy", "test", "maximin"), ("wireless", "test", "maximin")]),
    "trace_words": (
        {"seed": "navy"},
        "start words weakest_edge",
        [
            (1900, "fleet, navy, frigates", cos(25)),
            (1910, "fleet, submarines, navy", cos(15)),
            (1920, "fleet, submarines, navy", cos(15)),
        ],
    ),
    "word_concepts": ({"word": "radio"}, "concept first last periods", [("wireless", 1910, 1929, 2)]),
    "successors": ({"word": "wireless"}, "start successor traces", [(1910, "radio", 1)]),
    "swaps": ({"seed": "navy"}, "start left came old_edge", [(1910, "frigates", "submarines", cos(70))]),
    "companions": (
        {"word": "navy"},
        "companion networks",
        [("fleet", 3), ("submarines", 2), ("frigates", 1)],
    ),
    "lost_seeds": ({}, "concept", [("wireless",)]),
    "edges": (
        {"seed": "navy", "year": 1919},
        "first second cosine",
        [("fleet", "submarines", cos(5)), ("fleet", "navy", cos(10)), ("navy", "submarines", cos(15))],
    ),
    "closeness": (
        {"first": "radio", "second": "wireless"},
        "start cosine",
        [(1900, None), (1910, cos(65)), (1920, cos(65))],
    ),
    "subjects": ({}, "heading traces", [("Navies", 1)]),
    "subject_words": (
        {"subject": "Navies"},
        "start word",
        [(1900, word) for word in ("fleet", "frigates", "navy")]
        + [(start, word) for start in (1910, 1920) for word in ("fleet", "navy", "submarines")],
    ),
    "trace_subjects": ({"seed": "navy"}, "subject", [("http://bnb.data.bl.uk/id/concept/lcsh/Navies",)]),
    "provenance": ({"seed": "navy"}, "series method", [("test", "maximin")]),
}


def test_every_stock_query_has_an_answer_to_check():
    # The evaluation's tests check the query on its scores.
    assert publishing.stock_queries().keys() == {*ANSWERS, "failing_subjects"}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_stock_query_gives_the_answer_worked_out_by_hand(published, name):
    parameters, columns, expected = ANSWERS[name]
    rows = publishing.query(published, name, **parameters).rows
    assert [tuple(row[column] for column in columns.split()) for row in rows] == expected


def test_the_command_lists_the_queries_and_runs_them_by_name_file_or_stdin(published, run, tmp_path):
    assert [row["query"] for row in json.loads(run("query", "--format", "json").stdout)] == [
        *publishing.stock_queries()
    ]
    by_name = run("query", "word-concepts", "word=radio", "--format", "csv").stdout
    assert [row["concept"] for row in csv.DictReader(by_name.splitlines())] == ["wireless"]
    shown = run("query", "word_concepts", "word=radio", "--show").stdout
    (tmp_path / "mine.rq").write_text(shown, encoding="utf-16")
    assert run("query", tmp_path / "mine.rq", "--format", "csv").stdout == by_name
    assert run("query", "-", "--format", "csv", input=shown).stdout == by_name


def test_the_command_says_when_a_limit_or_a_default_has_shaped_the_answer(published, run):
    assert "Stopped at limit=1" in run("query", "traces", "limit=1").stderr
    assert run("query", "traces").stderr == ""
    assert "Assuming seed=navy" in run("query", "swaps").stderr


def test_ask_and_construct_have_formats_of_their_own(published, run):
    assert json.loads(run("query", "ASK { ?t a ct:Trace }", "--format", "json").stdout) == [{"answer": True}]
    construct = "CONSTRUCT WHERE { ?t ct:seed ?s }"
    assert len(Graph().parse(data=run("query", construct, "--format", "turtle").stdout)) == 2
    assert len(publishing.query(published, construct).to_pandas()) == 2


def test_a_parameter_is_only_ever_a_value(published, run):
    result = run("query", "companions", 'word=x" . } UNION { ?a ?b "navy', "--format", "json")
    assert json.loads(result.stdout) == []


def test_a_mistake_gets_its_cause(published, run):
    for arguments, cause in {
        ("companion",): 'Did you mean "companions"',
        ("companions", "navy"): 'word="navy"',
        ("companions", "seed=navy"): "It takes word, limit",
        ("companions", "limit=many"): "whole number",
        ("SELECT { ?s }",): "does not parse",
        ("DELETE WHERE { ?s ?p ?o }",): "read-only",
        ("companions", "--format", "turtle"): "SELECT",
    }.items():
        assert cause in run("query", *arguments, fails=True).output
