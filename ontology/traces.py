"""Traces as RDF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from ontology import ntriples as nt
from ontology.iris import Iris, settings_json, trace_key
from ontology.links import SubjectLink, link_triples
from ontology.namespaces import LOCAL
from tracer.settings import Settings
from tracer.trace import Network, Swap, Trace

if TYPE_CHECKING:
    from tracer.series import Period, Series

_YEAR = "http://reference.data.gov.uk/id/year/"


@cache
def _version() -> str:
    return version("conceptrace")


def words_of(trace: Trace, links: Iterable[SubjectLink] = ()) -> set[str]:
    """Every word that the trace's triples name."""
    members = {word for network in trace.networks for word in network.words}
    return members.union(trace.seeds, *(link.words for link in links))


class TraceWriter:
    """Writes the traces of one series as N-Triples.

    What traces share (the series, periods, settings and words) is written apart from what
    each one owns, so that a batch states it once.
    """

    def __init__(self, series: Series, base: str = LOCAL) -> None:
        self.series = series
        self.iris = Iris(base)
        self._word = cache(lambda word: nt.iri(self.iris.word(word)))

    def key(self, trace: Trace) -> str:
        """The last segment of the trace's IRI."""
        return trace_key(self.series.fingerprint, trace.settings, trace.seeds)

    def whole(self, trace: Trace, links: Sequence[SubjectLink] = ()) -> str:
        """A trace with its edges and all that it refers to, as a document of its own."""
        return "".join(
            [
                self.owned(trace, links),
                self.edges(trace),
                self.provenance(trace.settings),
                *map(self.word, sorted(words_of(trace, links))),
            ]
        )

    def owned(self, trace: Trace, links: Sequence[SubjectLink] = ()) -> str:
        """The trace with its networks, swaps and links. Every subject is at or below its IRI."""
        iri = self.iris.trace(self.key(trace))
        fingerprint, settings, seeds = self.series.fingerprint, trace.settings, sorted(trace.seeds)
        nodes = [nt.iri(_network_iri(iri, network)) for network in trace.networks]
        by_time = sorted(zip(nodes, trace.networks, strict=True), key=lambda n: n[1].period.start)
        lines = [
            nt.describe(
                nt.iri(iri),
                *nt.is_a("ct:Trace", "skos:Concept"),
                ("skos:prefLabel", nt.text(", ".join(seeds))),
                ("rdfs:label", nt.text(", ".join(seeds))),
                *[("ct:seed", self._word(seed)) for seed in seeds],
                ("ct:series", nt.iri(self.iris.series(fingerprint))),
                ("ct:method", nt.iri(self.iris.method(trace.method))),
                ("ct:settings", nt.iri(self.iris.settings(settings))),
                ("prov:wasGeneratedBy", nt.iri(self._tracing(settings))),
                ("ct:exact", nt.boolean(trace.exact)),
                *[("ct:network", node) for node in nodes],
                ("ct:earliestNetwork", by_time[0][0]),
                ("ct:latestNetwork", by_time[-1][0]),
            )
        ]
        for network, previous in zip(trace.networks, [None, *nodes], strict=False):
            lines.append(self._network(_network_iri(iri, network), network, previous))
        lines += [link_triples(self.iris, iri, link, rank) for rank, link in enumerate(links, 1)]
        return "".join(lines)

    def _network(self, iri: str, network: Network, previous: str | None) -> str:
        swaps = {nt.iri(f"{iri}/swap/{n}"): swap for n, swap in enumerate(network.swaps, 1)}
        return nt.describe(
            nt.iri(iri),
            *nt.is_a("ct:Network"),
            ("rdfs:label", nt.text(", ".join(network.words))),
            ("ct:period", nt.iri(self.iris.period(network.period))),
            ("ct:weakestEdge", nt.decimal(network.weakest_edge)),
            *[("ct:member", self._word(word)) for word in network.words],
            *([("ct:follows", previous)] if previous else []),
            *[("ct:swap", node) for node in swaps],
        ) + "".join([self._swap(node, swap) for node, swap in swaps.items()])

    def _swap(self, node: str, swap: Swap) -> str:
        return nt.describe(
            node,
            *nt.is_a("ct:Swap"),
            ("ct:dropped", self._word(swap.dropped)),
            ("ct:added", self._word(swap.added)),
            *([] if swap.before is None else [("ct:droppedEdge", nt.decimal(swap.before))]),
        )

    def edges(self, trace: Trace) -> str:
        """The cosine of every pair of words in each network."""
        from tracer.neighbours import edges

        iri = self.iris.trace(self.key(trace))
        lines = []
        for network in trace.networks:
            parent = _network_iri(iri, network)
            for number, edge in enumerate(sorted(edges(self.series, network)), 1):
                node = nt.iri(f"{parent}/edge/{number}")
                lines.append(nt.describe(nt.iri(parent), ("ct:edge", node)))
                lines.append(
                    nt.describe(
                        node,
                        *nt.is_a("ct:Edge"),
                        ("ct:joins", self._word(edge.first)),
                        ("ct:joins", self._word(edge.second)),
                        ("ct:weight", nt.decimal(edge.cosine)),
                    )
                )
        return "".join(lines)

    def word(self, word: str) -> str:
        """A word, as an OntoLex entry with one written form."""
        form = nt.iri(f"{self.iris.word(word)}/form")
        return nt.describe(
            self._word(word),
            *nt.is_a("ct:Word"),
            ("rdfs:label", nt.text(word)),
            ("ontolex:lexicalForm", form),
            # OntoLex wants a language, and a series does not record one.
        ) + nt.describe(form, ("ontolex:writtenRep", nt.text(word) + "@und"))

    def provenance(self, settings: Settings) -> str:
        """The series and its periods, the settings, and the software that traced with them."""
        series = nt.iri(self.iris.series(self.series.fingerprint))
        software = nt.iri(self.iris.software(_version()))
        periods = self.series.periods
        return "".join(
            [
                nt.describe(
                    series,
                    *nt.is_a("ct:Series", "prov:Entity"),
                    ("rdfs:label", nt.text(self.series.name)),
                    ("ct:fingerprint", nt.text(self.series.fingerprint)),
                    *[("ct:hasPeriod", nt.iri(self.iris.period(period))) for period in periods],
                ),
                *map(self._period, periods),
                self._settings(settings),
                nt.describe(
                    software,
                    *nt.is_a("prov:SoftwareAgent"),
                    ("rdfs:label", nt.text(f"Conceptrace {_version()}")),
                    ("owl:versionInfo", nt.text(_version())),
                ),
                nt.describe(
                    nt.iri(self._tracing(settings)),
                    *nt.is_a("ct:Tracing", "prov:Activity"),
                    ("rdfs:label", nt.text(f"Tracing with {settings.method}")),
                    ("prov:used", series),
                    ("prov:used", nt.iri(self.iris.method(settings.method))),
                    ("prov:used", nt.iri(self.iris.settings(settings))),
                    ("prov:wasAssociatedWith", software),
                ),
            ]
        )

    def _tracing(self, settings: Settings) -> str:
        return self.iris.tracing(self.series.fingerprint, settings, _version())

    def _period(self, period: Period) -> str:
        return nt.describe(
            nt.iri(self.iris.period(period)),
            *nt.is_a("ct:Period", "time:ProperInterval"),
            ("rdfs:label", nt.text(f"{period.start}-{period.end}")),
            ("ct:startYear", nt.integer(period.start)),
            ("ct:endYear", nt.integer(period.end)),
            *_calendar(period),
        )

    def _settings(self, settings: Settings) -> str:
        return nt.describe(
            nt.iri(self.iris.settings(settings)),
            *nt.is_a("ct:Settings"),
            ("rdfs:label", nt.text(f"{settings.method}, {settings.size} words")),
            ("ct:size", nt.integer(settings.size)),
            ("ct:lexiconSize", nt.integer(settings.lexicon)),
            ("ct:floor", nt.decimal(settings.floor)),
            ("ct:backwards", nt.boolean(settings.backwards)),
            ("ct:json", nt.text(settings_json(settings))),
        )


def _network_iri(trace: str, network: Network) -> str:
    return f"{trace}/{network.period.start}-{network.period.end}"


def _calendar(period: Period) -> list[tuple[str, str]]:
    """Tie a period to the calendar years by which the BNB dates its serials."""
    first, last = nt.iri(f"{_YEAR}{period.start:04d}"), nt.iri(f"{_YEAR}{period.end:04d}")
    if first == last:
        return [("time:intervalEquals", first)]
    return [("time:intervalStartedBy", first), ("time:intervalFinishedBy", last)]
