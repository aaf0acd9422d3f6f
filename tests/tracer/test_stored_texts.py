import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from made_up_texts import topical_documents
from tracer.contexts import Uses, count_contexts
from tracer.text import tokenise
from tracer.texts import Mark, Passage, open_texts
from tracer.training import TrainingSettings, corpus, encoding, train_series

DOCUMENTS = [
    (1981, "Acid rain falls.\nThe United Nations (UN) fears ACID  rain, and acid. Rain again"),
    (1972, "Little acid"),
    (1972, "rain here; the ﬁshers’ acid rain's worse"),
    (1975, "!!!"),
    (1999, "经济发展，经济。"),
]


def stored(documents, folder):
    return open_texts(train_series(documents, folder, "test", TrainingSettings(10), workers=1))


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    return stored(DOCUMENTS, tmp_path_factory.mktemp("texts"))


def test_a_phrase_crosses_neither_punctuation_nor_documents(texts):
    assert texts.counts("Acid Rain").tolist() == [1, 2, 0]
    assert texts.counts_by_year("acid rain") == {1972: 1, 1981: 2}
    assert texts.counts("acid snow").tolist() == texts.counts("").tolist() == [0, 0, 0]
    assert texts.counts("经济").tolist() == [0, 0, 2]


def test_documents_come_back_as_written_in_order_of_year(texts):
    assert [(year, texts.document(at)) for at, year in enumerate(texts.years)] == sorted(
        DOCUMENTS, key=lambda d: d[0]
    )
    assert texts.totals_by_year == {1972: 9, 1975: 0, 1981: 14, 1999: 6}


def test_brackets_and_capitals_are_remembered(texts):
    (at,) = texts.occurrences("un")
    assert texts.marks[at : at + 2].tolist() == [Mark.OPEN | Mark.CAPITALS, Mark.CLOSE]


def test_a_passage_shows_the_original_spelling_once_for_each_document(texts):
    assert texts.passages("acid rain", count=5, width=22) == [
        Passage(1972, "…here; the ﬁshers’ ", "acid rain", "'s worse"),
        Passage(1981, "", "Acid rain", " falls. The United…"),
    ]
    assert texts.passages("fishers")[0].match == "ﬁshers"
    assert texts.passages("发展") == [Passage(1999, "经济", "发展", "，经济。")]
    assert texts.passages("acid", period=2) == []


words = st.sampled_from(["ox", "Elk", "of", "yak,", "ox.", "-", "(elk)"])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1950, 1979), st.lists(words, max_size=30).map(" ".join)), max_size=6))
def test_phrases_are_found_as_a_plain_search_finds_them_however_the_texts_are_cut(documents):
    documents = [*documents, (1960, "ox elk yak gnu ox elk")]
    with pytest.MonkeyPatch.context() as patch, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        patch.setattr(encoding, "PIECE_CHARACTERS", 24)
        patch.setattr(corpus, "SHARD_TOKENS", 20)
        patch.setattr(corpus, "INDEX_BATCH_TOKENS", 15)
        texts = stored(documents, Path(folder))
        for phrase in ("ox", "ox elk", "elk of yak"):
            found = [len(re.findall(rf"(?=\b{phrase}\b)", text.lower())) for _, text in documents]
            assert len(texts.occurrences(phrase)) == sum(found)
            matches = [passage.match.lower() for passage in texts.passages(phrase, count=99)]
            assert matches == [phrase] * sum(map(bool, found))


@settings(max_examples=25)
@given(st.text() | st.text("aS's’-.1 ﬁ经é™½"))
def test_a_passage_can_be_shown_for_any_word_of_any_text(text):
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        texts = stored([(1900, f"ox elk yak ox {text}")], Path(folder))
        for word in tokenise(text):
            assert all(passage.match for passage in texts.passages(word))


@given(st.lists(st.tuples(st.integers(-1, 3), st.booleans()), min_size=1, max_size=30))
def test_context_counts_equal_a_walk_outwards_from_each_token(tokens):
    columns, opens = map(np.array, zip(*tokens, strict=True))
    documents, everywhere = np.cumsum(opens), np.arange(len(tokens))
    expected = np.zeros((len(tokens), 4), int)
    for at in everywhere:
        for side in (reversed(range(at)), range(at + 1, len(tokens))):
            near = [
                columns[other] for other in side if columns[other] >= 0 and documents[other] == documents[at]
            ]
            for column, weight in zip(near, (5, 4, 3, 2, 1), strict=False):
                expected[at, column] += weight
    counts = count_contexts(columns, opens, Uses(everywhere, everywhere, everywhere), expected.shape)
    assert counts.toarray().tolist() == expected.tolist()


def test_any_phrase_gets_a_vector_in_the_space_of_the_series(tmp_path):
    series = train_series(topical_documents(), tmp_path, "test", TrainingSettings(10))
    texts = open_texts(series)
    trained = series.vectors(2)[series.rows(2)[series.index["mouse"]]]
    np.testing.assert_allclose(texts.vectors(["mouse"], period=2)[0], trained, atol=1e-5)
    phrase, unseen, sea, farm, both = texts.vectors(
        ["ship and the sail", "zebra", "keel", "hay", ["keel", "hay"]]
    )
    assert phrase @ sea > 0.8 > 0 > phrase @ farm
    assert not unseen.any()
    assert both @ farm > sea @ farm and both @ sea > sea @ farm


def test_imported_vectors_have_no_texts(make_series):
    assert open_texts(make_series({1900: {"ox": [1, 0], "elk": [0, 1]}})) is None
