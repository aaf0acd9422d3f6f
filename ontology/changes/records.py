"""The two changes that advice leads to."""

from __future__ import annotations

from dataclasses import dataclass

from ontology.reading.records import Scope, Style
from ontology.reading.statements import OBO_IN_OWL


@dataclass(frozen=True)
class NewClass:
    """A class to create under `parent`."""

    iri: str
    label: str
    parent: str
    definition: str = ""


@dataclass(frozen=True)
class NewSynonym:
    """A name to add to the class `iri`."""

    iri: str
    text: str
    scope: Scope = "exact"

    def owl_property(self, style: Style) -> str:
        """The ontology's own property for synonyms, else the OBO one for this scope."""
        scope = "related" if self.scope == "hidden" else self.scope
        return style.synonym_property or f"{OBO_IN_OWL}has{scope.title()}Synonym"


@dataclass(frozen=True)
class Changes:
    """What a maintainer has accepted."""

    classes: tuple[NewClass, ...] = ()
    synonyms: tuple[NewSynonym, ...] = ()

    def __len__(self) -> int:
        return len(self.classes) + len(self.synonyms)
