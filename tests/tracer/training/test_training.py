import random
from collections import Counter

import numpy as np
import pytest

from made_up_texts import TOPICS, cosine, topical_documents
from tracer.errors import InputError
from tracer.series import Period
from tracer.training import TrainingSettings, corpus, counting, encoding, train_series
from tracer.training.thin import thin_advice


@pytest.fixture
def train(tmp_path_factory):
    def train(documents, period=10, **settings):
        return train_series(
            documents, tmp_path_factory.mktemp("series"), "test", TrainingSettings(period, **settings)
        )

    return train


def with_filler(phrases, filler, times=40, glue=" "):
    rng = random.Random(0)
    return [
        (1990, glue.join([*rng.choices(filler, k=20), phrase, *rng.choices(filler, k=20)]))
        for phrase in phrases * times
    ]


FILLER = [f"word{number}" for number in range(200)]


@pytest.mark.parametrize("algorithm", ["ppmi", "sgns"])
def test_a_word_that_changes_topic_changes_neighbours_in_one_shared_space(train, algorithm):
    if algorithm == "sgns":
        pytest.importorskip("gensim")
    series = train(topical_documents(200), algorithm=algorithm, dimensions=10)
    assert cosine(series, 0, "mouse", "wheat") > 0.5 > cosine(series, 0, "mouse", "screen")
    assert cosine(series, 2, "mouse", "screen") > 0.5 > cosine(series, 2, "mouse", "wheat")
    first, last = (series.vectors(at)[series.rows(at)[series.index["ship"]]] for at in (0, 2))
    assert first @ last > 0.8


def test_counts_are_those_of_the_text_and_rank_the_words(train):
    documents = topical_documents()
    series = train(documents)
    for at, year in enumerate((1955, 1965, 1975)):
        written = Counter(word for own, text in documents if own == year for word in text[:-1].split())
        assert series.totals[at] == written.total()
        assert all(series.counts[at, series.index[word]] == written[word] for word in TOPICS["sea"])
    assert (np.diff(series.counts.sum(axis=0)) <= 0).all()
    assert "the" not in series.index


def test_periods_start_at_a_multiple_or_where_asked_and_gaps_are_left_out(train, caplog):
    documents = topical_documents(5, years=(1955, 1965, 2001))
    assert train(documents, 25).periods == (Period(1950, 1974), Period(2000, 2024))
    assert "no text: 1" in caplog.text
    assert train(documents, start=1953, end=1966).periods == (Period(1953, 1962), Period(1963, 1966))
    assert "outside --from and --to: 15" in caplog.text


def test_a_word_too_rare_in_a_period_has_no_vector_there(train):
    documents = [*topical_documents(), *[(1955, "ship sextant sail")] * 7, *[(1965, "ship sextant sail")] * 6]
    series = train(documents, min_count=7)
    assert [series.rows(at)[series.index["sextant"]] >= 0 for at in range(3)] == [True, False, False]


def test_fixed_phrases_become_terms_and_take_their_words_uses(train):
    phrases = ["climate change", "law of the sea", "magnetic resonance imaging", "salt, pepper", "covid-19"]
    documents = with_filler(phrases, FILLER) + with_filler(["climate"], FILLER, 9)
    series = train(documents)
    assert {word for word in series.words if " " in word} == set(phrases[:3])
    counts = dict(zip(series.words, series.counts[0].tolist(), strict=True))
    assert (counts["climate change"], counts["climate"], counts["covid-19"]) == (40, 9, 40)
    assert not any(" " in word for word in train(documents, phrases=False).words)


def test_a_phrase_is_not_cut_off_after_its_link(train):
    series = train(with_filler(["prices of raw materials"], FILLER))
    assert [word for word in series.words if " " in word] == ["raw materials"]


def test_overlapping_uses_of_a_phrase_count_once(train):
    series = train(with_filler(["ha ha"], FILLER) + with_filler([" ".join(["ha"] * 9)], FILLER, 1))
    assert series.counts[0, series.index["ha ha"]] == 40 + 4


def test_chinese_characters_are_joined_into_words(train):
    characters = [chr(0x5000 + number) for number in range(200)]
    assert {"经济", "联合国"} <= set(train(with_filler(["经济", "联合国"], characters, glue="")).words)


def test_another_languages_function_words_start_no_phrase(train):
    nouns = [f"mot{number}" for number in range(4000)]
    series = train(with_filler(["dans le changement climatique"], nouns, 300))
    assert [word for word in series.words if " " in word] == ["changement climatique"]


def test_the_result_does_not_depend_on_shards_or_on_what_fits_in_memory(train, monkeypatch):
    whole = train(topical_documents(), dimensions=3)
    monkeypatch.setattr(encoding, "SHARD_CHARACTERS", 5000)
    monkeypatch.setattr(corpus, "SHARD_TOKENS", 3500)
    monkeypatch.setattr(counting, "BLOCK_STARTS", (0, 11))
    monkeypatch.setattr(counting, "MOST_CELLS_IN_MEMORY", 10)
    monkeypatch.setattr(counting, "SLICE_CELLS", 25)
    parts = train(topical_documents(), dimensions=3)
    assert parts.words == whole.words
    for at in range(3):
        np.testing.assert_allclose(
            *(each.vectors(at) @ each.vectors(at).T for each in (parts, whole)), atol=1e-3
        )


@pytest.mark.parametrize(
    ("documents", "settings", "cause"),
    [
        ([], {}, "no words"),
        ([(1990, "?!")], {}, "no words"),
        ([(1990, "the 12 of it")], {}, "stop words and numbers"),
        ([(1990, "ox"), (1990, "elk")], {}, "running text"),
        ([(1990, "ox elk")], {"start": 2000}, "covers 1990-1990"),
        ([(1990, "ox elk")], {"min_count": 50}, "Lower --min-count"),
        ([], {"period": 0}, "1 to 3,000 years"),
        ([], {"start": 2000, "end": 1990}, "later than"),
    ],
)
def test_what_cannot_be_trained_names_its_cause(train, documents, settings, cause):
    with pytest.raises(InputError, match=cause):
        train(documents, **settings)


@pytest.mark.parametrize(
    ("tokens_by_year", "advice"),
    [
        (dict.fromkeys(range(1900, 2000), 4500), "Try --period 25."),
        ({1955: 10, 1965: 200_000, 1975: 200_000}, "or --from 1960."),
        ({1955: 10, 1965: 10}, "this needs more text."),
    ],
)
def test_thin_periods_come_with_what_would_do(tokens_by_year, advice):
    assert thin_advice(tokens_by_year, TrainingSettings(10)).endswith(advice)


def test_periods_with_enough_text_draw_no_advice():
    assert thin_advice({1955: 100_000, 1965: 100_000}, TrainingSettings(10)) is None
