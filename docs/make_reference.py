"""Writes the two references that follow from the code: `python docs/make_reference.py`."""

import inspect
from pathlib import Path

import click

from service import Workspace
from service.cli.main import main

HERE = Path(__file__).parent
COMMAND_LINE = """# Command-line reference

Results go to stdout, as a table or as `--format json|csv`; notes and progress go to stderr. The exit status is 0 on
success, 1 when the input cannot be used, and 2 for a mistake in the command itself. Every command takes `--help`, and
`--workspace` (`-w`) before or after its name.

`python docs/make_reference.py` writes this page from the commands' help.
"""
PYTHON = """# Python reference

[Python](python.md) has examples. `python docs/make_reference.py` writes this page from the docstrings.
"""


def _commands(command, parent=None, name="conceptrace"):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield context
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from _commands(command.get_command(context, child), context, child)


def command_line():
    sections = [COMMAND_LINE]
    for context in _commands(main):
        text = context.get_help()
        if context.parent:
            shared = ("  -w, --workspace", "  -h, --help", "  --help")
            kept, skipping = [], False
            for line in text.splitlines():
                skipping = line.startswith(shared) or (skipping and line.startswith("     "))
                kept += [] if skipping else [line]
            text = "\n".join(kept).rstrip().removesuffix("Options:").rstrip()
        sections.append(f"## {context.command_path}\n\n```text\n{text}\n```\n")
    return "\n".join(sections)


def python():
    sections = [PYTHON, f"## Workspace(path=None)\n\n{inspect.getdoc(Workspace)}\n"]
    for name in vars(Workspace):
        if name.startswith("_") or name in ("state", "change"):
            continue
        method = getattr(Workspace("."), name)
        parameters = [
            parameter.replace(annotation=parameter.empty)
            for parameter in inspect.signature(method).parameters.values()
        ]
        sections.append(
            f"### {name}\n\n`{name}{inspect.Signature(parameters)}`\n\n{inspect.getdoc(method)}\n"
        )
    return "\n".join(sections)


PAGES = {HERE / "command-line.md": command_line, HERE / "python-reference.md": python}

if __name__ == "__main__":
    for path, make in PAGES.items():
        path.write_text(make(), encoding="utf-8")
