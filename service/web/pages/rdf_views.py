"""RDF for people: the SPARQL editor, and the page behind each IRI."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox
from flask import url_for

from ontology.namespaces import PREFIXES, VOCAB
from queries.named import all_queries
from service.web.context import href, workspace
from service.web.negotiation import RDF_SUFFIXES
from service.web.pages.addresses import published_url, subject_url
from service.web.pages.rendering import render_page

_TYPE = PREFIXES["rdf"] + "type"
_NAMING = (PREFIXES["skos"] + "prefLabel", PREFIXES["rdfs"] + "label", PREFIXES["dct"] + "title")
_NUMBERS = {PREFIXES["xsd"] + name for name in ("integer", "decimal", "float", "double")}
_TABLE_FORMATS = {"CSV": "csv", "TSV": "tsv", "JSON": "json", "XML": "xml"}
_GRAPH_FORMATS = {label: suffix for suffix, (*_, label) in RDF_SUFFIXES.items()}


@dataclass(frozen=True)
class Term:
    """An RDF term as it is shown. ``iri`` is empty for a literal."""

    text: str
    iri: str = ""
    url: str | None = None
    language: str | None = None
    is_number: bool = False


def render_sparql(
    query: str,
    variables: Sequence[str] = (),
    rows: Sequence[Sequence[object]] = (),
    total: int = 0,
    boolean: bool | None = None,
    graph: bool = False,
    error: str | None = None,
    position: tuple[int, int] | None = None,
) -> str:
    """The editor, with the query's result or what is wrong with it."""
    stock = {
        each.name.removeprefix("stock/"): (each.summary, each.filled())
        for each in all_queries("stock")
        if all(parameter.default is not None for parameter in each.parameters)
    }
    base, lines = workspace().state().base_iri, query.split("\n")
    shown = [[_shown(term, base, {}) for term in row] for row in rows]
    return render_page(
        "sparql.html",
        query=query,
        stock=stock,
        variables=variables,
        rows=shown,
        numeric=[name for name, *column in zip(variables, *shown, strict=True) if _holds_numbers(column)],
        total=total,
        boolean=boolean,
        formats=_GRAPH_FORMATS if graph else _TABLE_FORMATS,
        error=error,
        position=position,
        faulty_line=lines[position[0] - 1].rstrip("\r") if position and position[0] <= len(lines) else "",
    )


def render_resource(iri: str, triples: Sequence[ox.Triple], formats: Mapping[str, str]) -> str:
    """What is said of a resource and of its parts, and what points at it."""
    base = workspace().state().base_iri
    names = {
        _iri(triple.subject): triple.object.value
        for naming in reversed(_NAMING)
        for triple in triples
        if triple.predicate.value == naming and isinstance(triple.object, ox.Literal)
    }
    statements: dict[str, dict[Term, list[Term]]] = {iri: {}}
    incoming: dict[Term, list[Term]] = {}
    described = {
        _iri(t.subject) for t in triples if t.predicate.value not in _NAMING and _iri(t.object) != iri
    }
    for triple in sorted(
        triples, key=lambda t: (t.predicate.value != _TYPE, t.predicate.value, str(t.object))
    ):
        subject, predicate = _iri(triple.subject), _shown(triple.predicate, base, {})
        if subject == iri or subject in described:
            labels = {} if triple.predicate.value == _TYPE else names
            statements.setdefault(subject, {}).setdefault(predicate, []).append(
                _shown(triple.object, base, labels)
            )
        elif _iri(triple.object) == iri:
            incoming.setdefault(predicate, []).append(_shown(triple.subject, base, names))
    own = statements.pop(iri)
    parts = [
        (_named(part, base, names), part.removeprefix(VOCAB) if part.startswith(VOCAB) else None, said)
        for part, said in sorted(
            statements.items(), key=lambda item: (not item[0].startswith(VOCAB), item[0])
        )
    ]
    return render_page(
        "resource.html",
        iri=iri,
        title=_named(iri, base, names).text,
        own=own,
        described=parts,
        incoming=incoming,
        formats=formats,
        page=_page_of(iri, names, {_iri(t.object) for t in triples if _iri(t.subject) == iri}),
    )


def _holds_numbers(column: Sequence[Any]) -> bool:
    return {term.is_number for term in column if term.text} == {True}


def _page_of(iri: str, names: Mapping[str, str], objects: set[str]) -> str | None:
    """The page that draws this resource, if it is a trace, a word or a subject."""
    if f"{VOCAB}Trace" in objects:
        url = published_url(iri)
        return None if url == href(iri) else url
    if f"{VOCAB}Word" in objects and iri in names:
        return url_for("word.page", word=names[iri])
    return subject_url(iri) if f"{VOCAB}CatalogueSubject" in objects else None


def _iri(term: Any) -> str:
    return term.value if isinstance(term, ox.NamedNode) else str(term)


def _shown(term: object, base: str, names: Mapping[str, str]) -> Term:
    if isinstance(term, ox.NamedNode):
        return _named(term.value, base, names)
    if isinstance(term, ox.Literal):
        return Term(term.value, language=term.language, is_number=term.datatype.value in _NUMBERS)
    return Term("" if term is None else str(term))


def _named(iri: str, base: str, names: Mapping[str, str]) -> Term:
    prefixed = (
        f"{prefix}:{iri.removeprefix(namespace)}"
        for prefix, namespace in PREFIXES.items()
        if iri.startswith(namespace) and iri != namespace
    )
    return Term(names.get(iri) or next(prefixed, iri.removeprefix(base) or iri), iri, href(iri))
