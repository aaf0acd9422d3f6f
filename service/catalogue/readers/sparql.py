"""Serials by SPARQL, from the workspace's store or from an endpoint."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from queries import Client, Row
from service.catalogue.headings import described_heading, heading, scheme_name
from service.catalogue.identifiers import authority_iri, issns_in, mended_iri, serial_iri
from service.catalogue.readers.reading import NO_TITLE, NOT_A_SERIAL, Reading
from service.catalogue.records import FREE_TEXT, LCSH, Heading, Record
from service.catalogue.titles import best_title
from service.years import parse_year

ANY_TITLE = "."


def read(client: Client, reading: Reading, pattern: str = ANY_TITLE) -> list[Record]:
    """The serials in the BNB's shape or, where there are none, those in BIBFRAME."""
    return list(bnb_records(client, reading, pattern)) or list(bibframe_records(client, reading))


def by_column(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    """The rows for each value of a column, in the order of those values."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[column]].append(row)
    return dict(sorted(grouped.items()))


def first_year(rows: Iterable[Row], column: str) -> int | None:
    """The earliest year in a column."""
    return min(filter(None, (parse_year(row[column]) for row in rows)), default=None)


def bnb_records(client: Client, reading: Reading, pattern: str = ANY_TITLE) -> Iterator[Record]:
    """The serials with a title that matches `pattern`."""
    serials = by_column(client.rows("catalogue/serials", pattern=pattern), "serial")
    if not serials:
        return
    issns: dict[str, set[str]] = defaultdict(set)
    for row in client.rows("catalogue/issns"):
        if row["serial"] in serials:
            issns[row["serial"]].update(issns_in(str(row["issn"])))
    topics = {
        iri: _topic(iri, rows)
        for iri, rows in by_column(client.rows("catalogue/headings"), "heading").items()
    }
    carried: dict[str, list[Heading | None]] = defaultdict(list)
    for row in client.rows("catalogue/serial_headings"):
        if row["serial"] in serials:
            if (iri := row["heading"]) and iri not in topics:
                topics[iri] = _topic(iri, [])
            carried[row["serial"]].append(topics[iri] if iri else heading(row["text"] or "", FREE_TEXT))
    starts: dict[str, tuple[int, str]] = {}
    year_of = cache(parse_year)
    for row in client.rows("catalogue/dates"):
        if row["serial"] in serials and (year := year_of(row["date"])):
            start = year, row["event"] or ""
            starts[row["serial"]] = min(start, starts.get(row["serial"], start))
    for iri, rows in serials.items():
        year, event = starts.get(iri, (None, ""))
        yield Record(
            mended_iri(iri) or serial_iri(iri),
            best_title([str(row["title"]) for row in rows]),
            year,
            tuple(sorted(issns.get(iri, ()))),
            _sorted(reading.topics(carried.get(iri, ()))),
            mended_iri(event),
        )


def _sorted(headings: Iterable[Heading]) -> tuple[Heading, ...]:
    return tuple(sorted(headings, key=lambda one: one.iri))


def _topic(iri: str, rows: list[Row]) -> Heading | None:
    labels = [str(row["value"]) for row in rows if row["property"].endswith("abel")]
    links = [str(row["value"]) for row in rows if not row["property"].endswith("abel")]
    return described_heading(iri, labels, links)


def bibframe_records(client: Client, reading: Reading) -> Iterator[Record]:
    """The works that are serials."""
    serials = by_column(client.rows("catalogue/bibframe_serials"), "serial")
    works = sum(int(row["works"]) for row in client.rows("catalogue/bibframe_works"))
    reading.skipped.add(NOT_A_SERIAL, count=max(works - len(serials), 0))
    topics = by_column(client.rows("catalogue/bibframe_headings"), "serial")
    for iri, rows in serials.items():
        titles = [". ".join(filter(None, (row["title"], row["part"]))) for row in rows if row["title"]]
        if not titles:
            reading.skipped.add(NO_TITLE, iri)
            continue
        # "-2010" gives only the end.
        beginnings = [row for row in rows if not str(row["date"]).lstrip("[<").startswith(("-", "../"))]
        yield Record(
            mended_iri(iri) or serial_iri(iri),
            best_title(titles),
            first_year(beginnings, "date"),
            tuple(sorted({issn for row in rows for issn in issns_in(str(row["issn"]))})),
            _sorted(reading.topics(map(_bibframe_topic, topics.get(iri, ())))),
        )


def _bibframe_topic(row: Row) -> Heading | None:
    iri, scheme = row["heading"] or "", str(row["scheme"] or "")
    # Converters from MARC give a topic an IRI within its record, which no other record shares.
    shared = None if "#Topic" in iri else iri
    named = LCSH if authority_iri(iri) else scheme_name("" if scheme.startswith("_:") else scheme)
    if named == FREE_TEXT and shared:
        return described_heading(shared, [str(row["label"] or "")], [])
    return heading(str(row["label"] or ""), named, shared)
