"""Labels: homes kept in a task's folder as `pass-*` and `fail-*` states."""

import itertools
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from reac.errors import Diagnostic, ReacError
from reac.files import StrPath, write_atomically
from reac.grading.worker import opened_home, read_ending, rollout_of
from reac.reference.evaluate import evaluate
from reac.reviewing.listing import list_home
from reac.runtime.harness import outcome_of
from reac.states.snapshot_copying import HomeCopier
from reac.states.state import State
from reac.states.task_states import read_reply
from reac.task.load import read_task
from reac.task.model import Task
from reac.validate.loading import load

Verdict = Literal["pass", "fail"]
Action = Literal["added", "already", "reversed"]

_OTHER: dict[str, Verdict] = {"pass": "fail", "fail": "pass"}
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Label:
    """`state` is the folder's name. It was `added`, was there `already`, or was `reversed` from the other verdict.

    `task_agrees`: whether the task, as it stands, gives that verdict. None if the task does not load.
    """

    state: str
    verdict: Verdict
    action: Action
    task_agrees: bool | None
    warnings: tuple[Diagnostic, ...]


def label(task: StrPath, home: StrPath, verdict: str, *, reply: str | None = None) -> Label:
    """Keep `home`, a folder or a tar file, beside the task as a state that must "pass" or "fail".

    `reply` is the agent's last message; by default that of `<home>.json` or `<home>.reply.txt`.
    """
    if verdict not in _OTHER:
        raise ReacError(f"a label is pass or fail, not {verdict}")
    wanted: Verdict = "pass" if verdict == "pass" else "fail"
    file = task_file(task)
    spec, folder = read_task(file), file.parent
    place = Path(os.path.abspath(home))
    rollout = _rollout_at(place)
    if rollout is None:
        cause = "not a folder or a tar file" if place.exists() else "no such folder"
        raise ReacError(f"{home}: {cause}; give the home that the agent left")
    if folder.resolve().is_relative_to(place.resolve()):
        raise ReacError(f"{home} holds the task's own folder; take a state of it with `reac snapshot`, and label that")

    with ExitStack() as stack:
        outcome, reply = _ending(rollout, reply)
        if reply is None and wanted == "fail" and reply_file(folder / "end").exists():
            # A state with no reply of its own is graded with that of the end state.
            reply = ""
        copier = HomeCopier(_unpacked(place, spec, stack))
        draft = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder, prefix=".reac-")), "state")
        copier.copy_to(draft)
        passes = _passes(file, draft, reply)
        if outcome not in (None, spec.expect) and (wanted == "pass" or passes):
            raise ReacError(
                f"{rollout.name} fails by its outcome, {outcome}, where the task expects {spec.expect}. "
                "A state keeps no outcome, so a label cannot change or record that"
            )
        twins = list(_twins(folder, draft, reply))
        state, action = _keep(draft, reply, wanted, _stem(rollout.name), twins)

    problems = [f"{each.path} was left out: {each.reason}" for each in copier.left_out]
    problems += [_contradiction(twin) for twin in twins if twin.exists() and verdict_of(twin) != wanted]
    warnings = tuple(Diagnostic(problem, str(state), severity="warning") for problem in problems)
    agrees = None if passes is None else passes == (wanted == "pass")
    return Label(state.name, wanted, action, agrees, warnings)


def task_file(task: StrPath) -> Path:
    return Path(task, "task.json") if os.path.isdir(task) else Path(task)


def reply_file(state: Path) -> Path:
    return state.with_name(f"{state.name}.reply.txt")


def reverse_label(state: Path) -> Path:
    """Rename a state to the other verdict. If that is interrupted, the state still has its reply."""
    target = _free_place(state.parent, _OTHER[verdict_of(state)], _stem(state.name))
    _move(state, target, read_reply(reply_file(state)))
    reply_file(state).unlink(missing_ok=True)
    return target


def remove_label(state: Path) -> None:
    """The state is moved out first, so that an interruption leaves no half of it."""
    with tempfile.TemporaryDirectory(dir=state.parent, prefix=".reac-") as scratch:
        state.rename(Path(scratch, "state"))
    reply_file(state).unlink(missing_ok=True)


def _rollout_at(place: Path) -> Path | None:
    """A folder's path, or a tar file's without its suffix. None for anything else."""
    if place.is_dir():
        return place
    name = rollout_of(os.fsencode(place.name))
    return place.with_name(os.fsdecode(name)) if name and place.is_file() else None


def _contradiction(twin: Path) -> str:
    problem = f"{twin.name} holds the same files and must {verdict_of(twin)}, so no task can be right about both"
    return f"{problem}; delete the one that is mistaken"


def _ending(rollout: Path, given: str | None) -> tuple[str | None, str | None]:
    """The outcome, if one was recorded, and the reply."""
    if not Path(f"{rollout}.json").is_file():
        reply = read_reply(reply_file(rollout)) if given is None else given
        return None, reply
    try:
        outcome, reply, _ = read_ending(os.fsencode(rollout))
    except ValueError as error:
        raise ReacError(str(error)) from None
    reply = reply if given is None else given
    if outcome == "auto":
        outcome = outcome_of(reply)
    return outcome, reply


def _unpacked(place: Path, task: Task, stack: ExitStack) -> Path:
    try:
        return Path(os.fsdecode(stack.enter_context(opened_home(os.fsencode(place), task.home))))
    except ValueError as error:
        raise ReacError(str(error)) from None


def _passes(file: Path, home: Path, reply: str | None) -> bool | None:
    try:
        loaded = load(file, validate=False)
    except ReacError:
        return None
    reply = loaded.states.replies.get("end") if reply is None else reply
    return evaluate(loaded.task, State(home), loaded.task.expect, reply)["passed"]


def _twins(folder: Path, draft: Path, reply: str | None) -> Iterator[Path]:
    """The task's states that have the same files and the same reply."""
    wanted = list_home(draft)
    for state in sorted(folder.iterdir()):
        is_state = state.is_dir() and re.fullmatch("seed|end|(pass|fail)-.*", state.name)
        if is_state and _has_reply(state, reply) and list_home(state) == wanted:
            yield state


def _has_reply(state: Path, reply: str | None) -> bool:
    """Whether the state is graded with this reply. Where there is none, that of the end state stands in."""
    end_reply = read_reply(reply_file(state.with_name("end")))
    if end_reply is None and state.name in ("seed", "end"):
        return True
    if state.name == "seed":
        return False
    own = read_reply(reply_file(state))
    return (end_reply if own is None else own) == (end_reply if reply is None else reply)


def _keep(draft: Path, reply: str | None, verdict: Verdict, stem: str, twins: list[Path]) -> tuple[Path, Action]:
    """A home of the same name and content is the same home, and its later label counts."""
    labelled = [twin for twin in twins if twin.name not in ("seed", "end")]
    for twin in labelled:
        if re.fullmatch(rf"{_OTHER[verdict]}-{re.escape(stem)}(-\d+)?", twin.name):
            return reverse_label(twin), "reversed"
    for twin in labelled:
        if verdict_of(twin) == verdict:
            return twin, "already"
    target = _free_place(draft.parent.parent, verdict, stem)
    _move(draft, target, reply)
    return target, "added"


def _move(home: Path, state: Path, reply: str | None) -> None:
    """The reply goes first: without its folder it means nothing."""
    if reply is not None:
        write_atomically(reply_file(state), reply.encode(errors="replace"))
    home.rename(state)


def _free_place(folder: Path, verdict: Verdict, stem: str) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    places = (folder / f"{verdict}-{stem}{suffix}" for suffix in suffixes)
    return next(place for place in places if not os.path.lexists(place) and not os.path.lexists(reply_file(place)))


def verdict_of(state: Path) -> Verdict:
    return "pass" if state.name.startswith(("pass-", "end")) else "fail"


def _stem(name: str) -> str:
    """Lowercase letters, digits and hyphens, since harnesses name their self-tests after states."""
    plain = re.sub("[^a-z0-9]+", "-", re.sub("^(pass|fail)-", "", name).lower())
    return plain[:_LONGEST_NAME].strip("-") or "home"
