"""Stylesheets, scripts and fonts."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from zlib import crc32

from flask import Blueprint, Response, send_file, url_for

from service.fonts import font_files
from tracer.errors import NotFoundError

routes = Blueprint("assets", __name__)

# Named here because Windows takes media types from its registry, where .js may be plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".otf": "font/otf"}
_MONTH = 30 * 24 * 3600


@routes.get("/static/<name>")
def asset(name: str) -> Response:
    if name not in _assets():
        raise NotFoundError("There is no such file.")
    path = _assets()[name]
    return send_file(path, mimetype=_MEDIA_TYPES[path.suffix], max_age=_MONTH)


def asset_url(name: str) -> str:
    """An address that changes with the file, so that browsers may keep it and still see upgrades."""
    return url_for("assets.asset", name=name, v=_checksum(name))


@cache
def _assets() -> dict[str, Path]:
    folder = Path(str(files("service") / "static"))
    return {path.name: path for path in folder.iterdir() if path.suffix in _MEDIA_TYPES} | font_files()


@cache
def _checksum(name: str) -> str:
    return f"{crc32(_assets()[name].read_bytes()):08x}"
