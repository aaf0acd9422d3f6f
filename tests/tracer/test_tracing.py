import json

import numpy as np
import pytest

from tracer import METHODS, Failure, Period, Series, Settings, Swap, rough_scores
from tracer.errors import InputError, LimitError, NotFoundError
from tracer.neighbours import edges, neighbours
from tracer.series import write_series
from tracer.tracing import trace, trace_many


def angles(**degrees):
    """Words on a circle: the cosine of two is that of the angle between them."""
    return {
        word.replace("_", " "): (np.cos(np.radians(angle)), np.sin(np.radians(angle)))
        for word, angle in degrees.items()
    }


def cos(degrees):
    return pytest.approx(np.cos(np.radians(degrees)), abs=2e-6)


@pytest.fixture
def moods(make_series):
    return make_series(
        {
            1900: angles(gay=0, merry=10, witty=25, jovial=45, railroads=170),
            1910: angles(gay=120, merry=10, witty=25, jovial=45, railroads=170, good_cheer=60),
            1920: angles(gay=120, witty=25, jovial=45, railroads=170, good_cheer=60),
        }
    )


@pytest.fixture
def clustered(make_series):
    rng = np.random.default_rng(1)
    meaning = rng.standard_normal((30, 24))[rng.integers(30, size=700)]
    return make_series(
        {
            year: {
                f"w{number}": vector + rng.standard_normal(24)
                for number, vector in enumerate(meaning)
                if rng.random() > 0.1
            }
            for year in range(1900, 1950, 10)
        }
    )


THREE = Settings("maximin", size=3)


def test_each_swap_names_the_weakest_edge_and_what_it_rose_to(moods):
    first, second, third = trace(moods, "gay", THREE).networks
    assert (first.words, first.weakest_pair, first.swaps) == (("merry", "gay", "witty"), ("gay", "witty"), ())
    assert second.swaps == (Swap("gay", "jovial", "merry", cos(110), cos(35)),)
    assert third.swaps == (Swap("merry", "good cheer", None, None, cos(35)),)


def test_a_word_keeps_its_column_and_a_newcomer_takes_the_one_freed(moods):
    assert trace(moods, "gay", THREE).layout() == [
        ("merry", "gay", "witty"),
        ("merry", "jovial", "witty"),
        ("good cheer", "jovial", "witty"),
    ]


def test_a_network_under_the_floor_is_loose(moods):
    result = trace(moods, "gay", Settings("maximin", size=3, floor=0.85))
    assert [network.loose for network in result.networks] == [False, True, True]


def test_a_backward_trace_goes_from_todays_word_to_its_forerunners(moods):
    result = trace(moods, "Good Cheer", Settings("maximin", size=3, backwards=True))
    assert [network.period.start for network in result.networks] == [1920, 1910, 1900]
    assert "good cheer" in result.networks[0].words
    assert set(result.networks[-1].words) == {"merry", "witty", "jovial"}


def test_a_trace_starts_where_all_its_seeds_have_a_vector_and_says_so(moods):
    result = trace(moods, ["witty", "good cheer"], THREE)
    assert result.networks[0].period == Period(1910, 1919)
    assert "starts in 1910-1919" in result.notes[0]


def test_the_last_year_asked_for_is_included(moods):
    result = trace(moods, "gay", Settings(size=3, start=1909, end=1910))
    assert [network.period.start for network in result.networks] == [1900, 1910]


def test_a_phrase_that_is_no_term_stands_for_its_content_words(moods):
    result = trace(moods, "The merry and the witty", THREE)
    assert result.seeds == ("merry", "witty")
    assert "not one term" in result.notes[0]


@pytest.mark.parametrize(
    ("seeds", "options", "error", "message"),
    [
        ("railrods", {}, NotFoundError, r'not in the series "test". Did you mean "railroads" \(1900-1929\)'),
        ("cheer", {}, NotFoundError, 'Did you mean "good cheer"'),
        ("merry wity", {}, NotFoundError, '"wity" is not'),
        ("the", {}, NotFoundError, "Stop words"),
        (" ", {}, InputError, "empty"),
        ([], {}, InputError, "at least one seed"),
        ("x" * 999, {}, LimitError, "at most 200"),
        ("merry", {"start": 1920}, NotFoundError, '"merry" has one in 1900-1919'),
        (["gay", "merry", "witty"], {"size": 2}, InputError, "cannot hold 3 seeds"),
        ("gay", {"size": 1}, InputError, "at least 2"),
        ("gay", {"size": 51}, LimitError, "at most 50"),
        ("gay", {"lexicon": 3}, InputError, "cannot fill"),
        ("gay", {"floor": float("nan")}, InputError, "floor"),
        ("gay", {"start": 1950}, InputError, "covers 1900-1929"),
        ("gay", {"start": 1920, "end": 1900}, InputError, "earlier year first"),
        ("gay", {"exclude": ["GAY"]}, InputError, "both a seed and excluded"),
        ("gay", {"method": "best"}, InputError, "maximin"),
        ("gay", {"method": "maximin", "tuning": {"share": 1}}, InputError, "no parameter"),
        ("gay", {"method": "hybrid", "tuning": {"share": 2}}, InputError, "from 0 to 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(moods, seeds, options, error, message):
    with pytest.raises(error, match=message):
        trace(moods, seeds, Settings(**options))


def test_a_batch_keeps_its_order_and_its_failures_and_starts_each_trace_in_its_own_year(moods):
    results = trace_many(moods, ["gay", "nonsense", "gay", "gay"], THREE, starts=[1915, 1900, None, 1990])
    assert [isinstance(result, Failure) for result in results] == [False, True, False, True]
    assert results[0].networks == trace(moods, "gay", Settings("maximin", size=3, start=1915)).networks
    assert results[2] == trace(moods, "gay", THREE)
    assert set(results.to_json()[1]) == {"seeds", "method", "error"}
    assert len(results.to_pandas()) == 3 * (2 + 3)


@pytest.mark.parametrize("method", METHODS)
def test_a_batch_gives_what_single_traces_give(clustered, method):
    settings = Settings(method, size=6, lexicon=600)
    seed_sets = [clustered.words[first : first + 1 + first % 2] for first in range(1, 700, 23)]
    assert trace_many(clustered, seed_sets, settings) == [trace(clustered, s, settings) for s in seed_sets]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_to_words_that_are_present_and_allowed(clustered, method, backwards):
    seed = clustered.words[450]
    free = trace(clustered, seed, Settings(method, lexicon=400, backwards=backwards))
    excluded = {word for network in free.networks for word in network.words[:3]} - {seed}
    result = trace(clustered, seed, Settings(method, lexicon=400, backwards=backwards, exclude=excluded))
    assert len(result.networks) > 2
    for network, row in zip(result.networks, result.layout(), strict=True):
        present = {clustered.words[word] for word in clustered.ids(clustered.periods.index(network.period))}
        assert set(network.words) <= ({seed, *clustered.words[:400]} - excluded) & present
        assert sorted(filter(None, row)) == sorted(set(network.words))
        assert network.weakest_edge == min(edge.cosine for edge in edges(clustered, network))


@pytest.mark.parametrize("method", METHODS)
def test_a_period_with_none_of_the_words_is_passed_over(make_series, method):
    kin = angles(navy=0, fleet=10, ships=20)
    series = make_series({1900: kin, 1910: angles(tariff=180), 1920: kin})
    result = trace(series, "navy", Settings(method, size=4))
    assert [(n.period.start, set(n.words), n.added) for n in result.networks] == [
        (1900, set(kin), ()),
        (1920, set(kin), ()),
    ]
    assert "1910-1919" in result.notes[0]


@pytest.mark.parametrize("method", METHODS)
def test_folding_lets_one_word_stand_for_its_variants(make_series, method):
    rest = angles(harbors=1, harbour=2, ports=8, port=9, new=12, news=170)
    early, late = angles(harbor=0, quay=15) | rest, angles(harbor=0, quays=14, dock=16) | rest
    series = make_series({1900: early, 1910: late})
    assert {"harbors", "harbour"} & set(trace(series, "harbor", Settings(method, size=4)).networks[0].words)
    first, second = trace(series, "harbour", Settings(method, size=4, fold_variants=True)).networks
    assert set(first.words) == {"harbour", "ports", "new", "quay"}
    assert len({word[:4] for word in second.words}) == 4


def test_look_alikes_that_mean_different_things_are_not_folded(make_series):
    series = make_series({1900: angles(new=0, press=170, news=175, fresh=5)})
    assert "news" in trace(series, "press", Settings(size=2, fold_variants=True)).networks[0].words


def test_an_unknown_word_to_exclude_is_pointed_out(moods):
    [note] = trace(moods, "gay", Settings(size=3, exclude=["wity"])).notes
    assert 'Did you mean "witty"' in note


def test_neighbours_are_listed_for_the_periods_that_have_the_word(moods):
    assert neighbours(moods, "Merry", count=2).periods == {
        Period(1900, 1909): (("gay", cos(10)), ("witty", cos(15))),
        Period(1910, 1919): (("witty", cos(15)), ("jovial", cos(35))),
    }
    assert neighbours(moods, "merry", count=99).to_pandas().shape == (4 + 5, 5)


@pytest.mark.parametrize("method", METHODS)
def test_a_series_that_has_been_in_use_gives_what_a_fresh_one_gives(clustered, method, monkeypatch):
    """Use leaves neighbour lists and 8-bit copies behind, which may save time and nothing else."""
    seeds = [clustered.words[first : first + 1 + first % 2] for first in range(1, 700, 87)]
    tuning = [{"neighbours": n} if "neighbours" in METHODS[method].parameters else {} for n in (12, 5)]
    variety = [
        Settings(method, tuning=t, **o) for o in ({"lexicon": 300}, {}, {"exclude": ["w5"]}) for t in tuning
    ]
    fresh = [trace_many(Series(clustered.folder), seeds, settings) for settings in variety]
    monkeypatch.setattr(rough_scores, "LEAST_TO_COPY", 0)
    monkeypatch.setattr(rough_scores, "SCANS_BEFORE_COPY", 0)
    assert [[trace(clustered, s, settings) for s in seeds] for settings in variety] == fresh


def test_a_long_list_of_unknown_exclusions_gets_few_notes(moods):
    notes = trace(moods, "gay", Settings(size=3, exclude=[f"none{n}" for n in range(500)])).notes
    assert (len(notes), notes[-1][:8]) == (4, "497 more")


@pytest.mark.parametrize("case", range(30))
def test_tiny_sparse_and_tied_series_give_sound_traces_or_a_reason(tmp_path, case):
    rng = np.random.default_rng(case)
    words = ["ships", "navy", "ship", "fleet", "harbour", "harbor", "fleets", "sea"][: rng.integers(1, 9)]
    stored = [
        (
            Period(year, year),
            np.arange(len(words)),
            rng.integers(-1, 2, (len(words), 2)) * (rng.random() > 0.2),
        )
        for year in range(1900, 1904)
    ]
    series = write_series(tmp_path, "tiny", words, stored, shared_space=True)
    seed_sets = [list(map(str, rng.choice(words, rng.integers(1, 4)))) for _ in range(4)]
    size = int(rng.integers(2, 7))
    for method in METHODS:
        settings = Settings(
            method, size, size + case % 4, backwards=case % 3 == 0, fold_variants=case % 2 == 0
        )
        results = trace_many(series, seed_sets, settings)
        assert results.to_json() == [trace_many(series, [s], settings)[0].to_json() for s in seed_sets]
        json.dumps(results.to_json(), allow_nan=False)
        for result in results:
            if isinstance(result, Failure):
                continue
            for network, row in zip(result.networks, result.layout(), strict=True):
                assert 2 <= len(set(network.words)) == len(network.words) == sum(map(bool, row)) <= size
                assert network.weakest_edge == min(edge.cosine for edge in edges(series, network))
