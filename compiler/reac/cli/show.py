"""`reac show`"""

import json
from pathlib import Path

import click

from reac.cli.output import print_json, reporting


@click.command("show")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--format", help="The view to read, such as text, json or sheets; by default it is detected.")
@reporting()
def command(file: Path, format: str | None, as_json: bool) -> None:
    """Print FILE's view, with the pointer of each value."""
    from reac.showing import show

    shown = show(file, format)
    if as_json:
        print_json(shown)
        return
    lines = [f"{pointer} = {json.dumps(value, ensure_ascii=False)}" for pointer, value in shown["values"].items()]
    # A file's keys may hold a terminal's control characters.
    safe = (
        line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
        for line in lines
    )
    click.echo("\n".join([f"format: {shown['format']}", *safe]))
