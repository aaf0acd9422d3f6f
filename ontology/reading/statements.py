"""What a file states, in the one form that every parser's output is turned into."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
DCT = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"

TYPE = RDF + "type"
LABEL = RDFS + "label"
SUBCLASS_OF = RDFS + "subClassOf"
IMPORTS = OWL + "imports"
DEPRECATED = OWL + "deprecated"
DEFINITION = OBO + "IAO_0000115"


@dataclass
class Statements:
    """Triples as plain strings, grouped by property. Blank nodes start with "_:"."""

    links: defaultdict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    texts: defaultdict[str, list[tuple[str, str, str]]] = field(default_factory=lambda: defaultdict(list))
    prefixes: dict[str, str] = field(default_factory=dict)

    def link(self, subject: str, predicate: str, target: str) -> None:
        """State that one resource points at another."""
        self.links[predicate].append((subject, target))

    def text(self, subject: str, predicate: str, value: str, tag: str = "") -> None:
        """State a literal, with its language tag if it has one."""
        self.texts[predicate].append((subject, value, tag))

    def instances(self, *types: str) -> list[str]:
        """The resources of any of these types, in the order stated."""
        wanted = set(types)
        return list(dict.fromkeys(s for s, target in self.links[TYPE] if target in wanted))

    def include(self, other: Statements, scope: str) -> None:
        """Add an imported file, keeping its blank nodes apart by `scope`."""

        def scoped(node: str) -> str:
            return node + scope if node.startswith("_:") else node

        for predicate, links in other.links.items():
            self.links[predicate] += [(scoped(s), scoped(target)) for s, target in links]
        for predicate, texts in other.texts.items():
            self.texts[predicate] += [(scoped(s), value, tag) for s, value, tag in texts]
        self.prefixes = other.prefixes | self.prefixes
