"""The workspace: the folder that holds a user's series, catalogue, ontologies and published traces."""

from __future__ import annotations

import os
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from service.state import State, read_state
from tracer.errors import NotFoundError

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    import service.advice
    import service.advice.backtesting
    import service.catalogue
    import service.evaluation
    import service.frequencies
    import service.publishing
    import service.series_sources
    import service.tracing
    import service.upkeep
    import service.web.server
    from service.change import Change
    from tracer.series import Series

ENVIRONMENT_VARIABLE = "CONCEPTRACE_WORKSPACE"
DEFAULT_FOLDER = "conceptrace-workspace"


class _Job:
    """A function that takes the workspace first, as a method. Its module is imported on first use."""

    def __init__(self, module: str) -> None:
        self.module = module

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, workspace: Workspace | None, owner: type) -> object:
        return getattr(import_module(self.module), self.name).__get__(workspace, owner)


class Workspace:
    """The folder given, else the one in `CONCEPTRACE_WORKSPACE`, else `./conceptrace-workspace`.

    Every call sees the latest state, whichever process wrote it. Nothing is created until something is stored.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = (
            Path(path or os.environ.get(ENVIRONMENT_VARIABLE) or DEFAULT_FOLDER).expanduser().absolute()
        )

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def state(self) -> State:
        """A snapshot of the settings and parts."""
        return read_state(self.path)

    def change(self) -> AbstractContextManager[Change]:
        """A write that takes effect whole when the `with` block ends, or not at all. Changes do not nest."""
        from service.change import changing

        return changing(self.path)

    def series(self, name: str | None = None) -> Series:
        """The series of this name, or the default one."""
        state = self.state()
        stored = state.under("series")
        if not stored:
            raise NotFoundError(
                "This workspace has no series yet. Add one with `conceptrace train` or `conceptrace import`."
            )
        name = name or state.default_series or next(reversed(stored))
        if name not in stored:
            raise NotFoundError(f'There is no series "{name}". This workspace has: {", ".join(stored)}.')
        return _open_series(stored[name])

    # Each job is written once, in its own module. Type checkers see it there; a run imports it when called.
    if TYPE_CHECKING:
        train = service.series_sources.train
        train_documents = service.series_sources.train_documents
        import_vectors = service.series_sources.import_vectors
        download = service.series_sources.download
        trace = service.tracing.trace
        trace_many = service.tracing.trace_many
        neighbours = service.tracing.neighbours
        study = service.tracing.study
        frequencies = service.frequencies.frequencies
        add_catalogue = service.catalogue.add_catalogue
        catalogue_sources = service.catalogue.catalogue_sources
        remove_source = service.catalogue.remove_source
        phrases = service.catalogue.phrases
        serials = service.catalogue.serials
        subjects = service.catalogue.subjects
        evaluate = service.evaluation.evaluate
        publish = service.publishing.publish
        publish_many = service.publishing.publish_many
        publish_subjects = service.publishing.publish_subjects
        publish_all = service.publishing.publish_all
        published_traces = service.publishing.published_traces
        subject_links = service.publishing.subject_links
        withdraw = service.publishing.withdraw
        query = service.publishing.query
        export = service.publishing.export
        send_graphs = service.publishing.send_graphs
        advise = service.advice.advise
        publish_ontology = service.advice.publish_ontology
        withdraw_ontology = service.advice.withdraw_ontology
        published_ontologies = service.advice.published_ontologies
        check_term = service.advice.check_term
        contents = service.upkeep.contents
        remove = service.upkeep.remove
        configure = service.upkeep.configure
        serve = service.web.server.serve
        backtest = service.advice.backtesting.backtest
    else:
        train = _Job("service.series_sources")
        train_documents = _Job("service.series_sources")
        import_vectors = _Job("service.series_sources")
        download = _Job("service.series_sources")
        trace = _Job("service.tracing")
        trace_many = _Job("service.tracing")
        neighbours = _Job("service.tracing")
        study = _Job("service.tracing")
        frequencies = _Job("service.frequencies")
        add_catalogue = _Job("service.catalogue")
        catalogue_sources = _Job("service.catalogue")
        remove_source = _Job("service.catalogue")
        phrases = _Job("service.catalogue")
        serials = _Job("service.catalogue")
        subjects = _Job("service.catalogue")
        evaluate = _Job("service.evaluation")
        publish = _Job("service.publishing")
        publish_many = _Job("service.publishing")
        publish_subjects = _Job("service.publishing")
        publish_all = _Job("service.publishing")
        published_traces = _Job("service.publishing")
        subject_links = _Job("service.publishing")
        withdraw = _Job("service.publishing")
        query = _Job("service.publishing")
        export = _Job("service.publishing")
        send_graphs = _Job("service.publishing")
        advise = _Job("service.advice")
        publish_ontology = _Job("service.advice")
        withdraw_ontology = _Job("service.advice")
        published_ontologies = _Job("service.advice")
        check_term = _Job("service.advice")
        contents = _Job("service.upkeep")
        remove = _Job("service.upkeep")
        configure = _Job("service.upkeep")
        serve = _Job("service.web.server")
        backtest = _Job("service.advice.backtesting")


@lru_cache(maxsize=16)
def _open_series(folder: Path) -> Series:
    from tracer.series import Series

    return Series(folder)
