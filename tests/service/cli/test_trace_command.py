import csv
import io
import json
import os
import subprocess
import sys

import pytest
import rdflib

from service.cli import trace_table
from service.tracing import trace

EARLY = {"gay": (10, 0), "merry": (10, 2), "witty": (10, 5), "=jovial": (10, 10), "tariff": (-10, 1)}
THREE = ("--method", "maximin", "--size", 3)


@pytest.fixture(autouse=True)
def series(make_series):
    return make_series({1900: EARLY, 1910: EARLY | {"gay": (0, -10)}})


def test_the_table_reads_like_the_papers_table_1(run):
    assert run("trace", "gay", *THREE, "--floor", 0.85, "--explain").stdout.splitlines() == [
        "gay (maximin, test)",
        "period     weakest      words",
        "1900-1909   0.89        merry  gay      witty",
        "1910-1919   0.83 loose  merry +=jovial  witty",
        "loose: the weakest edge is under 0.85",
        "",
        "1910-1919  =jovial replaces gay, whose edge to witty was -0.45; the weakest edge is now 0.83",
    ]


def test_a_narrow_terminal_gets_the_columns_in_panels(workspace, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(trace_table.shutil, "get_terminal_size", lambda: os.terminal_size((36, 24)))
    trace_table.print_trace(trace(workspace, "gay", method="maximin", size=3))
    lines = trace_table.click.unstyle(capsys.readouterr().out).splitlines()
    assert [line.split()[2:] for line in lines if line.startswith("1900")] == [["merry", "gay"], ["witty"]]


def test_json_lists_traces_and_failures_in_the_order_of_the_seeds_file(run, tmp_path):
    (tmp_path / "seeds.txt").write_text("Seeds\r\nGay\r\n\r\nmerri\r\nmerry, witty\r\n", encoding="utf-16")
    result = run("trace", "--seeds-file", tmp_path / "seeds.txt", *THREE, "--format", "json")
    gay, unknown, pair = json.loads(result.stdout)
    assert (gay["seeds"], gay["method"], gay["exact"]) == (["gay"], "maximin", True)
    expected = {"start": 1910, "end": 1919, "added": ["=jovial"], "dropped": ["gay"]}
    assert gay["periods"][1].items() >= expected.items()
    assert "periods" not in unknown
    assert 'Did you mean "merry"' in unknown["error"]
    assert pair["seeds"] == ["merry", "witty"]
    assert "1 of 3 lines could not be traced" in result.stderr


def test_csv_has_a_row_a_word_and_no_formulas(run):
    rows = list(csv.DictReader(io.StringIO(run("trace", "gay", *THREE, "--format", "csv").stdout)))
    assert len(rows) == 6
    assert [(row["start"], row["word"]) for row in rows if row["added"] == "True"] == [("1910", "'=jovial")]


def test_options_reach_the_trace(run):
    options = ("--backwards", "--exclude", "witty, tariff", "--method", "hybrid", "--tune", "share=0.5")
    [result] = json.loads(run("trace", "merry", *options, "--fold-variants", "--format", "json").stdout)
    assert [period["start"] for period in result["periods"]] == [1910, 1900]
    assert result["settings"]["exclude"] == ["tariff", "witty"]
    assert (result["settings"]["tuning"]["share"], result["settings"]["fold_variants"]) == (0.5, True)


@pytest.mark.parametrize(("form", "mark"), [("svg", b"merry</text>"), ("png", b"\x89PNG")])
def test_a_trace_can_be_drawn(run, form, mark):
    assert mark in run("trace", "gay", *THREE, "--format", form).stdout_bytes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["merri"], 'Did you mean "merry" (1900-1919)?'),
        (["merri", "--format", "csv"], "Did you mean"),
        (["gay", "--size", 1], "at least 2"),
        (["gay", "merry", "witty", "--size", 2], "cannot hold 3 seeds"),
        ([], "Give one or more seed words"),
        (["gay", "--series", "other"], 'no series "other"'),
    ],
)
def test_bad_input_gets_one_line_and_no_result(run, arguments, message):
    result = run("trace", *arguments, fails=True)
    assert message in result.stderr
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)


def test_tracing_loads_no_heavy_library(workspace):
    command = [sys.executable, "-X", "importtime", "-m", "service", "-w", workspace.path, "trace", "gay"]
    log = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"scipy", "pandas", "rdflib", "pyoxigraph", "flask", "rich", "matplotlib"}


def test_study_prints_its_figures_and_the_least_stable_traces(run):
    text = run("study", "--size", 3).stdout
    assert "seed is out at the end" in text
    assert "gay (67% overlap)" in text
    assert "the paper" not in text
    grid = run("study", "--size", "2,3", "--floor", 0.1, "--floor", 0.5, "--format", "csv").stdout
    assert [(row["size"], row["floor"]) for row in csv.DictReader(io.StringIO(grid))] == [
        (size, floor) for size in "23" for floor in ("0.1", "0.5")
    ]


@pytest.mark.parametrize("sizes", ["3", "2,3"])
def test_study_sets_the_papers_figures_beside_its_own_on_the_papers_series(run, make_series, sizes):
    make_series(dict.fromkeys(range(1800, 2000, 10), EARLY | {"affable": (9, 3)}), name="eng-all")
    text = run("study", "--size", sizes).stdout
    assert all(figure in text for figure in ("the paper", "212", "69%", "91%", "33%", "10.7%"))


def test_a_trace_can_be_printed_as_rdf_without_being_published(run):
    graph = rdflib.Graph().parse(data=run("trace", "gay", *THREE, "--format", "turtle").stdout)
    assert {"gay", "merry", "=jovial"} <= set(map(str, graph.objects(None, rdflib.RDFS.label)))
