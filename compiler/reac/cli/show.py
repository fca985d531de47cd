"""`reac show`"""

import json
from pathlib import Path

import click

from reac.cli.output import print_json, print_lines, reporting


@click.command("show")
@click.argument("file", type=click.Path(path_type=Path))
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
    print_lines(f"format: {shown['format']}", *map(_with_invisibles_shown, lines))


def _with_invisibles_shown(line: str) -> str:
    """An author who copies a value must see that its space is a no-break one."""
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
