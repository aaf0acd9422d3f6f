import csv
import io
import json
from pathlib import Path

import service.demo

GOVERNMENT = Path(service.demo.__file__).with_name("government.ttl")


def test_the_backtest_prints_scores_that_its_own_cases_bear_out(demo_copy, run):
    printed = json.loads(run("backtest", GOVERNMENT, "--format", "json").stdout)
    trigrams, adviser = printed["scores"]
    ranks = [case["rank"] for case in printed["cases"] if case["kind"] == "synonym"]
    assert len(ranks) == printed["synonyms"] > 10
    assert adviser["synonym_top5"] == sum(rank is not None for rank in ranks) / len(ranks)
    assert adviser["synonym_top5"] > trigrams["synonym_top5"]


def test_one_half_is_shown_as_a_table_or_listed_as_csv(demo_copy, run):
    table = run("backtest", GOVERNMENT, "--half", "dev")
    rows = list(
        csv.DictReader(io.StringIO(run("backtest", GOVERNMENT, "--half", "dev", "--format", "csv").stdout))
    )
    assert f"Hidden leaves: {sum(row['kind'] == 'leaf' for row in rows)}." in table.stdout
    assert "can be off" in table.stderr


def test_an_ontology_that_the_series_never_mentions_is_refused(make_series, run):
    make_series({1900: {"quark": [1, 0], "gluon": [0, 1]}})
    assert "Choose a series from its field" in run("backtest", GOVERNMENT, fails=True).stderr
