"""One state of a workspace: its settings and its parts, as the TOML file lists them."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from io import FileIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from service.files import decode
from tracer.errors import InputError, WorkspaceError

FORMAT = 1
MANIFEST = "workspace.toml"
PARTS = "parts"
PART_ID = re.compile(r"[0-9a-f]{16}")
DEFAULT_BASE_IRI = "http://127.0.0.1:8000/"


@dataclass(frozen=True)
class State:
    """A snapshot. The folder of a part never changes, so a reader needs no lock."""

    base_iri: str = DEFAULT_BASE_IRI
    default_series: str | None = None
    parts: Mapping[str, Path] = field(default_factory=dict)

    def under(self, kind: str) -> dict[str, Path]:
        """The parts named `kind/...`, by the rest of their name, oldest first."""
        prefix = f"{kind}/"
        return {name[len(prefix) :]: path for name, path in self.parts.items() if name.startswith(prefix)}


def checked_base_iri(text: str) -> str:
    """A base IRI as it is stored, ending in a slash.

    >>> checked_base_iri("https://data.example.org/concepts")
    'https://data.example.org/concepts/'
    """
    iri = text.strip()
    host = r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::\d{1,5})?"
    if not re.fullmatch(rf"https?://{host}(?:/[A-Za-z0-9._~-]+)*/?", iri) or "/." in urlsplit(iri).path:
        raise InputError(
            f'"{text}" cannot be the base IRI. Give an http or https address with a plain path, '
            "such as https://data.example.org/concepts/."
        )
    return iri.removesuffix("/") + "/"


def read_state(folder: Path) -> State:
    """The current state of a workspace; an empty one where nothing was stored yet."""
    try:
        # A server does this for every request, and pathlib and buffering would triple the cost.
        with FileIO(f"{folder}/{MANIFEST}") as file:
            return _parse(folder, file.readall())
    except FileNotFoundError:
        return State()
    except NotADirectoryError:
        raise WorkspaceError(f"{folder} is a file, so it cannot be a workspace.") from None


@lru_cache(maxsize=8)
def _parse(folder: Path, content: bytes) -> State:
    path = folder / MANIFEST
    try:
        manifest = tomllib.loads(decode(content))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise WorkspaceError(f"{path} is not valid TOML: {error}.") from None
    _check(manifest, path)
    return State(
        base_iri=checked_base_iri(manifest.get("base_iri", DEFAULT_BASE_IRI)),
        default_series=manifest.get("default_series"),
        parts={name: folder / PARTS / part for name, part in manifest["parts"].items()},
    )


def _check(manifest: dict[str, Any], path: Path) -> None:
    version = manifest.get("format")
    if type(version) is int and version > FORMAT:
        raise WorkspaceError(
            f"{path.parent} has workspace format {version}, and this version reads up to {FORMAT}. "
            "Upgrade Conceptrace to open it."
        )
    if version != FORMAT:
        raise WorkspaceError(f"{path} lacks its line `format = {FORMAT}`.")
    kinds = {"format": int, "base_iri": str, "default_series": str, "parts": dict}
    for key, value in manifest.items():
        if key not in kinds:
            raise WorkspaceError(f'{path} has the unknown setting "{key}". Known: base_iri, default_series.')
        if not isinstance(value, kinds[key]):
            raise WorkspaceError(f'{path} has a value of the wrong kind for "{key}": {value!r}.')
    # A write deletes what the list leaves out, so a damaged list must stop it.
    if "parts" not in manifest:
        raise WorkspaceError(f"{path} has lost its [parts] table. Restore the file from a backup.")
    for name, part in manifest["parts"].items():
        if not isinstance(part, str) or not PART_ID.fullmatch(part):
            raise WorkspaceError(f'{path} has "{name}" under [parts]. Settings go above that line.')


def manifest_text(state: State, previous: str) -> str:
    """The TOML for a state. The user's comments in the `previous` text are kept."""
    import tomlkit

    document = tomlkit.parse(previous)
    document.pop("parts", None)
    document["format"] = FORMAT
    document["base_iri"] = state.base_iri
    if state.default_series is None:
        document.pop("default_series", None)
    else:
        document["default_series"] = state.default_series
    document["parts"] = {name: path.name for name, path in state.parts.items()}
    return tomlkit.dumps(document)
