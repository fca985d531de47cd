"""`reac show`."""

import json
from pathlib import Path

import click

from reac.cli.options import PATH
from reac.cli.output import print_json, print_lines, reporting
from reac.task.wording import escaped


@click.command("show")
@click.argument("file", type=PATH)
@click.option("--format", help="The view to read, such as text, json or sheets; by default it is detected.")
@click.option(
    "--task-version",
    type=click.IntRange(1, 2),
    help="Detect the format as a task of this version does; by default 2, or 1 with --json.",
)
@reporting()
def command(file: Path, format: str | None, task_version: int | None, as_json: bool) -> None:
    """Print FILE's view, with the pointer of each value."""
    from reac.showing import show

    shown = show(file, format, task_version=task_version or (1 if as_json else 2))
    if as_json:
        print_json(shown)
        return
    lines = [f"{pointer} = {json.dumps(value, ensure_ascii=False)}" for pointer, value in shown["values"].items()]
    # An author who copies a value must see that its space is a no-break one.
    print_lines(f"format: {shown['format']}", *map(escaped, lines))
