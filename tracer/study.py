"""The paper's study (sections 3.1 and 3.2): how flexible and how stable traces are."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from tracer.errors import InputError
from tracer.progress import track
from tracer.series import Period, Series
from tracer.settings import Settings
from tracer.trace import Trace
from tracer.tracing import chosen_periods, iter_traces

if TYPE_CHECKING:
    import pandas as pd

PAPER: dict[str, float] = {
    "sampled": 500,
    "usable": 212,
    "drops_out": 147 / 212,
    "stays_out": 0.91,
    "mean_overlap": 0.33,
    "least_overlap": 1 / 9,
    "random_overlap": 0.107,
}
"""What Recchia et al. report for `maximin` on HistWords eng-all, size 9, floor 0.2."""

_Z = statistics.NormalDist().inv_cdf(0.975)
_LEAST_STABLE = 5
_PAPER_SETTINGS = Settings(method="maximin")


class Estimate(NamedTuple):
    """A figure from a sample, with its 95% interval."""

    value: float
    low: float
    high: float


class Course(NamedTuple):
    """What became of one seed's network."""

    seed: str
    first: tuple[str, ...]
    last: tuple[str, ...]
    first_edge: float
    last_edge: float
    overlap: float
    returned: bool
    """Whether the seed ever came back after it had dropped out."""
    exact: bool


@dataclass(frozen=True)
class Findings:
    """The study's figures for one method, size and floor. None where there is nothing to count."""

    method: str
    size: int
    floor: float
    sampled: int
    no_vector: int
    under_floor: int
    """Seeds that have a vector, but no full first network whose weakest edge reaches the floor."""
    usable: int
    inexact: int
    drops_out: Estimate | None
    """Of the usable seeds, the share that is not in the last network."""
    stays_out: Estimate | None
    """Of those, the share that never came back once it was out."""
    mean_overlap: Estimate | None
    least_overlap: float | None
    random_overlap: float
    """The overlap to expect if a random word were replaced in every period."""
    last_weakest_edge: Estimate | None
    least_stable: tuple[Course, ...]

    def figures(self) -> dict[str, Any]:
        """One flat row: an estimate `x` becomes `x`, `x_low` and `x_high`."""
        row = {name: value for name, value in vars(self).items() if name != "least_stable"}
        for name in ("drops_out", "stays_out", "mean_overlap", "last_weakest_edge"):
            row[name], row[f"{name}_low"], row[f"{name}_high"] = row.pop(name) or [None] * 3
        return row


@dataclass(frozen=True)
class Study:
    """Findings for every method, size and floor asked for, all on one sample of seeds."""

    series: str
    first: Period
    last: Period
    findings: tuple[Findings, ...]
    paper: dict[str, float] | None
    """The paper's figures, if the series is the one that it used."""

    def to_json(self) -> dict[str, Any]:
        """The study as `study --format json` prints it."""
        return {
            "series": self.series,
            "start": min(self.first.start, self.last.start),
            "end": max(self.first.end, self.last.end),
            "findings": [
                {**found.figures(), "least_stable": [c._asdict() for c in found.least_stable]}
                for found in self.findings
            ],
            "paper": self.paper,
        }

    def to_pandas(self) -> pd.DataFrame:
        """A row for each method, size and floor."""
        import pandas as pd

        return pd.DataFrame([found.figures() for found in self.findings])


def study(
    series: Series,
    settings: Settings = _PAPER_SETTINGS,
    *,
    sample: int = 500,
    methods: Sequence[str] = (),
    sizes: Sequence[int] = (),
    floors: Sequence[float] = (),
    random_seed: int = 0,
) -> Study:
    """Trace a random sample of the lexicon from the first period to the last.

    `methods`, `sizes` and `floors` span a grid; each defaults to the one value in `settings`.
    """
    if sample < 1:
        raise InputError(f"A study needs at least one seed, and the sample is {sample}.")
    periods = chosen_periods(series, settings)
    if len(periods) < 2:
        raise InputError("A study compares the first period with the last, so it needs two.")
    floors = [replace(settings, floor=floor).floor for floor in floors or [settings.floor]]
    grid = [
        replace(settings, method=method, size=size)
        for method in methods or [settings.method]
        for size in sizes or [settings.size]
    ]
    lexicon = series.words[: settings.lexicon]
    drawn = random.Random(random_seed).sample(range(len(lexicon)), min(sample, len(lexicon)))
    rows = series.rows(periods[0])
    seeds = [lexicon[word] for word in drawn if rows[word] >= 0]

    findings = []
    for point in grid:
        traces = iter_traces(series, seeds, point)
        courses = [
            _course(result)
            for result in track(traces, f"{point.method}, size {point.size}", total=len(seeds))
            if isinstance(result, Trace)
            and result.networks[0].period == series.periods[periods[0]]
            and len(result.networks[0].words) == point.size
        ]
        for floor in floors:
            usable = [course for course in courses if course.first_edge >= floor]
            counts = (len(drawn), len(seeds), len(periods))
            findings.append(_findings(replace(point, floor=floor), usable, *counts))
    first, last = series.periods[periods[0]], series.periods[periods[-1]]
    return Study(series.name, first, last, tuple(findings), PAPER if _is_eng_all(series) else None)


def _course(trace: Trace) -> Course:
    [seed], first, last = trace.seeds, trace.networks[0], trace.networks[-1]
    return Course(
        seed,
        first.words,
        last.words,
        first.weakest_edge,
        last.weakest_edge,
        len(set(first.words) & set(last.words)) / len(first.words),
        any(seed in network.added for network in trace.networks),
        trace.exact,
    )


def _findings(
    settings: Settings, usable: Sequence[Course], sampled: int, with_vector: int, periods: int
) -> Findings:
    out = [course for course in usable if course.seed not in course.last]
    by_stability = sorted(usable, key=lambda course: (course.overlap, course.last_edge, course.seed))
    return Findings(
        method=settings.method,
        size=settings.size,
        floor=settings.floor,
        sampled=sampled,
        no_vector=sampled - with_vector,
        under_floor=with_vector - len(usable),
        usable=len(usable),
        inexact=sum(not course.exact for course in usable),
        drops_out=share(len(out), len(usable)),
        stays_out=share(sum(not course.returned for course in out), len(out)),
        mean_overlap=_mean([course.overlap for course in usable], lowest=0),
        least_overlap=by_stability[0].overlap if usable else None,
        random_overlap=(1 - 1 / settings.size) ** (periods - 1),
        last_weakest_edge=_mean([course.last_edge for course in usable], lowest=-1),
        least_stable=tuple(by_stability[:_LEAST_STABLE]),
    )


def share(hits: int, tries: int) -> Estimate | None:
    """A proportion with Wilson's interval, which stays honest near 0 and 1.

    >>> [round(figure, 3) for figure in share(147, 212)]
    [0.693, 0.628, 0.752]
    """
    if not tries:
        return None
    centre = (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * math.sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return Estimate(hits / tries, max(0.0, centre - reach), min(1.0, centre + reach))


def _mean(values: Sequence[float], lowest: float) -> Estimate | None:
    if not values:
        return None
    mean = statistics.fmean(values)
    reach = _Z * statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else math.inf
    return Estimate(mean, max(lowest, mean - reach), min(1.0, mean + reach))


def _is_eng_all(series: Series) -> bool:
    """By the name that `download` gives it, or by the number of words that it has in 1800."""
    decades = [period.start for period in series.periods] == list(range(1800, 2000, 10))
    known = series.name.startswith("eng-all") or len(series.ids(0)) == 13_045
    # Synthetic stand-ins copy the shape of the real set, but have no English in them.
    return decades and known and "affable" in series.index
