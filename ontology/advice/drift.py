"""Classes whose labels have died out, or now keep other company."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ontology.advice.names import unqualified
from ontology.advice.rising.rates import Rate, first_recent, least_ratio, rate_in, span
from ontology.advice.usage import Use, usage_of
from ontology.reading.records import Ontology, OntologyClass
from tracer.scan import Scan
from tracer.series import Period, Series, Vectors
from tracer.space import Space, on_grid
from tracer.text import tokenise

LEAST_FALL = 5
"""A label has died out when its rate is surely this many times lower than it was."""
FEWEST_USES = 40
PEERS = 200
RAREST_SHARE = 0.05
"""A label has drifted when no more than this share of equally frequent words moved as far."""
NEIGHBOURS = 10


@dataclass(frozen=True)
class StaleLabel:
    """`measure` is the recent rate over the earlier for a dead label, and a cosine for a drifted one."""

    iri: str
    label: str
    change: Literal["died out", "drifted"]
    then: Period
    now: Period
    measure: float
    detail: str


def stale_labels(series: Series, ontology: Ontology, since: int | None = None) -> list[StaleLabel]:
    """The dead labels, then the drifted, the clearest first.

    Dying out takes counts to see, and drift takes periods that share one space.
    """
    if len(series.periods) < 2:
        return []
    usage = usage_of(series)
    uses = {
        entry: use for entry in ontology.active if (use := usage.find(unqualified(entry.label))).spellings
    }
    cut = first_recent(series, since)
    dead = [found for entry, use in uses.items() if (found := _died_out(series, entry, use, cut))]
    gone = {found.iri for found in dead}
    living = {entry: use for entry, use in uses.items() if entry.iri not in gone}
    drifted = _drifted(series, living, cut) if series.shared_space else []
    return [found for group in (dead, drifted) for found in sorted(group, key=lambda f: (f.measure, f.label))]


def _died_out(series: Series, entry: OntologyClass, use: Use, cut: int) -> StaleLabel | None:
    if use.counts.sum() < FEWEST_USES // 2:
        return None
    earlier, recent = range(int(np.argmax(use.counts > 0)), cut), range(cut, len(series.periods))
    if not earlier:
        return None
    then, now = rate_in(series, use, earlier), rate_in(series, use, recent)
    if least_ratio(then, now) < LEAST_FALL:
        return None
    detail = f"From {then.per_million:,.1f} to {now.per_million:,.1f} uses per million words."
    rivals: list[tuple[Rate, str]] = [
        (rate_in(series, usage_of(series).find(synonym.text), recent), synonym.text)
        for synonym in entry.synonyms
    ]
    rate, name = max(rivals, key=lambda rival: rival[0].uses, default=(now, ""))
    if least_ratio(rate, now) > 1:
        detail += f' Its synonym "{name}" now has {rate.per_million:,.1f}.'
    measure = now.per_million / then.per_million
    return StaleLabel(
        entry.iri, entry.label, "died out", span(series, earlier), span(series, recent), measure, detail
    )


def _drifted(series: Series, uses: dict[OntologyClass, Use], cut: int) -> list[StaleLabel]:
    """Compare each label's first well-attested period with its last, if that one is recent."""
    groups = defaultdict(list)
    for entry, use in uses.items():
        if usage_of(series).texts:
            attested = np.flatnonzero(use.counts >= FEWEST_USES).tolist()
        else:
            word = series.index[use.spellings[0]]
            attested = [period for period in range(len(series.periods)) if series.rows(period)[word] >= 0]
        if attested and attested[0] < cut <= attested[-1]:
            groups[attested[0], attested[-1]].append((entry, use))
    return [found for (first, last), group in groups.items() for found in _moved(series, group, first, last)]


def _moved(series: Series, group: list[tuple[OntologyClass, Use]], first: int, last: int) -> list[StaleLabel]:
    # A rare word's vector is noisy, so a low cosine means little until it is set against its peers'.
    words = np.intersect1d(series.ids(first), series.ids(last))
    usual = np.einsum("ij,ij->i", _stored(series, words, first), _stored(series, words, last))
    texts = usage_of(series).texts
    if texts and series.counts is not None:
        then, now = (texts.vectors([use.spellings for _, use in group], period) for period in (first, last))
        noise = np.log((1 / np.maximum(series.counts[[first, last]][:, words], 1)).sum(axis=0))
        own_noise = np.log([(1 / use.counts[[first, last]]).sum() for _, use in group])
    else:
        ids = np.array([series.index[use.spellings[0]] for _, use in group])
        then, now = _stored(series, ids, first), _stored(series, ids, last)
        noise, own_noise = np.log1p(words), np.log1p(ids)
    found = []
    for (entry, use), old, new, own in zip(group, then, now, own_noise, strict=True):
        peers = usual[np.argsort(np.abs(noise - own), kind="stable")[:PEERS]]
        cosine = float(old @ new)
        if len(peers) * RAREST_SHARE < 1 or np.mean(peers <= cosine) > RAREST_SHARE:
            continue
        was, has = _neighbours(series, old, first, use), _neighbours(series, new, last, use)
        if not set(was) & set(has):
            detail = f"Was near {', '.join(was[:5])}. Now near {', '.join(has[:5])}."
            periods = series.periods[first], series.periods[last]
            found.append(StaleLabel(entry.iri, entry.label, "drifted", *periods, cosine, detail))
    return found


def _stored(series: Series, ids: NDArray[np.integer], period: int) -> Vectors:
    vectors: Vectors = series.vectors(period)[series.rows(period)[ids]]
    return vectors


def _neighbours(series: Series, vector: Vectors, period: int, use: Use) -> list[str]:
    own = {word for spelling in use.spellings for word in (spelling, *tokenise(spelling))}
    space = Space(series, period, excluded=[series.index[word] for word in own if word in series.index])
    nearest, _ = Scan(space, on_grid(vector[None])).nearest(NEIGHBOURS)
    return [series.words[word] for word in nearest[0].tolist() if word >= 0]
