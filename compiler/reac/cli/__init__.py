"""The `reac` command. Each subcommand is the `command` of one module, imported only when it runs."""

import atexit
import difflib
import gc
import importlib
import io
import itertools
import sys
from typing import Any

import click

from reac.cli.output import INTERRUPTED, print_json
from reac.resources import VERSION

COMMANDS = {
    "snapshot": "snapshot",
    "draft": "draft",
    "audit": "audit",
    "compile": "compile",
    "check": "check",
    "show": "show",
    "import": "import_",
    "grade": "grade",
    "report": "report",
    "review": "review",
    "label": "label",
    "refine": "refine",
    "solve-rate": "solve_rate",
    "skill": "skill",
}


def _collect_less() -> None:
    """Most objects last until the process ends, and looking through them for cycles would add a tenth to a compile."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if not ctx.resilient_parsing and (close := difflib.get_close_matches(cmd_name, COMMANDS, 1)):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {close[0]!r}?")
            return None
        command: click.Command = importlib.import_module(f"reac.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """click refuses a wrong flag before the command runs, and `--json` must still print JSON."""
        _collect_less()
        as_json = "--json" in itertools.takewhile("--".__ne__, ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if as_json:
                print_json({"error": error.format_message()})
            raise
        except KeyboardInterrupt:
            # click's own status, 1, would say that the agent failed.
            ctx.exit(INTERRUPTED)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="reac")
def main() -> None:
    """Compile a task for a computer-use agent into a dependency-free verifier.

    Exit status: 0 fine, 1 refused or failed, 2 wrong use or could not run.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
