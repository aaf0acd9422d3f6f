"""`conceptrace backtest`"""

from dataclasses import astuple
from pathlib import Path
from typing import Any

import click

from service.cli.encoder_option import encoder_option
from service.cli.ontology_options import ontology_options
from service.cli.options import INPUT_FILE, format_option, pass_workspace, series_option
from service.cli.output import emit, print_table
from service.workspace import Workspace
from tracer.progress import note

FEW_CASES = 100


@click.command("backtest")
@click.argument("ontology", type=INPUT_FILE)
@click.option(
    "--min-uses",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="Hide only what the series uses this often.",
)
@click.option(
    "--half", type=click.Choice(["dev", "test"]), help="Only this half of the classes.  [default: both]"
)
@series_option
@ontology_options
@encoder_option
@format_option()
@pass_workspace
def command(workspace: Workspace, ontology: Path, output_format: str, **options: Any) -> None:
    """Measure how far to trust `advise` on your own ONTOLOGY.

    Hides the synonyms and leaf classes of half of the classes, calibrates on what is left, and asks
    about the hidden terms; then the same for the other half. JSON and CSV list every term.
    """
    from service.advice.backtesting import backtest

    result = backtest(workspace, ontology, **options)
    synonyms, leaves = result.count("synonym"), result.count("leaf")
    if min(synonyms, leaves) < FEW_CASES:
        note(f"With fewer than {FEW_CASES} cases of a kind, a figure can be off by 0.1 or more.")
    if output_format != "table":
        rows = [row | {"answers": " ".join(row["answers"])} for row in result.rows()]
        emit(output_format, list(rows[0]), [list(row.values()) for row in rows], as_json=result.to_json())
        return
    print_table(
        ("method", "synonym's class in top 5", "leaf's parent in top 5", "synonym or new class, AUC"),
        map(astuple, result.scores),
        title=f"Hidden synonyms: {synonyms:,}. Hidden leaves: {leaves:,}.",
    )
    claimed, right = result.first_class
    click.echo(
        f"\nThe class listed first had a mean score of {claimed:.2f}, and {right:.2f} of them were right."
    )
    if bands := result.bands:
        click.echo()
        print_table(
            ("confidence", "verdicts", "mean confidence", "right"),
            [(f"{band.low} to {band.high}", band.verdicts, band.confidence, band.right) for band in bands],
            title=f"A verdict was given on {sum(band.verdicts for band in bands):,} of {synonyms + leaves:,} terms.",
        )
