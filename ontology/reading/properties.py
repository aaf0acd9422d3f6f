"""Which properties hold labels, synonyms and definitions, and their values in one language."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from ontology.reading.records import Scope
from ontology.reading.statements import (
    DC,
    DCT,
    DEFINITION,
    LABEL,
    OBO,
    OBO_IN_OWL,
    RDFS,
    SKOS,
    SKOS_XL,
    Statements,
)

LABELS = (SKOS + "prefLabel", LABEL)
SYNONYMS: dict[str, Scope] = {
    OBO_IN_OWL + "hasExactSynonym": "exact",
    OBO_IN_OWL + "hasNarrowSynonym": "narrow",
    OBO_IN_OWL + "hasBroadSynonym": "broad",
    OBO_IN_OWL + "hasRelatedSynonym": "related",
    OBO + "IAO_0000118": "exact",
    SKOS + "altLabel": "exact",
    SKOS + "hiddenLabel": "hidden",
}
_SYNONYM_NAME = re.compile(
    r"(synonyms?|full.?syn|abbrev(iation)?|acronym|alt(ernat(iv)?e)?.?(label|term|name))$",
    re.IGNORECASE,
)


def local_name(iri: str) -> str:
    """What follows the last "#", "/" or ":"."""
    return re.split(r"[#/:]", iri)[-1]


def flatten_skos_xl(found: Statements) -> None:
    """State each SKOS-XL label as the plain SKOS label that it entails."""
    forms = defaultdict(list)
    for label, value, tag in found.texts[SKOS_XL + "literalForm"]:
        forms[label].append((value, tag))
    for name in ("prefLabel", "altLabel", "hiddenLabel"):
        for concept, label in found.links[SKOS_XL + name]:
            for value, tag in forms[label]:
                found.text(concept, SKOS + name, value, tag)


def properties_named(found: Statements, among: Iterable[str], pattern: re.Pattern[str]) -> list[str]:
    """The properties whose IRI or label matches; many ontologies coin their own."""
    candidates = set(among)
    named = {iri for iri in candidates if pattern.search(local_name(iri))}
    named |= {s for s, label, _ in found.texts[LABEL] if s in candidates and pattern.search(label)}
    return sorted(named)


def synonym_properties(found: Statements) -> dict[str, Scope]:
    """The standard properties, their sub-properties, and those named like them."""
    scopes = dict(SYNONYMS)
    for child, parent in found.links[RDFS + "subPropertyOf"]:
        if parent in SYNONYMS:
            scopes.setdefault(child, SYNONYMS[parent])
    for iri in properties_named(found, found.texts, _SYNONYM_NAME):
        scopes.setdefault(iri, "exact")
    return scopes


def definition_properties(found: Statements) -> list[str]:
    """Where a definition may be, the likeliest first."""
    own = properties_named(found, found.texts, re.compile("definition$", re.IGNORECASE))
    notes = [DCT + "description", DC + "description", SKOS + "scopeNote", RDFS + "comment"]
    return list(dict.fromkeys([DEFINITION, SKOS + "definition", *own, *notes]))


def values(found: Statements, properties: Iterable[str], language: str) -> dict[str, list[str]]:
    """Each resource's values in a language or in none, the best first.

    For "en", "en" comes before "en-GB", and that before an untagged value.
    """
    language = language.lower()
    primary = language.partition("-")[0]
    ranked = defaultdict(list)
    for position, predicate in enumerate(properties):
        for subject, value, tag in found.texts.get(predicate, ()):
            if value.strip() and tag.lower().partition("-")[0] in (primary, ""):
                fit = (not tag, tag.lower() != language)
                ranked[subject].append((position, fit, " ".join(value.split())))
    return {subject: [entry[-1] for entry in sorted(found)] for subject, found in ranked.items()}
