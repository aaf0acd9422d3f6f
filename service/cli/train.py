"""`conceptrace train`."""

from pathlib import Path
from typing import Any

import click

from service.cli.new_series import new_series_options, print_series
from service.cli.options import INPUT_PATH, pass_workspace
from service.workspace import Workspace


@click.command("train")
@click.argument("corpus", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--period", type=int, required=True, metavar="YEARS", help="The length of each period.")
@click.option(
    "--from", "start", type=int, metavar="YEAR", help="The first year.  [default: a multiple of --period]"
)
@click.option("--to", "end", type=int, metavar="YEAR", help="The last year, included.")
@click.option(
    "--algorithm",
    type=click.Choice(["ppmi", "sgns"]),
    default="ppmi",
    show_default=True,
    help="sgns is gensim's skip-gram, which needs millions of tokens a period and the sgns extra.",
)
@click.option(
    "--year-column", metavar="NAME", help="The column with the year or date.  [default: year, date]"
)
@click.option(
    "--text-column",
    metavar="NAME",
    multiple=True,
    help="The column with the text; repeat it to join several.  [default: text, content, abstract]",
)
@click.option("--phrases/--no-phrases", default=True, show_default=True, help="Make frequent phrases terms.")
@click.option("--dimensions", type=int, default=200, show_default=True, help="The length of a vector.")
@click.option(
    "--min-count",
    type=int,
    metavar="USES",
    help="The uses in a period that earn a term a vector.  [default: 5, more above a million tokens]",
)
@click.option("--workers", type=int, metavar="N", help="Local processes.  [default: one a core, up to 4]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead (the cluster extra).")
@new_series_options
@pass_workspace
def command(workspace: Workspace, corpus: tuple[Path, ...], output_format: str, **options: Any) -> None:
    """Train a series of word vectors on dated texts.

    A CORPUS is a table (JSON Lines, CSV, TSV or xlsx) with a year or date and a text, or a folder of text
    files with the year in each name. Files may be compressed. Aim for 100,000 tokens a period or more.

    \b
    Example:
      conceptrace train debates.jsonl.xz --period 10 --from 1960
    """
    from service.series_sources import train

    print_series(train(workspace, *corpus, **options), output_format)
