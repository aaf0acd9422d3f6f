"""`conceptrace publish`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace, series_option
from service.cli.output import emit
from service.cli.tracing_options import read_seed_sets, seeds_file_option, settings_options
from tracer.errors import InputError
from tracer.progress import note

if TYPE_CHECKING:
    from service.publishing.publication import Publication
    from service.workspace import Workspace
    from tracer.settings import Settings

_ROWS_SHOWN = 20


@click.command("publish")
@click.argument("seeds", nargs=-1, metavar="[SEED]...")
@seeds_file_option
@click.option("--subjects", is_flag=True, help="A trace for each subject of the catalogue.")
@click.option(
    "--all", "lexicon_wide", is_flag=True, help="A trace for each word of the lexicon, without edges."
)
@click.option(
    "--store",
    metavar="URL",
    help="Then send our graphs to this Graph Store Protocol address, replacing no others. "
    "For a login, set CONCEPTRACE_STORE_USER and CONCEPTRACE_STORE_PASSWORD.",
)
@series_option
@settings_options
@format_option()
@pass_workspace
def command(
    workspace: Workspace,
    *,
    seeds: tuple[str, ...],
    seeds_file: Path | None,
    subjects: bool,
    lexicon_wide: bool,
    store: str | None,
    series: str | None,
    settings: Settings,
    output_format: str,
) -> None:
    """Publish traces as Linked Open Data, linked to the catalogue's subjects.

    All the SEEDs together start one trace. Publishing again changes nothing, unless the catalogue has
    changed: then it brings the links up to date. `conceptrace serve` puts the result on the web.

    \b
    conceptrace publish railroads
    conceptrace publish --subjects
    conceptrace publish --store http://localhost:7878/store
    """
    from service import publishing

    choices = bool(seeds or seeds_file) + subjects + lexicon_wide
    if choices > 1 or not (choices or store):
        raise InputError("Say what to publish with one of: seeds, --seeds-file, --subjects, --all.")
    if store:
        from service.publishing.remote import without_login

        without_login(store)  # A slip in the address should not come to light after a long run.
    options = asdict(settings)
    if subjects:
        _report(publishing.publish_subjects(workspace, series=series, **options), output_format)
    elif lexicon_wide:
        _report(publishing.publish_all(workspace, series=series, **options), output_format)
    elif choices:
        seed_sets = read_seed_sets(seeds, seeds_file)
        _report(publishing.publish_many(workspace, seed_sets, series=series, **options), output_format)
    if store:
        sent = publishing.send_graphs(workspace, store)
        if not choices:
            emit(output_format, ("graph", "triples"), sent.items())
        note(f"Sent {sum(sent.values()):,} triples in {len(sent)} graphs.")


def _report(publication: Publication, output_format: str) -> None:
    from service.publishing.publication import COLUMNS

    rows, failures = publication.rows(), publication.failures
    shown = rows[:_ROWS_SHOWN] if output_format == "table" else rows
    emit(output_format, COLUMNS, shown, as_json=publication.to_json() if output_format == "json" else None)
    if len(shown) < len(rows):
        note(f"And {len(rows) - len(shown):,} more, which --format csv lists.")
    if failures:
        first = failures[0]
        note(
            f'Skipped {len(failures):,} that could not be traced, first "{", ".join(first.seeds)}": {first.error}'
        )
    counts = {status: publication.count(status) for status in ("new", "updated", "unchanged")}
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    note(f"Traces: {tally}; {publication.linked:,} linked to a subject.")
