"""`conceptrace import`."""

from pathlib import Path
from typing import Any

import click

from service.cli.new_series import new_series_options, print_series
from service.cli.options import INPUT_PATH, pass_workspace
from service.workspace import Workspace


@click.command("import")
@click.argument("path", type=INPUT_PATH)
@click.option(
    "--period",
    type=int,
    metavar="YEARS",
    help="The years that a file named by one year covers.  [default: the step between files]",
)
@click.option(
    "--max-words",
    type=int,
    default=200_000,
    show_default=True,
    help="The words to take from the top of each file.",
)
@click.option(
    "--allow-pickle",
    is_flag=True,
    help="Load gensim's own files. They can run any code, so trust their source.",
)
@new_series_options
@pass_workspace
def command(workspace: Workspace, path: Path, output_format: str, **options: Any) -> None:
    """Import word vectors as a series.

    PATH is a folder or zip with a file for each period, named by its years: HistWords (1900-w.npy with
    1900-vocab.pkl), word2vec binary or text (1950_1959.w2v, as ShiCo has them), GloVe or fastText text
    (1990.vec). Periods that do not share a space are aligned.
    """
    from service.series_sources import import_vectors

    print_series(import_vectors(workspace, path, **options), output_format)
