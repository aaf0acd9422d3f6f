"""OBO flat files (through fastobo) and OBO Graphs JSON, as statements."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import fastobo

from ontology.reading.statements import (
    DEFINITION,
    DEPRECATED,
    IMPORTS,
    LABEL,
    OBO,
    OBO_IN_OWL,
    OWL,
    SUBCLASS_OF,
    TYPE,
    Statements,
)

_HEADER_TAGS = {"ontology", "idspace"}
_TERM_TAGS = {"id", "name", "def", "synonym", "is_a", "intersection_of", "is_obsolete"}
_QUOTED = re.compile(r'\s*("(?:[^"\\]|\\.)*")\s*(EXACT|BROAD|NARROW|RELATED)?')
_OLD_SYNONYM = re.compile(r"(exact|broad|narrow|related)_synonym")


def _clause(tag: str, value: str) -> str:
    """A term's line without its references, which is where real files break the grammar."""
    old = _OLD_SYNONYM.fullmatch(tag)
    quoted = _QUOTED.match(value)
    if quoted and tag == "def":
        return f"def: {quoted[1]} []"
    if quoted and (old or tag == "synonym"):
        return f"synonym: {quoted[1]} {old[1].upper() if old else quoted[2] or 'RELATED'} []"
    return f"{tag}: {value.strip()}" if tag in _TERM_TAGS else ""


def _lines_that_matter(text: str, found: Statements) -> str:
    """Blank out what advice never reads, so that a fault there does not stop the parser.

    Every line keeps its number, for error messages.
    """
    kept, stanza = [], ""
    for line in map(str.strip, text.split("\n")):
        tag, _, value = line.partition(":")
        if line.startswith("["):
            stanza = line.partition("!")[0].strip()
            kept.append(stanza if stanza == "[Term]" else "")
        elif stanza:
            kept.append(_clause(tag, value) if stanza == "[Term]" else "")
        else:
            if tag == "import":
                found.link("", IMPORTS, value.partition(" !")[0].strip())
            kept.append(line if tag in _HEADER_TAGS else "")
    return "\n".join([*kept, ""])


def parse_obo(text: str) -> Statements:
    """The terms of an OBO 1.0 to 1.4 file, under the IRIs that its OWL form has."""
    found = Statements()
    document = fastobo.loads(_lines_that_matter(text, found), threads=1)
    name = ""
    for entry in document.header:
        if isinstance(entry, fastobo.header.IdspaceClause):
            found.prefixes[str(entry.prefix)] = str(entry.url)
        elif isinstance(entry, fastobo.header.OntologyClause):
            name = entry.ontology
            found.link(name if "://" in name else f"{OBO}{name}.owl", TYPE, OWL + "Ontology")

    def iri(identifier: object) -> str:
        if isinstance(identifier, fastobo.id.PrefixedIdent):
            prefix = str(identifier.prefix)
            usual = OWL if prefix == "owl" else f"{OBO}{prefix}_"
            return f"{found.prefixes.get(prefix, usual)}{identifier.local}"
        if isinstance(identifier, fastobo.id.Url):
            return str(identifier)
        return f"{name if '://' in name else OBO + name}#{identifier}"

    for frame in document:
        term = iri(frame.id)
        found.link(term, TYPE, OWL + "Class")
        for clause in frame:
            match clause.raw_tag():
                case "name":
                    found.text(term, LABEL, clause.name)
                case "def":
                    found.text(term, DEFINITION, clause.definition)
                case "synonym":
                    scope = clause.synonym.scope.title()
                    found.text(term, f"{OBO_IN_OWL}has{scope}Synonym", clause.synonym.desc)
                case "is_a":
                    found.link(term, SUBCLASS_OF, iri(clause.term))
                case "intersection_of" if clause.typedef is None:
                    found.link(term, SUBCLASS_OF, iri(clause.term))
                case "is_obsolete" if clause.obsolete:
                    found.text(term, DEPRECATED, "true")
    return found


def parse_obo_graphs(document: Mapping[str, Any]) -> Statements:
    """The classes of an OBO Graphs document."""
    found = Statements()

    def iri(identifier: str) -> str:
        return identifier if "://" in identifier else OBO + identifier.replace(":", "_", 1)

    def annotate(subject: str, meta: Mapping[str, Any]) -> None:
        for entry in meta.get("basicPropertyValues", ()):
            found.text(subject, str(entry["pred"]), str(entry.get("val", "")))

    for graph in document["graphs"]:
        if "id" in graph:
            found.link(str(graph["id"]), TYPE, OWL + "Ontology")
            annotate(str(graph["id"]), graph.get("meta") or {})
        for node in graph.get("nodes", ()):
            if node.get("type", "CLASS") != "CLASS":
                continue
            term, meta = iri(node["id"]), node.get("meta") or {}
            found.link(term, TYPE, OWL + "Class")
            found.text(term, LABEL, str(node.get("lbl") or ""))
            found.text(term, DEFINITION, str((meta.get("definition") or {}).get("val", "")))
            for synonym in meta.get("synonyms", ()):
                kind = synonym.get("pred", "hasRelatedSynonym")
                found.text(term, OBO_IN_OWL + kind, str(synonym["val"]))
            if meta.get("deprecated"):
                found.text(term, DEPRECATED, "true")
            annotate(term, meta)
        for edge in graph.get("edges", ()):
            if edge["pred"] in ("is_a", "rdfs:subClassOf", SUBCLASS_OF):
                found.link(iri(edge["sub"]), SUBCLASS_OF, iri(edge["obj"]))
        for axiom in graph.get("logicalDefinitionAxioms", ()):
            for genus in axiom.get("genusIds", ()):
                found.link(iri(axiom["definedClassId"]), SUBCLASS_OF, iri(genus))
    return found
