"""The catalogue as N-Triples, in the shape of the British National Bibliography."""

from collections.abc import Iterator

from ontology.namespaces import LOCAL
from ontology.ntriples import boolean, describe, iri, is_a, term, text
from service.catalogue.grouping import Grouping
from service.catalogue.headings import scheme_iri
from service.catalogue.identifiers import serial_iri
from service.catalogue.records import LCSH, Heading, Record, Subject

_PERIODICAL = f"{term('rdf:type')} {term('bibo:Periodical')}"
_TITLE, _ISSN, _SUBJECT = term("dct:title"), term("bibo:issn"), term("dct:subject")
_START, _TIME = term("blt:publicationStart"), term("event:time")
_DERIVED = ("ct:derivedIri", boolean(True))


def record_triples(record: Record) -> str:
    """A serial. Readers have checked its IRIs and ISSNs, and this runs millions of times."""
    serial = f"<{record.iri}>"
    lines = f"{serial} {_PERIODICAL} .\n{serial} {_TITLE} {text(record.title)} .\n"
    for issn in record.issns:
        lines += f'{serial} {_ISSN} "{issn}" .\n'
    if record.year is not None:
        event = f"<{record.event or _event_iri(record.iri)}>"
        year = f"<http://reference.data.gov.uk/id/year/{record.year}>"
        lines += f"{serial} {_START} {event} .\n{event} {_TIME} {year} .\n"
    for heading in record.headings:
        lines += f"{serial} {_SUBJECT} <{heading.iri}> .\n"
    return lines


def _event_iri(serial: str) -> str:
    return f"{serial if serial.startswith(LOCAL) else serial_iri(serial)}/start"


def _concept(label: str, scheme: str) -> list[tuple[str, str]]:
    kinds = is_a("skos:Concept", "blt:TopicLCSH") if scheme == LCSH else is_a("skos:Concept")
    return [*kinds, ("rdfs:label", text(label)), ("skos:inScheme", iri(scheme_iri(scheme)))]


def heading_triples(heading: Heading) -> str:
    """A heading as its source has it."""
    statements = _concept(heading.label, heading.scheme) if heading.label else []
    if heading.authority and heading.authority != heading.iri:
        statements.append(("owl:sameAs", iri(heading.authority)))
    return describe(iri(heading.iri), *statements)


def subject_triples(subject: Subject) -> str:
    """A subject and its scheme, for the `catalogue` graph."""
    statements = [*_concept(subject.label, subject.scheme), ("skos:prefLabel", text(subject.label))]
    if subject.derived:
        statements.append(_DERIVED)
    if subject.scheme != LCSH:
        matches = dict.fromkeys(filter(None, (subject.lcsh, subject.authority)))
        statements += [("skos:closeMatch", iri(match)) for match in matches]
    elif subject.authority and subject.authority != subject.iri:
        statements.append(("skos:exactMatch", iri(subject.authority)))
    scheme = [*is_a("skos:ConceptScheme"), ("rdfs:label", text(subject.scheme))]
    return describe(iri(subject.iri), *statements) + describe(iri(scheme_iri(subject.scheme)), *scheme)


def grouping_triples(grouping: Grouping) -> Iterator[str]:
    """The subjects, each above the headings that group under it."""
    for subject in set(grouping.subjects.values()):
        yield subject_triples(subject) + describe(iri(subject.iri), *is_a("ct:CatalogueSubject"))
    yield from map(subject_triples, set(grouping.mapped_to))
    for heading, subject in grouping.subjects.items():
        if heading != subject.iri:
            yield describe(iri(subject.iri), ("skos:narrower", iri(heading)))
            yield describe(iri(heading), ("skos:broader", iri(subject.iri)))
    for heading in grouping.derived:
        yield describe(iri(heading), _DERIVED)
