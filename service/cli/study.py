"""`conceptrace study`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from service.cli.options import format_option, pass_workspace, series_option
from service.cli.output import emit, print_table, printable
from service.cli.tracing_options import METHOD, scope_options
from tracer.settings import Settings

if TYPE_CHECKING:
    from service.workspace import Workspace
    from tracer.study import Findings, Study

_FIGURES = {
    "sampled": ("seeds sampled", "{:,}"),
    "no_vector": ("no vector in the first period", "{:,}"),
    "under_floor": ("first network under the floor", "{:,}"),
    "usable": ("usable", "{:,}"),
    "drops_out": ("seed is out at the end", "{:.0%}"),
    "stays_out": ("of those, never came back", "{:.0%}"),
    "mean_overlap": ("mean overlap, first and last", "{:.0%}"),
    "least_overlap": ("least overlap", "{:.0%}"),
    "random_overlap": ("overlap after random swaps", "{:.1%}"),
    "last_weakest_edge": ("mean last weakest edge", "{:.2f}"),
}
_GRID = {
    "usable": "usable",
    "drops_out": "seed out",
    "stays_out": "stays out",
    "mean_overlap": "overlap",
    "least_overlap": "least",
    "random_overlap": "random",
    "last_weakest_edge": "last weakest edge",
}


def _listed(
    kind: click.ParamType[Any],
) -> Callable[[click.Context, click.Parameter, Sequence[str]], list[Any]]:
    def convert(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> list[Any]:
        parts = (part.strip() for text in texts for part in text.split(","))
        return list(dict.fromkeys(kind.convert(part, parameter, context) for part in parts))

    return convert


def _axis(name: str, kind: click.ParamType[Any], default: object, text: str) -> Callable[[Any], Any]:
    return click.option(
        f"--{name}",
        f"{name}s",
        multiple=True,
        default=[str(default)],
        show_default=True,
        metavar=f"{name.upper()},...",
        callback=_listed(kind),
        help=text,
    )


@click.command("study")
@series_option
@click.option("--sample", default=500, show_default=True, help="How many seeds to draw from the lexicon.")
@_axis("method", METHOD, "maximin", f"Any of: {', '.join(METHOD.choices)}.")
@_axis("size", click.INT, Settings.size, "Words in a network.")
@_axis("floor", click.FLOAT, Settings.floor, "A seed is usable if its first weakest edge reaches this.")
@click.option("--random-seed", default=0, show_default=True, help="Another number draws another sample.")
@scope_options
@format_option()
@pass_workspace
def command(workspace: Workspace, output_format: str, **options: Any) -> None:
    """Measure how flexible and how stable a method's traces are.

    This is the paper's study: trace a random sample of words from the first period to the last, and count how
    often the seed drops out and how much of the first network is left. Several methods, sizes or floors make
    a grid. Ranges in brackets are 95% intervals.
    """
    from service.tracing import study

    result = study(workspace, **options)
    if output_format != "table":
        rows = [found.figures() for found in result.findings]
        emit(output_format, list(rows[0]), [list(row.values()) for row in rows], as_json=result.to_json())
        return
    title = f"{result.series}, {result.first} to {result.last}"
    if len(result.findings) == 1:
        _print_one(result, title)
    else:
        _print_grid(result, title)
    if inexact := sum(found.inexact for found in result.findings):
        click.echo(f"The search for the first network was cut short in {inexact:,} traces.")


def _print_one(result: Study, title: str) -> None:
    [found] = result.findings
    header = ["", f"{found.method}, size {found.size}, floor {found.floor:g}"]
    rows = [[label, _figure(found, name)] for name, (label, _) in _FIGURES.items()]
    if result.paper:
        header.append("the paper: maximin, size 9, floor 0.2")
        for row, name in zip(rows, _FIGURES, strict=True):
            row.append(_papers(result.paper, name))
    print_table(header, rows, title)
    if found.least_stable:
        click.secho("\nThe least stable traces", bold=True)
    for course in found.least_stable:
        click.echo(printable(f"{course.seed} ({course.overlap:.0%} overlap)"))
        click.echo(printable(f"  {result.first}  {', '.join(course.first)}"))
        click.echo(printable(f"  {result.last}  {', '.join(course.last)}"))


def _print_grid(result: Study, title: str) -> None:
    rows = [
        [found.method, found.size, f"{found.floor:g}", *(_figure(found, name) for name in _GRID)]
        for found in result.findings
    ]
    if result.paper:
        rows.append(["the paper", 9, "0.2", *(_papers(result.paper, name) for name in _GRID)])
    sample = result.findings[0]
    title += f": {sample.sampled:,} seeds, {sample.no_vector:,} with no vector in the first period"
    print_table(["method", "size", "floor", *_GRID.values()], rows, title)


def _figure(found: Findings, name: str) -> str:
    value, form = getattr(found, name), _FIGURES[name][1]
    if isinstance(value, tuple):
        return f"{form} ({form}-{form})".format(*value)
    return "-" if value is None else form.format(value)


def _papers(paper: dict[str, float], name: str) -> str:
    return _FIGURES[name][1].format(paper[name]) if name in paper else ""
