import numpy as np
import pytest

from tracer import Settings
from tracer.tracing import trace

MONEY = ["loan", "credit", "deposit", "cash", "savings", "teller", "vault", "interest"]
RIVER = ["shore", "stream", "reeds", "mud", "ford", "brook", "meadow", "willow"]


def test_a_polysemous_word_joins_two_unrelated_clusters_for_adaptive_but_not_for_maximin(make_series):
    """The paper's Figure 1: two 8-cliques that only one word connects."""
    axes = np.eye(18)
    space = {"bank": axes[0] + axes[1]}
    for number, word in enumerate(MONEY + RIVER):
        space[word] = axes[number // 8] + (0.3 + number % 8 / 50 + number / 1000) * axes[2 + number]
    series = make_series(dict.fromkeys([1900, 1910, 1920], space))

    def clusters(method):
        networks = trace(series, "bank", Settings(method)).networks
        return [sum(bool(set(n.words) & set(cluster)) for cluster in (MONEY, RIVER)) for n in networks]

    assert clusters("adaptive") == [2, 2, 2]
    assert clusters("maximin") == clusters("anchored") == [1, 1, 1]


class Reference:
    """The methods as the manual words them, on dictionaries."""

    def __init__(self, vectors, count, threshold):
        unit = {word: vector / np.linalg.norm(vector) for word, vector in vectors.items()}
        self.cosine = {a: {b: float(unit[a] @ unit[b]) for b in unit} for a in unit}
        self.near = {
            word: [o for o in sorted(row, key=row.get, reverse=True)[1 : count + 1] if row[o] > threshold]
            for word, row in self.cosine.items()
        }

    def expand(self, words):
        present = [word for word in words if word in self.near]
        return sorted({*present, *(other for word in present for other in self.near[word])})

    def adaptive(self, words, inward):
        nodes = self.expand(words)
        arrows = [(a, b) for a in nodes for b in self.near[a] if b in nodes]
        own = {w: [self.cosine[a][b] for a, b in arrows if w == (b if inward else a)] for w in nodes}
        return sorted(nodes, key=lambda word: (-len(own[word]), -round(sum(own[word]), 9)))

    def nonadaptive(self, seeds):
        present = [seed for seed in seeds if seed in self.near]
        return sorted(self.expand(seeds), key=lambda w: -round(sum(self.cosine[w][s] for s in present), 9))


@pytest.mark.parametrize("method", ["adaptive", "adaptive-out", "nonadaptive", "hybrid"])
@pytest.mark.parametrize("case", range(4))
def test_the_lists_are_those_of_a_plain_reading_of_the_method(make_series, method, case):
    rng = np.random.default_rng(case)
    decades = {
        year: {f"w{n:02}": rng.standard_normal(8) for n in range(60) if year == 1900 or rng.random() > 0.15}
        for year in (1900, 1910, 1920, 1930)
    }
    seeds, count, threshold = ["w03", "w07"][: 1 + case % 2], 4 + 2 * case, 0.15 * case
    tuning = {"neighbours": count, "threshold": threshold} | ({"share": 1 / 3} if method == "hybrid" else {})
    result = trace(make_series(decades), seeds, Settings(method, size=6, tuning=tuning))

    latest = seeds
    for year, vectors in decades.items():
        reference = Reference(vectors, count, threshold)
        adaptive, fixed = reference.adaptive(latest, method != "adaptive-out"), reference.nonadaptive(seeds)
        mixed = list(dict.fromkeys(adaptive[:4] + fixed + adaptive[4:]))
        expected = {"nonadaptive": fixed, "hybrid": mixed}.get(method, adaptive)[:6]
        network = result.at(year)
        assert (network and list(network.words)) == (expected if len(expected) > 1 else None)
        latest = network.words if network else latest
