"""The one Jinja environment, for served pages and stand-alone reports alike."""

import base64
import hashlib
import math
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from service.charts.labels import span_text


@cache
def environment() -> Environment:
    """Templates from ``service/templates``. Every value is escaped; a misspelt name is an error."""
    jinja = Environment(
        loader=PackageLoader("service"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(fixed=fixed, percent=percent, thousands=thousands, counted=counted, span=span_text)
    jinja.tests["web_address"] = is_web_address
    return jinja


def render_report(template: str, /, **context: object) -> str:
    """A stand-alone HTML document, styles and script inside, that may load nothing else."""
    return environment().get_template(template).render(inlined=_inlined(), **context)


def fixed(value: float | None, digits: int = 2) -> str:
    """A number to so many decimals, or a dash for none.

    >>> fixed(0.314), fixed(-0.001), fixed(None)
    ('0.31', '0.00', '–')
    """
    if value is None or not math.isfinite(value):
        return "–"
    return f"{value:z,.{digits}f}".replace("-", "−")


def percent(share: float | None, digits: int = 0) -> str:
    """A share of one as a percentage."""
    return "–" if share is None or not math.isfinite(share) else f"{fixed(share * 100, digits)}%"


def thousands(number: float | None) -> str:
    """A whole number with commas."""
    return fixed(number, 0)


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "serial"), counted(1200, "class", "classes")
    ('1 serial', '1,200 classes')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def is_web_address(iri: str) -> bool:
    """Whether an IRI from someone's data is safe to link to; ``javascript:`` is an IRI too."""
    try:
        return urlsplit(iri).scheme in ("http", "https")
    except ValueError:
        return False


@dataclass(frozen=True)
class _Inlined:
    style: Markup
    script: Markup
    policy: str


@cache
def _inlined() -> _Inlined:
    static = files("service") / "static"
    style, script = ((static / name).read_text("utf-8") for name in ("base.css", "tables.js"))
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "img-src data:; base-uri 'none'"
    )
    return _Inlined(Markup(style), Markup(script), policy)


def _digest(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
