"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
_WORKSPACE = "conceptrace.workspace"

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
INPUT_PATH = click.Path(exists=True, path_type=Path)


def _remember_workspace(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder is not None:
        context.meta[_WORKSPACE] = folder


workspace_option = click.option(
    "--workspace",
    "-w",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_workspace,
    help="The workspace folder.  [default: $CONCEPTRACE_WORKSPACE, else ./conceptrace-workspace]",
)
series_option = click.option("--series", metavar="NAME", help="The series.  [default: the one added last]")


def pass_workspace(function: Callable[..., None]) -> Callable[..., None]:
    """Pass the Workspace first, whether `--workspace` stood before the command or after it."""

    @workspace_option
    @wraps(function)
    def with_workspace(**options: Any) -> None:
        from service.workspace import Workspace
        from tracer.errors import NotFoundError

        workspace = Workspace(click.get_current_context().meta.get(_WORKSPACE))
        try:
            function(workspace, **options)
        except NotFoundError as error:
            # Said only here, since the same messages reach a server's visitors.
            if workspace.path.exists():
                raise
            raise NotFoundError(f"{error}\nThe workspace {workspace.path} does not exist.") from None

    return with_workspace


def format_option(*others: str) -> Callable[[F], F]:
    """`--format table|json|csv` and any others, passed as `output_format`."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["table", "json", "csv", *others], case_sensitive=False),
        default="table",
        show_default=True,
        help="How to print the result.",
    )
