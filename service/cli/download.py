"""`conceptrace download`."""

from typing import Any

import click

from service.cli.new_series import new_series_options, print_series
from service.cli.options import pass_workspace
from service.histwords import CACHE_VARIABLE, MIRROR_VARIABLE, SETS
from service.workspace import Workspace


@click.command(
    "download",
    help=f"""Download and import a HistWords set.

    SET is one of {", ".join(SETS)}. The paper's is eng-all, about 1.6 GB. The zip is kept in
    ${CACHE_VARIABLE}, or else in your user cache folder, and is fetched only once.
    """,
)
@click.argument("histwords_set", metavar="SET")
@click.option(
    "--mirror",
    metavar="URL",
    help=f"A folder that has the zips.  [default: ${MIRROR_VARIABLE}, else Stanford]",
)
@click.option("--sha256", metavar="HEX", help="Refuse a zip that has another checksum.")
@new_series_options
@pass_workspace
def command(workspace: Workspace, histwords_set: str, output_format: str, **options: Any) -> None:
    from service.series_sources import download

    print_series(download(workspace, histwords_set, **options), output_format)
