"""The folder that `--out` fills, where nothing that a person wrote or edited is lost."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from ontology.changes import Changes, kgcl_commands, kgcl_json, owl_patch, robot_template, skos_patch
from ontology.reading import Ontology
from service.advice.rejections import ontology_key
from service.files import replacing
from service.sheets import csv_text, guarded
from tracer.errors import ExistsError, InputError
from tracer.progress import note

REPORT = "index.html"
_LEDGER = ".conceptrace-advice.json"
_CHANGE_FILES = ("robot-template.csv", "changes.kgcl", "changes.kgcl.json", "patch.owl", "patch.ttl")
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_UNREAD_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")


def change_files(changes: Changes, ontology: Ontology) -> dict[str, str]:
    """The text of each change file, by name; none where nothing was accepted."""
    if not changes:
        return {}
    header, *rows = robot_template(changes, ontology)
    files = {
        "robot-template.csv": csv_text(header, rows),
        "changes.kgcl": kgcl_commands(changes, ontology),
        "changes.kgcl.json": kgcl_json(changes, ontology),
    }
    if any("'" in cell for row in rows for cell in row):
        note("KGCL commands cannot hold ', so changes.kgcl has ’. changes.kgcl.json has the exact text.")
    for cell in (cell for row in rows for cell in row if guarded(cell) != cell):
        note(f'"{cell}" could run as a formula, so robot-template.csv has an apostrophe in it to remove.')
    if ontology.style.kind.startswith("skos"):
        return files | {"patch.ttl": skos_patch(changes, ontology)}
    return files | {"patch.owl": owl_patch(changes, ontology)}


class Handover:
    """A ledger of digests tells the files that are still as we wrote them from all others."""

    def __init__(self, folder: Path, ontology: Ontology, source: Path | None, replace: bool) -> None:
        self.folder = folder
        self._key = ontology_key(ontology)
        self._source = source
        self._replace = replace
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. --out takes a folder.")
        try:
            ledger = json.loads((folder / _LEDGER).read_text(encoding="utf-8"))
            key, self._digests = ledger["ontology"], dict(ledger["files"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            key, self._digests = self._key, {}
        if key != self._key and not replace:
            raise ExistsError(
                f"{folder} holds advice on another ontology. Choose another folder, "
                "or add --replace to apply its review sheets to this one."
            )

    def edited_sheets(self) -> list[Path]:
        """The review sheets that someone has saved. Those in a format that we cannot read are named."""
        saved = self._saved()
        for path in saved:
            if path.suffix.lower() in _UNREAD_SUFFIXES:
                note(f"{path} was not read. Save it as .xlsx or CSV for its decisions to count.")
        return [path for path in saved if path.suffix.lower() in _SHEET_SUFFIXES and path.is_file()]

    def free_sheet(self) -> str:
        """The first name for a sheet under which no work would be lost, even by "Save as" in another format."""
        taken = {path.stem.lower() for path in self._saved()}
        stems = (f"review-{number}" if number > 1 else "review" for number in count(1))
        return next(f"{stem}.csv" for stem in stems if stem not in taken)

    def check(self, *names: str) -> None:
        """Refuse to go on if writing these files would overwrite someone's own."""
        for name in names:
            path = self.folder / name
            if not path.exists() or (self._is_ours(name) and not self._is_source(path)):
                continue
            if self._is_source(path):
                raise ExistsError(f"{path} is the ontology itself. Choose another folder for --out.")
            if not self._replace:
                raise ExistsError(f"{path} was edited or not written by advise. Move it, or add --replace.")

    def write_changes(self, files: Mapping[str, str]) -> None:
        """Save the change files, and remove those of ours that no accepted row stands behind any more."""
        spent = [
            name
            for name in _CHANGE_FILES
            if name not in files and self._is_ours(name) and not self._is_source(self.folder / name)
        ]
        for name in spent:
            (self.folder / name).unlink()
        if spent:
            note(f"Removed {', '.join(spent)}: the sheets that were read no longer ask for their changes.")
        if files:
            self.write(files)

    def write(self, files: Mapping[str, str]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            for name, text in files.items():
                self._digests[name] = self._save(name, text)
        finally:
            self._save(_LEDGER, json.dumps({"ontology": self._key, "files": self._digests}, indent=1))
        note(f"Wrote {', '.join(files)} in {self.folder}.")

    def _save(self, name: str, text: str) -> str:
        content = text.encode("utf-8")
        with replacing(self.folder / name) as draft:
            draft.write_bytes(content)
        return hashlib.sha256(content).hexdigest()

    def _saved(self) -> list[Path]:
        sheets = (path for path in self.folder.glob("*") if path.name.lower().startswith("review"))
        return sorted(path for path in sheets if not self._is_ours(path.name))

    def _is_source(self, path: Path) -> bool:
        return self._source is not None and path.samefile(self._source)

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self._digests.get(name)
