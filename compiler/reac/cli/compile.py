"""`reac compile`."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from reac.cli.checkpoints import checkpoint_options
from reac.cli.options import PATH, PATH_OR_DASH
from reac.cli.output import diagnostics_json, print_diagnostics, print_json, print_lines, reporting
from reac.errors import ReacError, Refusal
from reac.targets import compiling
from reac.targets.base import TARGETS, Options, find_target
from reac.targets.batch import Batch, load_batch
from reac.task.wording import counted


@click.command("compile", short_help="Compile tasks into a bundle for a harness.")
@click.argument("tasks", metavar="TASK...", nargs=-1, required=True, type=PATH)
@click.option(
    "-o",
    "--out",
    metavar="DIR",
    default="build",
    type=PATH_OR_DASH,
    help="The bundle (default: build); - prints a verifier.",
)
@click.option("--target", type=click.Choice(list(TARGETS)), default="agent-env", show_default=True, help="The harness.")
@click.option("--app", metavar="NAME", help="agent-env: the environment that holds the app, in place of `app`.")
@click.option("--no-recording", is_flag=True, help="agent-env: leave out the screen recording steps.")
@click.option("--functions", metavar="DIR", type=PATH, help="A folder of your own functions for steps.")
@click.option("--image", metavar="IMAGE", help="The image that the agent works in.")
@click.option("--suite", metavar="NAME", help="osworld: the domain. verifiers: the taskset. (default: reac-tasks)")
@click.option("--seed", metavar="DIR", type=PATH, help="The home before, in place of seed/.")
@click.option("--end", metavar="DIR", type=PATH, help="The home after, in place of end/.")
@click.option("--capture", metavar="DIR", type=PATH, help="A REA capture, in place of both.")
@checkpoint_options
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if DIR is stale.")
@click.option("--prune", is_flag=True, help="Remove the tasks of earlier compiles that are not given now.")
@click.option("--emit", type=click.Choice(["ir"]), help="Print each task's IR, and write nothing.")
@reporting()
def command(tasks: tuple[Path, ...], out: str, emit: str | None, no_recording: bool, as_json: bool, **rest: Any) -> int:
    """Validate each TASK against its states and write its verifier, with what the harness needs to run it.

    TASK is a task.json, or a folder that is searched for them.
    """
    if emit or out == "-":
        _print(tasks, emit, as_json, rest)
        return 0
    done = compiling.compile(tasks, out, recording=not no_recording, **rest)
    is_stale = rest["check"] and bool(done.written or done.removed)
    print_diagnostics(done.warnings)
    if as_json:
        checked = {"stale": is_stale} if rest["check"] else {}
        print_json({"target": rest["target"], "out": out, **dataclasses.asdict(done), **checked})
    else:
        print_lines(*_changes(done, out, rest["check"]), *_summary(done.tasks))
    return int(is_stale)


def _print(tasks: Sequence[Path], emit: str | None, as_json: bool, options: dict[str, Any]) -> None:
    if options["check"] or options["prune"]:
        raise ReacError("--check and --prune need a folder; leave out --emit and -o -")
    if not emit and options["target"] != "verifier":
        raise ReacError("-o - prints one verify.py; add --target verifier")
    batch = load_batch(
        tasks,
        seed=options["seed"],
        end=options["end"],
        capture=options["capture"],
        seed_checkpoint=options["seed_checkpoint"],
        end_checkpoint=options["end_checkpoint"],
    )
    if batch.errors:
        raise Refusal(batch.errors)
    text, fields = _programs(batch) if emit else _verifier(batch)
    summaries = [compiling.summarize(loaded) for loaded in batch.tasks]
    print_diagnostics(batch.warnings)
    if as_json:
        listed = [dataclasses.asdict(summary) for summary in summaries]
        print_json({"tasks": listed, "warnings": diagnostics_json(batch.warnings), **fields})
    else:
        # As bytes, so that the locale cannot change a program.
        click.echo(text.encode(errors="backslashreplace"), nl=False)
        print_lines(*_summary(summaries), err=True)


def _programs(batch: Batch) -> tuple[str, dict[str, Any]]:
    from reac.ir.dump import as_json, dump
    from reac.ir.pipeline import build_program

    programs = [build_program(loaded.task) for loaded in batch.tasks]
    text = "\n".join(dump(program).rstrip("\n") + "\n" for program in programs)
    return text, {"ir": [as_json(program) for program in programs]}


def _verifier(batch: Batch) -> tuple[str, dict[str, Any]]:
    if len(batch.tasks) > 1:
        raise ReacError(f"-o - prints one verify.py, and {len(batch.tasks)} tasks were found; give -o a folder")
    task = batch.tasks[0].task
    if task.collect:
        message = "-o - prints verify.py alone, and `collect` needs a script beside it"
        raise Refusal([task.origin.diagnostic(("collect",), message, "give -o a folder")])
    (part,) = find_target("verifier").build(batch.tasks, Options()).parts.values()
    (file,) = part.files.values()
    source = file.read().decode()
    return source, {"verifier": source}


def _changes(done: compiling.Compilation, out: str, check: bool) -> list[str]:
    if not done.written and not done.removed:
        lines = [f"{out} is up to date"]
    elif check:
        lines = [f"would write {path}" for path in done.written] + [f"would remove {path}" for path in done.removed]
        lines.append(f"{out} is stale; compile again without --check")
    else:
        removed = f", removed {len(done.removed)}" if done.removed else ""
        lines = [f"{out}: wrote {counted(len(done.written), 'file')}{removed}"]
    if done.kept:
        names = ", ".join(done.kept[:5]) + (", ..." if len(done.kept) > 5 else "")
        lines.append(f"{out} keeps {counted(len(done.kept), 'earlier task')} ({names}), which --prune would remove")
    return lines


def _summary(tasks: Sequence[compiling.TaskSummary]) -> list[str]:
    def on_seed(failing: tuple[str, ...] | None) -> str:
        return "no seed" if failing is None else f"failing on the seed: {', '.join(failing) or 'none'}"

    return [f"{task.name}: {counted(task.checks, 'check')}; {on_seed(task.failing_on_seed)}" for task in tasks]
