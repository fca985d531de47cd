"""`reac skill`."""

import click

from reac.cli.output import print_json, reporting
from reac.resources import TEMPLATES


@click.command("skill", short_help="Print instructions for a coding agent.")
@reporting()
def command(as_json: bool) -> None:
    """Print a SKILL.md that takes a coding agent from two states to an audited task.

    Save it as reac/SKILL.md in the folder from which the agent reads its skills.
    """
    text = (TEMPLATES / "skill/reac/SKILL.md").read_text(encoding="utf-8")
    if as_json:
        print_json({"name": "reac", "text": text})
    else:
        click.echo(text, nl=False)
