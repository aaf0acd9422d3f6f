"""From an ontology file to its records."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import replace
from os import PathLike
from pathlib import Path
from urllib.parse import unquote

from xopen import xopen

from ontology.reading import properties
from ontology.reading.guards import MAX_BYTES
from ontology.reading.hierarchy import Hierarchy, find_hierarchy
from ontology.reading.imports import declared_imports, include_imports
from ontology.reading.properties import LABELS, local_name, values
from ontology.reading.records import Ontology, OntologyClass, Style, Synonym
from ontology.reading.statements import (
    DC,
    DCT,
    DEPRECATED,
    OBO_IN_OWL,
    OWL,
    SKOS,
    SUBCLASS_OF,
    Statements,
)
from ontology.reading.syntaxes import parse
from tracer.damage import naming_damage
from tracer.errors import InputError, LimitError
from tracer.progress import note


def read_ontology(path: str | PathLike[str], language: str = "en", imports: bool = False) -> Ontology:
    """Read OWL (RDF/XML, OWL/XML, Turtle, functional syntax), OBO, OBO Graphs, SKOS or SKOS-XL.

    Text in `language` and text without a language tag is kept. No other file is opened and no
    request is made unless `imports` is true.
    """
    path = Path(path)
    found = parse(_content(path), path.name, path.resolve().as_uri())
    iri = next(iter(found.instances(OWL + "Ontology") or found.instances(SKOS + "ConceptScheme")), "")
    left_out = include_imports(found, path) if imports else declared_imports(found)
    properties.flatten_skos_xl(found)
    hierarchy = find_hierarchy(found)
    classes = _classes(found, hierarchy, language)
    if not classes:
        raise InputError(_why_empty(path, found, hierarchy, language, [] if imports else left_out))
    if left_out:
        way_out = "" if imports else " Add --imports to fetch them."
        note(f"Imports left out: {', '.join(left_out)}.{way_out}")
    if unlabelled := len(hierarchy.members) - len(classes):
        note(f'Left out {unlabelled:,} of its classes, for lack of a label in "{language}".')
    titles = values(found, (DCT + "title", DC + "title", *LABELS), language)
    schemes = found.instances(SKOS + "ConceptScheme")
    title = next((titles[node][0] for node in (iri, *schemes) if node in titles), path.name)
    style = _style(found, hierarchy, language)
    iri = "" if iri.startswith(("_:", "file:")) else iri
    return Ontology(classes, iri, title, language, style, tuple(left_out))


def _content(path: Path) -> bytes:
    try:
        with naming_damage(path), xopen(path, "rb", threads=0) as source:
            content = source.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise LimitError(f"{path.name} holds more than {MAX_BYTES:,} bytes. Extract a module of it.")
    return bytes(content)


def _classes(found: Statements, hierarchy: Hierarchy, language: str) -> tuple[OntologyClass, ...]:
    labels = values(found, LABELS, language)
    labelled = {s for predicate in LABELS for s, text, _ in found.texts[predicate] if text.strip()}
    for member in hierarchy.members - labelled:
        if hierarchy.style.kind in ("owl", "individuals") and (name := _label_from_iri(member)):
            labels[member] = [name]
    kept = hierarchy.members & labels.keys()
    parents = hierarchy.parents_among(kept)
    definitions = values(found, properties.definition_properties(found), language)
    deprecated = _deprecated(found)
    synonyms: defaultdict[str, set[Synonym]] = defaultdict(set)
    for predicate, scope in properties.synonym_properties(found).items():
        for subject, texts in values(found, [predicate], language).items():
            synonyms[subject] |= {Synonym(text, scope) for text in texts}

    def entry(iri: str) -> OntologyClass:
        label, *others = labels[iri]
        names = synonyms[iri] | {Synonym(text) for text in others}
        return OntologyClass(
            iri,
            label,
            tuple(sorted(name for name in names if name.text != label)),
            definitions.get(iri, [""])[0],
            parents[iri],
            iri in deprecated,
        )

    return tuple(map(entry, sorted(kept)))


def _label_from_iri(iri: str) -> str:
    """The words of an IRI such as ".../CheesyPizza"; nothing for one that is only a code."""
    name = unquote(local_name(iri))
    if re.search(r"\d{3}", name) or not re.search(r"[^\W\d_]{2}", name):
        return ""
    return " ".join(re.sub(r"_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name).split())


def _deprecated(found: Statements) -> set[str]:
    graveyards = (OBO_IN_OWL + "ObsoleteClass", OWL + "DeprecatedClass")
    return {
        *(s for s, value, _ in found.texts[DEPRECATED] if value.strip().lower() in ("true", "1")),
        *(child for child, parent in found.links[SUBCLASS_OF] if parent in graveyards),
        *found.instances(OWL + "DeprecatedClass"),
    }


def _label_tags(found: Statements, hierarchy: Hierarchy) -> Counter[str]:
    labels = (entry for predicate in LABELS for entry in found.texts[predicate])
    return Counter(sorted(tag.lower() for s, _, tag in labels if s in hierarchy.members))


def _style(found: Statements, hierarchy: Hierarchy, language: str) -> Style:
    primary = language.lower().partition("-")[0]
    tags = [tag for tag, _ in _label_tags(found, hierarchy).most_common()]
    used = [name for name in properties.synonym_properties(found) if found.texts.get(name)]
    own = not any(name in properties.SYNONYMS for name in used)
    return replace(
        hierarchy.style,
        tag=next((tag for tag in tags if tag.partition("-")[0] in (primary, "")), ""),
        synonym_property=max(used, key=lambda name: len(found.texts[name])) if used and own else "",
        prefixes=tuple(sorted(pair for pair in found.prefixes.items() if pair[0])),
    )


def _why_empty(
    path: Path, found: Statements, hierarchy: Hierarchy, language: str, unfetched: list[str]
) -> str:
    if tags := sorted(filter(None, _label_tags(found, hierarchy))):
        return (
            f'{path.name} has no labels in "{language}". '
            f"Choose one of its languages with --language: {', '.join(tags)}."
        )
    if unfetched:
        return (
            f"{path.name} has no classes of its own. "
            f"Add --imports to fetch what it imports: {', '.join(unfetched)}"
        )
    return f"{path.name} has no labelled OWL classes, OBO terms or SKOS concepts."
