"""Writing N-Triples as text.

A whole lexicon makes millions of triples. Formatting them directly needs no graph in memory,
and leaves rdflib unloaded until another syntax is asked for.
"""

from __future__ import annotations

import re
from functools import cache

from ontology.namespaces import PREFIXES
from tracer.errors import InputError

_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\r"): "\\r"}
# XML cannot hold these at all, and every triple must also be servable as RDF/XML.
_NOT_IN_XML = [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES |= dict.fromkeys(_NOT_IN_XML, "\ufffd")
# Python's own line splitting takes these for line ends.
_ESCAPES |= {code: f"\\u{code:04X}" for code in (0x85, 0x2028, 0x2029)}


@cache
def term(name: str) -> str:
    """A prefixed name, written in full.

    >>> term("rdfs:label")
    '<http://www.w3.org/2000/01/rdf-schema#label>'
    """
    prefix, local = name.split(":")
    return f"<{PREFIXES[prefix]}{local}>"


def iri(value: str) -> str:
    """An IRI in angle brackets."""
    if _NOT_IN_IRI.search(value):
        raise InputError(f"{value!r} is not an IRI: it holds a space, a quote or a bracket.")
    return f"<{value}>"


def text(value: str) -> str:
    r"""A plain literal.

    >>> print(text('a "b"\n'))
    "a \"b\"\n"
    """
    return f'"{value.translate(_ESCAPES)}"'


def integer(value: int) -> str:
    """An xsd:integer."""
    return f'"{value:d}"^^{term("xsd:integer")}'


def decimal(value: float) -> str:
    """An xsd:decimal with six places at most, as many as float32 vectors can give."""
    digits = f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    return f'"{digits}"^^{term("xsd:decimal")}'


def boolean(value: bool) -> str:
    """An xsd:boolean."""
    return f'"{"true" if value else "false"}"^^{term("xsd:boolean")}'


def describe(subject: str, *statements: tuple[str, str]) -> str:
    """A line for each pair of a prefixed property name and a written object."""
    return "".join([f"{subject} {term(name)} {value} .\n" for name, value in statements])


def is_a(*classes: str) -> list[tuple[str, str]]:
    """The statements that give a subject these classes."""
    return [("rdf:type", term(name)) for name in classes]
