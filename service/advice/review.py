"""The review sheet: the rows that we propose, and the decisions that come back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ontology.advice import Advice
from ontology.advice.names import identity
from ontology.reading.records import Ontology, Scope
from service.sheets import csv_text
from service.tables import read_table
from tracer.errors import InputError
from tracer.text import normalise

_TO_EDIT = ("term", "decision", "action", "class", "label", "scope", "definition", "iri")
_TO_READ = ("note", "verdict", "p_new_class", "uses", "other_classes", "why")
_DECISIONS = {
    **dict.fromkeys(("accept", "accepted", "approve", "approved", "yes", "y", "true"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "false"), "reject"),
    **dict.fromkeys(("later", "defer", "deferred", "maybe", "?"), "later"),
    "": "",
}
_ACTIONS = {"new class": "new class", "class": "new class", "synonym": "synonym", "": ""}
_SCOPES: dict[str, Scope] = {"": "exact"} | {scope: scope for scope in get_args(Scope)}  # type: ignore[assignment]


@dataclass(frozen=True)
class Reviewed:
    """One row of a sheet. `decision` is "accept", "reject", "later" or empty."""

    where: str
    term: str
    decision: str
    action: str
    target: str
    """The class to name, or the parent: a label, a short identifier or an IRI."""
    label: str
    scope: Scope
    definition: str
    iri: str


def sheet_text(advised: Iterable[Advice], ontology: Ontology) -> str:
    """A sheet with our proposal for each term that is not known, and no decisions."""
    labels = Counter(entry.label.casefold() for entry in ontology.active)

    def row(advice: Advice) -> list[object]:
        # A label is easier to read and to retype, but only an IRI can tell namesakes apart.
        classes = [c.label if labels[c.label.casefold()] == 1 else c.iri for c in advice.classes]
        cells = {
            "term": advice.term,
            "action": _leaning(advice),
            "class": classes[0] if classes else None,
            "verdict": advice.verdict,
            "p_new_class": None if advice.p_new_class is None else round(advice.p_new_class, 2),
            "uses": advice.evidence.occurrences,
            "other_classes": " | ".join(classes[1:]),
            "why": advice.evidence.summary,
        }
        return [cells.get(column) for column in (*_TO_EDIT, *_TO_READ)]

    rows = [row(advice) for advice in advised if advice.verdict != "known"]
    # Excel reads a CSV file as UTF-8 only after a byte order mark.
    return "\ufeff" + csv_text((*_TO_EDIT, *_TO_READ), rows)


def _leaning(advice: Advice) -> str | None:
    """The action that `advice.classes` are ranked for, even where the verdict is too close to call."""
    if advice.p_new_class is None or not advice.classes:
        return None
    return "new class" if advice.p_new_class > 0.5 else "synonym"


def read_sheets(paths: Iterable[Path]) -> list[Reviewed]:
    """Every row of the sheets, decided or not. A term cannot be both accepted and rejected."""
    rows = [
        _reviewed(row.cells, f"{path}, line {row.line}")
        for path in paths
        for row in read_table(
            path, {name: [name] for name in _TO_EDIT}, required=("term", "decision", "action", "class")
        )
        if row.cells["term"] or row.cells["decision"]
    ]
    rejected = {identity(row.term): row for row in rows if row.decision == "reject"}
    for row in rows:
        if row.decision == "accept" and (other := rejected.get(identity(row.term))):
            raise InputError(
                f'"{row.term}" is accepted in {row.where} and rejected in {other.where}. Clear one of them.'
            )
    return rows


def _reviewed(cells: Mapping[str, str], where: str) -> Reviewed:
    def choice(column: str, allowed: Mapping[str, str]) -> str:
        word = " ".join(re.split(r"[\s_.-]+", normalise(cells[column]))).strip()
        if word not in allowed:
            options = ", ".join(f'"{option}"' for option in dict.fromkeys(allowed.values()) if option)
            raise InputError(f'{where}: "{cells[column]}" is no {column}. Write one of {options}.')
        return word

    def text(column: str) -> str:
        # XML, and so an OWL patch, cannot hold control characters.
        return " ".join(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", cells[column]).split())

    decision = _DECISIONS[choice("decision", _DECISIONS)]
    accepted = decision == "accept"
    if not text("term"):
        raise InputError(f"{where}: there is a decision but no term.")
    return Reviewed(
        where,
        text("term"),
        decision,
        _ACTIONS[choice("action", _ACTIONS)] if accepted else "",
        text("class"),
        text("label") or text("term"),
        _SCOPES[choice("scope", _SCOPES)] if accepted else "exact",
        text("definition"),
        text("iri"),
    )
