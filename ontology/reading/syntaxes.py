"""Tell an ontology's syntax from its content, and hand it to that syntax's parser.

A ".owl" file can be any of four syntaxes, so the name is no guide. Parsers that know about OWL
get the text without its imports; pyoxigraph reads only triples, and fetches no JSON-LD context.
"""

from __future__ import annotations

import html
import io
import json
import re
from xml.parsers.expat import ExpatError

import pyoxigraph
from pyoxigraph import RdfFormat

from ontology.reading.guards import check_brackets, checked_xml_root
from ontology.reading.obo import parse_obo, parse_obo_graphs
from ontology.reading.statements import IMPORTS, OWL, Statements
from tracer.errors import InputError, LimitError

_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_LEADING_COMMENTS = re.compile(r"(?:\s+|[#!][^\n]*)*+")
_OWL_XML_IMPORT = re.compile(r"<(?:\w+:)?Import>([^<]*)</(?:\w+:)?Import>")
_FUNCTIONAL_IMPORT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|#[^\n]*|<[^<>\s]*>|\bImport\s*\(([^)]*)\)')
_FUNCTIONAL_PREFIX = re.compile(r"Prefix\s*\(\s*([\w.-]*):\s*=\s*<([^>]*)>")

# The first pattern that matches the start of the text names the syntax.
_OPENINGS = {
    "XML": re.compile(r"<[?!]|<[\w.-]+(?::[\w.-]+)?\s|<html", re.IGNORECASE),
    "OWL functional syntax": re.compile(r"(?:Prefix|Ontology)\s*\("),
    "Manchester syntax": re.compile(r"(?:Prefix|Ontology):\s"),
    "OBO": re.compile(r"\[(?:Term|Typedef)\]|[a-z][\w-]+:\s"),
    "JSON": re.compile(r"\{|\[\s*\{"),
    "Turtle": re.compile(""),
}


def parse(content: bytes, name: str, base: str) -> Statements:
    """What the file called `name` states; relative IRIs resolve against `base`."""
    text = _decoded(content, name)
    opening = _LEADING_COMMENTS.match(text)
    start = opening.end() if opening else 0
    syntax = next(key for key, pattern in _OPENINGS.items() if pattern.match(text, start))
    try:
        match syntax:
            case "XML":
                return _xml(text, base)
            case "OWL functional syntax":
                return _functional(text, base)
            case "Manchester syntax":
                raise ValueError("save it as RDF/XML, Turtle or functional syntax instead")
            case "OBO":
                return parse_obo(text)
            case "JSON":
                return _json(text, base)
        return _rdf(text, RdfFormat.TRIG, base)
    except LimitError as error:
        raise LimitError(f"{name} was not read: {error}.") from None
    except (SyntaxError, ValueError, ExpatError) as error:
        reason = " ".join(str(error).split())[:300]
    except (LookupError, TypeError, AttributeError) as error:
        reason = f"something that the format requires is missing or misplaced ({error})"
    except BaseException as error:
        # A panic in a Rust parser arrives as a class that cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        reason = "the parser gave up on it"
    raise InputError(f"{name} cannot be read as {syntax}: {reason}")


def _decoded(content: bytes, name: str) -> str:
    declared = _XML_ENCODING.match(content)
    encoding = declared[1].decode("ascii") if declared else json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except (UnicodeError, LookupError):
        raise InputError(f"{name} is not {encoding} text. Save it as UTF-8.") from None


def _rdf(text: str, syntax: RdfFormat, base: str) -> Statements:
    found = Statements()

    def node(term: object) -> str:
        return term.value if isinstance(term, pyoxigraph.NamedNode) else f"_:{term}"

    # Lenient, because one IRI with a space in a cross-reference should not cost the whole file.
    parser = pyoxigraph.parse(text, syntax, base_iri=base, lenient=True)
    for subject, predicate, value, _graph in parser:
        if isinstance(value, pyoxigraph.Literal):
            found.text(node(subject), predicate.value, value.value, value.language or "")
        else:
            found.link(node(subject), predicate.value, node(value))
    found.prefixes = dict(parser.prefixes)
    return found


def _xml(text: str, base: str) -> Statements:
    # The declaration may name an encoding that the decoded text no longer has.
    text = _XML_DECLARATION.sub("", text)
    if re.match(r"\s*<(?:!doctype\s+)?html", text, re.IGNORECASE):
        raise ValueError("it is a web page; download the raw ontology file instead")
    if checked_xml_root(text) == OWL + "Ontology" and "rdf:about" not in text:
        return _owl_xml(text, base)
    found = _rdf(text, RdfFormat.RDF_XML, base)
    found.prefixes |= dict(re.findall(r'xmlns:([\w.-]+)="(http[^"&]*)"', text[:20_000]))
    return found


def _owl_xml(text: str, base: str) -> Statements:
    from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples

    found = Statements()

    # In a misshapen axiom, owlready2 passes a literal's pair where a node belongs.
    def link(subject: object, predicate: object, target: object) -> None:
        found.link(str(subject), str(predicate), str(target))

    def literal(subject: object, predicate: object, value: object, kind: str) -> None:
        found.text(str(subject), str(predicate), str(value), kind[1:] if kind.startswith("@") else "")

    for target in _OWL_XML_IMPORT.findall(text):
        found.link("", IMPORTS, html.unescape(target).strip())
    text = _OWL_XML_IMPORT.sub("", text)
    if "ontologyIRI" not in text:  # The standard lets it be left out; owlready2 does not.
        text = re.sub(r"<(\w+:)?Ontology\b", rf'\g<0> ontologyIRI="{html.escape(base)}"', text, count=1)
    try:
        owlxml_2_ntriples.parse(io.BytesIO(text.encode("utf-8")), link, literal)
    except OwlReadyOntologyParsingError as error:
        raise ValueError(str(error).replace(" in file ???", "")) from None
    found.prefixes = dict(re.findall(r'Prefix name="([^"]+)" IRI="([^"&]*)"', text))
    return found


def _functional(text: str, base: str) -> Statements:
    import pyhornedowl

    check_brackets(text)
    prefixes = dict(_FUNCTIONAL_PREFIX.findall(text))
    imports = []

    def without_import(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        prefix, _, local = match[1].strip().partition(":")
        imports.append(prefixes[prefix] + local if prefix in prefixes else match[1].strip("<> \n"))
        return ""

    ontology = pyhornedowl.open_ontology_from_string(_FUNCTIONAL_IMPORT.sub(without_import, text), "ofn")
    found = _rdf(ontology.save_to_string("rdf"), RdfFormat.RDF_XML, base)
    found.links[IMPORTS] = [("", target) for target in imports]
    found.prefixes = prefixes
    return found


def _json(text: str, base: str) -> Statements:
    check_brackets(text)
    document = json.loads(text)
    if isinstance(document, dict) and "graphs" in document:
        # JSON can escape half a character, which no file or terminal could take later.
        json.dumps(document, ensure_ascii=False).encode("utf-8")
        return parse_obo_graphs(document)
    try:
        return _rdf(text, RdfFormat.JSON_LD, base)
    except SyntaxError as error:
        if "remote context" in str(error).lower():
            raise ValueError("its @context is another file, which is never fetched") from None
        raise
