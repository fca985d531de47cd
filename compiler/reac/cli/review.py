import dataclasses
import shlex
from pathlib import Path

import click

from reac.cli.grade import progress_bar
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting


@click.command("review")
@click.argument("task", type=click.Path(path_type=Path))
@click.argument("rollouts", type=click.Path(path_type=Path))
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes; by default one a processor.")
@reporting()
def command(task: Path, rollouts: Path, jobs: int | None, as_json: bool) -> None:
    """Group rollouts that did the same thing, to find wrong verdicts.

    ROLLOUTS is as for `reac grade`. Failures that are nearest to right come first; passes that did something new
    are flagged.
    """
    from reac.reviewing.review import review
    from reac.reviewing.wording import summary_lines

    with progress_bar() as show:
        found = review(task, rollouts, jobs=jobs, progress=show)
    print_diagnostics(found.warnings)
    if as_json:
        print_json(dataclasses.asdict(found))
        return
    arguments = shlex.join([str(task), str(rollouts)])
    print_lines(*summary_lines(found), "", f"To look at them and label them: reac review {arguments} --serve")
