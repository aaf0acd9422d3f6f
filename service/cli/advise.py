"""`conceptrace advise`"""

from pathlib import Path
from typing import Any

import click

from service.cli.encoder_option import encoder_option
from service.cli.ontology_options import ontology_options
from service.cli.options import INPUT_FILE, format_option, pass_workspace, series_option
from service.cli.output import emit, print_table
from service.workspace import Workspace


@click.command("advise")
@click.argument("ontology", type=INPUT_FILE)
@click.argument("terms", metavar="[TERM]...", nargs=-1)
@click.option(
    "--terms-file", type=INPUT_FILE, help='Terms to judge: one a line, or a table with a "term" column.'
)
@click.option(
    "--top", type=click.IntRange(1), default=30, show_default=True, help="How many rising terms to find."
)
@click.option(
    "--since",
    metavar="YEAR",
    type=int,
    help="Count the periods from this year's on as recent.  [default: the last that hold a fifth of the text]",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the report and a review sheet here, and change files for the rows accepted in its sheets.",
)
@click.option("--review", type=INPUT_FILE, multiple=True, help="A review sheet kept elsewhere. Repeatable.")
@click.option("--include-rejected", is_flag=True, help="Also judge the terms that were rejected before.")
@click.option(
    "--replace", is_flag=True, help="Overwrite a report or change file that was edited. Never a sheet."
)
@series_option
@ontology_options
@encoder_option
@format_option()
@pass_workspace
def command(
    workspace: Workspace,
    ontology: Path,
    terms: tuple[str, ...],
    terms_file: Path | None,
    output_format: str,
    **options: Any,
) -> None:
    """Judge whether each TERM is known, a new name for a class, or a new class.

    With no terms, find those that are rising in the series and missing from ONTOLOGY, which may be
    OWL, OBO, OBO Graphs JSON or SKOS. The file is never changed or published.

    To get change files: run with --out, write "accept" or "reject" in review.csv, and run again.
    """
    from service.advice import advise
    from service.advice.result import COLUMNS
    from service.advice.terms import read_terms

    for term in terms:
        if term.lower().endswith((".txt", ".csv", ".tsv", ".xlsx")):
            raise click.UsageError(f'"{term}" looks like a file. To judge the terms in it, use --terms-file.')
    given = [*terms, *(read_terms(terms_file) if terms_file else ())]
    advised = advise(workspace, ontology, given or None, **options)
    if output_format != "table":
        emit(output_format, COLUMNS, advised.rows(), as_json=advised.to_json())
    elif advised:
        rows = [
            (
                advice.term,
                advice.verdict,
                None if advice.p_new_class is None else round(100 * advice.p_new_class),
                advice.evidence.occurrences,
                "; ".join(
                    found.label for found in advice.classes[: None if advice.evidence.ambiguous else 3]
                ),
            )
            for advice in advised
        ]
        print_table(("term", "verdict", "new class, %", "uses", "classes, best first"), rows)
    if output_format == "table" and not given and advised.stale:
        stale = [(found.label, found.change, found.detail) for found in advised.stale]
        click.echo()
        print_table(("label", "change", "evidence"), stale, title="Labels that have died out or drifted")
