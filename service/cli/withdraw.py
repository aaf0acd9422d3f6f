"""`conceptrace withdraw`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace
from service.cli.output import emit
from tracer.progress import note

if TYPE_CHECKING:
    from service.workspace import Workspace

_ROWS_SHOWN = 20


@click.command("withdraw")
@click.argument("names", nargs=-1, metavar="[TRACE]...")
@click.option("--series", metavar="NAME", help="Only traces of this series.")
@click.option("--method", metavar="NAME", help="Only traces made by this method.")
@click.option("--all", "every", is_flag=True, help="Every trace that matches; with no TRACE, all there are.")
@format_option()
@pass_workspace
def command(
    workspace: Workspace,
    *,
    names: tuple[str, ...],
    series: str | None,
    method: str | None,
    every: bool,
    output_format: str,
) -> None:
    """Withdraw published traces.

    A TRACE is an IRI, or seeds with commas between them. Publishing the same seeds with the same series
    and settings brings a trace back under the same IRI.

    \b
    conceptrace withdraw railroads "army,navy"
    conceptrace withdraw --all --method adaptive
    """
    from service.publishing.withdrawal import withdraw

    gone = withdraw(workspace, *names, series=series, method=method, every=every)
    shown = gone[:_ROWS_SHOWN] if output_format == "table" else gone
    rows = [(", ".join(trace.seeds), trace.series, trace.method, trace.iri) for trace in shown]
    emit(output_format, ("seeds", "series", "method", "iri"), rows, as_json=[t.to_json() for t in shown])
    note(f"Traces withdrawn: {len(gone):,}.")
