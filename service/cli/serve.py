"""`conceptrace serve`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from service.cli.options import F, pass_workspace
from service.limits import Limits

if TYPE_CHECKING:
    from service.workspace import Workspace

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port."
)


def announce(url: str) -> None:
    click.echo(f"Serving at {url} (SPARQL at {url}sparql). Ctrl-C stops it.")


def _limit(flag: str, name: str, kind: click.ParamType[Any], meaning: str) -> Callable[[F], F]:
    return click.option(flag, name, type=kind, default=getattr(Limits, name), show_default=True, help=meaning)


@click.command("serve")
@host_option
@port_option
@click.option("--show-passages", is_flag=True, help="Quote your texts on the pages, if their licence allows.")
@_limit("--query-seconds", "seconds", click.FloatRange(0.1, 3600), "Time limit of a visitor's query.")
@_limit("--query-memory", "memory_mb", click.IntRange(min=128), "Memory limit of a query, in MB.")
@_limit("--query-size", "query_kb", click.IntRange(1, 1024), "Longest query, in KB.")
@_limit("--result-size", "result_mb", click.FloatRange(min=0.001), "Largest result, in MB.")
@_limit("--workers", "workers", click.IntRange(1, 24), "Queries that run at once.")
@pass_workspace
def command(workspace: Workspace, host: str, port: int, show_passages: bool, **limits: Any) -> None:
    """Serve the pages, Linked Data, SPARQL and the JSON API. Nothing can be written over HTTP."""
    workspace.serve(host, port, show_passages=show_passages, limits=Limits(**limits), on_ready=announce)
