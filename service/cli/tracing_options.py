"""The options and seed lists of every command that traces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from service.cli.options import INPUT_FILE
from tracer.errors import InputError
from tracer.methods import DEFAULT_METHOD, METHODS
from tracer.settings import MAX_SIZE, Settings

F = TypeVar("F", bound=Callable[..., Any])

METHOD = click.Choice(list(METHODS), case_sensitive=False)

seeds_file_option = click.option(
    "--seeds-file", type=INPUT_FILE, help="A file with one trace a line, its seeds separated by commas."
)


def _split(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(part.strip() for text in texts for part in text.split(",") if part.strip())


def _tuning(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> dict[str, float]:
    try:
        return {name.strip(): float(value) for name, value in (pair.split("=") for pair in pairs)}
    except ValueError:
        raise click.BadParameter("Write it as NAME=NUMBER, such as neighbours=20.") from None


_SCOPE = [
    click.option("--from", "start", type=int, metavar="YEAR", help="Leave out periods before this year."),
    click.option("--to", "end", type=int, metavar="YEAR", help="Leave out periods after this year."),
    click.option("--backwards", is_flag=True, help="Trace from the latest period to the earliest."),
    click.option(
        "--lexicon",
        default=Settings.lexicon,
        show_default=True,
        help="Take in only this many of the most frequent words.",
    ),
    click.option(
        "--exclude",
        multiple=True,
        metavar="WORDS",
        callback=lambda _, __, texts: _split(texts),
        help="Words to keep out, separated by commas. May be repeated.",
    ),
    click.option(
        "--fold-variants", is_flag=True, help="Let one word stand for its plural and spelling variants."
    ),
    click.option(
        "--tune",
        "tuning",
        multiple=True,
        metavar="NAME=NUMBER",
        callback=_tuning,
        help="Set a parameter of the method, such as neighbours=20. May be repeated.",
    ),
]
_SHAPE = [
    click.option("--method", type=METHOD, default=DEFAULT_METHOD, show_default=True, help="How to trace."),
    click.option(
        "--size", default=Settings.size, show_default=True, help=f"Words in a network, 2 to {MAX_SIZE}."
    ),
    click.option(
        "--floor",
        default=Settings.floor,
        show_default=True,
        help="Mark a network as loose if its weakest edge is under this.",
    ),
]


def scope_options(function: F) -> F:
    """The settings other than method, size and floor, each passed under its own name."""
    for option in reversed(_SCOPE):
        function = option(function)
    return function


def settings_options(function: Callable[..., None]) -> Callable[..., None]:
    """An option for every field of `Settings`, passed together as `settings`."""

    @scope_options
    @wraps(function)
    def with_settings(*arguments: Any, **options: Any) -> None:
        settings = Settings(**{field.name: options.pop(field.name) for field in fields(Settings)})
        function(*arguments, settings=settings, **options)

    for option in reversed(_SHAPE):
        with_settings = option(with_settings)
    return with_settings


def read_seed_sets(seeds: Sequence[str], seeds_file: Path | None) -> list[tuple[str, ...]]:
    """The one set of seeds on the command line, or a set for each line of the file."""
    if seeds and seeds_file:
        raise InputError("Give seeds or --seeds-file, not both.")
    if seeds_file is None:
        if not _split(seeds):
            raise InputError("Give one or more seed words, or --seeds-file.")
        return [_split(seeds)]
    from service.tables import read_list

    sets = [tuple(cells) for _, cells in read_list(seeds_file, headers=("seed", "seeds"))]
    if not sets:
        raise InputError(f"{seeds_file} holds no seeds. Write one trace a line, with commas between seeds.")
    return sets
