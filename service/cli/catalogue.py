"""`conceptrace catalogue`: add, phrases, list and remove."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from queries.remote import DEADLINE
from service.cli.options import INPUT_PATH, format_option, pass_workspace, workspace_option
from service.cli.output import emit
from tracer.progress import note

if TYPE_CHECKING:
    from service.catalogue import Source
    from service.workspace import Workspace

endpoint_option = click.option(
    "--endpoint", metavar="URL", help="Read the serials from this SPARQL endpoint."
)
deadline_option = click.option(
    "--deadline",
    metavar="SECONDS",
    type=click.FloatRange(min=1, max=1e6),
    default=DEADLINE,
    show_default=True,
    help="The time allowed for everything asked of the endpoint.",
)
pattern_option = click.option(
    "--pattern",
    "patterns",
    metavar="TEXT",
    multiple=True,
    help='Another title pattern, such as "annals of X" or "X review", or "all" usual ones. Repeatable.',
)


@click.group()
@workspace_option
def command() -> None:
    """Add serials and subject headings; list title phrases."""


@command.command()
@click.argument("files", nargs=-1, type=INPUT_PATH)
@endpoint_option
@click.option("--name", metavar="NAME", help="What to call the source.  [default: the file's name]")
@click.option("--replace", is_flag=True, help="Replace the source of the same name.")
@click.option("--scheme", metavar="NAME", help="The scheme of a table's headings, such as lcsh or mesh.")
@click.option("--title-column", "title", metavar="NAME", help="The column of titles.")
@click.option("--year-column", "year", metavar="NAME", help="The column of first years.")
@click.option(
    "--subject-column", "subjects", metavar="NAME", help="The column of headings, parted by | or ;."
)
@click.option("--issn-column", "issn", metavar="NAME", help="The column of ISSNs.")
@click.option("--id-column", "id", metavar="NAME", help="The column of IRIs or record numbers.")
@deadline_option
@format_option()
@pass_workspace
def add(
    workspace: Workspace,
    files: tuple[Path, ...],
    endpoint: str | None,
    name: str | None,
    replace: bool,
    scheme: str | None,
    deadline: float,
    output_format: str,
    **columns: str | None,
) -> None:
    """Add the serials, or the LCSH headings, of files or of an endpoint.

    Reads BNB dumps and other RDF, BIBFRAME, MARC 21, MARCXML, CSV, TSV and xlsx: compressed, in a zip
    or in a folder. Adding the same content again changes nothing.
    """
    from service.catalogue import add_catalogue

    sources = add_catalogue(
        workspace,
        *files,
        endpoint=endpoint,
        name=name,
        scheme=scheme,
        columns=columns,
        replace=replace,
        deadline=deadline,
    )
    for source in sources:
        if not source.new:
            note(f'Nothing changed: the catalogue has this content already, as "{source.name}".')
            continue
        if source.serials and source.undated == source.serials:
            note(f"No serial of {source.name} has a first year. In a table, name it with --year-column.")
        if source.serials and not source.headings:
            note(f"No serial of {source.name} has a heading. In a table, name them with --subject-column.")
    _print_sources(sources, output_format)


@command.command()
@endpoint_option
@click.option("--subject", metavar="LABEL|IRI", help="Only this subject.")
@pattern_option
@deadline_option
@format_option()
@pass_workspace
def phrases(
    workspace: Workspace,
    endpoint: str | None,
    subject: str | None,
    patterns: tuple[str, ...],
    deadline: float,
    output_format: str,
) -> None:
    """List the X of each "Journal of X", with the serial's first year and subjects."""
    from service import catalogue

    found = catalogue.phrases(
        workspace, endpoint, catalogue.with_patterns(patterns), subject=subject, deadline=deadline
    )
    if not found.serials:
        note("No title has a phrase. Add serials with `conceptrace catalogue add`, or try --pattern all.")
    if output_format != "table":
        emit(output_format, found.columns, found.rows())
    elif found.serials:
        rows = [
            (serial.year, serial.phrase, "; ".join(one.label for one in serial.subjects))
            for serial in found.serials
        ]
        emit(output_format, ("year", "phrase", "subjects"), rows)


@command.command("list")
@format_option()
@pass_workspace
def list_sources(workspace: Workspace, output_format: str) -> None:
    """List the catalogue's sources."""
    from service.catalogue import catalogue_sources

    _print_sources(catalogue_sources(workspace), output_format)


@command.command()
@click.argument("name")
@pass_workspace
def remove(workspace: Workspace, name: str) -> None:
    """Take a source out of the catalogue."""
    from service.catalogue import remove_source

    remove_source(workspace, name)
    note(f'Removed "{name}".')


def _print_sources(sources: list[Source], output_format: str) -> None:
    rows = [
        (one.name, one.serials, one.undated, one.headings, one.lcsh_headings, sum(one.skipped.values()))
        for one in sources
    ]
    emit(output_format, ("source", "serials", "undated", "headings", "lcsh_list", "skipped"), rows)
