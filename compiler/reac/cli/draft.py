"""`reac draft`."""

import functools
import os
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from reac.cli.checkpoints import checkpoint_options
from reac.cli.draft_summary import description_lines, question_lines, questions_lines
from reac.cli.options import PATH, PATH_OR_DASH
from reac.cli.output import print_json, print_lines, reporting
from reac.drafting.drafting import Draft, draft
from reac.errors import ReacError
from reac.task.load import PLACEHOLDER_PROMPT
from reac.task.wording import counted


@click.command("draft", short_help="Describe a change and draft its checks.")
@click.argument("seed", required=False, type=PATH)
@click.argument("end", required=False, type=PATH)
@click.option("--capture", metavar="DIR", type=PATH, help="A REA capture, in place of SEED and END.")
@checkpoint_options
@click.option("--name", default="change", show_default=True, help="The task's name.")
@click.option("--prompt", metavar="TEXT", help="What the user asks for. Its words show which edits matter.")
@click.option("--only", metavar="PATH", multiple=True, help="Narrow the task to this path of the home. Repeatable.")
@click.option("--answer", "answered", metavar="ID=OPTION", multiple=True, help="Settle a question. Repeatable.")
@click.option("--ask", is_flag=True, help="Ask the questions in the terminal.")
@click.option("-o", "--out", metavar="FILE", type=PATH_OR_DASH, help="Write the task here; - prints only the task.")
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
    earlier = file
    if earlier is None and given["end"]:
        earlier = Path(os.path.abspath(given["end"])).parent / "task.json"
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
        print_lines(*description_lines(drafted))
    print_lines(*questions_lines(drafted), err=out == "-")
    if out and file:
        print_lines(*_next_steps(drafted, out, given))
    else:
        click.echo(drafted.text, nl=False)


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
            print_lines("", *question_lines(question), err=True)
            ids = click.Choice([option.id for option in question.options])
            answers[question.id] = click.prompt("Answer", question.chosen, type=ids, show_choices=False, err=True)
    return drafted


def _is_as_drafted(file: Path, drafting: Callable[..., Draft]) -> bool:
    """Whether the file is a draft that nobody has edited, which an answer may replace without --force."""
    return file.is_file() and file.read_bytes() == drafting().text.encode()


def _next_steps(drafted: Draft, out: str, given: dict[str, Any]) -> Iterator[str]:
    ids = [check["id"] for check in drafted.task["checks"]]
    yield f"Wrote {out}, with {counted(len(ids), 'check')}: {', '.join(ids)}"
    first = "write the prompt, then " if drafted.task["prompt"] == PLACEHOLDER_PROMPT else ""
    yield f"Next: {first}{shlex.join(['reac', 'audit', out, *_state_flags(out, given)])}"


def _state_flags(out: str, given: dict[str, Any]) -> Iterator[str]:
    """The flags by which later commands find the states that do not lie beside the task."""
    folder = Path(os.path.abspath(out)).parent
    for state in ("seed", "end"):
        if given[state] and given[state].resolve() != (folder / state).resolve():
            yield from (f"--{state}", str(given[state]))
    if given["capture"]:
        yield from ("--capture", str(given["capture"]))
    for state in ("seed", "end"):
        if checkpoint := given[f"{state}_checkpoint"]:
            yield from (f"--{state}-checkpoint", checkpoint)
