"""Publishing traces. Doing so again changes only what has changed: links, or edges gained."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ontology.iris import Iris, digest
from ontology.links import SubjectLink
from ontology.traces import TraceWriter
from service.catalogue import subject_triples
from service.graphs import open_store
from service.publishing.linking import Linker, ranked
from service.publishing.pieces import Draft, Entry, drop_traces, stored_pieces, stored_traces, write_piece
from service.publishing.published import PublishedTrace
from service.publishing.subjects import subject_seeds
from tracer.errors import InputError, NotFoundError
from tracer.progress import track
from tracer.seeds import as_one_list
from tracer.settings import Settings
from tracer.trace import Failure, Trace
from tracer.tracing import iter_traces

if TYPE_CHECKING:
    import pandas as pd

    from service.state import State
    from service.workspace import Workspace
    from tracer.series import Series

# Withdrawing a trace rewrites its piece, and every piece repeats the words that it uses.
TRACES_PER_PIECE = 1000
COLUMNS = ("seeds", "status", "subjects", "iri")


@dataclass(frozen=True, slots=True)
class Outcome:
    """What publishing did with one trace."""

    trace: PublishedTrace
    status: str
    """One of "new", "updated" (its links or edges changed) and "unchanged"."""
    links: Sequence[SubjectLink]


@dataclass(frozen=True)
class Publication:
    """The outcome for each trace, and the seeds that could not be traced."""

    outcomes: list[Outcome] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def traces(self) -> list[PublishedTrace]:
        """The traces, in the order asked."""
        return [outcome.trace for outcome in self.outcomes]

    @property
    def linked(self) -> int:
        """How many of the traces have a subject."""
        return sum(bool(outcome.links) for outcome in self.outcomes)

    def count(self, status: str) -> int:
        """How many traces were "new", "updated" or "unchanged"."""
        return sum(outcome.status == status for outcome in self.outcomes)

    def rows(self) -> list[tuple[str, ...]]:
        """A row of `COLUMNS` for each trace."""
        return [
            (", ".join(o.trace.seeds), o.status, "; ".join(link.label for link in o.links), o.trace.iri)
            for o in self.outcomes
        ]

    def to_json(self) -> list[dict[str, Any]]:
        """The list that `publish --format json` prints: the traces, then the failures."""
        return [
            {**o.trace.to_json(), "status": o.status, "links": [link.to_json() for link in o.links]}
            for o in self.outcomes
        ] + [failure.to_json() for failure in self.failures]

    def to_pandas(self) -> pd.DataFrame:
        """A row for each trace."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(COLUMNS))


def publish(
    workspace: Workspace, *seeds: str | Sequence[str], series: str | None = None, **options: Any
) -> Publication:
    """Trace a concept and publish it, with its links to subjects. `options` are fields of `Settings`."""
    return publish_many(workspace, [as_one_list(seeds)], series=series, **options)


def publish_many(
    workspace: Workspace,
    seed_sets: Sequence[str | Sequence[str]],
    *,
    series: str | None = None,
    **options: Any,
) -> Publication:
    """Publish a trace for each seed or set of seeds. It is an error only if none can be traced."""
    return _publish(workspace, workspace.series(series), seed_sets, Settings(**options), {}, edges=True)


def publish_subjects(workspace: Workspace, *, series: str | None = None, **options: Any) -> Publication:
    """Publish a trace for each subject of the catalogue, from its heading or its earliest title phrase."""
    source, settings = workspace.series(series), Settings(**options)
    seeded = subject_seeds(workspace, source, settings)
    return _publish(workspace, source, list(seeded), settings, seeded, edges=True)


def publish_all(workspace: Workspace, *, series: str | None = None, **options: Any) -> Publication:
    """Publish a trace for every word of the lexicon, leaving out pairwise edges."""
    source, settings = workspace.series(series), Settings(**options)
    return _publish(workspace, source, source.words[: settings.lexicon], settings, {}, edges=False)


def _publish(
    workspace: Workspace,
    series: Series,
    seed_sets: Sequence[str | Sequence[str]],
    settings: Settings,
    seeded: Mapping[tuple[str, ...], Sequence[SubjectLink]],
    *,
    edges: bool,
) -> Publication:
    if not seed_sets:
        raise InputError("There are no seeds to publish.")
    results = iter_traces(series, seed_sets, settings)
    open_store(workspace)  # An out-of-date store cannot be rebuilt in the middle of our own change.
    with workspace.change() as change:
        if change.before.under("series").get(series.name) != series.folder:
            raise NotFoundError(f'The series "{series.name}" was just replaced or removed. Publish again.')
        run = _Run(change.before, TraceWriter(series), Linker(workspace), seeded, edges)
        if len(seed_sets) > TRACES_PER_PIECE:
            run.linker.names.of(series.words[: settings.lexicon])
        drafts = run.drafts(track(results, "Publishing", len(seed_sets)))
        for first in drafts:
            write_piece(change, run.writer, first, islice(drafts, TRACES_PER_PIECE - 1))
        if not run.publication.outcomes:
            raise run.publication.failures[0].error
        drop_traces(change, run.outdated, stored_pieces(change.before))
    return run.publication


@dataclass
class _Run:
    """Sorts traces into those that must be written and those that are there already."""

    before: State
    writer: TraceWriter
    linker: Linker
    seeded: Mapping[tuple[str, ...], Sequence[SubjectLink]]
    edges: bool
    publication: Publication = field(default_factory=Publication)
    outdated: set[str] = field(default_factory=set)

    def drafts(self, results: Iterable[Trace | Failure]) -> Iterator[Draft]:
        held, iris, seen = stored_traces(self.before), Iris(self.before.base_iri), set()
        for result in results:
            if isinstance(result, Failure):
                self.publication.failures.append(result)
            elif (key := self.writer.key(result)) not in seen:
                seen.add(key)
                old = held[key].entries[key] if key in held else None
                draft = self._draft(key, result, old)
                status = "new" if old is None else "unchanged" if old == draft.entry else "updated"
                trace = PublishedTrace(iris.trace(key), draft.entry.seeds, result.series, result.method)
                self.publication.outcomes.append(Outcome(trace, status, draft.links))
                # Edges only add to a trace, so gaining them need not disturb the piece that it is in.
                if old and old.digest != draft.entry.digest:
                    self.outdated.add(key)
                if status != "unchanged":
                    yield draft

    def _draft(self, key: str, trace: Trace, old: Entry | None) -> Draft:
        seeds = tuple(sorted(trace.seeds))
        earlier = [link for link in old.seeded if self.linker.names.is_carried(link.subject)] if old else []
        seeded = ranked(self.seeded.get(seeds, earlier))
        links = self.linker.links(trace, seeded)
        triples = self.writer.owned(trace, links)
        has_edges = self.edges or bool(old and old.has_edges)
        headings = {
            link.subject: subject_triples(self.linker.subjects[link.subject])
            for link in links
            if not self.linker.names.is_carried(link.subject)
        }
        entry = Entry(seeds, digest(triples, headings), has_edges, tuple(seeded), headings)
        return Draft(key, entry, trace, links, triples)
