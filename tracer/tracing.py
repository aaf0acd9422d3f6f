"""Trace one set of seeds, or many at a far lower cost each."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tracer.errors import ConceptraceError, InputError, NotFoundError
from tracer.methods import find_method
from tracer.methods.batch import Batch
from tracer.networks import build_networks
from tracer.seeds import periods_with, resolve_exclusions, resolve_seeds, years_of
from tracer.series import Series
from tracer.settings import Settings
from tracer.space import Space
from tracer.trace import Failure, Network, Trace, Traces

S = TypeVar("S")
T = TypeVar("T")
Seeds = str | Sequence[str]

_WINDOW = 4096
"""So many traces are planned and grouped before their results are handed on."""
_SCORES_AT_ONCE = 8_000_000
"""A batch's scores of the lexicon, or its networks' edges, are at most so many numbers."""
_MOST_THREADS = 4
_DEFAULTS = Settings()


def trace(series: Series, seeds: Seeds, settings: Settings = _DEFAULTS, *, bounded: bool = False) -> Trace:
    """Follow the concept that the seeds name through the periods of the series.

    With `bounded`, no search goes on past a fixed amount of work; one that was cut short
    shows as `exact=False`.
    """
    [result] = iter_traces(series, [seeds], settings, bounded=bounded)
    if isinstance(result, Failure):
        raise result.error
    return result


def trace_many(
    series: Series,
    seed_sets: Sequence[Seeds],
    settings: Settings = _DEFAULTS,
    *,
    starts: Sequence[int | None] | None = None,
    bounded: bool = False,
) -> Traces:
    """What `trace` gives for each set of seeds, with a `Failure` where it would raise an error.

    `starts` gives each trace a year of its own to begin in.
    """
    return Traces(iter_traces(series, seed_sets, settings, starts=starts, bounded=bounded))


def iter_traces(
    series: Series,
    seed_sets: Sequence[Seeds],
    settings: Settings = _DEFAULTS,
    *,
    starts: Sequence[int | None] | None = None,
    bounded: bool = False,
) -> Iterator[Trace | Failure]:
    """As `trace_many`, but holding only a few thousand results at a time."""
    if isinstance(seed_sets, str):
        raise InputError(f'Give a list with one entry for each trace, such as ["{seed_sets}"].')
    run = _Run(series, settings, bounded)
    requests = list(zip(seed_sets, [None] * len(seed_sets) if starts is None else starts, strict=True))
    return (
        result
        for first in range(0, len(requests), _WINDOW)
        for result in run.results(requests[first : first + _WINDOW])
    )


def chosen_periods(series: Series, settings: Settings) -> list[int]:
    """The periods that the settings ask for, in the order to be traced."""
    chosen = [
        index
        for index, period in enumerate(series.periods)
        if (settings.start is None or period.end >= settings.start)
        and (settings.end is None or period.start <= settings.end)
    ]
    if not chosen:
        raise InputError(
            f'The series "{series.name}" covers {series.periods[0].start}-'
            f"{series.periods[-1].end}, and has no period in the years asked for."
        )
    return chosen[::-1] if settings.backwards else chosen


def _on_threads(work: Callable[[S], T], tasks: Sequence[S]) -> list[T]:
    """Matrix products release the interpreter, so one batch can scan while another decides."""
    if len(tasks) < 2:
        return [work(task) for task in tasks]
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    cores = os.cpu_count() or 1
    count = min(_MOST_THREADS, cores, len(tasks))
    # Left alone, BLAS would start a thread a core for each of ours, and they would wait on each other.
    with threadpool_limits(cores // count, "blas"), ThreadPoolExecutor(count) as threads:
        return list(threads.map(work, tasks))


@dataclass(frozen=True)
class _Plan:
    """Seeds that can be traced, their place among the results, and the first of the run's periods for them."""

    place: int
    words: tuple[str, ...]
    first: int
    notes: tuple[str, ...]


class _Run:
    """What the traces of one call share."""

    def __init__(self, series: Series, settings: Settings, bounded: bool) -> None:
        self.series, self.settings, self.bounded = series, settings, bounded
        self.method = find_method(settings.method)
        if self.method.needs_shared_space and not series.shared_space:
            raise InputError(
                f'The method "{self.method.name}" compares vectors across periods, and the '
                f'periods of "{series.name}" do not share a space. Choose another method.'
            )
        self.periods = chosen_periods(series, settings)
        self.excluded, self.notes = resolve_exclusions(series, settings.exclude)
        excluded = [series.index[word] for word in self.excluded]
        self.spaces = [
            Space(series, period, settings.lexicon, excluded, settings.fold_variants)
            for period in self.periods
        ]

    def results(self, requests: Sequence[tuple[Seeds, int | None]]) -> list[Trace | Failure]:
        """Trace together those that begin in the same period with the same number of seeds."""
        results: dict[int, Trace | Failure] = {}
        groups: dict[tuple[int, int], list[_Plan]] = defaultdict(list)
        for place, (seeds, year) in enumerate(requests):
            given = (seeds,) if isinstance(seeds, str) else tuple(seeds)
            try:
                plan = self._plan(place, given, year)
                groups[plan.first, len(plan.words)].append(plan)
            except ConceptraceError as error:
                results[place] = Failure(given, self.method.name, error.with_traceback(None))
        widest = max(len(space.ids) for space in self.spaces)
        each = max(widest, 8 * len(self.spaces) * self.settings.size**2)
        step = max(1, min(512, _SCORES_AT_ONCE // each))
        batches = [
            group[first : first + step] for group in groups.values() for first in range(0, len(group), step)
        ]
        for traced in _on_threads(self._trace, batches):
            results.update(traced)
        return [results[place] for place in range(len(requests))]

    def _plan(self, place: int, given: tuple[str, ...], year: int | None) -> _Plan:
        series, size = self.series, self.settings.size
        words, notes = resolve_seeds(series, given)
        if len(words) > size:
            raise InputError(
                f"A network of {size} words cannot hold {len(words)} seeds. "
                "Give fewer seeds or a larger size."
            )
        for word in words:
            if word in self.excluded:
                raise InputError(f'"{word}" is both a seed and excluded. Choose one.')
        wanted = 0 if year is None else self._place_of(year)
        possible = periods_with(series, words, self.periods[wanted:])
        period = next(possible, None)
        if period is None:
            spans = "; ".join(f'"{word}" has one in {years_of(series, word)}' for word in words)
            whom = "every seed" if len(words) > 1 else "the seed"
            raise NotFoundError(f"No period asked for has a vector for {whom}: {spans}.")
        first = self.periods.index(period)
        if first != wanted:
            order = "last" if self.settings.backwards else "first"
            whom = "all its seeds have" if len(words) > 1 else f'"{words[0]}" has'
            notes += (
                f"The trace starts in {series.periods[period]}, the {order} period in which {whom} a vector.",
            )
        return _Plan(place, words, first, notes + self.notes)

    def _place_of(self, year: int) -> int:
        for place, index in enumerate(self.periods):
            period = self.series.periods[index]
            if period.start <= year if self.settings.backwards else period.end >= year:
                return place
        raise InputError(f'The series "{self.series.name}" has no period to trace from {year}.')

    def _trace(self, plans: Sequence[_Plan]) -> dict[int, Trace | Failure]:
        settings, index = self.settings, self.series.index
        seeds = np.array([[index[word] for word in plan.words] for plan in plans], np.intp)
        spaces = self.spaces[plans[0].first :]
        batch = Batch(spaces, seeds, settings.size, settings.parameters, self.bounded)
        found = build_networks(batch, self.method, settings.floor)
        return {
            plan.place: self._result(plan, found[row], exact=row not in batch.inexact)
            for row, plan in enumerate(plans)
        }

    def _result(self, plan: _Plan, found: list[Network | None], exact: bool) -> Trace | Failure:
        networks = tuple([network for network in found if network])
        if not networks:
            error = NotFoundError(
                f'The method "{self.method.name}" found no word to join {", ".join(plan.words)} '
                "in any period. Try another method or a larger lexicon."
            )
            return Failure(plan.words, self.method.name, error)
        notes = plan.notes
        if len(networks) < len(found):
            periods = [self.series.periods[index] for index in self.periods[plan.first :]]
            empty = [str(period) for period, net in zip(periods, found, strict=True) if not net]
            notes += (f"Left out, for too few of its words have a vector: {', '.join(empty)}.",)
        if not exact:
            notes += ("The search for the first network was cut short: a better one may exist.",)
        return Trace(plan.words, self.series.name, self.settings, networks, exact, notes)
