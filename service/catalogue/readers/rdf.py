"""Serials and headings from RDF in the BNB's shape, the LCSH list from SKOS, and BIBFRAME.

A dump may spread one record over its parts, so all parts are gathered before any record is made.
Only the statements that matter are kept, and in dictionaries: a store would be ten times slower.
"""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pyoxigraph as ox

from ontology.namespaces import BNB_LCSH, PREFIXES
from queries import Embedded
from service.catalogue.headings import TOPIC_LCSH, described_heading, heading, tidy_heading
from service.catalogue.identifiers import authority_iri, issns_in, mended_iri, serial_iri
from service.catalogue.readers import sparql
from service.catalogue.readers.reading import NO_TITLE, NOT_A_SERIAL, Reading
from service.catalogue.records import FREE_TEXT, Authority, Entry, Heading, Record
from service.catalogue.titles import best_title
from service.years import parse_year

_NAMESPACES = PREFIXES | {
    "bf": "http://id.loc.gov/ontologies/bibframe/",
    "bflc": "http://id.loc.gov/ontologies/bflc/",
    "mads": "http://www.loc.gov/mads/rdf/v1#",
}


def _iris(names: str) -> list[str]:
    return [_NAMESPACES[prefix] + local for prefix, local in (name.split(":") for name in names.split())]


_TYPE, _TITLE, _ISSN, _SUBJECT, _EVENT, _TIME, _DATE, _LABEL, _VARIANT, _LINK, _BIBFRAME = range(11)
_ROLES = {
    ox.NamedNode(iri): role
    for role, names in {
        _TYPE: "rdf:type",
        _TITLE: "dct:title",
        _ISSN: "bibo:issn",
        _SUBJECT: "dct:subject",
        _EVENT: "blt:publicationStart blt:publication",
        _TIME: "event:time",
        _DATE: "schema:datePublished",
        _LABEL: "rdfs:label skos:prefLabel mads:authoritativeLabel",
        _VARIANT: "skos:altLabel",
        _LINK: "skos:inScheme owl:sameAs",
        _BIBFRAME: "bf:instanceOf bf:hasInstance bf:issuance bf:title bf:mainTitle bf:partName bf:date "
        "bf:provisionActivity bflc:simpleDate bf:identifiedBy bf:status rdf:value bf:subject bf:source "
        "bf:code mads:isMemberOfMADSScheme",
    }.items()
    for iri in _iris(names)
}
_PERIODICAL, _SERIES, _BF_TOPIC = _iris("bibo:Periodical bibo:Series bf:Topic")
_BF_RECORD = _iris("bf:Work bf:Instance bf:Serial")
_BF = _NAMESPACES["bf"]
_LABELLED = ox.NamedNode(*_iris("rdfs:label"))
_year = cache(parse_year)


class _Resource:
    """What is said of one thing that may turn out to be a serial."""

    __slots__ = ("events", "is_serial", "issns", "subjects", "title", "year")

    def __init__(self) -> None:
        self.is_serial = False
        self.title = ""
        self.year: int | None = None
        self.issns: tuple[str, ...] = ()
        self.events: tuple[str, ...] = ()
        self.subjects: tuple[str, ...] = ()


class Gathering:
    """The statements of one source, from which `entries` then makes its records."""

    def __init__(self) -> None:
        self._resources: dict[str, _Resource] = {}
        self._years: dict[str, int] = {}
        self._labels: dict[str, str] = {}
        self._variants: dict[str, list[str]] = {}
        self._links: dict[str, tuple[str, ...]] = {}
        self._bibframe = ox.Store()
        self._is_bibframe = False
        self._bibframe_topics: list[ox.NamedNode | ox.BlankNode] = []

    def add(self, quads: Iterable[Any]) -> None:
        """Take in one file's quads. The loop runs for each of millions, hence its local names."""
        resources, intern = self._resources, sys.intern
        named, blank, literal, triple = ox.NamedNode, ox.BlankNode, ox.Literal, ox.Triple
        last, resource = "", _Resource()
        for subject, predicate, value, _ in quads:
            if (role := _ROLES.get(predicate)) is None or type(value) is triple:
                continue
            key = subject.value if type(subject) is named else str(subject)
            text = str(value) if type(value) is blank else value.value
            if role == _TIME:
                if year := _year(text):
                    self._years[intern(key)] = min(year, self._years.get(key, year))
                continue
            if role >= _LABEL or (role == _TYPE and text != _PERIODICAL):
                self._describe(role, key, text, ox.Quad(subject, predicate, value))
                continue
            if key != last:
                last, resource = key, resources.get(key) or resources.setdefault(key, _Resource())
            if role == _SUBJECT:
                resource.subjects += (intern(f'"{text}' if type(value) is literal else text),)
            elif role == _ISSN:
                resource.issns += issns_in(text)
            elif role == _TYPE:
                resource.is_serial = True
            elif role == _TITLE:
                resource.title = best_title([resource.title, text]) if resource.title else text
            elif role == _EVENT:
                resource.events += (intern(text),)
            elif year := _year(text):
                resource.year = min(year, resource.year or year)

    def _describe(self, role: int, key: str, text: str, quad: ox.Quad) -> None:
        if role == _BIBFRAME or (role == _TYPE and text.startswith(_BF)):
            self._bibframe.add(quad)
            self._is_bibframe |= text in _BF_RECORD
            if text == _BF_TOPIC and not isinstance(quad.subject, ox.Triple):
                self._bibframe_topics.append(quad.subject)
        elif role in (_TYPE, _LINK):
            if (role == _LINK or text.startswith(PREFIXES["blt"]) or text == _SERIES) and "Event" not in text:
                self._links[key] = (*self._links.get(key, ()), sys.intern(text))
        elif isinstance(quad.object, ox.Literal) and (quad.object.language or "en")[:2].lower() == "en":
            if role == _VARIANT:
                self._variants.setdefault(key, []).append(text)
            else:
                self._labels[key] = min(text, self._labels.get(key, text))

    def entries(self, reading: Reading) -> Iterator[Entry]:
        """Everything gathered. Memory is given back on the way."""
        topic_of = cache(self._heading)
        for key in list(self._resources):
            resource = self._resources.pop(key)
            if not resource.is_serial:
                if resource.title:
                    is_series = _SERIES in self._links.get(key, ())
                    reading.skipped.add("book series" if is_series else NOT_A_SERIAL, key)
            elif not resource.title.strip():
                reading.skipped.add(NO_TITLE, key)
            else:
                yield self._record(key, resource, reading.topics(map(topic_of, resource.subjects)))
        if self._is_bibframe:
            yield from self._bibframe_records(reading)
            return
        for key, label in self._labels.items():
            if iri := authority_iri(key):
                yield Authority(
                    iri, tidy_heading(label), tuple(map(tidy_heading, self._variants.get(key, ())))
                )
            elif (key.startswith(BNB_LCSH) or TOPIC_LCSH in self._links.get(key, ())) and (
                topic := topic_of(key)
            ):
                yield topic

    def _heading(self, key: str) -> Heading | None:
        if key.startswith('"'):
            return heading(key[1:], FREE_TEXT)
        labels = [self._labels[key]] if key in self._labels else []
        return described_heading(key, labels, self._links.get(key, ()))

    def _record(self, key: str, resource: _Resource, headings: tuple[Heading, ...]) -> Record:
        year, event = resource.year, None
        for candidate in resource.events:
            if (start := self._years.get(candidate)) and (year is None or start <= year):
                year, event = start, mended_iri(candidate)
        iri = mended_iri(key) or serial_iri(resource.title, year, resource.issns)
        return Record(iri, resource.title, year, resource.issns, headings, event)

    def _bibframe_records(self, reading: Reading) -> Iterator[Record]:
        for topic in self._bibframe_topics:
            if label := self._labels.get(topic.value if isinstance(topic, ox.NamedNode) else str(topic)):
                self._bibframe.add(ox.Quad(topic, _LABELLED, ox.Literal(label)))
        return sparql.bibframe_records(Embedded(self._bibframe), reading)
