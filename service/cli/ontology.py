"""`conceptrace ontology`"""

from pathlib import Path
from typing import Any

import click

from service.cli.encoder_option import encoder_option
from service.cli.ontology_options import ontology_options
from service.cli.options import INPUT_FILE, format_option, pass_workspace
from service.cli.output import emit
from service.workspace import Workspace
from tracer.progress import note


@click.group("ontology")
def command() -> None:
    """See how an ontology is read, or publish it for the "Check a term" page."""


@command.command()
@click.argument("file", type=INPUT_FILE)
@ontology_options
@format_option()
def show(file: Path, language: str, imports: bool, output_format: str) -> None:
    """List the classes in FILE as advice sees them."""
    from ontology.reading import read_ontology

    ontology = read_ontology(file, language, imports)
    rows = [
        (
            entry.iri,
            entry.label,
            " | ".join(synonym.text for synonym in entry.synonyms),
            " | ".join(ontology.by_iri[parent].label for parent in entry.parents),
            "yes" if entry.deprecated else "",
        )
        for entry in ontology.classes
    ]
    header = ("iri", "label", "synonyms", "parents", "deprecated")
    emit(output_format, header, rows, as_json=ontology.to_dict()["classes"], title=ontology.title)


@command.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--name", help="Its name on the page.  [default: the file's]")
@click.option("--series", metavar="NAME", help="The series to judge by.  [default: the workspace's default]")
@click.option("--replace", is_flag=True, help="Replace a published ontology of this name.")
@ontology_options
@encoder_option
@pass_workspace
def publish(workspace: Workspace, file: Path, **options: Any) -> None:
    """Let visitors to `conceptrace serve` check terms against FILE.

    They will see the labels, definitions and IRIs of the classes near their terms.
    """
    from service.advice import publish_ontology

    published = publish_ontology(workspace, file, **options)
    note(f'Published "{published.name}" ({published.classes:,} classes) for the "Check a term" page.')


@command.command()
@click.argument("name")
@pass_workspace
def withdraw(workspace: Workspace, name: str) -> None:
    """Take the ontology NAME off the page, and delete the workspace's copy."""
    from service.advice import withdraw_ontology

    withdraw_ontology(workspace, name)
    note(f'Withdrew "{name}".')
