import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap

from service.evaluation.averages import group_of
from service.evaluation.metrics import cut, score
from service.evaluation.results import METRICS


def test_a_hand_worked_item():
    answer = cut(["Hotels", "travel", "of the", "leisure studies", "tourism"], 4)
    gold = {"travel", "leisure", "studies", "tourism", "ecotourism"}
    scores = score(answer, {"travel"}, gold, {"leisure studies", "tourism"}, 4)
    gains = [1 / math.log2(rank + 1) for rank in (1, 2, 3, 4)]
    assert scores == pytest.approx((3 / 4, 2 / 4, 3 / 4, 1 / 2, sum(gains[1:]) / sum(gains), 1))


def test_recall_is_out_of_the_gold_where_that_is_short_and_precision_always_out_of_k():
    scores = score(cut(["tourism"], 9), set(), {"tourism", "leisure"}, set(), 9)
    assert (scores.recall, scores.precision) == (1 / 2, 1 / 9)


def test_an_item_whose_gold_is_all_in_its_phrase_has_no_recall_new():
    assert math.isnan(score(cut(["travel"], 9), {"travel"}, {"travel"}, set(), 9).recall_new)


def test_words_match_without_stemming():
    assert score(cut(["tourist"], 9), set(), {"tourists"}, set(), 9).recall == 0


@given(st.lists(st.lists(st.sampled_from(["aa", "BB", "cc", "dd", "ee", "of"]), max_size=4).map(" ".join)))
def test_the_written_terms_hold_just_the_first_k_words_and_score_the_same_again(terms):
    first = list(dict.fromkeys(w for w in " ".join(terms).lower().split() if w != "of"))[:3]
    answer = cut(terms, 3)
    assert list(answer.words) == first
    assert set(" ".join(answer.terms).split()) - {"of"} == set(first)
    assert cut(answer.terms, 3) == answer


def table(subjects, **columns):
    values = {(method, metric): column for method, column in columns.items() for metric in METRICS}
    return pd.DataFrame(values, index=pd.Index(subjects, name="subject"))


def test_a_subject_counts_once_however_many_items_it_has():
    group = group_of(table(["a", "a", "a", "b", "c"], m=[1, 1, math.nan, 0, math.nan]), ["m"])
    assert group.scores["m"]["recall"].value == 0.5


def test_intervals_agree_with_scipy():
    values = np.random.default_rng(0).beta(2, 5, 80)
    _, low, high = group_of(table(range(80), m=values), ["m"]).scores["m"]["recall"]
    expected = bootstrap([values], np.mean, method="percentile", rng=1).confidence_interval
    assert (low, high) == pytest.approx(expected, abs=0.003)


def test_a_small_steady_lead_is_clear_although_the_two_intervals_overlap():
    values = np.random.default_rng(0).uniform(0, 0.9, 40)
    group = group_of(table(range(40), a=values + 0.01, b=values), ["a", "b"], paired=True)
    assert group.scores["a"]["recall"].low < group.scores["b"]["recall"].high
    assert group.differences["a"]["b"]["recall"] == pytest.approx((0.01, 0.01, 0.01))
    assert group.differences["b"]["a"]["recall"].sign == -1


@pytest.mark.parametrize(("values", "expected"), [([], None), ([0.3], 0.3)])
def test_fewer_than_two_subjects_give_no_interval(values, expected):
    group = group_of(table(range(len(values)), m=np.array(values)), ["m"], paired=True)
    assert group.scores["m"]["recall"] == (expected, None, None)
