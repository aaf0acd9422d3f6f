"""Judge terms against an ontology, by the evidence of a series."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ontology.advice.calibration import calibrate
from ontology.advice.index import Index
from ontology.advice.model import Chances
from ontology.advice.names import Names, is_acronym
from ontology.advice.reasons import class_reasons, shown_signals, term_reasons
from ontology.advice.records import Advice, Candidate, Evidence, Verdict
from ontology.advice.signals import Measured, measure
from ontology.advice.usage import usage_of

if TYPE_CHECKING:
    from ontology.advice.encoder import Encoder
    from ontology.reading.records import Ontology, OntologyClass
    from tracer.series import Series

SHOWN = 5
FEWEST_USES = 5
LEAST_CONFIDENCE = 0.6
MOST_CONFIDENCE = 0.95
"""No backtest has enough cases to bear out more."""
DOUBTFUL_CLASS = 0.2


class Adviser:
    """Indexes an ontology and calibrates on it once. After that it judges terms quickly, from any thread."""

    def __init__(self, series: Series, ontology: Ontology, encoder: Encoder | None = None) -> None:
        usage = usage_of(series)
        self.index = Index(usage, ontology, encoder)
        self.calibration = calibrate(self.index, ontology)
        self.calibration_note = self.calibration.note
        self._names = Names(ontology)
        self._counted = bool(usage.totals.any())
        self.missing_signals: tuple[str, ...] = ()
        if usage.texts is None:
            self.missing_signals += (
                "contexts of phrases that have no vector",
                "shared passages and lists",
                '"such as" patterns',
                "acronyms defined in the text",
            )
        if not self._counted or len(series.periods) < 2:
            self.missing_signals += ("rise and fall in frequency",)

    def judge(self, terms: Iterable[str]) -> list[Advice]:
        """Advice on each term, in order. Many at once cost much less each."""
        return [self._advise(measured) for measured in measure(self.index, list(terms))]

    def _advise(self, measured: Measured) -> Advice:
        evidence = Evidence(
            "",
            int(measured.use.counts.sum()) if self._counted else None,
            term_reasons(measured),
            missing_signals=self.missing_signals,
        )
        meanings: Counter[OntologyClass] = Counter()
        for form, count in measured.long_forms:
            meanings.update({entry: count for entry in self._names.known(form) if not entry.deprecated})
        if bearers := self._names.known(measured.term):
            return _known(measured.term, bearers, meanings, evidence)
        advice = self._weighed(measured, self.calibration.model.chances(measured), evidence)
        return _abbreviation(advice, meanings, sum(n for _, n in measured.long_forms)) if meanings else advice

    def _weighed(self, measured: Measured, chances: Chances, evidence: Evidence) -> Advice:
        uses = evidence.occurrences
        if not measured.has_vector and not self.index.encoder and measured.signals["spelling"].max() < 0.3:
            summary = "Too little evidence: the series does not have the term, and no name resembles it."
            return Advice(
                measured.term, "insufficient-evidence", None, (), replace(evidence, summary=summary)
            )
        p_new = round(min(max(chances.new_class, 1 - MOST_CONFIDENCE), MOST_CONFIDENCE), 3)
        roles = [(1 - p_new) * chances.named, p_new * chances.parent]
        likelier, other = roles[::-1] if p_new > 0.5 else roles
        # The verdict's own best class leads. The rest are ranked in either role, since the verdict may be wrong.
        either, first = likelier + other, int(likelier.argmax())
        either = np.minimum(either, either[first])
        order = [
            first,
            *(int(p) for p in np.argsort(-(likelier + other), kind="stable")[:SHOWN] if p != first),
        ]
        classes = tuple(self._candidate(measured, place, either[place]) for place in order[:SHOWN])

        label = classes[0].label
        leaning = f'a new class under "{label}"' if p_new > 0.5 else f'a new name for "{label}"'
        verdict: Verdict = "insufficient-evidence"
        estimate: float | None = p_new
        if self.index.usage.texts and (uses or 0) < FEWEST_USES:
            estimate = None
            summary = f"Too little evidence: the texts use it {uses} of the {FEWEST_USES} times that a verdict needs."
        elif not measured.has_vector:
            estimate = None
            summary = "Too little evidence: the series has no vector for the term or its words."
        elif max(p_new, 1 - p_new) < LEAST_CONFIDENCE:
            summary = f"Too close to call; it leans to {leaning}."
        else:
            verdict = "new-class" if p_new > 0.5 else "synonym"
            doubt = ", though the class is a guess" if classes[0].score < DOUBTFUL_CLASS else ""
            summary = f"Probably {leaning}{doubt}."
        evidence = replace(
            evidence,
            summary=summary,
            signals=shown_signals(measured, first),
            alternative=self._candidate(measured, int(other.argmax()), other.max()),
            ambiguous=False,
        )
        advice = Advice(measured.term, verdict, estimate, classes, evidence)
        return self._with_initials(advice, measured, either) if is_acronym(measured.term) else advice

    def _with_initials(self, advice: Advice, measured: Measured, chances: np.ndarray) -> Advice:
        return advice

    def _candidate(self, measured: Measured, place: int, score: float) -> Candidate:
        entry = self.index.classes[measured.shortlist[place]]
        return Candidate(entry.iri, entry.label, round(float(score), 3), class_reasons(measured, place))


def _known(
    term: str, bearers: tuple[OntologyClass, ...], meanings: Mapping[OntologyClass, int], evidence: Evidence
) -> Advice:
    """A name of several classes shows them all, and so does an acronym that the texts also use for others."""
    classes = [
        Candidate(entry.iri, entry.label, 1.0, ("It is deprecated.",) if entry.deprecated else ())
        for entry in bearers
    ]
    total = sum(meanings.values())
    classes += [_spelt_out(entry, count, total) for entry, count in meanings.items() if entry not in bearers]
    if len(classes) > 1:
        summary = f"Already in the ontology, but ambiguous: it can stand for {len(classes)} classes."
    else:
        summary = f'Already a name of {"the deprecated class " if bearers[0].deprecated else ""}"{bearers[0].label}".'
    return Advice(
        term, "known", 0.0, tuple(classes), replace(evidence, summary=summary, ambiguous=len(classes) > 1)
    )


def _abbreviation(advice: Advice, meanings: Counter[OntologyClass], definitions: int) -> Advice:
    """The texts' own definitions of an acronym outweigh every other signal, as far as they agree."""
    spelt = [_spelt_out(entry, count, definitions) for entry, count in meanings.most_common()]
    rest = [found for found in advice.classes if found.iri not in {entry.iri for entry in meanings}]
    share = min(meanings.total() / definitions, 1)
    rest = [replace(found, score=round(found.score * (1 - share), 3)) for found in rest]
    classes = sorted(spelt + rest[: max(SHOWN - len(spelt), 0)], key=lambda found: -found.score)
    evidence = replace(advice.evidence, ambiguous=len(spelt) > 1)
    if share < LEAST_CONFIDENCE:
        return replace(
            advice,
            classes=(advice.classes[0], *(c for c in classes if c.iri != advice.classes[0].iri)),
            evidence=evidence,
        )
    listed = " or ".join(f'"{found.label}"' for found in spelt)
    summary = (
        f"{'An ambiguous' if len(spelt) > 1 else 'An'} abbreviation, which the texts define as {listed}."
    )
    p_new = round(max(1 - share, 1 - MOST_CONFIDENCE), 3)
    return Advice(advice.term, "synonym", p_new, tuple(classes), replace(evidence, summary=summary))


def _spelt_out(entry: OntologyClass, count: int, total: int) -> Candidate:
    reason = f"In {count:,} of {total:,} definitions, the texts spell the term out as one of its names."
    return Candidate(entry.iri, entry.label, round(min(count / total, MOST_CONFIDENCE), 3), (reason,))
