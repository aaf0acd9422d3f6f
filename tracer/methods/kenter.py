"""The methods of Kenter, Wevers and Huijnen (2015), as the paper's section 2 describes them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tracer.methods.batch import Batch
from tracer.neighbour_lists import neighbour_lists
from tracer.space import Floats, Ids, Space, pick, rank


def adaptive(batch: Batch) -> Iterator[Ids]:
    """Expand the last list by its words' neighbours, and prune by in-degree."""
    return _adapt(batch, inward=True, replaced=0)


def adaptive_out(batch: Batch) -> Iterator[Ids]:
    """Expand the last list by its words' neighbours, and prune by out-degree."""
    return _adapt(batch, inward=False, replaced=0)


def hybrid(batch: Batch) -> Iterator[Ids]:
    """The adaptive list, with its least central words replaced by the best non-adaptive ones."""
    return _adapt(batch, inward=True, replaced=round(batch.parameters["share"] * batch.size))


def nonadaptive(batch: Batch) -> Iterator[Ids]:
    """The seeds and their neighbours, anew in each period."""
    for space in batch.spaces:
        yield _around_seeds(batch, space)


def _adapt(batch: Batch, inward: bool, replaced: int) -> Iterator[Ids]:
    latest = np.full((len(batch.seeds), batch.size), -1, np.intp)
    latest[:, : batch.seeds.shape[1]] = batch.seeds
    for space in batch.spaces:
        inputs = space.only_present(latest)
        brought = _neighbours(batch, space, inputs)[0].reshape(len(inputs), -1)
        expanded = _without_repeats(space, np.concatenate([inputs, brought], axis=1))
        words = _most_central(batch, space, expanded, inward)
        if replaced:
            central, rest = np.split(words, [batch.size - replaced], axis=1)
            mixed = np.concatenate([central, _around_seeds(batch, space), rest], axis=1)
            words = _without_repeats(space, mixed, batch.size)
        yield words
        # A list of fewer than two words is no network: go on from the last one.
        latest = np.where(words[:, 1:2] >= 0, words, latest)


def _most_central(batch: Batch, space: Space, words: Ids, inward: bool) -> Ids:
    """The best by degree, then by summed cosine, where arrows go from a word to its neighbours."""
    targets, cosines = _neighbours(batch, space, words)
    degree, total = np.zeros((2, *words.shape))
    places, place_of = np.arange(words.shape[1]), np.full(len(space.rows), -1)
    for row, nodes in enumerate(space.family(words)):
        place_of[nodes] = np.where(nodes >= 0, places, -1)
        heads = place_of[space.family(targets[row])]
        place_of[nodes] = -1
        arrows = heads >= 0
        ends = heads[arrows] if inward else np.nonzero(arrows)[0]
        degree[row] = np.bincount(ends, minlength=len(nodes))
        total[row] = np.bincount(ends, cosines[row][arrows], minlength=len(nodes))
    # At equal degree the mean cosine orders as the sum does, and it cannot outweigh a degree.
    merit = np.where(words >= 0, 4 * degree + total / np.maximum(degree, 1), -np.inf)
    return _best(batch, space, words, merit)


def _around_seeds(batch: Batch, space: Space) -> Ids:
    """The seeds and their neighbours, by summed cosine to the seeds."""
    seeds = space.only_present(batch.seeds)
    brought = _neighbours(batch, space, seeds)[0].reshape(len(seeds), -1)
    words = _without_repeats(space, np.concatenate([seeds, brought], axis=1))
    cosines = space.vectors(words) @ space.vectors(seeds).swapaxes(1, 2)
    # Stored lengths are 1 only to seven places, which must not decide between two seeds.
    total = np.where(words[:, :, None] == seeds[:, None], 1, cosines).sum(axis=2)
    return _best(batch, space, words, np.where(words >= 0, total, -np.inf))


def _best(batch: Batch, space: Space, words: Ids, merit: Floats) -> Ids:
    return _without_repeats(space, words[pick(words, rank(space.series, words, merit))], batch.size)


def _without_repeats(space: Space, words: Ids, width: int | None = None) -> Ids:
    """Each row's distinct words in their order, cut or padded with -1 to one width."""
    rows = []
    for ids, families in zip(words.tolist(), space.family(words).tolist(), strict=True):
        firsts: dict[int, int] = {}
        for word, family in zip(ids, families, strict=True):
            if word >= 0:
                firsts.setdefault(family, word)
        rows.append(list(firsts.values()))
    width = width or max(1, *map(len, rows))
    return np.array([(row + [-1] * width)[:width] for row in rows], np.intp)


def _neighbours(batch: Batch, space: Space, words: Ids) -> tuple[Ids, Floats]:
    """Each word's nearest neighbours above the threshold, along a new last axis."""
    ids, cosines = neighbour_lists(space, words, round(batch.parameters["neighbours"]))
    return np.where(cosines > batch.parameters["threshold"], ids, -1), cosines
