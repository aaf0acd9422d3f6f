import hashlib
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service import catalogue
from service.catalogue import Subject
from service.evaluation.items import build_items
from service.evaluation.serials import DatedSerial, dated, dev_serials, split_of


def subject(label, iri=None):
    return Subject(iri or f"https://example.org/{label}", label, "local")


def serial(phrase, year, *labels, issns=()):
    return DatedSerial(year, f"Journal of {phrase}", phrase, issns, tuple(map(subject, labels)))


@pytest.fixture
def items(stocked, series):
    built = build_items(dated(catalogue.serials(stocked)), series)
    return {(item.question.phrase, item.question.year, item.question.target.start): item for item in built}


def test_gold_is_the_words_and_phrases_of_the_subjects_later_serials_with_or_without_vectors(items):
    item = items["tourism studies", 1984, 1990]
    assert item.gold_phrases == {"travel and tourism", "ecotourism", "holiday research"}
    assert item.gold_words == {"travel", "tourism", "ecotourism", "holiday", "research"}


def test_another_edition_is_not_gold(items):
    assert items["travel research", 1972, 1990].gold_phrases == {"travel and tourism", "ecotourism"}
    assert items["mental science", 1975, 1990].gold_phrases == {"psychiatry and neuroscience"}


def test_a_phrase_from_outside_the_series_or_without_vectors_is_unanswerable(items):
    unanswerable = {phrase for (phrase, _, _), item in items.items() if not item.answerable}
    assert unanswerable == {"nervous and mental disease", "alienism"}


def test_seeds_are_the_first_words_that_have_a_vector_in_the_phrases_own_period(make_series):
    vectors = {"brain": [1, 0], "mind": [1, 1], "mental": [0, 1]}
    series = make_series({1970: vectors, 1980: vectors | {"imaging": [1, 2]}})
    serials = [serial("imaging of the brain and mind and mental life", 1971, "A"), serial("mind", 1981, "A")]
    [item] = build_items(serials, series, size=2)
    assert item.question.seeds == ("brain", "mind")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.builds(
            lambda words, year, labels, issns: serial(" ".join(words), year, *labels, issns=tuple(issns)),
            st.lists(st.sampled_from(["travel", "mind", "brain", "zymurgy"]), min_size=1, max_size=2),
            st.integers(1966, 2003),
            st.sets(st.sampled_from("AB")),
            st.sets(st.sampled_from(["1", "2", "3", "4"]), max_size=1),
        ),
        max_size=14,
        unique_by=lambda each: (each.phrase, each.year),
    ),
    st.sampled_from([("period", 10), ("year", 1)]),
)
def test_items_equal_a_search_of_all_pairs_of_serials(series, serials, mode):
    gold, years = mode
    expected = {}
    for first, later, start in product(serials, serials, range(1970, 2000, years)):
        another_work = first.phrase != later.phrase and not set(first.issns) & set(later.issns)
        if first.year < start <= later.year < start + years and another_work:
            for shared in set(first.subjects) & set(later.subjects):
                key = shared.label, first.phrase, first.year, start, start + years - 1
                expected.setdefault(key, set()).update(later.phrase.split())
    lines = [item.to_json() for item in build_items(serials, series, gold)]
    keys = ("subject", "phrase", "year", "target_start", "target_end")
    assert {tuple(line[key] for key in keys): set(line["gold_words"]) for line in lines} == expected
    assert len({line["id"] for line in lines}) == len(lines) == len(expected)


def test_ids_survive_a_change_of_iris_yet_tell_namesakes_apart(series):
    def ids(*subjects):
        serials = [serial("travel", 1972), serial("tourism", 1985)]
        return [item.id for item in build_items([s._replace(subjects=subjects) for s in serials], series)]

    here, there = subject("A", "https://example.org/1"), subject("A", "https://example.org/2")
    assert ids(here) == ids(there)
    assert len(set(ids(here, there))) == 2


def test_the_split_is_the_documented_hash_and_tuning_sees_no_serial_with_a_test_subject():
    labels = {hashlib.sha256(f"subject {n}".encode()).digest()[0] % 2: f"Subject {n}" for n in range(20)}
    dev, test = labels[0], labels[1]
    assert (split_of(dev), split_of(test)) == ("dev", "test")
    serials = [serial("a", 1970, dev), serial("b", 1970, dev, test), serial("c", 1970, test)]
    assert dev_serials(serials) == serials[:1]
