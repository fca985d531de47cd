"""`reac refine`."""

from pathlib import Path

import click

from reac.cli.options import PATH
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting
from reac.refining.planning import refine


@click.command("refine", short_help="Make a task right about its labelled states.")
@click.argument("task", type=PATH)
@click.option("--dry-run", is_flag=True, help="Print the change, and write nothing.")
@reporting()
def command(task: Path, dry_run: bool, as_json: bool) -> None:
    """Change task.json as little as makes it right about all the states beside it, and print the change.

    If a label contradicts the rest, or no check can meet it, that label is named and nothing is written.
    """
    plan = refine(task, dry_run=dry_run)
    print_diagnostics(plan.warnings)
    if as_json:
        print_json({**plan.as_json(), "written": bool(plan.diff) and not dry_run})
    elif not plan.diff:
        print_lines("The task is right about all its states; nothing to change.")
    else:
        print_lines(*plan.steps, "", *plan.diff.expandtabs(2).split("\n"))
        print_lines(f"Would change {plan.old.path}" if dry_run else f"Changed {plan.old.path}")
