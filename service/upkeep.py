"""Listing what a workspace holds, removing a series, and changing the settings."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from service.html import counted
from service.state import checked_base_iri
from tracer.errors import ExistsError

if TYPE_CHECKING:
    from service.catalogue import Source
    from service.workspace import Workspace


class Holding(NamedTuple):
    kind: str
    name: str
    details: str


def contents(workspace: Workspace) -> list[Holding]:
    """The series, catalogue sources, published traces and ontologies, and the latest evaluation."""
    from service import advice, catalogue, evaluation, publishing

    state, held = workspace.state(), []
    for name in state.under("series"):
        series = workspace.series(name)
        span = f"{series.periods[0].start}-{series.periods[-1].end}"
        default = ", default" if name == state.default_series else ""
        held.append(
            Holding(
                "series",
                name,
                f"{span}, {counted(len(series.periods), 'period')}, {counted(len(series.words), 'word')}{default}",
            )
        )
    held += [
        Holding("catalogue", source.name, _source_details(source))
        for source in catalogue.catalogue_sources(workspace)
    ]
    if count := publishing.count_traces(workspace):
        held.append(Holding("traces", "published", f"{count:,} under {state.base_iri}"))
    if summary := evaluation.stored_summary(workspace):
        held.append(
            Holding(
                "evaluation",
                summary.series,
                f"{counted(summary.coverage.subjects, 'subject')}, {len(summary.methods)} methods",
            )
        )
    held += [
        Holding("ontology", one.name, f"{one.classes:,} classes")
        for one in advice.published_ontologies(workspace)
    ]
    return held


def _source_details(source: Source) -> str:
    counts = {"serial": source.serials, "LCSH heading": source.lcsh_headings}
    details = ", ".join(counted(count, thing) for thing, count in counts.items() if count)
    return details + (", model-compiled sample" if source.sample else "")


def remove(workspace: Workspace, series: str, *, with_traces: bool = False) -> int:
    """Delete a series with its stored texts and its evaluation. Returns how many traces were withdrawn with it."""
    from service import advice, evaluation, publishing

    workspace.series(series)
    with workspace.change() as change:
        if bound := [one.name for one in advice.published_ontologies(workspace) if one.series == series]:
            raise ExistsError(
                f'The published ontology "{bound[0]}" checks terms against "{series}". '
                f"Run `conceptrace ontology withdraw {bound[0]}` first."
            )
        change.remove(f"series/{series}")
        evaluation.remove_evaluation_of(change, series)
        withdrawn = publishing.withdraw_series(change, series)
        if withdrawn and not with_traces:
            raise ExistsError(
                f'Others may link to the traces published from "{series}" ({withdrawn:,}). '
                "Add --with-traces to withdraw them too."
            )
    return withdrawn


def configure(
    workspace: Workspace, *, base_iri: str | None = None, default_series: str | None = None
) -> None:
    """Change the settings. Everything published moves to a new base IRI."""
    with workspace.change() as change:
        if base_iri is not None:
            change.base_iri = checked_base_iri(base_iri)
        if default_series is not None:
            change.default_series = workspace.series(default_series).name
