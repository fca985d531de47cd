"""`reac audit`."""

from pathlib import Path

import click

from reac.cli.checkpoints import checkpoint_options
from reac.cli.options import PATH
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting
from reac.drafting.mending import audit


@click.command("audit")
@click.argument("task", type=PATH)
@click.option("--fix", is_flag=True, help="Add the checks that catch the survivors to task.json.")
@click.option("--seed", type=PATH, help="The home before the work; by default seed/ beside task.json.")
@click.option("--end", type=PATH, help="The home after the work; by default end/ beside task.json.")
@click.option("--capture", type=PATH, help="A REA capture, in place of both.")
@checkpoint_options
@click.option("--resave", is_flag=True, help="Also have LibreOffice save the end state's office files again.")
@reporting()
def command(
    task: Path,
    fix: bool,
    seed: Path | None,
    end: Path | None,
    capture: Path | None,
    seed_checkpoint: str | None,
    end_checkpoint: str | None,
    resave: bool,
    as_json: bool,
) -> int:
    """Attack a task's checks with wrong states and harmless variations.

    TASK is a task.json or its folder. Exits 1 if a wrong state passes or a harmless variation fails.
    """
    report = audit(
        task,
        seed=seed,
        end=end,
        capture=capture,
        seed_checkpoint=seed_checkpoint,
        end_checkpoint=end_checkpoint,
        fix=fix,
        resave=resave,
    )
    print_diagnostics(report.warnings)
    if as_json:
        print_json(report.as_json())
    else:
        print_lines(*str(report).split("\n"))
    return 0 if report.clean else 1
