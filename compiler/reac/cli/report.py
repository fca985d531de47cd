"""`reac report`."""

import dataclasses
from pathlib import Path

import click

from reac.cli.options import PATH
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting

# Wide enough that a table sent to a file or a pipe is never folded.
UNFOLDED_WIDTH = 1000


@click.command("report")
@click.argument("results", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=PATH, help="Also write a self-contained HTML page.")
@click.option("-k", type=click.IntRange(min=1), default=3, metavar="K", help="The k of pass@k and pass^k; default 3.")
@click.option("--max-flips", type=click.IntRange(min=0), default=1000, metavar="N", help="Flips to list; default 1000.")
@click.option("--by", metavar="KEY", help="Also give the rates for each value of this field, such as model.")
@reporting()
def command(
    results: tuple[Path, ...], output: Path | None, k: int, max_flips: int, by: str | None, as_json: bool
) -> None:
    """Show solve rates and what fails.

    Each results file is summarised on its own. With two, the verdicts that flipped are listed.
    """
    from rich.console import Console

    from reac.grading.report import report
    from reac.grading.terminal import renderables

    found = report(results, output, k=k, max_flips=max_flips, by=by)
    print_diagnostics(found.warnings)
    if as_json:
        print_json(dataclasses.asdict(found))
        return
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = UNFOLDED_WIDTH
    for number, renderable in enumerate(renderables(found)):
        if number:
            console.print()
        console.print(renderable)
    if output:
        print_lines("", f"Wrote {output}")
