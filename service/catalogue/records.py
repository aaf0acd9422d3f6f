"""What readers find in a source, and what the catalogue gives back."""

from dataclasses import dataclass
from typing import NamedTuple

LCSH = "LCSH"
MESH = "MeSH"
FAST = "FAST"
FREE_TEXT = "local"


@dataclass(frozen=True)
class Heading:
    """A heading as a source has it, subdivisions and all.

    The label is empty where the source holds only the IRI. `derived` says that the IRI is the
    BNB's by our rule, and was not in the source.
    """

    iri: str
    label: str
    scheme: str
    authority: str | None = None
    derived: bool = False


class Record(NamedTuple):
    """A serial as a source has it. `event` is the source's IRI for the start of publication."""

    iri: str
    title: str
    year: int | None
    issns: tuple[str, ...]
    headings: tuple[Heading, ...]
    event: str | None = None


class Authority(NamedTuple):
    """An entry in the Library of Congress's list of headings."""

    iri: str
    label: str
    variants: tuple[str, ...] = ()


Entry = Record | Heading | Authority


@dataclass(frozen=True)
class Subject:
    """A heading cut at its first subdivision.

    `lcsh` and `lcsh_label` name the LCSH heading that it is or maps to, and `authority` is that
    heading's id.loc.gov IRI, where known. `derived` says that `iri` is the BNB's by our rule.
    """

    iri: str
    label: str
    scheme: str
    lcsh: str | None = None
    lcsh_label: str | None = None
    authority: str | None = None
    derived: bool = False


@dataclass(frozen=True, slots=True)
class Serial:
    """A journal, with the year in which it began and the X of "Journal of X", where it has them."""

    iri: str
    title: str
    phrase: str | None
    year: int | None
    issns: tuple[str, ...] = ()
    subjects: tuple[Subject, ...] = ()
