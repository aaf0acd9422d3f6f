"""Fit the adviser to an ontology's own synonyms and leaves, starting from shipped weights."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ontology.advice.cases import Case, lot, possible_cases
from ontology.advice.index import Index
from ontology.advice.model import Example, Model
from ontology.advice.signals import measure
from ontology.reading.records import Ontology

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FEWEST_USES = 5
ENOUGH = 30
"""Of each kind, to refit the verdict."""
MOST = 1500
BORROWED_TRUST = 0.8
"""Weights from another ontology, unchecked on this one, have their log odds scaled by this."""


@dataclass(frozen=True)
class Calibration:
    """A model, and the cases that it was fitted to."""

    model: Model
    cases: tuple[Case, ...]
    note: str


def setting(index: Index) -> str:
    """Which of the shipped sets of weights suits the evidence at hand."""
    return ("texts" if index.usage.texts else "vectors") + ("+encoder" if index.encoder else "")


def examples(index: Index, cases: Sequence[Case]) -> list[Example]:
    """Each case measured with itself left out of the ontology."""
    return [
        Example(case, measured, np.isin(measured.shortlist, [index.places[iri] for iri in case.answers]))
        for case, measured in zip(cases, measure(index, cases), strict=True)
    ]


def calibrate(index: Index, ontology: Ontology) -> Calibration:
    shipped = Model(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[setting(index)])
    attested = [case for case in possible_cases(ontology) if index.is_attested(case, FEWEST_USES)]
    cases = sorted(attested, key=lambda case: lot(case.term))[:MOST]
    synonyms = sum(case.kind == "synonym" for case in cases)
    leaves = len(cases) - synonyms
    counted = f"{synonyms:,} of the ontology's synonyms and {leaves:,} of its leaves"
    borrowed = replace(shipped, trust=shipped.trust * BORROWED_TRUST)
    if len(cases) < ENOUGH:
        note = (
            f"The series uses only {counted}, so weights fitted to the UNESCO thesaurus stand in, cautiously."
        )
        return Calibration(borrowed, (), note)
    found = examples(index, cases)
    if min(synonyms, leaves) < ENOUGH:
        note = (
            f"Classes are ranked as calibrated on {counted}. That is too few for the verdicts, "
            "so weights fitted to the UNESCO thesaurus stand in, cautiously."
        )
        return Calibration(borrowed.ranking_from(found), tuple(cases), note)
    return Calibration(
        shipped.ranking_from(found).verdict_from(found), tuple(cases), f"Calibrated on {counted}."
    )
