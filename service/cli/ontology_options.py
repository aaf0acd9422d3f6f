"""The options of every command that reads a user's ontology."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def ontology_options(function: F) -> F:
    """`--language` and `--imports`, passed under those names."""
    language = click.option(
        "--language",
        metavar="TAG",
        default="en",
        show_default=True,
        help="The language of the labels to read.",
    )
    imports = click.option(
        "--imports",
        is_flag=True,
        help="Fetch what the ontology imports, by its catalog-v001.xml or from the web.",
    )
    return language(imports(function))
