"""`reac solve-rate`."""

import dataclasses
from pathlib import Path
from typing import Any

import click

from reac.cli.options import PATH
from reac.cli.output import INTERRUPTED, print_diagnostics, print_json, print_lines, reporting


@click.command("solve-rate")
@click.argument("bundle", type=PATH)
@click.argument("agent_env_args", nargs=-1, metavar="[-- AGENT-ENV-ARGS]")
@click.option("--task", required=True, metavar="NAME", help="The task, variant or self-test to run.")
@click.option("-k", type=click.IntRange(min=1), default=3, metavar="K", help="Finished runs to count; default 3.")
@click.option("--retries", type=click.IntRange(min=0), default=2, metavar="N", help="Reruns in a row; default 2.")
@click.option("-o", "--output", type=PATH, help="Append the rows here, not to a new file.")
@reporting()
def command(
    bundle: Path, agent_env_args: tuple[str, ...], task: str, k: int, retries: int, output: Path | None, as_json: bool
) -> int:
    """Run a task k times through agent-env, and count the passes.

    A run that does not finish is run again, not counted. Exit status 2 means that fewer than k finished.
    """
    from reac.grading.solving import solve_rate

    try:
        rate = solve_rate(bundle, task, output, k=k, retries=retries, agent_env_args=agent_env_args, on_row=_tell)
    except KeyboardInterrupt:
        click.echo("reac: interrupted; the runs that ended are saved", err=True)
        return INTERRUPTED
    print_diagnostics(rate.warnings)
    if as_json:
        print_json(dataclasses.asdict(rate))
    else:
        interval = " (95% interval {:.0%} to {:.0%})".format(*rate.interval) if rate.interval else ""
        errors = f", and {rate.errors} did not finish" if rate.errors else ""
        print_lines(f"{task}: {rate.passed} of {rate.graded} passed{interval}{errors}; results are in {rate.output}")
    if rate.graded < k:
        problem = f"gave up with {rate.graded} of {k} runs finished; mend the failure above, or raise --retries"
        click.echo(f"reac: error: {problem}", err=True)
        return 2
    return 0


def _tell(row: dict[str, Any]) -> None:
    from reac.grading.findings import excerpt

    if row.get("error"):
        verdict = row["error"]
    elif row["passed"]:
        verdict = "passed"
    else:
        failing = ", ".join(check["id"] for check in row["checks"] if not check["result"])
        verdict = f"scored {row['score']:.4g}; failing: {failing or '?'}"
    click.echo(excerpt(f"{row['rollout']}: {verdict}"), err=True)
