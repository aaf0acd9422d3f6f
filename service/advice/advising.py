"""`advise`: from an ontology and a series to ranked advice, a report and change files."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from os import PathLike
from pathlib import Path

from ontology.advice import Adviser, load_encoder
from ontology.advice.drift import stale_labels
from ontology.advice.names import identity
from ontology.advice.rising import Rise, rising_terms
from ontology.reading import Ontology, read_ontology
from service.advice.accepted import accepted_changes
from service.advice.handover import REPORT, Handover, change_files
from service.advice.rejections import rejected_terms
from service.advice.report import report_html
from service.advice.result import Advised
from service.advice.review import read_sheets, sheet_text
from service.advice.terms import checked_terms
from service.workspace import Workspace
from tracer.errors import InputError
from tracer.progress import note

FilePath = str | PathLike[str]


def advise(
    workspace: Workspace,
    ontology: FilePath | Ontology,
    terms: str | Iterable[str] | None = None,
    *,
    series: str | None = None,
    language: str = "en",
    imports: bool = False,
    encoder: str | None = None,
    top: int = 30,
    since: int | None = None,
    out: FilePath | None = None,
    review: Iterable[FilePath] = (),
    include_rejected: bool = False,
    replace: bool = False,
) -> Advised:
    """Judge the terms, or else the `top` that rose `since` a year and that the ontology lacks.

    `out` gets a report and a review sheet. The sheets saved there, and those in `review`, are read
    first: their accepted rows become change files, and their rejected terms are left out from then on.
    """
    given = None if terms is None else checked_terms(terms)
    chosen = workspace.series(series)
    source = None
    if not isinstance(ontology, Ontology):
        source = Path(ontology)
        ontology = read_ontology(source, language, imports)
    folder = None if out is None else Handover(Path(out), ontology, source, replace)
    named = [Path(path) for path in ([review] if isinstance(review, str | PathLike) else review)]
    sheets = {path.resolve(): path for path in [*(folder.edited_sheets() if folder else ()), *named]}
    rows = read_sheets(sheets.values())
    changes = accepted_changes(rows, ontology)
    if changes and not folder:
        raise InputError("The review has accepted rows. Add --out to say where their change files go.")
    files = change_files(changes, ontology)
    if folder:
        folder.check(REPORT, *files)
        # They need no advice, which can take a minute on a large ontology.
        folder.write_changes(files)
    rejected = rejected_terms(workspace, ontology, rows)
    skip = set() if include_rejected else rejected

    rises: dict[str, Rise] = {}
    if given is None:
        rises = {rise.term: rise for rise in rising_terms(chosen, ontology, top, since, skip)}
    wanted = list(rises) if given is None else _not_rejected(given, skip)
    adviser = Adviser(chosen, ontology, load_encoder(encoder) if encoder else None)
    advised = Advised(adviser.judge(wanted), rises, partial(stale_labels, chosen, ontology, since))
    if adviser.missing_signals:
        note(f"This series lacks the evidence for: {'; '.join(adviser.missing_signals)}.")

    if folder:
        files = {REPORT: report_html(chosen, ontology, advised, adviser, changes)}
        listed = {identity(row.term) for row in rows}
        pending = [a for a in advised if a.verdict != "known" and identity(a.term) not in listed]
        if pending or not sheets:
            files[folder.free_sheet()] = sheet_text(pending, ontology)
        folder.write(files)
        if pending and not changes:
            note('Put "accept" or "reject" in the sheet\'s decision column, then run this command again.')
    return advised


def _not_rejected(terms: list[str], rejected: Collection[str]) -> list[str]:
    if dropped := [term for term in terms if identity(term) in rejected]:
        listed = ", ".join(dropped[:10]) + (f" and {len(dropped) - 10:,} more" if len(dropped) > 10 else "")
        note(f"Left out, as rejected before: {listed}. Add --include-rejected to judge them.")
    return [term for term in terms if identity(term) not in rejected]
