"""Everything that `evaluate` can score by name. Listing them loads no numpy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from service.evaluation.results import Kind
from tracer.errors import InputError
from tracer.methods import METHODS
from tracer.progress import note

if TYPE_CHECKING:
    from service.evaluation.predictor import Predictor
    from tracer.series import Series

Tuning = Mapping[str, Mapping[str, float]]

TUNED: Tuning = {
    "adaptive": {"neighbours": 1, "threshold": 0.8},
    "adaptive-out": {"neighbours": 1, "threshold": 0.4},
    "nonadaptive": {"neighbours": 10, "threshold": 0.0},
    "hybrid": {"neighbours": 2, "threshold": 0.6, "share": 8 / 9},
}
"""The settings with the best recall on the dev subjects, from benchmarks/tune_kenter.py.

Rivals are scored at their best. These are not the defaults of `trace`, because some of them win by
hardly leaving the seeds, which makes a poor trace.
"""


class Entrant(NamedTuple):
    kind: Kind
    summary: str
    function: str = ""
    """Module and name within this package; a trace method has none."""


ENTRANTS = {
    **{name: Entrant("trace", method.summary) for name, method in METHODS.items()},
    "blend": Entrant(
        "blend",
        "A fitted ranker over the phrase, the vectors, the traced networks and earlier titles.",
        "blend:blend",
    ),
    "blend-no-vectors": Entrant(
        "ablation", "The same ranker, fitted without vectors and networks.", "blend:blend_without_vectors"
    ),
    "echo": Entrant("baseline", "The phrase itself.", "baselines:echo"),
    "popular": Entrant("baseline", "The commonest words of earlier title phrases.", "baselines:popular"),
    "echo-popular": Entrant("baseline", "The phrase, then the commonest words.", "baselines:echo_popular"),
}


def chosen_predictors(names: Iterable[str], series: Series) -> dict[str, Predictor]:
    """The named predictors, or all that suit the series, and in either case the baselines."""
    given = [names] if isinstance(names, str) else names
    wanted = {name.strip().lower() for listed in given for name in listed.split(",")}
    if unknown := sorted(wanted - ENTRANTS.keys()):
        raise InputError(f'There is no method "{unknown[0]}". Choose from: {", ".join(ENTRANTS)}.')
    unsuited = [name for name, m in METHODS.items() if m.needs_shared_space and not series.shared_space]
    for name in unsuited:
        cause = f'"{name}" needs periods that share one space, and those of "{series.name}" do not'
        if name in wanted:
            raise InputError(f"{cause}. Choose another method or series.")
        if not wanted:
            note(f"{cause}, so it is left out.")
    return {
        name: _load(name)
        for name, entrant in ENTRANTS.items()
        if name not in unsuited and (not wanted or name in wanted or entrant.kind == "baseline")
    }


def _load(name: str) -> Predictor:
    if name in METHODS:
        from service.evaluation.networks import traced_by

        return traced_by(name)
    module, function = ENTRANTS[name].function.split(":")
    predictor: Predictor = getattr(import_module(f"service.evaluation.{module}"), function)
    return predictor
