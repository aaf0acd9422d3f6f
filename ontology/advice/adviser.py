"""Judge terms against an ontology, by the evidence of a series."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ontology.advice.calibration import FEWEST_USES, calibrate
from ontology.advice.choice import Floats
from ontology.advice.comparison import top
from ontology.advice.index import Index
from ontology.advice.names import Names, is_acronym
from ontology.advice.reasons import (
    OTHER_ROLE,
    Role,
    class_reasons,
    shown_signals,
    spelling_reasons,
    term_reasons,
)
from ontology.advice.records import Advice, Candidate, Evidence, Verdict
from ontology.advice.signals import Measured, measure
from ontology.advice.usage import usage_of
from tracer.text import content_words

if TYPE_CHECKING:
    from ontology.advice.encoder import Encoder
    from ontology.reading.records import Ontology, OntologyClass
    from tracer.series import Series

SHOWN = 5
LEAST_CONFIDENCE = 0.6
MOST_CONFIDENCE = 0.95
"""No backtest has enough cases to bear out more."""
DOUBTFUL_CLASS = 0.2
DUPLICATE_COST = 6
"""Overlooking the class that a term names makes a duplicate, which is worse than overlooking a parent."""


class Adviser:
    """Indexes an ontology and calibrates on it once. After that it judges terms quickly, from any thread."""

    def __init__(self, series: Series, ontology: Ontology, encoder: Encoder | None = None) -> None:
        usage = usage_of(series)
        self.index = Index(usage, ontology, encoder)
        self.calibration = calibrate(self.index, ontology)
        self.calibration_note = self.calibration.note
        self.missing_signals = usage.missing_signals
        self._names = Names(ontology)

    def judge(self, terms: Iterable[str]) -> list[Advice]:
        """Advice on each term, in order. Many at once cost much less each."""
        return [self._advise(measured) for measured in measure(self.index, list(terms))]

    def _advise(self, measured: Measured) -> Advice:
        uses = int(measured.use.counts.sum()) if self.index.usage.has_counts else None
        evidence = Evidence("", uses, term_reasons(measured), missing_signals=self.missing_signals)
        meanings: Counter[OntologyClass] = Counter()
        for form, count in measured.long_forms:
            meanings.update({entry: count for entry in self._names.known(form) if not entry.deprecated})
        definitions = max(sum(count for _, count in measured.long_forms), meanings.total())
        spelt = [_spelt_out(entry, count, definitions) for entry, count in meanings.most_common()]
        if bearers := self._names.known(measured.term):
            return _known(
                measured.term, bearers, spelt, replace(evidence, reasons=spelling_reasons(measured))
            )
        advice = self._weighed(measured, evidence)
        return _abbreviation(advice, spelt, meanings.total() / definitions) if spelt else advice

    def _weighed(self, measured: Measured, evidence: Evidence) -> Advice:
        resembles = measured.signals["spelling"].max() >= 0.4 or measured.signals["initials"].any()
        if not (measured.has_vector or resembles or self.index.encoder):
            summary = "Too little evidence: the series does not have the term, and no name resembles it."
            return Advice(
                measured.term, "insufficient-evidence", None, (), replace(evidence, summary=summary)
            )
        chances = self.calibration.model.chances(measured)
        lack = self._lack(measured)
        # Calibration saw no term like this, so the estimate keeps its leaning but stays short of a verdict.
        scale = 2 * LEAST_CONFIDENCE - 1 if lack else 1
        p_new = round(
            0.5 + scale * (min(max(chances.new_class, 1 - MOST_CONFIDENCE), MOST_CONFIDENCE) - 0.5), 3
        )
        by_role: dict[Role, Floats] = {"named": (1 - p_new) * chances.named, "parent": p_new * chances.parent}
        role: Role = "parent" if p_new > 0.5 else "named"
        other: Role = "named" if p_new > 0.5 else "parent"
        classes = self._ranked(measured, by_role, role, other)
        initialled = measured.signals["initials"].nonzero()[0].tolist()
        if is_acronym(measured.term) and not measured.long_forms:
            fitting = [
                self._candidate(measured, place, by_role["named"][place], "named") for place in initialled
            ]
            classes = _distinct(*classes, *sorted(fitting, key=lambda found: -found.score))
            evidence = replace(evidence, ambiguous=len(fitting) > 1)

        leaning = f'a new {"class under" if role == "parent" else "name for"} "{classes[0].label}"'
        verdict: Verdict = "insufficient-evidence"
        if lack:
            summary = f"Too little evidence: {lack}."
        elif sum(found.score for found in classes) < DOUBTFUL_CLASS:
            summary = (
                "No class is close to it. It may lie outside the ontology's scope, or need a new branch."
            )
        elif max(p_new, 1 - p_new) < LEAST_CONFIDENCE:
            summary = f"Too close to call; it leans to {leaning}."
        else:
            verdict = "new-class" if role == "parent" else "synonym"
            doubt = ", though the class is a guess" if classes[0].score < DOUBTFUL_CLASS else ""
            summary = f"Probably {leaning}{doubt}."
        evidence = replace(
            evidence,
            summary=summary,
            signals=shown_signals(measured, int(by_role[role].argmax())),
            alternative=self._candidate(measured, int(by_role[other].argmax()), by_role[other].max(), other),
        )
        return Advice(measured.term, verdict, p_new, classes, evidence)

    def _lack(self, measured: Measured) -> str:
        """Why no verdict can be given, or ""."""
        if not content_words(measured.term) and not measured.long_forms:
            return "the contexts of numbers and stop words say nothing of their meaning"
        if self.index.usage.texts and (uses := len(measured.use.spans)) < FEWEST_USES:
            return f"a verdict needs {FEWEST_USES} uses in the texts, and the term has {uses or 'none'}"
        return "" if measured.has_vector else "the series has no vector for the term, or for one of its words"

    def _ranked(
        self, measured: Measured, by_role: dict[Role, Floats], role: Role, other: Role
    ) -> tuple[Candidate, ...]:
        """The verdict's own best class leads. The rest may have either role, since the verdict may be wrong."""
        first = int(by_role[role].argmax())
        either = by_role[role] + by_role[other]
        worth = DUPLICATE_COST * by_role["named"] + by_role["parent"]
        rest = [place for place in top(worth, SHOWN).tolist() if place != first][: SHOWN - 1]
        classes = [self._candidate(measured, first, either[first], role)]
        for place in sorted(rest, key=lambda place: -either[place]):
            hedged = by_role[other][place] > by_role[role][place]
            found = self._candidate(
                measured, place, min(either[place], either[first]), other if hedged else role
            )
            classes.append(replace(found, reasons=(OTHER_ROLE[other], *found.reasons)) if hedged else found)
        return tuple(classes)

    def _candidate(self, measured: Measured, place: int, score: float, role: Role) -> Candidate:
        entry = self.index.classes[measured.shortlist[place]]
        score = round(min(float(score), MOST_CONFIDENCE), 3)
        return Candidate(entry.iri, entry.label, score, class_reasons(measured, place, role))


def _known(
    term: str, bearers: tuple[OntologyClass, ...], spelt: list[Candidate], evidence: Evidence
) -> Advice:
    """A name of several classes shows them all, and so does an acronym that the texts also use for others."""
    named = [Candidate(e.iri, e.label, 1.0, ("It is deprecated.",) if e.deprecated else ()) for e in bearers]
    classes = _distinct(*named, *spelt)
    if len(classes) > 1:
        summary = f"Already in the ontology, but ambiguous: it can stand for {len(classes)} classes."
    else:
        summary = f'Already a name of {"the deprecated class " if bearers[0].deprecated else ""}"{bearers[0].label}".'
    return Advice(term, "known", 0.0, classes, replace(evidence, summary=summary, ambiguous=len(classes) > 1))


def _abbreviation(advice: Advice, spelt: list[Candidate], share: float) -> Advice:
    """The texts' own definitions of an acronym settle the verdict, if a large enough `share` of them name classes."""
    if share < LEAST_CONFIDENCE:
        classes = _distinct(*advice.classes, *spelt)
        return replace(advice, classes=classes, evidence=replace(advice.evidence, ambiguous=True))
    rest = [
        replace(found, score=round(min(found.score * (1 - share), spelt[-1].score), 3))
        for found in advice.classes
    ]
    classes = _distinct(*spelt, *rest)[: max(SHOWN, len(spelt))]
    listed = " or ".join(f'"{found.label}"' for found in spelt)
    summary = (
        f"{'An ambiguous' if len(spelt) > 1 else 'An'} abbreviation, which the texts define as {listed}."
    )
    evidence = replace(
        advice.evidence, summary=summary, signals={}, alternative=None, ambiguous=len(spelt) > 1
    )
    return Advice(advice.term, "synonym", round(max(1 - share, 1 - MOST_CONFIDENCE), 3), classes, evidence)


def _spelt_out(entry: OntologyClass, count: int, total: int) -> Candidate:
    reason = f"In {count:,} of {total:,} definitions, the texts spell the term out as one of its names."
    return Candidate(entry.iri, entry.label, round(min(count / total, MOST_CONFIDENCE), 3), (reason,))


def _distinct(*classes: Candidate) -> tuple[Candidate, ...]:
    first: dict[str, Candidate] = {}
    for found in classes:
        first.setdefault(found.iri, found)
    return tuple(first.values())
