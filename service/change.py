"""A write to a workspace: built beside the old state under a lock, then switched to at once."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from service.files import decode, flush_to_disk, replacing
from service.state import MANIFEST, PART_ID, PARTS, State, manifest_text, read_state
from tracer.errors import ExistsError, NotFoundError, WorkspaceError
from tracer.progress import note

# A reader that took its snapshot just before a switch has this long to open the old parts.
GRACE_SECONDS = 60
UNFINISHED = ".unfinished"


class Change:
    """The next state, in the making. `before` is the state it started from."""

    def __init__(self, folder: Path, before: State) -> None:
        self.folder = folder
        self.before = before
        self.base_iri = before.base_iri
        self.default_series = before.default_series
        self.parts = dict(before.parts)
        self.purged: list[Path] = []

    def add(self, name: str, *, replace: bool = False) -> Path:
        """An empty folder to fill, which becomes the part `kind/name` when the change ends well."""
        kind, _, own_name = name.partition("/")
        if name in self.parts and not replace:
            raise ExistsError(f'The {kind} "{own_name}" exists already. Add --replace to replace it.')
        path = self.folder / PARTS / secrets.token_hex(8)
        path.mkdir(parents=True)
        path.with_suffix(UNFINISHED).touch()
        self.parts.pop(name, None)
        self.parts[name] = path
        if kind == "series":
            self.default_series = own_name
        return path

    def remove(self, name: str) -> None:
        """Drop a part, and delete its files as soon as the change is in force."""
        if name not in self.parts:
            kind, _, own_name = name.partition("/")
            raise NotFoundError(f'There is no {kind} "{own_name}". `conceptrace list` shows what there is.')
        self.purged.append(self.parts.pop(name))
        if name == f"series/{self.default_series}":
            self.default_series = next(reversed(self.state().under("series")), None)

    def state(self) -> State:
        return State(self.base_iri, self.default_series, dict(self.parts))


@contextmanager
def changing(folder: Path) -> Iterator[Change]:
    read_state(folder)  # Refuse a newer format before touching anything.
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder):
        change = Change(folder, read_state(folder))
        _refuse_lost_manifest(folder)
        try:
            yield change
            _commit(change)
        finally:
            _sweep(change)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        note("Waiting for another command that is writing to this workspace.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _parts_on_disk(folder: Path) -> list[Path]:
    return [path for path in (folder / PARTS).glob("*") if PART_ID.fullmatch(path.name)]


def _refuse_lost_manifest(folder: Path) -> None:
    if not (folder / MANIFEST).exists() and any(
        not path.with_suffix(UNFINISHED).exists() for path in _parts_on_disk(folder)
    ):
        raise WorkspaceError(
            f"{folder} holds data but no {MANIFEST}. Restore that file, or use another folder."
        )


def _commit(change: Change) -> None:
    if change.before.under("graphs") or change.state().under("graphs"):
        from service.graphs import refresh_store

        refresh_store(change)
    after = change.state()
    if after == change.before:
        return
    for path in set(after.parts.values()) - set(change.before.parts.values()):
        flush_to_disk(path)
    for path in set(change.before.parts.values()) - set(after.parts.values()):
        with suppress(FileNotFoundError):
            os.utime(path)  # Starts its time of grace.
    manifest = change.folder / MANIFEST
    text = manifest_text(after, decode(manifest.read_bytes()) if manifest.exists() else "")
    with replacing(manifest) as draft:
        draft.write_bytes(text.encode())


def _sweep(change: Change) -> None:
    """Delete what the state on disk does not list: unfinished and removed parts at once, replaced ones later."""
    listed = set(read_state(change.folder).parts.values())
    for path in _parts_on_disk(change.folder):
        marker = path.with_suffix(UNFINISHED)
        if path in listed:
            marker.unlink(missing_ok=True)
        elif marker.exists() or path in change.purged or time.time() - path.stat().st_mtime > GRACE_SECONDS:
            # Windows keeps files that a server has open; a later change tries again.
            shutil.rmtree(path, ignore_errors=True)
            if not path.exists():
                marker.unlink(missing_ok=True)
