"""A conditional logit: the chance of each option is the softmax of a weighted sum of its signals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Weights = Mapping[str, float]


@dataclass(frozen=True)
class Options:
    """A row of `values` for each option, and a column for each of the signals in `names`."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, signals: Mapping[str, NDArray[np.generic]]) -> Options:
        return cls(tuple(signals), np.array(list(signals.values()), dtype=np.float32).T)

    def __getitem__(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def beside(self, other: Options) -> Options:
        """The same options, with the signals of both."""
        return Options(self.names + other.names, np.hstack([self.values, other.values]))

    def scores(self, weights: Weights) -> Floats:
        scores: Floats = self.values @ np.array([weights.get(name, 0.0) for name in self.names])
        return scores

    def chances(self, weights: Weights) -> Floats:
        """
        >>> Options.of({"x": np.array([0, 1])}).chances({"x": np.log(3)}).round(2)
        array([0.25, 0.75])
        """
        scores = self.scores(weights)
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def fit(choices: Sequence[tuple[Options, NDArray[np.bool_]]], prior: Weights, strength: float) -> Weights:
    """The weights under which a right option is likeliest to be picked, held near `prior`. Each choice needs one.

    Moving a weight by one standard deviation of its signal costs `strength` / 2 in log-likelihood,
    so a few choices barely move the weights, and many move them freely.
    """
    from scipy.optimize import minimize

    if not choices:
        return prior
    names = choices[0][0].names
    values = np.vstack([options.values for options, _ in choices])
    right = np.concatenate([right for _, right in choices])
    sizes = [len(right) for _, right in choices]
    starts, groups = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    # The floor keeps a signal that is nearly always 0 from getting a huge weight.
    spread = values.std(axis=0) + 0.05
    centre = np.array([prior.get(name, 0.0) for name in names])
    offset = values @ centre
    values = (values - values.mean(axis=0)) / spread

    def normalised(scores: Floats) -> tuple[Floats, Floats]:
        peaks = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - peaks[groups])
        totals = np.add.reduceat(odds, starts)
        return peaks + np.log(totals), odds / totals[groups]

    def cost(moves: Floats) -> tuple[float, Floats]:
        scores = offset + values @ moves.astype(np.float32)
        log_all, of_all = normalised(scores)
        log_right, of_right = normalised(np.where(right, scores, -np.inf))
        loss = (log_all - log_right).sum() + strength * (moves @ moves) / 2
        return float(loss), (of_all - of_right).astype(np.float32) @ values + strength * moves

    best = minimize(
        cost, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7, "maxiter": 200}
    )
    return dict(zip(names, (centre + best.x / spread).tolist(), strict=True))
