"""Results on stdout; notes and progress on stderr."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar

import click

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.progress import Progress

T = TypeVar("T")
# Rich lays out about 3,000 cells a second.
MOST_RICH_CELLS = 3000


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)


def show(renderable: RenderableType) -> None:
    """Print with Rich. Square brackets stay text, and nothing is wrapped to fit a pipe."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else 10_000
    Console(markup=False, highlight=False, emoji=False, width=width).print(renderable)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    values = list(rows)
    cells = [[_cell(value) for value in row] for row in values]
    if title:
        click.secho(printable(title), bold=True)
    if len(cells) * len(header) > MOST_RICH_CELLS:
        widths = [min(max(map(len, column)), 60) for column in zip(header, *cells, strict=True)]
        click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in [header, *cells]))
        return
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(header):
        numeric = any(isinstance(row[position], int | float) for row in values)
        table.add_column(printable(name), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*row)
    show(table)


def emit(
    output_format: str,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    as_json: object = None,
    title: str | None = None,
) -> None:
    """Print rows as a table, CSV or JSON. The JSON is `as_json`, or else one object a row."""
    if output_format == "json":
        print_json([dict(zip(header, row, strict=True)) for row in rows] if as_json is None else as_json)
    elif output_format == "csv":
        from service.sheets import write_csv

        write_csv(sys.stdout, header, rows)
    else:
        print_table(header, rows, title)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else printable(str(value))


class Terminal:
    """Listens to jobs for the command line. Bars appear only where stderr is a terminal."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_bars" in vars(self):
            self._bars.stop()

    @cached_property
    def _bars(self) -> Progress:
        from rich import progress
        from rich.console import Console

        return progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )

    def note(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)

    def track(self, steps: Iterable[T], description: str, total: int | None) -> Iterable[T]:
        return self._with_bar(steps, description, total) if sys.stderr.isatty() else steps

    def _with_bar(self, steps: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        bars = self._bars
        task = bars.add_task(description, total=total)
        bars.start()
        try:
            yield from bars.track(steps, total=total, task_id=task)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
