"""Calls as people first write them: each works, or says what to write."""

import numpy as np
import pandas as pd
import pytest

from service.evaluation.entrants import chosen_predictors
from tracer.errors import InputError, NotFoundError

TEXTS = pd.DataFrame({"year": [1895, 1955], "text": ["Steam ships carry mail.", "Jet aircraft carry mail."]})


@pytest.fixture
def filled(workspace, make_series, tmp_path):
    make_series({1900: {"navy": [1, 0], "army": [1, 1], "fleet": [1, 0.1]}})
    (tmp_path / "a.csv").write_text("title,year,lcsh\nAnnals of fleets,1900,Navies\n")
    workspace.add_catalogue(tmp_path / "a.csv")
    workspace.publish(["army", "navy"], size=3)
    return workspace


def test_years_may_come_from_a_data_frame(workspace):
    documents = zip(TEXTS.year, TEXTS.text, strict=True)
    series = workspace.train_documents(documents, name="a", period=np.int64(50), start=TEXTS.year.min())
    assert [str(period) for period in series.periods] == ["1895-1944", "1945-1994"]


@pytest.mark.parametrize(("documents", "period", "cause"), [(TEXTS, 50, "zip"), ([], 2.5, "whole number")])
def test_training_says_what_it_needs(workspace, documents, period, cause):
    with pytest.raises(InputError, match=cause):
        workspace.train_documents(documents, name="a", period=period)


def test_one_name_may_stand_for_a_list_of_them(filled, tmp_path):
    for patterns in ("annals of X", "all"):
        assert [serial.phrase for serial in filled.phrases(patterns=patterns).serials] == ["fleets"]
    assert b"Periodical" in filled.export(tmp_path / "a.nt", graphs="catalogue").read_bytes()
    assert {"maximin", "hybrid"} < chosen_predictors(["Maximin, hybrid"], filled.series()).keys()


def test_a_tilde_is_the_home_folder(filled, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert filled.export("~/a.nt") == tmp_path / "a.nt"
    assert not filled.add_catalogue("~/a.csv")[0].new


def test_a_column_for_an_unknown_field_is_refused(filled, tmp_path):
    with pytest.raises(InputError, match="subjects"):
        filled.add_catalogue(tmp_path / "a.csv", columns={"subject": "lcsh"})


def test_a_near_miss_gets_a_hint(filled, run):
    with pytest.raises(NotFoundError, match='Did you mean "Navies"'):
        filled.phrases(patterns="all", subject="navis")
    assert 'Did you mean "army,navy"' in run("withdraw", "army", "navy", fails=True).stderr
    assert "test by anchored" in run("withdraw", "--all", "--method", "anchor", fails=True).stderr
    assert "lower case" in run("query", "word_concepts", "word=Army").stderr


def test_describe_needs_no_braces(filled, run):
    assert "Navies" in run("query", "describe <http://bnb.data.bl.uk/id/concept/lcsh/Navies>").stdout


def test_an_export_is_never_named_for_a_compression_that_it_lacks(filled, run, tmp_path):
    assert ".gz" in run("export", tmp_path / "a.nt.xz", "--format", "ntriples", fails=True).stderr


def test_replacing_a_series_says_what_stays_of_the_old_one(filled, caplog):
    filled.train_documents(zip(TEXTS.year, TEXTS.text, strict=True), name="test", period=50, replace=True)
    assert 'from the earlier "test" stay as they were (1)' in caplog.text


def test_the_sample_is_said_to_be_removed_only_if_it_is(workspace, tmp_path, caplog):
    sample, real, empty = (tmp_path / f"{name}.csv" for name in ("sample", "real", "empty"))
    for path, rows in ((sample, "Journal of tea"), (real, "Journal of milk"), (empty, "")):
        path.write_text(f"title\n{rows}")
    workspace.add_catalogue(sample, sample=True)
    with pytest.raises(InputError, match="a row with a title"):
        workspace.add_catalogue(real, empty)
    assert "Removed" not in caplog.text
    workspace.add_catalogue(real)
    assert "Removed" in caplog.text
