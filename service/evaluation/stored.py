"""Quick reads of the workspace's latest evaluation, for the pages and the JSON API."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from service.evaluation.results import METRICS, SubjectResult, SubjectScores, Summary
from tracer.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from service.change import Change
    from service.workspace import Workspace

GRAPH, PIECE = "evaluation", "latest"
SUMMARY, SUBJECTS, DETAILS = "summary.json", "subjects.json", "details.jsonl"
_PART = f"graphs/{GRAPH}/{PIECE}"


def stored_summary(workspace: Workspace) -> Summary | None:
    """The overall scores; None before the first evaluation."""
    folder = workspace.state().parts.get(_PART)
    return None if folder is None else _summary(folder)


def ranked_subjects(
    workspace: Workspace, method: str | None = None, metric: str = "recall"
) -> list[SubjectScores]:
    """The subjects, best first for the method (by default the best one), those without a score last."""
    state = workspace.state()
    if _PART not in state.parts:
        return []
    names = [each.name for each in _summary(state.parts[_PART]).methods]
    name = method or names[0]
    if name not in names:
        raise NotFoundError(f'The evaluation has no method "{name}". It has: {", ".join(names)}.')
    if metric not in METRICS:
        raise InputError(f'There is no metric "{metric}". Choose from: {", ".join(METRICS)}.')

    def rank(subject: SubjectScores) -> tuple[float, int]:
        value = subject.scores[name][metric]
        return (1 if value is None else -value, -subject.answerable)

    return sorted(
        (subject for subject, _ in _subjects(state.parts[_PART], state.base_iri).values()), key=rank
    )


def stored_subject(workspace: Workspace, iri: str) -> SubjectResult | None:
    """One subject's scores, titles, items and predictions; None if it has no item."""
    state = workspace.state()
    folder = state.parts.get(_PART)
    if folder is None or not (found := _subjects(folder, state.base_iri).get(iri)):
        return None
    subject, offset = found
    with (folder / DETAILS).open("rb") as details:
        details.seek(offset)
        return replace(SubjectResult.from_json(json.loads(details.readline())), subject=subject)


def remove_evaluation_of(change: Change, series: str) -> None:
    """Drop the evaluation if it was made with this series."""
    if _PART in change.parts and _summary(change.parts[_PART]).series == series:
        change.remove(_PART)


def rebased(iri: str, old_base: str, new_base: str) -> str:
    """A subject's IRI under another base, if it is one that we minted."""
    return new_base + iri.removeprefix(old_base) if iri.startswith(f"{old_base}id/") else iri


@lru_cache(maxsize=2)
def _summary(folder: Path) -> Summary:
    return Summary.from_json(json.loads((folder / SUMMARY).read_bytes()))


@lru_cache(maxsize=2)
def _subjects(folder: Path, base_iri: str) -> dict[str, tuple[SubjectScores, int]]:
    data = json.loads((folder / SUBJECTS).read_bytes())
    subjects = (
        SubjectScores(**each | {"iri": rebased(each["iri"], data["base_iri"], base_iri)})
        for each in data["subjects"]
    )
    return {s.iri: (s, offset) for s, offset in zip(subjects, data["offsets"], strict=True)}
