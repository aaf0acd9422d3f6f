"""Subject headings: their schemes, their one spelling, and their IRIs."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from ontology.iris import segment
from ontology.namespaces import BNB_LCSH, LOC_LCSH, LOCAL, PREFIXES
from service.catalogue.identifiers import authority_iri, bnb_iri, mended_iri
from service.catalogue.records import FAST, FREE_TEXT, LCSH, MESH, Heading

TOPIC_LCSH = PREFIXES["blt"] + "TopicLCSH"
_SCHEMES = {
    LCSH: (LOC_LCSH[:-1], r"lcsh|lc|library of congress.*|.*id\.loc\.gov/authorities/subjects/?|.*/lcsh/?"),
    MESH: ("http://id.nlm.nih.gov/mesh", r"mesh|medical subject headings|.*/mesh/?"),
    FAST: ("http://id.worldcat.org/fast", r"fast|.*/fast/?"),
}
_NOT_A_TOPIC = re.compile(
    re.escape(PREFIXES["blt"]) + r"(?:TopicDDC|(?:Place|Person|Family|Organization)Concept)$"
    r"|http://bnb\.data\.bl\.uk/id/(?!concept/(?:lcsh|mesh)/)|https?://dewey\.info/"
)
_SUBDIVISION = re.compile(r"\s*(?:--+|—)\s*|\s+–\s+")
_FINAL_STOP = re.compile(r"(?<!\betc)(?<!\b[A-Z])(?<!\bInc)\.$")


@lru_cache(maxsize=1 << 10)
def scheme_name(text: str) -> str:
    """A scheme's usual name, from a code or an IRI.

    >>> [scheme_name(text) for text in ("mesh", "http://id.loc.gov/authorities/subjects", "", "gnd")]
    ['MeSH', 'LCSH', 'local', 'gnd']
    """
    text = unicodedata.normalize("NFKC", text).strip(" .")
    for name, (_, spellings) in _SCHEMES.items():
        if re.fullmatch(spellings, text, re.IGNORECASE):
            return name
    return re.split(r"[/#]", text.rstrip("/#"))[-1].lower() or FREE_TEXT


def scheme_iri(name: str) -> str:
    """The IRI of a scheme, which is ours unless the scheme is well known."""
    return _SCHEMES[name][0] if name in _SCHEMES else f"{LOCAL}id/scheme/{segment(name)}"


def tidy_heading(text: str, scheme: str = LCSH) -> str:
    """One spelling for a heading: `--` before each subdivision, and no closing full stop.

    >>> tidy_heading("Tourism -- Periodicals."), tidy_heading("*Neoplasms/radiotherapy", "MeSH")
    ('Tourism--Periodicals', 'Neoplasms--radiotherapy')
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if scheme == MESH:
        text = text.replace("*", "").replace("/", "--")
    return "--".join(_FINAL_STOP.sub("", part) for part in _SUBDIVISION.split(text) if part.strip("."))


def main_heading(label: str) -> str:
    """A tidy heading cut at its first subdivision."""
    return label.partition("--")[0]


def minted_iri(label: str, scheme: str) -> str:
    """The IRI for a heading that came without one. Only LCSH headings have a place at the BNB."""
    if scheme == LCSH:
        return bnb_iri(label)
    return f"{LOCAL}id/subject/{segment(scheme.lower())}/{segment(label)}"


@lru_cache(maxsize=1 << 16)
def heading(text: str, scheme: str, iri: str | None = None, authority: str | None = None) -> Heading | None:
    """A heading under the source's IRI, else under one made from its label. None if it has neither."""
    label = tidy_heading(text, scheme)
    if iri and (given := authority_iri(iri) or mended_iri(iri)):
        return Heading(given, label, scheme, authority or authority_iri(given))
    if not re.search(r"\w", main_heading(label)):
        return None
    return Heading(minted_iri(label, scheme), label, scheme, authority, derived=scheme == LCSH)


def described_heading(iri: str, labels: Collection[str], links: Collection[str]) -> Heading | None:
    """The heading that RDF describes, or None for a class number, a place, a person or a body.

    `links` are its types, its schemes and what it is the same as.
    """
    if any(map(_NOT_A_TOPIC.match, (iri, *links))):
        return None
    authority = min(filter(None, map(authority_iri, (iri, *links))), default=None)
    named = {scheme_name(link) for link in (iri.rpartition("/")[0], *links)}
    if authority or TOPIC_LCSH in links or iri.startswith(BNB_LCSH):
        named.add(LCSH)
    scheme = next((name for name in _SCHEMES if name in named), FREE_TEXT)
    return heading(min(labels, default=""), scheme, None if iri.startswith("_:") else iri, authority)
