"""SVG marks and the palette.

Everything is styled by presentation attributes, never by ``style``: the same markup then passes a
strict Content-Security-Policy and looks the same in a page, a notebook and a printer's software.
"""

import re
import unicodedata
from xml.etree.ElementTree import Element, SubElement

# Each of these reaches WCAG's 4.5:1 on white, so it may colour text as well as marks.
INK = "#22262b"
MUTED = "#5d646c"
BLUE = "#2b5c85"
RED = "#9a2f2f"
GREEN = "#27705c"
OCHRE = "#9c5f0c"
PURPLE = "#6b4c8f"

GREY = "#a9adb2"
RULE = "#e6e2d8"
WASH = "#f5f0e2"
WHITE = "#fff"

FONT = "'Source Sans Pro', 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
FONT_SIZE = 13
SMALL = 11.5

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Attribute = str | float | None


def legal(text: str) -> str:
    """The text with a replacement mark for each character that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def add(parent: Element, tag: str, **attributes: Attribute) -> Element:
    """Append an element. ``stroke_width`` is written ``stroke-width``, and None is left out."""
    return SubElement(
        parent,
        tag,
        {
            name.rstrip("_").replace("_", "-"): (
                legal(value) if isinstance(value, str) else f"{round(value, 2):g}"
            )
            for name, value in attributes.items()
            if value is not None
        },
    )


def write(parent: Element, x: float, y: float, text: str, **attributes: Attribute) -> Element:
    """Append a line of text whose middle is at height ``y``."""
    element = add(parent, "text", x=x, y=y, dy=".33em", **attributes)
    element.text = legal(text)
    return element


def write_over(parent: Element, x: float, y: float, text: str, **attributes: Attribute) -> Element:
    """Append text with a white rim, so that it stays legible where lines pass behind it."""
    rim = {"stroke": WHITE, "stroke-width": "3", "stroke-linejoin": "round", "paint-order": "stroke"}
    element = write(parent, x, y, text, **attributes)
    element.attrib.update(rim)
    return element


def hint(element: Element, text: str) -> Element:
    """Give an element a tooltip."""
    SubElement(element, "title").text = legal(text)
    return element


def link(parent: Element, href: str | None, **attributes: Attribute) -> Element:
    """Where to draw a mark that leads to ``href``: inside a link, or else in the parent itself."""
    return add(parent, "a", href=href, **attributes) if href else parent


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """An estimate on the wide side, since the reader's machine may substitute another font."""
    return size * sum(map(_advance, text))


def _advance(character: str) -> float:
    if character in "ijltfr .,:;'!|()-":
        return 0.32
    if character in "mwMW":
        return 0.86
    if character.isascii():
        return 0.66 if character.isupper() else 0.55
    return 1.0 if unicodedata.east_asian_width(character) in "WF" else 0.58


def shorten(text: str, width: float, size: float = FONT_SIZE) -> str:
    """The text, cut with an ellipsis if it would not fit.

    >>> shorten("Journal of nervous and mental disease", 100)
    'Journal of ner…'
    """
    if text_width(text, size) <= width:
        return text
    used = size * 0.9
    for end, character in enumerate(text):
        used += size * _advance(character)
        if used > width:
            return text[: max(end, 1)].rstrip() + "…"
    return text


def marker(parent: Element, shape: int, x: float, y: float, colour: str, r: float = 3) -> Element:
    """A disc, square, diamond, triangle or ring: what tells marks apart without colour."""
    match shape % 5:
        case 0:
            return add(parent, "circle", cx=x, cy=y, r=r, fill=colour)
        case 1:
            return add(parent, "rect", x=x - r, y=y - r, width=2 * r, height=2 * r, fill=colour)
        case 2:
            r *= 1.35
            return polygon(parent, [(x - r, y), (x, y - r), (x + r, y), (x, y + r)], fill=colour)
        case 3:
            r *= 1.25
            return polygon(parent, [(x - r, y + r), (x, y - r), (x + r, y + r)], fill=colour)
    return add(parent, "circle", cx=x, cy=y, r=r, fill=WHITE, stroke=colour, stroke_width=1.5)


def polygon(parent: Element, points: list[tuple[float, float]], **attributes: Attribute) -> Element:
    """Append a closed shape through the points."""
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return add(parent, "polygon", points=corners, **attributes)
