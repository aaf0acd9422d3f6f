"""Tracing in a workspace. The `options` of each function are the fields of `tracer.Settings`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import tracer.neighbours
import tracer.tracing
from service.notebook import DrawableTrace, drawable
from tracer.seeds import as_one_list
from tracer.settings import Settings
from tracer.trace import Trace, Traces

if TYPE_CHECKING:
    from service.workspace import Workspace
    from tracer.study import Study


def trace(
    workspace: Workspace,
    *seeds: str | Sequence[str],
    series: str | None = None,
    bounded: bool = False,
    **options: Any,
) -> DrawableTrace:
    """Follow the concept that the seeds name. `bounded` caps the work, as for a visitor to the server."""
    words = as_one_list(seeds)
    settings = Settings(**options)
    return drawable(tracer.tracing.trace(workspace.series(series), words, settings, bounded=bounded))


def trace_many(
    workspace: Workspace,
    seed_sets: Sequence[str | Sequence[str]],
    *,
    series: str | None = None,
    bounded: bool = False,
    **options: Any,
) -> Traces:
    """A trace for each seed or set of seeds, or a `Failure` that says why there is none."""
    settings = Settings(**options)
    results = tracer.tracing.iter_traces(workspace.series(series), seed_sets, settings, bounded=bounded)
    return Traces(drawable(result) if isinstance(result, Trace) else result for result in results)


def neighbours(
    workspace: Workspace,
    word: str,
    *,
    series: str | None = None,
    count: int = 10,
    lexicon: int = Settings.lexicon,
) -> tracer.neighbours.Neighbours:
    """The words nearest to a word in each period."""
    return tracer.neighbours.neighbours(workspace.series(series), word, count, lexicon)


def study(
    workspace: Workspace,
    *,
    series: str | None = None,
    sample: int = 500,
    methods: Sequence[str] = (),
    sizes: Sequence[int] = (),
    floors: Sequence[float] = (),
    random_seed: int = 0,
    **options: Any,
) -> Study:
    """The paper's study of flexibility and stability, of `maximin` unless other methods are named."""
    from tracer.study import study as run_study

    settings = Settings(**{"method": methods[0] if methods else "maximin", **options})
    return run_study(
        workspace.series(series),
        settings,
        sample=sample,
        methods=methods,
        sizes=sizes,
        floors=floors,
        random_seed=random_seed,
    )
