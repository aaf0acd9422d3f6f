"""A user's ontology as plain records, the same whatever syntax it came in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

Scope = Literal["exact", "broad", "narrow", "related", "hidden"]
Kind = Literal["owl", "skos", "skos-xl", "individuals"]


@dataclass(frozen=True, order=True)
class Synonym:
    """Another name for a class. SKOS alternative labels and abbreviations count as exact."""

    text: str
    scope: Scope = "exact"


@dataclass(frozen=True)
class OntologyClass:
    """An OWL class, an OBO term, a SKOS concept, or an individual that stands in for one."""

    iri: str
    label: str
    synonyms: tuple[Synonym, ...] = ()
    definition: str = ""
    parents: tuple[str, ...] = ()
    deprecated: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """The label, then every synonym."""
        return (self.label, *(synonym.text for synonym in self.synonyms))


@dataclass(frozen=True)
class Style:
    """How the file says things, so that a change to it can say them the same way."""

    kind: Kind = "owl"
    tag: str = ""
    """The language tag that its labels carry, if any."""
    parent_property: str = ""
    """What links an individual to its parent; classes and concepts use the standard property."""
    member_of: str = ""
    """The scheme that its concepts are in, or the class that its individuals belong to."""
    synonym_property: str = ""
    """Its own property for synonyms, where it uses none of the standard ones."""
    prefixes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Ontology:
    """The named classes of an ontology in one language, ordered by IRI.

    Every parent is itself one of `classes`.

    >>> ship = OntologyClass("urn:ship", "ship")
    >>> sloop = OntologyClass("urn:sloop", "sloop", parents=("urn:ship",))
    >>> Ontology((ship, sloop)).children["urn:ship"]
    ('urn:sloop',)
    """

    classes: tuple[OntologyClass, ...]
    iri: str = ""
    title: str = ""
    language: str = "en"
    style: Style = Style()
    imports_left_out: tuple[str, ...] = ()

    @cached_property
    def by_iri(self) -> Mapping[str, OntologyClass]:
        """Every class, deprecated or not."""
        return {entry.iri: entry for entry in self.classes}

    @cached_property
    def active(self) -> tuple[OntologyClass, ...]:
        """The classes that are not deprecated."""
        return tuple(entry for entry in self.classes if not entry.deprecated)

    @cached_property
    def children(self) -> Mapping[str, tuple[str, ...]]:
        """The active classes directly under each class; a leaf has an empty tuple."""
        below = defaultdict(list)
        for entry in self.active:
            for parent in entry.parents:
                below[parent].append(entry.iri)
        return {entry.iri: tuple(below[entry.iri]) for entry in self.classes}

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON; `from_dict` reverses it."""
        return asdict(self)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Ontology:
        """The ontology that `to_dict` described."""
        classes = tuple(
            OntologyClass(
                **entry
                | {
                    "synonyms": tuple(Synonym(**synonym) for synonym in entry["synonyms"]),
                    "parents": tuple(entry["parents"]),
                }
            )
            for entry in values["classes"]
        )
        prefixes = tuple(tuple(pair) for pair in values["style"]["prefixes"])
        return cls(
            classes,
            values["iri"],
            values["title"],
            values["language"],
            Style(**values["style"] | {"prefixes": prefixes}),
            tuple(values["imports_left_out"]),
        )
