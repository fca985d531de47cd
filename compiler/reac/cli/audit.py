"""`reac audit`."""

from pathlib import Path

import click

from reac.auditing.auditing import audit
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting

_PATH = click.Path(path_type=Path)


@click.command("audit")
@click.argument("task", type=_PATH)
@click.option("--fix", is_flag=True, help="Add the checks that catch the survivors to task.json.")
@click.option("--seed", type=_PATH, help="The home before the work; by default seed/ beside task.json.")
@click.option("--end", type=_PATH, help="The home after the work; by default end/ beside task.json.")
@click.option("--capture", type=_PATH, help="A REA capture, in place of both.")
@reporting()
def command(task: Path, fix: bool, seed: Path | None, end: Path | None, capture: Path | None, as_json: bool) -> int:
    """Attack a task's checks with wrong states and harmless variations.

    TASK is a task.json or its folder. Exits 1 if a wrong state passes or a harmless variation fails.
    """
    report = audit(task, seed=seed, end=end, capture=capture, fix=fix)
    print_diagnostics(report.warnings)
    if as_json:
        print_json(report.as_json())
    else:
        print_lines(*str(report).split("\n"))
    return 0 if report.clean else 1
