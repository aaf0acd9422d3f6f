"""Rank the rising terms, and keep one entry for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ontology.advice.names import Names, identity
from ontology.advice.patterns import long_forms
from ontology.advice.rising.candidates import candidates
from ontology.advice.rising.rates import Rate, first_recent, least_ratio, rate_in, span
from ontology.advice.rising.termhood import Surroundings
from ontology.advice.usage import Spans, usage_of
from ontology.reading.records import Ontology
from tracer.errors import InputError
from tracer.progress import note
from tracer.series import Period, Series
from tracer.text import as_term
from tracer.texts import Texts, open_texts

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
    texts = _texts(series)
    cut = first_recent(series, since)
    before, recent = range(cut), range(cut, len(series.periods))
    note(f"Looking for terms that rose from {span(series, before)} to {span(series, recent)}.")
    names, taken = Names(ontology), set(skip)
    rises: list[Rise] = []
    ranked = _ranked(list(_risen(series, before, recent, _SHORTLIST + 10 * count)))
    for risen in _distinct(ranked, len(texts.tokens)):
        forms = _forms(series, risen, recent)
        keys = set(map(identity, forms))
        # The acronym of a known name is itself news, if the ontology lacks it.
        forms = [form for form in forms if form not in names]
        if forms and risen.phrase not in names and keys.isdisjoint(taken):
            rises.append(risen.described(forms, span(series, before), span(series, recent)))
        elif len(forms) > 1:
            rises = [_with_variants(rise, forms) if identity(rise.term) in keys else rise for rise in rises]
        taken |= keys
        if len(rises) == count:
            break
    if not rises:
        note("No term that the ontology lacks has risen clearly. Try another --since, or name some terms.")
    return rises


def _with_variants(rise: Rise, forms: list[str]) -> Rise:
    variants = {identity(form): form for form in (*forms, *rise.variants)}
    del variants[identity(rise.term)]
    return replace(rise, variants=tuple(variants.values()))


def _texts(series: Series) -> Texts:
    if texts := open_texts(series):
        return texts
    raise InputError(
        f'Finding new terms takes the texts, and "{series.name}" has only vectors. '
        "Give the terms to judge, or train a series on your texts."
    )


@dataclass(frozen=True, eq=False)
class _Risen:
    phrase: str
    then: Rate
    now: Rate
    least: float
    topical: float
    spans: Spans
    """Its recent uses."""

    def described(self, forms: list[str], before: Period, recent: Period) -> Rise:
        return Rise(
            term=forms[0],
            variants=tuple(forms[1:]),
            before=before,
            recent=recent,
            per_million_before=round(self.then.per_million, 2),
            per_million=round(self.now.per_million, 2),
            documents=self.now.documents,
            least_rise=round(self.least, 2),
        )


def _risen(series: Series, before: range, recent: range, most: int) -> Iterator[_Risen]:
    """The shortlisted phrases that surely rose and that behave like terms, in all their spellings."""
    texts, usage = _texts(series), usage_of(series)
    surroundings = Surroundings(texts)
    stretch = texts.period_starts[[recent.start, recent.stop]].tolist()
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
        if least >= LEAST_RISE and now.effective_documents >= FEWEST_DOCUMENTS:
            start = int(use.counts[: recent.start].sum())
            spans = use.spans[start : start + now.uses]
            habits = surroundings.habits(spans, now.uses / now.tokens)
            if habits.like_a_term and surroundings.coheres(phrase, *stretch):
                yield _Risen(phrase, then, now, least, habits.topical, spans)


def _ranked(found: list[_Risen]) -> list[_Risen]:
    """By the sure size of the rise and its spread, marked down where texts only mention the phrase."""
    # What is usual depends on the corpus: in one of bare titles, nothing is ever repeated.
    usual = float(np.quantile([risen.topical for risen in found] or [0], 0.6))

    def merit(risen: _Risen) -> float:
        topical = min(1.0, (risen.topical + 0.05) / (usual + 0.05))
        return math.log(risen.least) * math.log(risen.now.effective_documents) * topical

    return sorted(found, key=lambda risen: (-merit(risen), risen.phrase))


def _distinct(ranked: list[_Risen], tokens: int) -> Iterator[_Risen]:
    """Less those that mostly stand inside better-ranked terms."""
    # For each position, how many tokens from there on lie within one use of such a term.
    covered = np.zeros(tokens, np.uint8)
    for risen in ranked:
        first, lengths = risen.spans[:, 0], risen.spans[:, 1] - risen.spans[:, 0] + 1
        if np.mean(covered[first] >= lengths) <= 0.5:
            for offset in range(lengths.max()):
                places = first[lengths > offset] + offset
                covered[places] = np.maximum(covered[places], lengths[lengths > offset] - offset)
            yield risen


def _as_written(texts: Texts, phrase: str, periods: range) -> str:
    """The common spelling with the fewest capitals: "ChatGPT" keeps its own, and a title's go."""
    written = Counter(
        " ".join(passage.match.split())
        for period in periods
        for passage in texts.passages(phrase, 25, period, 0)
    )
    common = [
        form for form, uses in written.items() if 10 * uses >= written.total() and as_term(form) == phrase
    ]
    return min(common, key=lambda form: (sum(map(str.isupper, form)), -written[form], form), default=phrase)


def _forms(series: Series, risen: _Risen, recent: range) -> list[str]:
    """The phrase and, for an acronym that the texts define, its long form, which leads if it is in use."""
    texts = _texts(series)
    written = _as_written(texts, risen.phrase, recent)
    spelt = long_forms(texts, risen.spans)
    if not spelt or spelt[0][1] < 3 or 2 * spelt[0][1] <= sum(times for _, times in spelt):
        return [written]
    forms = [_as_written(texts, spelt[0][0], recent), written]
    in_use = 5 * rate_in(series, usage_of(series).find(spelt[0][0]), recent).documents >= risen.now.documents
    return forms if in_use else forms[::-1]
