"""`reac import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from reac.cli.options import PATH
from reac.cli.output import diagnostics_json, print_diagnostics, print_json, print_lines, reporting

if TYPE_CHECKING:
    from reac.importers.folders import ImportResult

_OUT = click.option("-o", "--out", metavar="DIR", required=True, type=PATH, help="Where the task folders go.")


@click.group("import", short_help="Turn another system's tasks into task folders.")
def command() -> None:
    """Write a validated task folder, DIR/<name>/, for each task of another system."""


@command.command(short_help="Import a YAML file of OpenApps tasks.")
@click.argument("file", metavar="FILE.yaml", type=PATH)
@click.option("--initial", metavar="STATE.json", required=True, type=PATH, help="The apps' state at the start.")
@_OUT
@click.option("--base-url", metavar="URL", help="Where the browser finds the apps (default: localhost, on any port).")
@reporting()
def openapps(file: Path, initial: Path, out: Path, base_url: str | None, as_json: bool) -> int:
    """Import the tasks of FILE.yaml, and of the files in its `defaults`.

    A task that is already done, cannot be done or has an unknown class is refused. The rest are still imported, and
    the exit status is 1.
    """
    from reac.importers.openapps.importing import import_openapps

    return _report(import_openapps(file, initial, out, base_url=base_url), as_json)


@command.command(short_help="Import a scenario file.")
@click.argument("file", metavar="FILE.json", type=PATH)
@_OUT
@click.option("--name", metavar="NAME", help="The task's name (default: from the file's).")
@click.option("--drop-undecidable", is_flag=True, help="Leave out what files cannot decide, and import the rest.")
@reporting()
def scenario(file: Path, out: Path, name: str | None, drop_undecidable: bool, as_json: bool) -> int:
    """Import a scenario's instruction, budgets, start and end functions, evaluator and rewards."""
    from reac.importers.scenario.importing import import_scenario

    return _report(import_scenario(file, out, name=name, drop_undecidable=drop_undecidable), as_json)


@command.command(short_help="Import OSWorld's examples.")
@click.argument("examples", type=PATH)
@click.option("--cache", metavar="DIR", required=True, type=PATH, help="OSWorld's folder of downloaded files.")
@_OUT
@reporting()
def osworld(examples: Path, cache: Path, out: Path, as_json: bool) -> int:
    """Import an example file, or those under a folder. Nothing is downloaded.

    An example that cannot be translated, or lacks a file, is refused. The rest are still imported, and the exit
    status is 1.
    """
    from reac.importers.osworld.importing import import_osworld

    return _report(import_osworld(examples, cache, out), as_json)


def _report(result: "ImportResult", as_json: bool) -> int:
    print_diagnostics(result.diagnostics)
    if as_json:
        imported = [{**vars(task), "folder": str(task.folder)} for task in result.imported]
        print_json({**vars(result), "imported": imported, "diagnostics": diagnostics_json(result.diagnostics)})
    else:
        for task in result.imported:
            print_lines(f"{task.folder}: {task.wordings} wordings" if task.wordings > 1 else str(task.folder))
        counts = {"imported": result.imported, "refused": result.refused, "dropped": result.dropped}
        click.echo(", ".join(f"{len(found)} {what}" for what, found in counts.items() if found))
    return int(bool(result.refused))
