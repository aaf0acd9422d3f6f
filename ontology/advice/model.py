"""From signals to chances: which class a term names, which it belongs under, and which of the two it does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ontology.advice.cases import Case, lot
from ontology.advice.choice import Floats, Options, Weights, fit
from ontology.advice.signals import Measured

RANKING_STRENGTH = 40
VERDICT_STRENGTH = 400
FOLDS = 3


@dataclass(frozen=True)
class Example:
    """A case as measured, and which classes on its shortlist are right."""

    case: Case
    measured: Measured
    right: NDArray[np.bool_]


@dataclass(frozen=True)
class Chances:
    """For each shortlisted class: that the term names it, if a synonym, and that it is the parent, if new."""

    named: Floats
    parent: Floats
    new_class: float


@dataclass(frozen=True)
class Model:
    """The weights of three choices. `trust`, from 0 to 1, scales the verdict's log odds."""

    synonym: Weights = field(default_factory=dict)
    parent: Weights = field(default_factory=dict)
    verdict: Weights = field(default_factory=dict)
    trust: float = 1.0

    def chances(self, measured: Measured) -> Chances:
        named, parent, verdicts = self._choices(measured)
        odds = self.trust * verdicts.scores(self.verdict)[1]
        return Chances(named, parent, float(1 / (1 + np.exp(-np.clip(odds, -30, 30)))))

    def ranking_from(self, examples: Sequence[Example]) -> Model:
        """This model, with its two rankings moved as far as the examples warrant."""
        synonyms = [_or_none(e.measured.signals, e.right) for e in examples if e.case.kind == "synonym"]
        model = replace(self, synonym=fit(synonyms, self.synonym, RANKING_STRENGTH))
        leaves = [
            _or_none(model._as_parents(e.measured)[1], e.right) for e in examples if e.case.kind == "leaf"
        ]
        return replace(model, parent=fit(leaves, self.parent, RANKING_STRENGTH))

    def verdict_from(self, examples: Sequence[Example]) -> Model:
        """The same for the verdict, trusted only as far as it holds on examples that it was not fitted to."""
        choices = [
            (self._choices(e.measured)[2], np.array(["synonym", "leaf"]) == e.case.kind) for e in examples
        ]
        folds = [lot(e.case.iri) // 4 % FOLDS for e in examples]
        unseen = []
        for fold in range(FOLDS):
            weights = fit(
                [c for c, f in zip(choices, folds, strict=True) if f != fold], self.verdict, VERDICT_STRENGTH
            )
            unseen += [
                (Options.of({"trust": options.scores(weights)}), right)
                for (options, right), f in zip(choices, folds, strict=True)
                if f == fold
            ]
        trust = min(max(fit(unseen, {}, 1)["trust"], 0), 1)
        return replace(self, verdict=fit(choices, self.verdict, VERDICT_STRENGTH), trust=trust)

    def _as_parents(self, measured: Measured) -> tuple[Floats, Options]:
        """A new class's parent is often the parent of the class that it would be taken to name."""
        named = _with_none(measured.signals).chances(self.synonym)[:-1]
        child = measured.children @ named
        kin = {
            "named": np.sqrt(named),
            "named_log": np.log(named + 0.003),
            "child_named": np.sqrt(child),
            "child_named_log": np.log(child + 0.003),
            "grandchild_named": np.sqrt(measured.children @ child),
            "parent_named": np.sqrt(measured.children.T @ named),
        }
        return named, measured.signals.beside(Options.of(kin))

    def _choices(self, measured: Measured) -> tuple[Floats, Floats, Options]:
        named, parents = self._as_parents(measured)
        parent = _with_none(parents).chances(self.parent)[:-1]
        signals = measured.signals
        summary = {
            "bias": 1,
            "best_named": named.max(),
            "best_parent": parent.max(),
            "agreement": named @ parent,
        }
        summary |= measured.own
        if standing := measured.standing:
            summary |= {"network": 1, "network_margin": standing.margin, "own_cluster": standing.apart}
        else:
            summary |= {"network": 0, "network_margin": 0, "own_cluster": 0}
        # Each signal as it stands for the class that the term would name, and over the whole shortlist.
        for scope, row in (
            ("named", named @ signals.values / max(named.sum(), 1e-30)),
            ("highest", signals.values.max(axis=0)),
            ("mean", signals.values.mean(axis=0)),
        ):
            summary |= {f"{scope}_{name}": value for name, value in zip(signals.names, row, strict=True)}
        # The first option, "synonym", is all zeros, which makes the choice a logistic regression.
        values = np.array([[0] * len(summary), list(summary.values())], dtype=np.float32)
        return named, parent, Options(tuple(summary), values)


def _with_none(options: Options) -> Options:
    """One more option, "none of these", so that the least bad of a poor shortlist does not look like a good one."""
    values = np.zeros((len(options.values) + 1, len(options.names) + 1), dtype=np.float32)
    values[:-1, :-1] = options.values
    # Large, so that the penalty on weights hardly holds this one back.
    values[-1, -1] = 10
    return Options((*options.names, "none"), values)


def _or_none(options: Options, right: NDArray[np.bool_]) -> tuple[Options, NDArray[np.bool_]]:
    return _with_none(options), np.append(right, not right.any())
