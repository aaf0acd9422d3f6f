"""The boosted trees that turn a candidate's signals into a score."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from service.evaluation.blend.vocabulary import Floats, Ids

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by benchmarks/fit_blend.py."""

Tree = float | list[Any]
"""A leaf's value, or [feature's place, threshold, the tree for values up to it, the tree for the rest]."""


class Ranker(NamedTuple):
    """Trees are kept as plain data, so that running them needs neither scikit-learn nor a pickle."""

    sources: Sequence[str]
    features: Sequence[str]
    trees: Sequence[Tree]

    def scores(self, features: Mapping[str, Floats]) -> Floats:
        """The sum of the trees for each candidate; higher is better.

        >>> Ranker([], ["own"], [[0, 0.5, -1.0, 2.0], 0.5]).scores({"own": np.array([1.0, 0.0])})
        array([ 2.5, -0.5])
        """
        columns = [features[name] for name in self.features]
        totals = np.zeros(len(columns[0]))

        def descend(tree: Tree, rows: Ids) -> None:
            if not isinstance(tree, list):
                totals[rows] += tree
            elif len(rows):
                feature, threshold, lower, higher = tree
                above = columns[feature].take(rows) > threshold
                descend(lower, rows.compress(~above))
                descend(higher, rows.compress(above))

        for tree in self.trees:
            descend(tree, np.arange(len(totals)))
        return totals


@cache
def shipped_ranker(name: str) -> Ranker:
    """The ranker of `blend` or of its ablation."""
    return Ranker(**json.loads(WEIGHTS.read_bytes())["rankers"][name])
