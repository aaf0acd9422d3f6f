"""A finished chart, and the forms it takes: inline in a page, an SVG file, a PNG file."""

import math
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from html import escape
from typing import ParamSpec
from xml.etree.ElementTree import Element, tostring

from service.charts.drawing import FONT, FONT_SIZE, INK, legal
from service.fonts import font_files

PHONE_WIDTH = 340
_FITS_A_PHONE = 420
_Arguments = ParamSpec("_Arguments")
_CSS_DPI = 96
_MOST_PIXELS = 16_000_000


@dataclass(frozen=True)
class Figure:
    """A chart. Put it in a template as it is, show it in a notebook, or save it for print.

    >>> from service.charts import Bar, bar_chart
    >>> figure = bar_chart([Bar("maximin", 0.19)], title="Recall by method")
    >>> figure.to_png()[:4]
    b'\\x89PNG'
    """

    title: str
    width: int
    height: int
    body: str = field(repr=False)
    redraw: Callable[..., "Figure"] | None = field(default=None, repr=False, compare=False)

    def for_phone(self) -> "Figure | None":
        """The same chart laid out anew for a phone, where shrinking it would leave its text too small."""
        return self.redraw(width=PHONE_WIDTH) if self.redraw and self.width > _FITS_A_PHONE else None

    def __html__(self) -> str:
        """Inline SVG, which Jinja takes as markup."""
        # An image's children are hidden from screen readers, which its links must not be.
        role = "group" if "<a " in self.body else "img"
        return self._svg(f'class="chart" role="{role}" aria-label="{self._label}"', "")

    def to_svg(self) -> str:
        """An SVG document on white, with its text kept as text."""
        return self._svg(
            'xmlns="http://www.w3.org/2000/svg" role="img"',
            f'<title>{self._label}</title><rect width="100%" height="100%" fill="#fff"/>',
        )

    def to_png(self, dpi: int = 300) -> bytes:
        """A PNG image. One that would pass 16 megapixels gets a lower resolution."""
        import resvg_py

        zoom = min(dpi / _CSS_DPI, math.sqrt(_MOST_PIXELS / (self.width * self.height)))
        image = resvg_py.svg_to_bytes(
            svg_string=self.to_svg(), zoom=zoom, font_files=[str(path) for path in font_files().values()]
        )
        return _with_resolution(bytes(image), zoom * _CSS_DPI)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @property
    def _label(self) -> str:
        return escape(legal(self.title))

    def _svg(self, attributes: str, head: str) -> str:
        return (
            f'<svg {attributes} width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" font-family="{FONT}" '
            f'font-size="{FONT_SIZE}" fill="{INK}">{head}{self.body}</svg>'
        )


def finish(root: Element, title: str, width: float, height: float) -> Figure:
    """The figure that shows what was drawn in ``root``."""
    return Figure(title, math.ceil(width), math.ceil(height), tostring(root, encoding="unicode"))


def resizable(draw: Callable[_Arguments, Figure]) -> Callable[_Arguments, Figure]:
    """Let the figures of a function that takes ``width`` draw themselves again at another."""

    @wraps(draw)
    def drawn(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Figure:
        return replace(draw(*arguments, **options), redraw=partial(draw, *arguments, **options))

    return drawn


def _with_resolution(png: bytes, dpi: float) -> bytes:
    """Add a pHYs chunk after the header; without one, layout software assumes 72 dpi."""
    per_metre = round(dpi / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    header_end = 33
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:header_end] + framed + png[header_end:]
