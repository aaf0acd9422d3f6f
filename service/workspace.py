"""The workspace: the folder that holds a user's series, catalogue, ontologies and published traces."""

from __future__ import annotations

import os
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from service.state import State, read_state
from tracer.errors import NotFoundError

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from service.change import Change
    from tracer.series import Series

ENVIRONMENT_VARIABLE = "CONCEPTRACE_WORKSPACE"
DEFAULT_FOLDER = "conceptrace-workspace"


class _Job:
    """A function that takes the workspace first, as a method. Its module is imported on first use."""

    def __init__(self, module: str) -> None:
        self.module = module

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, workspace: Workspace | None, owner: type) -> object:
        return getattr(import_module(self.module), self.name).__get__(workspace, owner)


class Workspace:
    """The folder given, else the one in `CONCEPTRACE_WORKSPACE`, else `./conceptrace-workspace`.

    Every call sees the latest state, whichever process wrote it. Nothing is created until something is stored.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = (
            Path(path or os.environ.get(ENVIRONMENT_VARIABLE) or DEFAULT_FOLDER).expanduser().absolute()
        )

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def state(self) -> State:
        """A snapshot of the settings and parts."""
        return read_state(self.path)

    def change(self) -> AbstractContextManager[Change]:
        """A write that takes effect whole when the `with` block ends, or not at all. Changes do not nest."""
        from service.change import changing

        return changing(self.path)

    def series(self, name: str | None = None) -> Series:
        """The series of this name, or the default one."""
        state = self.state()
        stored = state.under("series")
        if not stored:
            raise NotFoundError(
                "This workspace has no series yet. Add one with `conceptrace train` or `conceptrace import`."
            )
        name = name or state.default_series or next(reversed(stored))
        if name not in stored:
            raise NotFoundError(f'There is no series "{name}". This workspace has: {", ".join(stored)}.')
        return _open_series(stored[name])


@lru_cache(maxsize=16)
def _open_series(folder: Path) -> Series:
    from tracer.series import Series

    return Series(folder)
