"""The files that a user sees in a folder."""

import os
import re
from pathlib import Path

from tracer.progress import Skipped


def is_hidden(name: str) -> bool:
    """Whether a relative path has a part that a system or an open spreadsheet left there."""
    return any(re.match(r"\.[^.]|~\$|__MACOSX", step) for step in name.split("/"))


def files_in(folder: Path) -> list[Path]:
    """In order of name, at any depth. A link to a folder elsewhere is followed, once."""
    skipped = Skipped()
    files: list[Path] = []
    roots = [folder.resolve()]

    def is_new(path: Path) -> bool:
        if path.is_symlink():
            real = path.resolve()
            if any(real.is_relative_to(root) or root.is_relative_to(real) for root in roots):
                return False
            roots.append(real)
        return True

    for place, folders, names in os.walk(
        folder, onerror=lambda error: skipped.add("that cannot be read", error.filename), followlinks=True
    ):
        folders[:] = [name for name in sorted(folders) if not is_hidden(name) and is_new(Path(place, name))]
        files += [Path(place, name) for name in names if not is_hidden(name)]
    skipped.report("folders")
    return sorted(filter(Path.is_file, files), key=lambda path: path.parts)
