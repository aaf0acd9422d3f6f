"""Does a term join the network traced from a class's label, or keep to a cluster of its own?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontology.advice.usage import Usage, Use
from tracer.scan import Scan
from tracer.series import Period, Series, Vectors
from tracer.settings import Settings
from tracer.space import Space, unit
from tracer.text import as_term, content_words
from tracer.trace import Trace
from tracer.tracing import trace_many

MOST_SEEDS = 4
PERIODS = 3
"""A trace runs over so many of the latest periods: the question is where a term stands now."""


@dataclass(frozen=True)
class Standing:
    """How a term stands to the latest network traced from `label`."""

    label: str
    period: Period
    margin: float
    """The term's weakest edge to the members, less the network's own. From 0 up, it would not weaken it."""
    apart: float
    """The term's mean cosine to its own nearest words, less that to the members."""


def standings(
    usage: Usage, labels: Sequence[str], uses: Sequence[Use], vectors: Vectors
) -> list[Standing | None]:
    """Each term's standing to the label beside it; None where either has no vector."""
    series = usage.series
    settings = Settings(start=series.periods[-PERIODS:][0].start)
    distinct = [label for label in sorted(set(labels)) if _seeds(series, label)]
    seeds = [_seeds(series, label) for label in distinct]
    traces = dict(zip(distinct, trace_many(series, seeds, settings, bounded=True), strict=True))
    space = Space(series, len(series.periods) - 1)
    nearest, _ = Scan(space, unit(vectors.astype(np.float64))).nearest(settings.size)
    found: list[Standing | None] = []
    for label, use, vector, ids in zip(labels, uses, vectors, nearest, strict=True):
        trace = traces.get(label)
        if not isinstance(trace, Trace) or not vector.any():
            found.append(None)
            continue
        network = trace.networks[-1]
        own, members = (
            usage.stored_vectors([[word] for word in words if word not in use.spellings])
            for words in ([series.words[word] for word in ids if word >= 0], network.words)
        )
        members = members[members.any(axis=1)]
        if len(members) < 2 or not len(own):
            found.append(None)
            continue
        edges = members @ vector
        margin, apart = edges.min() - (members @ members.T).min(), (own @ vector).mean() - edges.mean()
        found.append(Standing(label, network.period, float(margin), float(apart)))
    return found


def _seeds(series: Series, label: str) -> list[str]:
    """The label as one term, or else those of its last words that the series has."""
    if (term := as_term(label)) in series.index:
        return [term]
    return [word for word in content_words(label) if word in series.index][-MOST_SEEDS:]
