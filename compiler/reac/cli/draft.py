"""`reac draft`."""

import functools
import os
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from reac.cli.checkpoints import checkpoint_options
from reac.cli.output import print_json, print_lines, reporting
from reac.drafting.drafting import Draft, draft
from reac.drafting.questions import Question
from reac.errors import ReacError
from reac.states.globs import glob_fits
from reac.task.load import PLACEHOLDER_PROMPT

_PATH = click.Path(path_type=Path)
_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_MOST_SHOWN = 8


@click.command("draft", short_help="Describe a change and draft its checks.")
@click.argument("seed", required=False, type=_PATH)
@click.argument("end", required=False, type=_PATH)
@click.option("--capture", metavar="DIR", type=_PATH, help="A REA capture, in place of SEED and END.")
@checkpoint_options
@click.option("--name", default="change", show_default=True, help="The task's name.")
@click.option("--prompt", metavar="TEXT", help="What the user asks for. Its words show which edits matter.")
@click.option("--only", metavar="PATH", multiple=True, help="Narrow the task to this path of the home. Repeatable.")
@click.option("--answer", "answered", metavar="ID=OPTION", multiple=True, help="Settle a question. Repeatable.")
@click.option("--ask", is_flag=True, help="Ask the questions in the terminal.")
@click.option("-o", "--out", metavar="FILE", help="Write the task here; - prints only the task.")
@click.option("--force", is_flag=True, help="Replace FILE if it holds another task.")
@reporting()
def command(out: str | None, force: bool, as_json: bool, answered: tuple[str, ...], ask: bool, **given: Any) -> None:
    """Describe what changed from the home SEED to the home END, and draft a task that checks it.

    Folders named idle-*, pass-* and fail-* beside them refine the draft. Drafting again keeps the task's answers, and
    its name and prompt unless others are given.
    """
    file = Path(out) if out and out != "-" else None
    homes = [given[key].resolve() for key in ("seed", "end") if given[key]]
    if file and any(file.resolve().is_relative_to(home) for home in homes):
        raise ReacError(f"{out} is inside a state, which reac never changes; write it beside them")
    earlier = file or (Path(os.path.abspath(given["end"])).with_name("task.json") if given["end"] else None)
    drafting = functools.partial(draft, earlier=earlier, progress=_tell, **given)
    answers = dict(map(_answer, answered))
    drafted = _asking(drafting, answers) if ask else drafting(answers=answers)
    if file:
        drafted.write(file, force=force or (bool(answers) and _is_as_drafted(file, drafting)))
    for warning in drafted.warnings:
        print_lines(f"reac: warning: {warning}", err=True)
    if as_json:
        print_json(drafted.as_json())
        return
    if out != "-":
        print_lines(*_description(drafted))
    print_lines(*_questions(drafted), err=out == "-")
    click.echo(_written(drafted, out, given) if out and file else drafted.text, nl=False)


def _tell(line: str) -> None:
    print_lines(f"reac: {line}", err=True)


def _answer(written: str) -> tuple[str, str]:
    question, _, option = written.partition("=")
    if not question or not option:
        raise ReacError(f"--answer {written}: give the question's id and the option's, as ID=OPTION")
    return question, option


def _asking(drafting: Callable[..., Draft], answers: dict[str, str]) -> Draft:
    """One answer may settle or raise another question, so the task is drafted again until none is left."""
    while (drafted := drafting(answers=answers)).questions:
        for question in drafted.questions:
            print_lines("", *_question(question), err=True)
            ids = click.Choice([option.id for option in question.options])
            answers[question.id] = click.prompt("Answer", question.chosen, type=ids, show_choices=False, err=True)
    return drafted


def _is_as_drafted(file: Path, drafting: Callable[..., Draft]) -> bool:
    """An answer replaces a draft that nobody has edited."""
    return file.is_file() and file.read_bytes() == drafting().text.encode()


def _question(question: Question) -> Iterator[str]:
    yield f"{question.id}: {question.text}"
    for option in question.options:
        yield f"  {'*' if option.id == question.chosen else ' '} {option.id}: {option.text}"


def _questions(drafted: Draft) -> Iterator[str]:
    if drafted.questions:
        yield "Questions, with * at what the draft does. Settle them with --answer ID=OPTION, or --ask:"
        yield from (f"  {line}" for question in drafted.questions for line in _question(question))
        yield ""


def _description(drafted: Draft) -> Iterator[str]:
    if drafted.application:
        yield f"Application: {drafted.application['title']}; it owns {', '.join(drafted.owned_paths)}"
    noise = [left.file for left in drafted.left_out if left.changed and left.pointer is None]
    named = {check.get("file") for check in drafted.task["checks"]}
    for file in drafted.files:
        if file["file"] not in named and any(glob_fits(file["file"], f"{glob}/**") for glob in noise):
            continue
        change, format = file["change"], file["final"]["format"] or file["baseline"]["format"]
        kind = f"{change['kind']} from {change['from']}" if "from" in change else change["kind"]
        yield f"{file['file']} ({', '.join(filter(None, [file['role'], format]))}): {kind}"
        for name, sign in _SIGNS.items():
            yield from (f"  {sign} {text}" for text in change.get(name, ())[:_MOST_SHOWN])
            if change.get(f"{name}_count", 0) > _MOST_SHOWN:
                yield f"  {sign} and {change[f'{name}_count'] - _MOST_SHOWN} more"
        for count in change.get("line_counts", ())[:_MOST_SHOWN]:
            yield f"  ~ {count['line']} ({count['baseline']} time{'s' * (count['baseline'] > 1)}, now {count['final']})"
    for changed, heading in ((True, "Left out:"), (False, "Also free to differ:")):
        places: dict[tuple[str, str], list[str]] = defaultdict(list)
        for left in drafted.left_out:
            if left.changed == changed:
                places[left.file, left.reason] += [left.pointer] if left.pointer else []
        yield from ["", heading] if places else []
        for (path, reason), pointers in places.items():
            more = [f"and {len(pointers) - 2} more"] if len(pointers) > 2 else []
            yield f"  {' '.join([path, *pointers[:2], *more])}: {reason}"
    yield ""


def _written(drafted: Draft, out: str, given: dict[str, Any]) -> str:
    """What was written, and how to go on: states that are not beside the task must be named."""
    folder = Path(os.path.abspath(out)).parent
    states = [(key, given[key]) for key in ("seed", "end", "capture") if given[key]]
    flags = [
        part
        for key, path in states
        if path.resolve() != (folder / key).resolve() or key == "capture"
        for part in (f"--{key}", str(path))
    ]
    for state in ("seed", "end"):
        if checkpoint := given[f"{state}_checkpoint"]:
            flags += [f"--{state}-checkpoint", checkpoint]
    checks = drafted.task["checks"]
    first = "write the prompt, then " if drafted.task["prompt"] == PLACEHOLDER_PROMPT else ""
    return (
        f"Wrote {out}, with {len(checks)} checks: {', '.join(check['id'] for check in checks)}\n"
        f"Next: {first}{shlex.join(['reac', 'audit', out, *flags])}\n"
    )
