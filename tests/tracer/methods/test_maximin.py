"""`maximin` against a brute-force reading of the paper's section 3.1."""

import math
from itertools import combinations

import numpy as np
import pytest

from tracer.methods import first_network
from tracer.series import Period, write_series
from tracer.settings import Settings
from tracer.tracing import trace, trace_many

CLOSE = 1e-5


def random_series(folder, rng, count, periods, tied, absent, dimensions=16):
    """With `tied`, every component is 1/4 or -1/4, so cosines are exact eighths and often equal."""
    words = [f"w{number:03}" for number in rng.permutation(count)]
    stored = []
    for position in range(periods):
        vectors = rng.standard_normal((count, dimensions))
        vectors = np.sign(vectors) if tied else vectors
        vectors[rng.random(count) < (absent if position else absent / 4)] = 0
        stored.append((Period(1900 + 10 * position, 1909 + 10 * position), np.arange(count), vectors))
    return write_series(folder, "random", words, stored, shared_space=False)


class Cosines:
    def __init__(self, series, period):
        vectors = series.vectors(period).astype(float)
        self.words = [series.words[word] for word in series.ids(period)]
        self.table = {
            word: dict(zip(self.words, row, strict=True))
            for word, row in zip(self.words, (vectors @ vectors.T).tolist(), strict=True)
        }

    def edges(self, words, leaving_out=()):
        return [self.table[a][b] for a, b in combinations(words, 2) if not {a, b} <= set(leaving_out)]

    def own_edge(self, word, others):
        return min(self.table[word][other] for other in others)


def next_network(cosines, members, allowed):
    """Try every swap, or for each absent member every newcomer."""
    present = [word for word in members if word in cosines.table]
    outside = sorted(word for word in cosines.words if word in allowed and word not in members)
    if not present:
        return None
    if len(present) < len(members):
        while len(present) < len(members) and outside:
            present.append(max(outside, key=lambda word: cosines.own_edge(word, present)))
            outside.remove(present[-1])
        return set(present)
    best, chosen = (min(cosines.edges(members)), math.inf), set(members)
    for newcomer in outside:
        for dropped in sorted(members):
            kept = [word for word in members if word != dropped]
            merit = (min(cosines.edges([*kept, newcomer])), cosines.own_edge(newcomer, kept))
            if merit > best:
                best, chosen = merit, {*kept, newcomer}
    return chosen


def draw_seeds(rng, series, count):
    return [series.words[word] for word in rng.choice(series.ids(0), count, replace=False)]


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("case", range(30))
def test_the_first_network_is_the_best_of_all_sets_that_hold_the_seeds(tmp_path, case, tied):
    rng = np.random.default_rng(case)
    count, wanted = [(16, 5), (20, 4), (40, 3), (90, 2), (30, 1)][case % 5]
    series = random_series(tmp_path, rng, count, 1, tied, absent=0.3)
    seeds = draw_seeds(rng, series, rng.integers(1, 4))
    lexicon = count - rng.integers(3)
    cosines = Cosines(series, 0)
    others = [word for word in cosines.words if word not in seeds and series.index[word] < lexicon]

    result = trace(series, seeds, Settings("maximin", size=len(seeds) + wanted, lexicon=lexicon))

    words = result.networks[0].words
    best = max(min(cosines.edges([*seeds, *rest], seeds)) for rest in combinations(others, wanted))
    assert result.exact
    assert set(seeds) <= set(words) <= {*seeds, *others}
    assert len(set(words)) == len(seeds) + wanted
    assert min(cosines.edges(words, seeds)) == pytest.approx(best, abs=CLOSE)
    assert result.networks[0].weakest_edge == pytest.approx(min(cosines.edges(words)), abs=CLOSE)
    for dropped in set(words) - set(seeds):
        for newcomer in set(others) - set(words):
            rival = cosines.edges({*words, newcomer} - {dropped}, seeds)
            if min(rival) >= best:
                assert sum(rival) <= sum(cosines.edges(words, seeds)) + CLOSE


def has_clique(cosines, members, candidates, size, above):
    if len(members) == size:
        return True
    candidates = [word for word in candidates if cosines.table[members[-1]][word] > above]
    return any(
        has_clique(cosines, [*members, word], candidates[place + 1 :], size, above)
        for place, word in enumerate(candidates[: len(members) + len(candidates) - size + 1])
    )


@pytest.mark.parametrize("case", range(10))
def test_no_stronger_first_network_hides_far_from_the_seed(tmp_path, case):
    rng = np.random.default_rng(100 + case)
    series = random_series(tmp_path, rng, 400, 1, tied=case % 2, absent=0, dimensions=64)
    [seed], size, cosines = draw_seeds(rng, series, 1), 6 + case % 3, Cosines(series, 0)

    [network] = trace(series, seed, Settings("maximin", size=size)).networks

    others = [word for word in cosines.words if word != seed]
    assert len(network.words) == size
    assert has_clique(cosines, [seed], others, size, network.weakest_edge - CLOSE)
    assert not has_clique(cosines, [seed], others, size, network.weakest_edge + CLOSE)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("case", range(36))
def test_every_swap_is_the_one_that_brute_force_picks(tmp_path, case, tied):
    rng = np.random.default_rng(200 + case)
    count, size = (900 if case == 0 else 150 if case % 4 == 0 else 25), 2 + case % 5
    absent = [0, 0.1, 0.55][case % 3]
    series = random_series(tmp_path, rng, count, 2 if case == 0 else 7, tied, absent)
    seeds = draw_seeds(rng, series, rng.integers(1, 3))
    lexicon = count * 4 // 5
    allowed = {*series.words[:lexicon], *seeds}

    result = trace(series, seeds, Settings("maximin", size=size, lexicon=lexicon))

    members = result.networks[0].words
    for position, period in enumerate(series.periods[1:], 1):
        cosines, network = Cosines(series, position), result.at(period.start)
        expected = next_network(cosines, members, allowed)
        assert (network and set(network.words)) == expected
        if network:
            assert network.weakest_edge == pytest.approx(min(cosines.edges(expected)), abs=CLOSE)
            assert set(network.added) == expected - set(members)
            assert set(network.dropped) == set(members) - expected
            totals = {w: round(sum(cosines.table[w][o] for o in expected - {w}), 9) for w in expected}
            assert list(network.words) == sorted(expected, key=lambda word: (-totals[word], word))
            members = network.words
        else:
            assert str(period) in result.notes[-1]


def test_among_equal_words_the_first_in_the_alphabet_are_taken(make_series):
    series = make_series({1900: dict.fromkeys(["seed", "zinc", "elm", "oak", "ash"], (1, 0))})
    assert trace(series, "seed", Settings("maximin", size=3)).networks[0].words == ("ash", "elm", "seed")


def test_a_search_that_runs_out_of_work_says_so_and_still_gives_a_network(tmp_path, monkeypatch):
    monkeypatch.setattr(first_network, "WORK_LIMIT", 300)
    series = random_series(tmp_path, np.random.default_rng(0), 300, 1, False, 0, dimensions=64)

    def first(size, **options):
        return trace_many(series, series.words[:1], Settings("maximin", size=size), **options)[0]

    large, visitors, owners = first(13), first(7, bounded=True), first(7)
    assert (large.exact, visitors.exact, owners.exact) == (False, False, True)
    assert len(large.networks[0].words) == 13
    assert large.to_json()["exact"] is False
    assert "cut short" in large.notes[0]
