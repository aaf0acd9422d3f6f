"""The small network that turns a candidate's signals into a score."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from service.evaluation.blend.vocabulary import Floats

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by benchmarks/fit_blend.py."""


@dataclass(frozen=True)
class Ranker:
    """A linear score plus one hidden layer of tanh units."""

    sources: tuple[str, ...]
    features: tuple[str, ...]
    lowest: Floats
    highest: Floats
    """The range of each feature in fitting. Other catalogues and series are held within it."""
    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, features: Mapping[str, Floats]) -> Floats:
        """A score for each candidate; higher is better."""
        values = np.column_stack([features[name] for name in self.features]).clip(self.lowest, self.highest)
        scores: Floats = values @ self.linear + np.tanh(values @ self.hidden + self.bias) @ self.output
        return scores

    def to_json(self) -> dict[str, Any]:
        return {
            name: value if isinstance(value, tuple) else value.round(5).tolist()
            for name, value in vars(self).items()
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        arrays = {
            name: np.array(value) for name, value in data.items() if name not in ("sources", "features")
        }
        return cls(tuple(data["sources"]), tuple(data["features"]), **arrays)


@cache
def shipped_ranker(name: str) -> Ranker:
    """The ranker of `blend` or of its ablation."""
    return Ranker.from_json(json.loads(WEIGHTS.read_bytes())["rankers"][name])
