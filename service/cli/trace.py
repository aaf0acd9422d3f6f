"""`conceptrace trace`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace, series_option
from service.cli.output import emit
from service.cli.trace_table import print_trace
from service.cli.tracing_options import read_seed_sets, seeds_file_option, settings_options
from tracer.errors import InputError
from tracer.methods import METHODS
from tracer.progress import note, track
from tracer.trace import ROW_COLUMNS, Failure, Trace, rows_of

if TYPE_CHECKING:
    from service.workspace import Workspace
    from tracer.settings import Settings

_MOST_NOTES = 20
_RDF_SYNTAXES = ("turtle", "jsonld", "ntriples", "rdfxml")
_METHODS_HELP = "Methods:\n\n" + "\n\n".join(f"{m.name}: {m.summary}" for m in METHODS.values())


@click.command("trace", epilog=_METHODS_HELP)
@click.argument("seeds", nargs=-1, metavar="[SEED]...")
@seeds_file_option
@series_option
@settings_options
@click.option("--explain", is_flag=True, help="Say below the table why each swap was made.")
@format_option("svg", "png", *_RDF_SYNTAXES)
@pass_workspace
def command(
    workspace: Workspace,
    seeds: tuple[str, ...],
    seeds_file: Path | None,
    series: str | None,
    settings: Settings,
    explain: bool,
    output_format: str,
) -> None:
    """Follow a concept's vocabulary through time.

    The SEEDs together name one concept; put a phrase in quotes. The table has a row for each period. A word
    keeps its column, and a plus marks its arrival.
    """
    from tracer.tracing import iter_traces

    seed_sets = read_seed_sets(seeds, seeds_file)
    if output_format in ("svg", "png"):
        _check_picture(output_format, len(seed_sets))
    results: Iterable[Trace | Failure] = iter_traces(workspace.series(series), seed_sets, settings)
    if len(seed_sets) > 1:
        results = track(results, "Tracing", total=len(seed_sets))
    if output_format == "json":
        # The list is printed whatever happens: it carries each failure as an `error`.
        results = _with_notes(_printed_as_json(results), len(seed_sets))
        for _ in results:
            pass
        return
    traces = _with_notes(results, len(seed_sets))
    if output_format == "csv":
        emit("csv", ROW_COLUMNS, rows_of(traces if seeds_file else list(traces)))
    elif output_format == "table":
        for number, trace in enumerate(traces):
            if number:
                click.echo()
            print_trace(trace, explain)
    elif output_format in _RDF_SYNTAXES:
        from service.publishing import trace_rdf

        click.echo(trace_rdf(workspace, traces, output_format), nl=False)
    else:
        from service.charts import timeline

        [figure] = map(timeline, traces)
        click.echo(figure.to_png() if output_format == "png" else figure.to_svg(), nl=output_format == "svg")


def _check_picture(output_format: str, traces: int) -> None:
    if traces > 1:
        raise InputError(f"A picture shows one trace, and the seeds file holds {traces:,}.")
    if output_format == "png" and sys.stdout.isatty():
        raise InputError("A PNG cannot be shown here. Send it to a file: add `> trace.png`.")


def _printed_as_json(results: Iterable[Trace | Failure]) -> Iterator[Trace | Failure]:
    """Print one list, a trace a line, without holding a large batch in memory."""
    separator = "["
    for result in results:
        sys.stdout.write(separator + json.dumps(result.to_json(), ensure_ascii=False))
        separator = ",\n"
        yield result
    sys.stdout.write("]\n")


def _with_notes(results: Iterable[Trace | Failure], total: int) -> Iterator[Trace]:
    """The traces. Their notes and the failures go to stderr; it is an error if nothing could be traced."""
    failures, said = [], 0
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
        remarks = result.notes if isinstance(result, Trace) else [str(result.error)] * (total > 1)
        for remark in remarks:
            said += 1
            if said <= _MOST_NOTES:
                note(f"{', '.join(result.seeds)}: {remark}" if total > 1 else remark)
        if isinstance(result, Trace):
            yield result
    if said > _MOST_NOTES:
        note(f"{said - _MOST_NOTES:,} more notes are not shown; --format json has them all.")
    if len(failures) == total:
        raise failures[0].error if total == 1 else InputError(f"None of the {total:,} lines could be traced.")
    if failures:
        note(f"{len(failures):,} of {total:,} lines could not be traced.")
