"""`reac grade`."""

import dataclasses
from pathlib import Path

import click

from reac.cli.options import PATH, jobs_option
from reac.cli.output import INTERRUPTED, print_diagnostics, print_json, print_lines, reporting
from reac.cli.progress import progress_bar
from reac.task.wording import counted


@click.command("grade")
@click.argument("task", type=PATH)
@click.argument("rollouts", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The results file, JSON Lines.")
@jobs_option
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
    """Grade stored rollouts, and write a row for each. Run it again to resume.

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
        return INTERRUPTED
    print_diagnostics(graded.warnings)
    if graded.errors:
        print_lines(f"reac: warning: some rollouts could not be graded; see `reac report {output}`", err=True)
    if as_json:
        print_json(dataclasses.asdict(graded))
    else:
        earlier = f" ({graded.resumed:,} from an earlier run)" if graded.resumed else ""
        counts = f"{graded.passed:,} passed, {graded.failed:,} failed, {graded.errors:,} not graded"
        print_lines(f"{output}: {counted(graded.rollouts, 'rollout')}{earlier}: {counts}")
    return 0
