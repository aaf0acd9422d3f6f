"""A workspace of format 1 opens whole.

`tests/workspaces/format-1` must never be regenerated. It was trained on `topical_documents(per_topic=20)`,
and is kept without its query store, which is rebuilt from the N-Triples.
"""

import shutil
from pathlib import Path

import pyoxigraph as ox
import pytest

from made_up_texts import cosine, topical_documents
from service.evaluation import ranked_subjects, stored_subject
from tracer.texts import open_texts

STORED = Path(__file__).parents[1] / "workspaces"
AGRICULTURE = "http://bnb.data.bl.uk/id/concept/lcsh/Agriculture"


@pytest.fixture
def old(workspace):
    shutil.copytree(STORED / "format-1", workspace.path)
    return workspace


def test_its_settings_and_imported_vectors_are_there(old):
    assert old.state().base_iri == "https://example.org/concepts/"
    assert old.series().name == "topics"
    plain = old.series("plain")
    assert [cosine(plain, period, "cart", "wagon") for period in (0, 1)] == pytest.approx([0.8, 0.6])


def test_its_counts_and_texts_are_those_of_the_corpus(old):
    documents = topical_documents(per_topic=20)
    expected = [
        sum(text.count("mouse") for year, text in documents if year == wanted)
        for wanted in (1955, 1965, 1975)
    ]
    assert old.frequencies("mouse").to_pandas().iloc[:, 3].tolist() == expected
    texts = open_texts(old.series())
    assert texts.counts("mouse").tolist() == expected
    assert {texts.document(number) for number in range(len(documents))} == {text for _, text in documents}


def test_every_stored_triple_reaches_the_rebuilt_store(old):
    files = list(old.path.glob("parts/*/triples.nt"))
    stored = {quad for file in files for quad in ox.parse(path=file)}
    [row] = old.query(
        "SELECT (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } FILTER (!STRENDS(STR(?g), '/vocab')) }"
    ).rows
    assert (len(files), row["n"]) == (5, len(stored))


def test_its_traces_keep_their_words_and_iris(old):
    last = old.query("trace_words", seed="mouse").rows[-1]
    assert last["words"] == "orchard, hay, harvest, field"
    assert last["trace"] == "https://example.org/concepts/id/trace/mouse-0e4ac93a9c71a3e1"
    old.withdraw("mouse")
    assert old.query("traces").to_pandas()["seeds"].tolist() == ["harbour", "wheat"]


def test_its_catalogue_and_evaluation_are_there(old):
    assert [serial.year for serial in old.serials()] == [1952, 1955, 1964, 1971, 1973]
    assert {subject.label for subject in ranked_subjects(old)} == {"Agriculture", "Shipping"}
    agriculture = stored_subject(old, AGRICULTURE)
    assert (len(agriculture.titles), len(agriculture.items)) == (3, 3)


def test_its_published_ontology_and_rejections_are_there(old):
    assert old.check_term("ships").advice.classes[0].iri == "https://example.org/things/Ship"
    assert [advice.term for advice in old.advise(STORED / "things.ttl", ["modem", "hay"])] == ["hay"]
