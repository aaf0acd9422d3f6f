"""Signals from the series: its counts, its vectors and the networks traced in it. No later period is read."""

import numpy as np

from service.evaluation.blend.title_signals import Signals
from service.evaluation.blend.vocabulary import Block, Floats, Ids, Signal, Vocabulary, unit_rows
from service.evaluation.predictor import Evidence
from tracer.series import Series


def frequency_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """How common a word is in the corpus, and whether it is rising."""
    series, position = evidence.series, evidence.position
    ids = _series_ids(vocabulary, series)
    if series.counts is None or series.totals is None:
        # By Zipf's law, the word of rank r has about a tenth of 1/r of the uses.
        now = before = np.where(ids >= 0, 1e5 / (ids + 10), 0)
    else:
        earlier = slice(0, max(position, 1))
        now = 1e6 * series.counts[position, ids] / max(series.totals[position], 1) * (ids >= 0)
        before = (
            1e6 * series.counts[earlier, ids].sum(axis=0) / max(sum(series.totals[earlier]), 1) * (ids >= 0)
        )
    frequency, rise = np.log(now + 3), np.log((now + 10) / (before + 10))

    def signals(block: Block) -> dict[str, Signal]:
        return {"frequency": Signal(frequency[block.columns]), "rise": Signal(rise[block.columns])}

    return signals


def vector_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """How near a word lies to the phrase, and whether the titles that lie near the phrase have it."""
    series, position = evidence.series, evidence.position
    ids = _series_ids(vocabulary, series)
    now = _vectors(series, position, ids)
    # One period's vector of a rare word is noisy. Where periods share a space, the earlier ones steady it.
    steady = now.copy()
    for earlier in range(position if series.shared_space else 0):
        steady += _vectors(series, earlier, ids)
    steady = unit_rows(steady)
    voters = unit_rows(vocabulary.weighted(vocabulary.voters) @ steady)
    present = np.array(now.any(axis=1), np.float64)
    companions = vocabulary.weighted(vocabulary.together)
    company = companions @ steady
    focus = np.linalg.norm(company, axis=1) / (companions.sum(axis=1) + 10)
    company = unit_rows(company)
    # One-word titles name fields ("Neurology"), and the commonest words of phrases name none ("clinical").
    kinds = [vocabulary.is_one_word @ vocabulary.titles, (vocabulary.is_phrase @ vocabulary.titles) ** 2]
    like_a_field, like_a_filler = unit_rows(np.array(kinds) @ steady) @ steady.T

    def signals(block: Block) -> dict[str, Signal]:
        weighted = vocabulary.weighted(block.phrases)
        phrases, words = unit_rows(weighted @ steady), steady[block.columns]
        likeness = np.maximum(phrases @ voters.T, 0) ** 2
        return {
            "has a vector": Signal(present[block.columns]),
            "like a field": Signal(like_a_field[block.columns]),
            "like a filler": Signal(like_a_filler[block.columns]),
            "keeps to one topic": Signal(focus[block.columns]),
            "its titles are near": Signal(phrases @ company[block.columns].T),
            "near the phrase": Signal(phrases @ words.T, 25),
            "near the phrase now": Signal(unit_rows(weighted @ now) @ now[block.columns].T),
            "near a word": Signal(block.closest(steady[block.own] @ words.T)),
            "in titles nearby": Signal(vocabulary.votes(likeness, block, doubt=1), 30),
            "in the nearest titles": Signal(vocabulary.votes(likeness**2 * likeness, block, doubt=0.1), 40),
        }

    return signals


def network_signals(vocabulary: Vocabulary, evidence: Evidence) -> Signals:
    """How high a word stands in the network that each method traced."""

    def signals(block: Block) -> dict[str, Signal]:
        found = {}
        for method, networks in block.networks.items():
            standing = np.zeros((len(networks), len(block.columns)))
            for row, words in enumerate(networks):
                columns = np.searchsorted(block.columns, [vocabulary.index[word] for word in words])
                standing[row, columns] = 1 / np.sqrt(np.arange(len(words)) + 1)
            found[f"traced by {method}"] = Signal(standing, insists=True)
        return found

    return signals


def _series_ids(vocabulary: Vocabulary, series: Series) -> Ids:
    return np.array([series.index.get(word, -1) for word in vocabulary.words], np.intp)


def _vectors(series: Series, position: int, ids: Ids) -> Floats:
    """A row per id, of zeros where the word is absent. In float64, a product hardly depends on its batch."""
    rows = np.where(ids >= 0, series.rows(position)[ids], -1)
    stored = series.vectors(position)
    vectors = np.zeros((len(ids), stored.shape[1]))
    vectors[rows >= 0] = stored[rows[rows >= 0]]
    return vectors
