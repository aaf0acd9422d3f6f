"""What `train`, `import` and `download` share: their options, and the table of what they stored."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from service.cli.options import format_option
from service.cli.output import emit
from tracer.progress import note

if TYPE_CHECKING:
    from tracer.series import Series


def new_series_options(function: Callable[..., None]) -> Callable[..., None]:
    name = click.option(
        "--name", metavar="NAME", help="What to call the series.  [default: after its source]"
    )
    replace = click.option("--replace", is_flag=True, help="Replace a series of the same name.")
    return name(replace(format_option()(function)))


def print_series(series: Series, output_format: str) -> None:
    """A row for each period: its years, its tokens where known, and the terms that have a vector."""
    header = ["start", "end", "terms"]
    rows = [[period.start, period.end, len(series.ids(at))] for at, period in enumerate(series.periods)]
    if series.totals is not None:
        header.append("tokens")
        rows = [[*row, total] for row, total in zip(rows, series.totals, strict=True)]
    periods = [dict(zip(header, row, strict=True)) for row in rows]
    summary = {"name": series.name, "terms": len(series.words), "periods": periods}
    if output_format == "table":
        table = [
            [f"{start}-{end}", *(f"{count:,}".rjust(11) for count in counts)] for start, end, *counts in rows
        ]
        emit("table", ["period", *(name.rjust(11) for name in header[2:])], table)
    else:
        emit(output_format, header, rows, as_json=summary)
    note(f'Stored "{series.name}" ({len(series.words):,} terms) as the default series.')
