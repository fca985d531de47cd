"""The `reac` command. Each subcommand is the `command` of one module, imported only when it runs."""

import importlib
import io
import sys

import click

from reac.resources import VERSION

COMMANDS = {
    "draft": "draft",
    "audit": "audit",
    "compile": "compile",
    "check": "check",
    "show": "show",
    "import": "import_",
    "grade": "grade",
    "report": "report",
    "solve-rate": "solve_rate",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"reac.cli.{COMMANDS[cmd_name]}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="reac")
def main() -> None:
    """Compile a task for a computer-use agent into a dependency-free verifier.

    Exit status: 0 fine, 1 refused or failed, 2 wrong use or could not run.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
