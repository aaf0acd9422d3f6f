"""`conceptrace config`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace
from service.cli.output import emit

if TYPE_CHECKING:
    from service.workspace import Workspace


@click.command("config")
@click.argument("setting", required=False, type=click.Choice(["base-iri", "default-series"]))
@click.argument("value", required=False)
@format_option()
@pass_workspace
def command(workspace: Workspace, setting: str | None, value: str | None, output_format: str) -> None:
    """Show the settings, or give one a new VALUE.

    The base IRI is the public address under which everything is published. Changing it loses nothing.
    """
    if setting and value is not None:
        workspace.configure(**{setting.replace("-", "_"): value})
    state = workspace.state()
    settings = {"base-iri": state.base_iri, "default-series": state.default_series}
    shown = {name: held for name, held in settings.items() if setting in (None, name)}
    emit(output_format, ["setting", "value"], shown.items(), as_json=shown)
