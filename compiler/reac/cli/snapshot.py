"""`reac snapshot`."""

import dataclasses
from collections import defaultdict
from pathlib import Path

import click

from reac.cli.options import PATH
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting
from reac.task.wording import counted

PATHS_SHOWN = 8


@click.command("snapshot")
@click.argument("home", type=PATH)
@click.argument("dest", type=PATH)
@click.option("--only", multiple=True, metavar="PATH", help="Copy just this file or folder of the home. Repeatable.")
@click.option("--skip", multiple=True, metavar="PATH", help="Leave this path or glob out. Repeatable.")
@reporting()
def command(home: Path, dest: Path, only: tuple[str, ...], skip: tuple[str, ...], as_json: bool) -> None:
    """Copy a live home as a state, such as a task's seed/ or end/.

    Its applications may be running. Databases are copied whole; caches, locks and sockets are left out.
    """
    from reac.states.snapshot import snapshot

    taken = snapshot(home, dest, only=only, skip=skip)
    print_diagnostics(taken.warnings)
    if as_json:
        print_json(dataclasses.asdict(taken))
        return
    databases = f", {len(taken.databases):,} of them databases" if taken.databases else ""
    print_lines(f"{dest}: {counted(taken.files, 'file')}{databases}, {taken.size / 1e6:,.1f} MB")
    by_reason = defaultdict(list)
    for each in taken.left_out:
        by_reason[each.reason].append(each.path)
    for reason, paths in by_reason.items():
        print_lines(f"Left out, {reason}:", *(f"  {path}" for path in paths[:PATHS_SHOWN]))
        if len(paths) > PATHS_SHOWN:
            print_lines(f"  and {len(paths) - PATHS_SHOWN:,} more, which --json lists")
