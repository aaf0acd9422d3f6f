"""`conceptrace demo`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from service.cli.options import pass_workspace
from service.cli.serve import announce, port_option

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command("demo")
@click.option("--no-serve", is_flag=True, help="Stop once the workspace is ready.")
@port_option
@pass_workspace
def command(workspace: Workspace, no_serve: bool, port: int) -> None:
    """Train on the State of the Union addresses, publish and evaluate some traces, and serve it all.

    It needs no network. Where the workspace holds your own work, the demo goes into `conceptrace-demo` beside it.
    """
    from service.cli.evaluate import print_summary
    from service.cli.trace_table import print_trace
    from service.demo import SERIES, TELLING_SEEDS, build_demo, demo_workspace
    from service.evaluation import stored_summary

    workspace = demo_workspace(workspace)
    build_demo(workspace)
    for seed in TELLING_SEEDS:
        print_trace(workspace.trace(seed, series=SERIES))
        click.echo()
    if summary := stored_summary(workspace):
        print_summary(summary)
        click.echo()
    if no_serve:
        click.echo(f"The demo is ready in {workspace.path}.")
    else:
        workspace.serve(port=port, show_passages=True, on_ready=announce)
