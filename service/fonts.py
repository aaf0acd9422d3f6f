"""The typefaces of pages and printed figures. They come from PyPI, so nothing is fetched."""

from importlib.resources import files
from pathlib import Path

_PACKAGES = {
    "SourceSansPro-Regular.otf": "font_source_sans_pro",
    "SourceSansPro-Semibold.otf": "font_source_sans_pro",
    "SourceSerifPro-Regular.otf": "font_source_serif_pro",
    "SourceSerifPro-It.otf": "font_source_serif_pro",
}


def font_files() -> dict[str, Path]:
    """Each font file that we use, by its name."""
    return {name: Path(str(files(package) / "files" / name)) for name, package in _PACKAGES.items()}
