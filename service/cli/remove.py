"""`conceptrace remove`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from service.cli.options import pass_workspace
from tracer.progress import note

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command("remove")
@click.argument("series")
@click.option("--with-traces", is_flag=True, help="Also withdraw the traces published from it.")
@pass_workspace
def command(workspace: Workspace, series: str, with_traces: bool) -> None:
    """Delete a SERIES, with the workspace's copy of its texts and its evaluation.

    See also `catalogue remove`, `ontology withdraw` and `withdraw`.
    """
    withdrawn = workspace.remove(series, with_traces=with_traces)
    note(
        f'Removed the series "{series}"' + (f" and its {withdrawn:,} published traces." if withdrawn else ".")
    )
