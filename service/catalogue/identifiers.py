"""The IRIs and ISSNs of catalogue records: mending those we are given, and making the rest."""

import re
from urllib.parse import quote

from ontology.iris import digest
from ontology.namespaces import BNB_LCSH, LOC_LCSH, LOCAL

_PLAINLY_VALID = re.compile(r"https?://[A-Za-z0-9.-]+/[A-Za-z0-9._~/-]*")
_UNWANTED = re.compile(r"""[\x00-\x20\x7f-\x9f<>"{}|^`\\\[\]]|%(?![0-9A-Fa-f]{2})""")
_AUTHORITY = re.compile(r"https?://id\.loc\.gov/authorities/(?:subjects/)?(sh\d+)(?:#concept|\.html)?")
_PLAIN_ISSN = re.compile(r"[0-9]{4}-[0-9]{3}[0-9X]")
_ISSN = re.compile(r"(?<![\dX])(\d{4})[-‐‑–\s]?(\d{3}[\dX])(?![\dX])", re.IGNORECASE)


def mended_iri(text: str) -> str | None:
    """The IRI with what may not stand in one percent-encoded; None if that is not enough.

    >>> mended_iri("http://example.org/100% [sic]")
    'http://example.org/100%25%20%5Bsic%5D'
    """
    if _PLAINLY_VALID.fullmatch(text):
        return text
    from pyoxigraph import NamedNode

    address, mark, fragment = _UNWANTED.sub(lambda found: quote(found[0]), text.strip()).partition("#")
    try:
        return NamedNode(address + mark + fragment.replace("#", "%23")).value
    except ValueError:
        return None


def bnb_iri(heading: str) -> str:
    """The IRI that the British National Bibliography gives an LCSH heading, by a rule inferred from examples.

    >>> bnb_iri("Tourism--Periodicals")
    'http://bnb.data.bl.uk/id/concept/lcsh/TourismPeriodicals'
    """
    return BNB_LCSH + quote(re.sub(r"--|[\s.,;:']", "", heading), safe="")


def authority_iri(text: str) -> str | None:
    """An LCSH IRI at id.loc.gov as that service's own RDF spells it, or None for anything else."""
    found = _AUTHORITY.fullmatch(text.strip())
    return LOC_LCSH + found[1] if found else None


def serial_iri(*content: object) -> str:
    """An IRI for a serial that came without one. The same record gets the same IRI from any file."""
    return f"{LOCAL}id/serial/{digest(*content)}"


def issns_in(text: str) -> tuple[str, ...]:
    """The ISSNs in a cell or field.

    >>> issns_in("0047-2875 (Print); 1552676x")
    ('0047-2875', '1552-676X')
    """
    if _PLAIN_ISSN.fullmatch(text):
        return (text,)
    # A spreadsheet takes an ISSN with no hyphen for a number, and drops its leading zeros.
    if number := re.fullmatch(r"(\d{5,8})(?:\.0)?", text):
        text = number[1].zfill(8)
    return tuple(f"{first}-{second.upper()}" for first, second in _ISSN.findall(text))
