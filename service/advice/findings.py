"""The evidence shown beside a verdict: curves, networks through time, related classes and passages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ontology.advice import Advice
from ontology.advice.names import identity, unqualified
from ontology.advice.usage import usage_of
from ontology.reading import Ontology, OntologyClass
from service.charts import Figure, line_chart, timeline
from tracer.passages import Passage
from tracer.series import Period, Series
from tracer.settings import Settings
from tracer.trace import Trace
from tracer.tracing import trace_many

PASSAGES = 4
_CHART_WIDTH = 560
# A verdict is about what a term means now, so its trace starts from the latest period.
_TRACING = Settings(size=7, backwards=True)


@dataclass(frozen=True)
class Finding:
    """Advice on a term with what a person needs to check it."""

    advice: Advice
    classes: tuple[OntologyClass, ...]
    """The records of `advice.classes`."""
    periods: tuple[Period, ...]
    curves: Mapping[str, Sequence[float]]
    """Uses per million words in each period, of the term and of its best class's names."""
    traces: Mapping[str, Trace]
    passages: tuple[Passage, ...]

    @cached_property
    def frequency_chart(self) -> Figure | None:
        if not self.curves:
            return None
        title = f"Frequency of {' and '.join(self.curves)}"
        return line_chart(
            self.periods, self.curves, title=title, y_label="per million words", width=_CHART_WIDTH
        )

    @cached_property
    def timelines(self) -> dict[str, Figure]:
        """The traces over the same periods, so that they line up."""
        traced = {network.period for trace in self.traces.values() for network in trace.networks}
        return {
            name: timeline(trace, width=_CHART_WIDTH, periods=sorted(traced))
            for name, trace in self.traces.items()
        }

    def to_json(self) -> dict[str, Any]:
        """The advice as `advise` prints it, with the rest under `evidence`."""
        record = self.advice.to_json()
        record["evidence"] |= {
            "periods": [asdict(period) for period in self.periods],
            "per_million": dict(self.curves),
            "traces": [trace.to_json() for trace in self.traces.values()],
            "passages": [asdict(passage) for passage in self.passages],
        }
        return record


def findings(
    series: Series, ontology: Ontology, advised: Sequence[Advice], *, passages: bool
) -> list[Finding]:
    """Gather the evidence on each term; quote the texts only where `passages` allows."""
    classes = [tuple(ontology.by_iri[found.iri] for found in advice.classes) for advice in advised]
    compared = [
        _compared(series, advice.term, found[:1]) for advice, found in zip(advised, classes, strict=True)
    ]
    names = list(dict.fromkeys(name for group in compared for name in group))
    traces = dict(
        zip(names, trace_many(series, [[_seed(series, name)] for name in names], _TRACING), strict=True)
    )
    usage = usage_of(series)
    rates = {name: 1e6 * usage.find(name).counts / np.maximum(usage.totals, 1) for name in names}
    return [
        Finding(
            advice,
            found,
            series.periods,
            {name: rates[name].round(2).tolist() for name in group}
            if any(rates[n].any() for n in group)
            else {},
            {name: trace for name in group[:2] if isinstance(trace := traces[name], Trace)},
            _passages(series, advice.term) if passages else (),
        )
        for advice, found, group in zip(advised, classes, compared, strict=True)
    ]


def _compared(series: Series, term: str, best: Sequence[OntologyClass]) -> list[str]:
    """The term, its best class's label, and that class's commonest name if that is another."""
    names = [term]
    for entry in best:
        forms = list(map(unqualified, entry.names))
        names += [forms[0], max(forms, key=lambda name: int(usage_of(series).find(name).counts.sum()))]
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(identity(name), name)
    return list(distinct.values())


def _seed(series: Series, name: str) -> str:
    """The commonest spelling that is a term of the series, if any is."""
    spellings = [spelling for spelling in usage_of(series).find(name).spellings if spelling in series.index]
    return min(spellings, key=series.index.__getitem__, default=name)


def _passages(series: Series, term: str) -> tuple[Passage, ...]:
    usage = usage_of(series)
    texts, spellings = usage.texts, usage.find(term).spellings
    if not (texts and spellings):
        return ()
    return tuple(texts.passages(max(spellings, key=lambda s: len(texts.occurrences(s))), PASSAGES))
