import contextlib
import dataclasses
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from reac.cli.output import print_diagnostics, print_json, reporting


@click.command("grade")
@click.argument("task", type=click.Path(path_type=Path))
@click.argument("rollouts", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The results file, JSON Lines.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes; by default one a processor.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--replace-changed", is_flag=True, help="Drop the rows of tasks that have changed, and grade them again.")
@reporting()
def command(
    task: Path,
    rollouts: Path,
    output: Path,
    jobs: int | None,
    scheduler: str | None,
    replace_changed: bool,
    as_json: bool,
) -> int:
    """Grade stored rollouts, a row each. Run it again to resume.

    Each folder or tar file in ROLLOUTS is a home; its outcome and reply, if any, are in <rollout>.json beside it.
    If TASK is a folder of tasks, ROLLOUTS holds a folder of homes for each task or variant.
    """
    from reac.grading.grade import grade

    try:
        with progress_bar() as show:
            graded = grade(
                task, rollouts, output, jobs=jobs, scheduler=scheduler, replace_changed=replace_changed, progress=show
            )
    except KeyboardInterrupt:
        click.echo("reac: interrupted; run the same command to resume", err=True)
        return 130
    print_diagnostics(graded.warnings)
    if graded.errors:
        click.echo(f"reac: warning: some rollouts could not be graded; see `reac report {output}`", err=True)
    if as_json:
        print_json(dataclasses.asdict(graded))
    else:
        earlier = f" ({graded.resumed:,} from an earlier run)" if graded.resumed else ""
        counts = f"{graded.passed:,} passed, {graded.failed:,} failed, {graded.errors:,} not graded"
        click.echo(f"{output}: {graded.rollouts:,} rollout{'s' * (graded.rollouts != 1)}{earlier}: {counts}")
    return 0


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        row = bar.add_task("Grading", total=None)
        yield lambda done, total: bar.update(row, completed=done, total=total)
