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
CAUTION = 0.8
"""Scales a verdict's log odds. A case left out alone is easier than a term from a part that the ontology lacks."""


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
    if len(cases) < ENOUGH:
        model, cases = shipped, []
        note = f"The series uses only {counted}, so weights fitted to the UNESCO thesaurus stand in."
    elif min(synonyms, leaves) < ENOUGH:
        model = shipped.ranking_from(examples(index, cases))
        note = (
            f"Classes are ranked as calibrated on {counted}. That is too few for the verdicts, "
            "so weights fitted to the UNESCO thesaurus stand in."
        )
    else:
        found = examples(index, cases)
        model, note = shipped.ranking_from(found).verdict_from(found), f"Calibrated on {counted}."
    return Calibration(replace(model, trust=model.trust * CAUTION), tuple(cases), note)
