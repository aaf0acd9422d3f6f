"""`conceptrace export`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import pass_workspace
from tracer.progress import note

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command("export")
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--graph",
    "graphs",
    multiple=True,
    metavar="NAME",
    help="Only this graph: traces, catalogue, evaluation or vocab. May be repeated.",
)
@click.option(
    "--format",
    "syntax",
    type=click.Choice(["nquads", "ntriples", "turtle", "trig", "rdfxml", "jsonld"], case_sensitive=False),
    help="The RDF syntax.  [default: from the file's name; nquads on stdout]",
)
@click.option("--replace", is_flag=True, help="Replace the file if it exists.")
@pass_workspace
def command(
    workspace: Workspace, *, file: Path, graphs: tuple[str, ...], syntax: str | None, replace: bool
) -> None:
    """Write the published RDF to FILE, or to stdout.

    The name gives the syntax: .nq, .trig and .jsonld keep the graphs apart; .nt, .ttl and .rdf merge
    them. Add .gz to compress.

    \b
    conceptrace export everything.nq.gz
    conceptrace export traces.ttl --graph traces
    """
    from service.publishing.dumps import export, write_graphs

    if str(file) == "-":
        write_graphs(workspace, sys.stdout.buffer, graphs, syntax or "nquads")
    else:
        export(workspace, file, graphs=graphs, syntax=syntax, replace=replace)
        note(f"Wrote {file}.")
