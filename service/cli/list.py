"""`conceptrace list`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace
from service.cli.output import emit
from tracer.progress import note

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command("list")
@format_option()
@pass_workspace
def command(workspace: Workspace, output_format: str) -> None:
    """Show the series, catalogues, traces, evaluation and ontologies that the workspace holds."""
    held = workspace.contents()
    if not held:
        note(f"{workspace.path} is empty. Fill it with `conceptrace demo`, `train` or `import`.")
    if held or output_format != "table":
        emit(output_format, ["kind", "name", "details"], held)
