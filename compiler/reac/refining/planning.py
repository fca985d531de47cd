"""`refine`: the change that makes a task right about its states, and applying it."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from reac.drafting.questions import Question
from reac.errors import Diagnostic, ReacError, Refusal
from reac.files import StrPath
from reac.refining.contradictions import Unmet, contradictions
from reac.refining.floor import Floor
from reac.refining.judging import Json, Judge
from reac.refining.redraft import Redraft
from reac.refining.search import Search
from reac.refining.splicing import with_value
from reac.refining.steps import Step, body_of, swapped
from reac.runtime.failure import Fail
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Task
from reac.task.origin import Origin
from reac.task.writing import replace_task
from reac.validate.loading import LoadedTask, load, load_task


@dataclass(frozen=True)
class Plan:
    """A task as it would be. `steps` say what changes and why, and `mended` names the states whose verdicts flip."""

    old: Origin = field(repr=False)
    loaded: LoadedTask = field(repr=False)
    steps: tuple[str, ...]
    mended: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]

    @property
    def text(self) -> str:
        """The new task.json."""
        return self.loaded.task.origin.text

    @property
    def diff(self) -> str:
        """Unified; empty if nothing changes."""
        name = self.old.path.name
        old, new = (text.replace("\r\n", "\n").split("\n") for text in (self.old.text, self.text))
        return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, name, name, lineterm=""))

    @cached_property
    def questions(self) -> Sequence[Question]:
        """Those of a drafted task that neither an answer nor a label has settled."""
        return _open_questions(self.loaded)

    def as_json(self) -> dict[str, Any]:
        """What `reac refine --json` prints, less `written`."""
        return {
            "changed": bool(self.diff),
            "steps": list(self.steps),
            "mended": list(self.mended),
            "diff": self.diff,
            "warnings": [warning.message for warning in self.warnings],
            "task": self.loaded.task.written,
        }


def refine(task: StrPath, *, dry_run: bool = False, answers: Mapping[str, str] | None = None) -> Plan:
    """Change a task.json as little as makes it right about the states beside it, and return the change.

    `task` is a task.json or its folder. With `dry_run` nothing is written. `answers` settle the draft's questions.
    Raises `Refusal`, and writes nothing, if a label contradicts the rest or no check can meet it.
    """
    plan = plan_refinement(task, answers)
    if not dry_run:
        apply(plan)
    return plan


def plan_refinement(task: StrPath, answers: Mapping[str, str] | None = None) -> Plan:
    loaded = _with_both_states(task)
    original, states = parse_task(loaded.task.origin), loaded.states
    try:
        before = Judge(original, states)
        if answers:
            answering = _answered(before, Redraft(original, states, answers))
            answered = _rewritten(original, answering.task)
            steps = [answering, *_steps(Judge(answered, states), answered, states)]
        else:
            steps = list(_steps(before, original, states))
    except Fail as failure:
        message = f"{original.origin.path}: a state {failure.description}; mend it, or narrow `owned_paths`"
        raise ReacError(message) from None
    refined = load_task(_rewritten(original, steps[-1].task) if steps else original, states)
    known = (*before.correct, *before.wrong)
    mended = [each.name for each in known if before.passes(before.original.parts, each) != each.is_correct]
    path = str(original.origin.path)
    warnings = [Diagnostic(step.warning, path, severity="warning") for step in steps if step.warning]
    texts = tuple(step.text for step in steps)
    return Plan(original.origin, refined, texts, tuple(mended), (*warnings, *refined.warnings))


def apply(plan: Plan) -> None:
    """Replace task.json whole, unless it has changed since the plan was made."""
    if plan.loaded.task.origin.data != plan.old.data:
        replace_task(plan.old, plan.loaded.task.origin)


def open_questions(task: StrPath) -> Sequence[Question]:
    return _open_questions(_with_both_states(task))


def _with_both_states(task: StrPath) -> LoadedTask:
    loaded = load(task, validate=False)
    if loaded.states.seed is None or loaded.states.end is None:
        raise ReacError(
            f"{loaded.task.origin.path}: refining needs the home before and after the work; "
            "put them in seed/ and end/ beside it"
        )
    return loaded


def _open_questions(loaded: LoadedTask) -> Sequence[Question]:
    """A task that somebody wrote has none."""
    redraft = Redraft(loaded.task, loaded.states, {})
    try:
        parts = Judge(parse_task(loaded.task.origin), loaded.states).original.parts
        return redraft.questions if any(part.file and redraft.is_drafted(part) for part in parts) else ()
    except Fail:
        return ()


def _steps(judge: Judge, task: Task, states: States) -> Sequence[Step]:
    known = (*judge.correct, *judge.wrong)
    if all(judge.passes(judge.original.parts, each) == each.is_correct for each in known):
        return ()
    floor = Floor(judge, states)
    _refuse(list(contradictions(judge, floor)), task.origin.path.parent)
    search = Search(judge, floor, Redraft(task, states, {}))
    progress = search.run()
    _refuse(search.unmet, task.origin.path.parent)
    return progress.steps


def _answered(judge: Judge, redraft: Redraft) -> Step:
    """Only the checks that the answers bear on are drafted again. An answer, like a label, outranks the floor."""
    old, new = list(map(body_of, redraft.before_answers)), list(map(body_of, redraft.checks))
    gone = [check for check in redraft.before_answers if body_of(check) not in new]
    ids, bodies = {check.get("id") for check in gone}, list(map(body_of, gone))
    parts = [part for part in judge.original.parts if part.check.id in ids or body_of(part.written) in bodies]
    task = swapped(judge.original, parts, [check for check in redraft.checks if body_of(check) not in old])
    answers = dict(redraft.weighed.answers)
    head = {key: value for key, value in task.items() if key != "checks"}
    said = ", ".join(f"{question}={option}" for question, option in answers.items())
    return Step(f"answered {said}", head | {"answers": answers, "checks": task["checks"]})


def _rewritten(task: Task, written: Json) -> Task:
    return parse_task(with_value(task.origin, task.written, written))


def _refuse(unmet: Sequence[Unmet], folder: Path) -> None:
    once = {each.state: each for each in reversed(unmet)}
    if once:
        raise Refusal(Diagnostic(each.message, str(folder / name), fix=each.fix) for name, each in sorted(once.items()))
