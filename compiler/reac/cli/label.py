"""`reac label`."""

import dataclasses
import shlex
from pathlib import Path

import click

from reac.cli.options import PATH
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting

_DONE = {"added": "Kept as {}", "already": "Already kept as {}", "reversed": "Was labelled the other way; now {}"}


@click.command("label")
@click.argument("task", type=PATH)
@click.argument("home", type=PATH)
@click.argument("verdict", type=click.Choice(["pass", "fail"]))
@click.option("--reply", metavar="TEXT", help="The agent's last message; by default that of HOME.json.")
@reporting()
def command(task: Path, home: Path, verdict: str, reply: str | None, as_json: bool) -> None:
    """Keep a home as a state that must pass, or fail.

    HOME is a folder or a tar file. It is copied to pass-NAME or fail-NAME beside task.json.
    """
    from reac.reviewing.labels import label

    kept = label(task, home, verdict, reply=reply)
    print_diagnostics(kept.warnings)
    if as_json:
        print_json(dataclasses.asdict(kept))
        return
    print_lines(_DONE[kept.action].format(kept.state))
    if kept.task_agrees is False:
        does = "fails" if verdict == "pass" else "passes"
        print_lines(f"The task still {does} it. To mend that: reac refine {shlex.quote(str(task))}")
