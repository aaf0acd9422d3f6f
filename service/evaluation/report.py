"""The folder that `evaluate --out` writes: a stand-alone report, and the data behind it."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ontology.iris import digest
from service.evaluation.evaluation import SUBJECT_COLUMNS
from service.evaluation.views import subject_view, summary_view
from service.html import render_report
from service.sheets import save_csv
from tracer.errors import ExistsError, InputError
from tracer.progress import track

if TYPE_CHECKING:
    from service.evaluation.evaluation import Evaluation
    from service.evaluation.results import SubjectScores

PAGES = "subjects"
# The summary goes first, since it marks the folder as ours even if the rest is interrupted.
FILES = ("summary.json", "scores.json", "items.jsonl", "predictions.jsonl", "subjects.csv", "index.html")
_PAGE_NAME = re.compile(r"[a-z0-9-]*[0-9a-f]{16}\.html")


def check_folder(folder: Path, predictions: Path | None) -> None:
    """Refuse to write over anything but an earlier report."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and the report needs a folder.")
    present = [folder / name for name in FILES if (folder / name).exists()]
    if predictions is not None and predictions.resolve() in [path.resolve() for path in present]:
        raise ExistsError(f"The report would replace {predictions}. Choose another --out, or add --replace.")
    if present and not _is_report(folder):
        raise ExistsError(
            f"{present[0]} is not from an earlier report. Choose another --out, or add --replace."
        )


def _is_report(folder: Path) -> bool:
    try:
        summary = json.loads((folder / FILES[0]).read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(summary, dict) and {"fingerprint", "coverage", "splits"} <= summary.keys()


def write_report(evaluation: Evaluation, folder: Path) -> None:
    """Write everything beside an earlier report, then move it into place. Other files are left alone."""
    (folder / PAGES).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as name:
        draft = Path(name)
        _write_data(evaluation, draft)
        pages = _write_pages(evaluation, draft)
        for file in (*FILES, *pages):
            (draft / file).replace(folder / file)
    for page in (folder / PAGES).iterdir():
        if _PAGE_NAME.fullmatch(page.name) and f"{PAGES}/{page.name}" not in pages:
            page.unlink()


def page_of(subject: SubjectScores) -> str:
    """The path of a subject's page, safe on every file system."""
    words = re.findall(r"[a-z0-9]+", subject.label.lower())
    return f"{PAGES}/{'-'.join([*words, ''])[:60]}{digest(subject.iri)}.html"


def _write_data(evaluation: Evaluation, folder: Path) -> None:
    summary = evaluation.summary
    for name, data in (("scores.json", summary.scores_json()), ("summary.json", summary.to_json())):
        (folder / name).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    _write_lines(folder / "items.jsonl", (item.to_json() for item in evaluation.items))
    _write_lines(
        folder / "predictions.jsonl",
        (
            {"id": item, "method": method, "terms": answer.terms}
            for method, answers in evaluation.answers.items()
            for item, answer in answers.items()
        ),
    )
    save_csv(folder / "subjects.csv", SUBJECT_COLUMNS, evaluation.rows())


def _write_lines(path: Path, records: Iterable[object]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(json.dumps(record) + "\n" for record in records)


def _write_pages(evaluation: Evaluation, folder: Path) -> set[str]:
    summary = evaluation.summary
    index = render_report(
        "evaluation/index.html", view=summary_view(summary), subjects=evaluation.subjects, page_of=page_of
    )
    (folder / "index.html").write_text(index, encoding="utf-8")
    (folder / PAGES).mkdir()
    for result in track(evaluation.subject_results(), "Writing pages", len(evaluation.subjects)):
        page = render_report("evaluation/subject.html", view=subject_view(result, summary))
        (folder / page_of(result.subject)).write_text(page, encoding="utf-8")
    return set(map(page_of, evaluation.subjects))
