"""`conceptrace query`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import format_option, pass_workspace
from service.cli.output import emit, printable
from tracer.errors import InputError, LimitError
from tracer.progress import note

if TYPE_CHECKING:
    from queries import Query
    from service.workspace import Workspace

MAX_QUERY_BYTES = 10_000_000
_MEDIA_TYPES = {
    "tsv": ["text/tab-separated-values"],
    "sparql-json": ["application/sparql-results+json"],
    "xml": ["application/sparql-results+xml", "application/rdf+xml"],
    "turtle": ["text/turtle"],
    "ntriples": ["application/n-triples"],
    "jsonld": ["application/ld+json"],
}


@click.command("query")
@click.argument("source", required=False, metavar="[NAME|FILE|-]")
@click.argument("assignments", nargs=-1, metavar="[PARAMETER=VALUE]...")
@click.option("--show", is_flag=True, help="Print the query, filled in, to paste into any endpoint.")
@format_option(*_MEDIA_TYPES)
@pass_workspace
def command(
    workspace: Workspace, *, source: str | None, assignments: tuple[str, ...], show: bool, output_format: str
) -> None:
    """Run a stock query, the SPARQL in a file, or SPARQL from stdin (-).

    Alone, it lists the stock queries and their parameters. A query sees all the graphs as one, unless it
    says FROM, and needs no PREFIX lines for our usual prefixes. The RDF formats are for CONSTRUCT and
    DESCRIBE.

    \b
    conceptrace query word_concepts word=army
    conceptrace query mine.rq --format csv
    """
    if source is None:
        _list_queries(output_format)
        return
    query = _read(source)
    values = _values(query, assignments)
    text = query.filled(values)
    if show:
        click.echo(printable(text).rstrip())
        return
    assumed = {p.name: p.default for p in query.parameters if p.name not in values}
    limit = values.get("limit", assumed.pop("limit", None))
    if assumed:
        note(f"Assuming {' '.join(f'{name}={value}' for name, value in assumed.items())}.")
    given = [p for p in query.parameters if p.name in values and p.type in ("text", "texts")]
    _run(workspace, text, output_format, limit, "".join(f' "{p.name}" is {p.description}.' for p in given))


def _list_queries(output_format: str) -> None:
    from service.publishing.querying import stock_queries

    rows = [
        (name, " ".join(f"{p.name}={p.default}" for p in query.parameters), query.summary)
        for name, query in stock_queries().items()
    ]
    emit(output_format, ("query", "parameters", "question"), rows)


def _read(source: str) -> Query:
    from queries.named import parse_query
    from service.files import decode
    from service.publishing.querying import find_query, is_sparql

    if source == "-":
        data = sys.stdin.buffer.read(MAX_QUERY_BYTES + 1)
    elif is_sparql(source):
        return parse_query("given", source)
    elif Path(source).exists() and not Path(source).is_dir():
        with Path(source).open("rb") as file:
            data = file.read(MAX_QUERY_BYTES + 1)
    else:
        return find_query(source)
    if len(data) > MAX_QUERY_BYTES:
        raise LimitError(f"A query has at most {MAX_QUERY_BYTES:,} bytes. Is this the right file?")
    return parse_query(source, decode(data))


def _values(query: Query, assignments: tuple[str, ...]) -> dict[str, object]:
    lists = {parameter.name for parameter in query.parameters if parameter.type in ("texts", "iris")}
    given: dict[str, list[str]] = {}
    for assignment in assignments:
        name, sign, value = assignment.partition("=")
        if not sign:
            example = query.parameters[0].name if query.parameters else "name"
            raise InputError(f'Write a parameter with its name, such as {example}="{assignment}".')
        if name in given and name not in lists:
            raise InputError(f'The parameter "{name}" is given twice.')
        given.setdefault(name, []).append(value)
    return {name: values if name in lists else values[0] for name, values in given.items()}


def _run(workspace: Workspace, text: str, output_format: str, limit: object, hint: str) -> None:
    from service.publishing.querying import as_table
    from service.sparql import run_query
    from service.sparql.results import NotAcceptableError, serialise

    result = run_query(workspace, text)
    if output_format in _MEDIA_TYPES:
        try:
            _, body = serialise(result, _MEDIA_TYPES[output_format])
        except NotAcceptableError:
            raise InputError(
                f"This result has no {output_format} form. SELECT and ASK give tsv, sparql-json or xml; "
                "CONSTRUCT and DESCRIBE give turtle, ntriples, jsonld or xml."
            ) from None
        click.echo(printable(body.decode()) if sys.stdout.isatty() else body, nl=not body.endswith(b"\n"))
        return
    table = as_table(result)
    emit(output_format, table.columns, [list(row.values()) for row in table.rows])
    if str(len(table.rows)) == str(limit):
        note(f"Stopped at limit={limit}; there may be more.")
    elif not table.rows:
        published = workspace.state().under("graphs")
        note(
            f"No rows.{hint}"
            if published
            else "No rows: nothing is published yet. See `conceptrace publish`."
        )
