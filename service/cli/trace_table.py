"""A trace as the paper's Table 1: a row per period, in which a word keeps its column.

Laid out here because loading Rich takes longer than the trace does.
"""

import shutil
import sys
from collections.abc import Iterator, Sequence

import click

from service.cli.output import printable
from tracer.trace import Network, Trace

_GAP = " "


def print_trace(trace: Trace, explain: bool = False) -> None:
    """Print the table, and with `explain` a line for each swap. Arrivals are marked with a plus."""
    title = f"{', '.join(trace.seeds)} ({trace.method}, {trace.series})"
    lines = [click.style(printable(title), bold=True), *_table(trace)]
    if any(network.loose for network in trace.networks):
        lines.append(f"loose: the weakest edge is under {trace.settings.floor:g}")
    if explain:
        lines.append("")
        lines += [printable(line) for network in trace.networks for line in _explanations(network)]
    click.echo("\n".join(lines))


def _table(trace: Trace) -> Iterator[str]:
    margins = [("period", "weakest"), *((str(n.period), _cohesion(n)) for n in trace.networks)]
    left, right = (max(map(len, column)) for column in zip(*margins, strict=True))
    heading, *margin = [f"{period:{left}}  {edge:{right}}" for period, edge in margins]
    cells = [
        [("+" if word in network.added else " ") + printable(word or "") for word in row]
        for network, row in zip(trace.networks, trace.layout(), strict=True)
    ]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    room = shutil.get_terminal_size().columns - len(heading) if sys.stdout.isatty() else sys.maxsize
    for panel in _panels(widths, room):
        yield click.style(f"{heading}{_GAP} words{', continued' if panel[0] else ''}", dim=True)
        for start, row in zip(margin, cells, strict=True):
            yield _GAP.join([start, *(_cell(row[column], widths[column]) for column in panel)]).rstrip()


def _panels(widths: Sequence[int], room: int) -> Iterator[list[int]]:
    """Runs of columns that fit the terminal: a wrapped row would lose its columns."""
    panel: list[int] = []
    for column, width in enumerate(widths):
        if panel and sum(widths[c] + len(_GAP) for c in panel) + width + len(_GAP) > room:
            yield panel
            panel = []
        panel.append(column)
    yield panel


def _cohesion(network: Network) -> str:
    return f"{network.weakest_edge:5.2f}{' loose' if network.loose else ''}"


def _cell(text: str, width: int) -> str:
    styled = click.style(text, fg="green", bold=True) if text.startswith("+") else text
    return styled + " " * (width - _width(text))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _explanations(network: Network) -> Iterator[str]:
    for swap in network.swaps:
        yield f"{network.period}  {swap.explain()}"
    for word in network.dropped[len(network.swaps) :]:
        yield f"{network.period}  {word} leaves, and no word takes its place"
    for word in network.added[len(network.swaps) :]:
        yield f"{network.period}  {word} fills an empty place"
