"""The command group. It imports a subcommand only to run it, and prints errors without a traceback."""

import errno
import io
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from service import __version__
from service.cli.options import workspace_option

COMMANDS = {
    "Start": {
        "demo": "Try everything on the State of the Union addresses.",
    },
    "Trace concepts": {
        "train": "Train a series of word vectors on dated texts.",
        "import": "Import word vectors as a series.",
        "download": "Download and import a HistWords set.",
        "trace": "Follow a concept's vocabulary through time.",
        "study": "Measure how flexible and how stable a method's traces are.",
    },
    "Maintain an ontology": {
        "advise": "Find new terms, and judge whether each merits a class.",
        "backtest": "Measure the advice on your own ontology.",
        "ontology": "See how an ontology is read; publish it for visitors.",
    },
    "Evaluate by subject": {
        "catalogue": "Add serials and subject headings; list title phrases.",
        "evaluate": "Score methods against journal title phrases.",
    },
    "Publish": {
        "publish": "Publish traces as Linked Open Data.",
        "withdraw": "Withdraw published traces.",
        "query": "Run a stock query or your own SPARQL.",
        "export": "Write the published RDF to a file.",
        "serve": "Serve pages, Linked Data, SPARQL and the JSON API.",
    },
    "Workspace": {
        "list": "Show what the workspace holds.",
        "remove": "Remove a series, with what was made from it.",
        "config": "Show or change the base IRI and the default series.",
    },
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"service.cli.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), summary) for name, summary in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        from service.cli.output import Terminal, printable
        from tracer.errors import ConceptraceError
        from tracer.progress import listening

        try:
            with Terminal() as terminal, listening(terminal):
                return super().invoke(ctx)
        except ConceptraceError as error:
            raise click.ClickException(printable(str(error))) from None
        except MemoryError:
            raise click.ClickException("This machine ran out of memory. Try a smaller input.") from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            place = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{place}.") from None


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="conceptrace", message="%(prog)s %(version)s")
@workspace_option
def main() -> None:
    """Follow a concept's vocabulary through time."""
    # A pipe on Windows would otherwise get the local code page, which cannot hold every word.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
