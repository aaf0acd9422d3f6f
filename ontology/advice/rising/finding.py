"""Rank the rising terms, and keep one entry for each."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ontology.advice.names import Names, identity
from ontology.advice.patterns import long_forms, sampled
from ontology.advice.rising.candidates import candidates
from ontology.advice.rising.rates import first_recent, least_ratio, rate_in, span
from ontology.advice.rising.termhood import Surroundings
from ontology.advice.usage import Use, usage_of
from ontology.reading.records import Ontology
from tracer.errors import InputError
from tracer.progress import note
from tracer.series import Period, Series
from tracer.texts import Mark, Texts, open_texts

LEAST_RISE = 1.5
FEWEST_DOCUMENTS = 4
_SHORTLIST = 1500


@dataclass(frozen=True)
class Rise:
    """`least_rise` is the lower 99% confidence limit of the recent rate over the earlier one."""

    term: str
    variants: tuple[str, ...]
    before: Period
    recent: Period
    per_million_before: float
    per_million: float
    documents: int
    least_rise: float


def rising_terms(
    series: Series, ontology: Ontology, count: int = 30, since: int | None = None, skip: Collection[str] = ()
) -> list[Rise]:
    """The `count` terms that rose most, less the ontology's names and the identities in `skip`."""
    texts = open_texts(series)
    if texts is None:
        raise InputError(
            f'Finding new terms takes the texts, and "{series.name}" has only vectors. '
            "Give the terms to judge, or train a series on your texts."
        )
    cut = first_recent(series, since)
    before, recent = range(cut), range(cut, len(series.periods))
    note(f"Looking for terms that rose from {span(series, before)} to {span(series, recent)}.")
    rises = rising_between(series, texts, ontology, before, recent, count, skip)
    if not rises:
        note(
            "No term that the ontology lacks has risen clearly. Try another --since, or give terms to judge."
        )
    return rises


def rising_between(
    series: Series,
    texts: Texts,
    ontology: Ontology,
    before: range,
    recent: range,
    count: int,
    skip: Collection[str],
) -> list[Rise]:
    names = Names(ontology)
    ranked = sorted(_measured(series, texts, before, recent, _SHORTLIST + 10 * count), key=lambda m: m[0])
    kept: dict[str, Rise] = {}
    for _, rise, use in ranked:
        if len(kept) == count:
            break
        if rise.term in names or identity(rise.term) in skip:
            continue
        # An acronym and what it stands for are one suggestion, under the long form.
        if spelt := _long_form(texts, use):
            if identity(spelt) in skip:
                continue
            if spelt not in names:
                rise = replace(rise, term=spelt, variants=(rise.term, *rise.variants))
        first = kept.setdefault(identity(rise.term), rise)
        variants = dict.fromkeys([*first.variants, rise.term, *rise.variants])
        kept[identity(rise.term)] = replace(first, variants=tuple(v for v in variants if v != first.term))
    return list(kept.values())


def _measured(
    series: Series, texts: Texts, before: range, recent: range, most: int
) -> Iterator[tuple[tuple[float, str], Rise, Use]]:
    """The shortlisted phrases that surely rose and behave like terms, each with its sort key."""
    usage, surroundings = usage_of(series), Surroundings(texts)
    seen: set[str] = set()
    for phrase in candidates(texts, before, recent, LEAST_RISE):
        if len(seen) == most:
            return
        if identity(phrase) in seen:
            continue
        seen.add(identity(phrase))
        use = usage.find(phrase)
        then, now = rate_in(series, use, before), rate_in(series, use, recent)
        least = least_ratio(now, then)
        if least < LEAST_RISE or now.effective_documents < FEWEST_DOCUMENTS:
            continue
        periods = texts.periods_at(use.spans[:, 0])
        spans = sampled(use.spans[(periods >= recent.start) & (periods < recent.stop)])
        if not surroundings.habits(spans[:, 0], spans[:, 1]).like_a_term:
            continue
        term = _as_written(texts, phrase, spans[:, 0])
        rise = Rise(
            term,
            tuple(spelling for spelling in use.spellings if spelling != phrase)[:3],
            span(series, before),
            span(series, recent),
            round(then.per_million, 2),
            round(now.per_million, 2),
            now.documents,
            round(least, 2),
        )
        yield (-math.sqrt(now.effective_documents) * math.log(least), term), rise, use


def _as_written(texts: Texts, phrase: str, positions: np.ndarray) -> str:
    return phrase


def _long_form(texts: Texts, use: Use) -> str:
    """What the texts define an acronym as, if they mostly agree."""
    forms = long_forms(texts, use.spans)
    definitions = sum(times for _, times in forms)
    return forms[0][0] if forms and forms[0][1] >= 3 and 2 * forms[0][1] > definitions else ""
