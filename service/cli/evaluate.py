"""`conceptrace evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.cli.catalogue import deadline_option, endpoint_option, pattern_option
from service.cli.options import INPUT_FILE, format_option, pass_workspace, series_option
from service.cli.output import emit, print_table, printable
from service.evaluation.entrants import ENTRANTS
from service.evaluation.findings import findings, headline_split
from service.evaluation.results import MAIN_METRICS, METRICS, Estimate, Summary
from tracer.progress import note

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command()
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help=f"A method to score; repeatable. The baselines are always scored. One of: {', '.join(ENTRANTS)}."
    "  [default: all]",
)
@series_option
@endpoint_option
@deadline_option
@pattern_option
@click.option(
    "--predictions",
    type=INPUT_FILE,
    help='Also score these JSON Lines of "id", "method" and "terms", with ids from a report\'s items.jsonl.',
)
@click.option(
    "--gold",
    type=click.Choice(["period", "year"]),
    default="period",
    show_default=True,
    help="Whether an item asks for a whole later period or, as the paper words it, for one later year.",
)
@click.option("--size", default=9, show_default=True, help="How many words of each prediction count.")
@click.option(
    "--tuned/--untuned",
    default=True,
    show_default=True,
    help="Whether Kenter's methods run with the settings tuned on dev subjects, or as `trace` runs them.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write an HTML report and the data set here, in place of an earlier report.",
)
@click.option("--replace", is_flag=True, help="Let the report replace other files of the same names.")
@click.option(
    "--store/--no-store",
    default=True,
    show_default=True,
    help="Whether this becomes the workspace's evaluation, for the pages and for SPARQL.",
)
@format_option()
@pass_workspace
def command(workspace: Workspace, output_format: str, **options: Any) -> None:
    """Score methods against journal title phrases.

    Each method is given the X of a "Journal of X" and its year, and must name the words that later
    journals of the same subject use. Scores are averaged within a subject, then over subjects.
    """
    from service.evaluation.run import evaluate

    summary = evaluate(workspace, **options).summary
    if output_format == "table":
        print_summary(summary)
    else:
        header = ["split", "method", *(metric + end for metric in METRICS for end in ("", "_low", "_high"))]
        rows = (
            [split, method, *(number for estimate in scores.values() for number in estimate)]
            for split, group in summary.splits.items()
            for method, scores in group.scores.items()
        )
        emit(output_format, header, rows, as_json=summary.scores_json())
    coverage = summary.coverage
    if unanswerable := coverage.items - coverage.answerable:
        note(
            f"Left out {unanswerable:,} of {coverage.items:,} items as unanswerable: "
            f"{coverage.outside_series:,} from outside the series' years, "
            f"{coverage.without_vectors:,} with no word that has a vector."
        )
    if options["out"]:
        note(f"The report is {options['out'] / 'index.html'}")


def print_summary(summary: Summary) -> None:
    """The methods' scores as a table, best first, and what they show."""
    split = headline_split(summary)
    group = summary.splits[split]
    ranked = sorted(group.scores.items(), key=lambda pair: -(pair[1]["recall"].value or 0))
    print_table(
        ["method", *MAIN_METRICS, "mrr"],
        [[name, *(_with_interval(row[m]) for m in MAIN_METRICS), row["mrr"].value] for name, row in ranked],
        title=f'Series "{summary.series}", {split} subjects ({group.subjects:,}), items: {group.items:,}',
    )
    click.echo("\n" + printable("\n".join(findings(summary))))


def _with_interval(estimate: Estimate) -> str:
    value, low, high = estimate
    if value is None:
        return ""
    return f"{value:.3f}" + ("" if low is None or high is None else f" ({low:.3f}-{high:.3f})")
