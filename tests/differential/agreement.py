"""Compiling a task, and holding its verifier against the reference evaluator."""

import json
import re
import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.reference.evaluate import evaluate
from reac.task.model import Task
from reac.views.served import ServedState
from reac.views.state import State
from tests.differential.dice import Dice
from tests.differential.homes import STAND_INS, left_files, put_stand_in, snapshot, write_files
from tests.differential.replies import data_get_reply
from tests.differential.tally import Tally
from tests.differential.tasks import Draft

Verifier = dict[str, Any]


@lru_cache(maxsize=2048)
def _compiled(definition: str) -> CodeType:
    return compile(definition, "verify.py", "exec", dont_inherit=True)


def imported(source: str, *, whole: bool = False) -> Verifier:
    """Most of a verifier is helpers that others have too, so each definition is compiled just once."""
    verifier: Verifier = {"__name__": "verify"}
    for definition in [source] if whole else re.split(r"\n\n\n(?=def |class )", source):
        exec(_compiled(definition), verifier)
    return verifier


def verdicts(result: Any) -> tuple[Any, ...]:
    return result["passed"], result["score"], [(row["id"], row["result"], row["reason"]) for row in result["checks"]]


def on_folder(task: Task, verifier: Verifier, home: Path, *answer: Any) -> tuple[Any, Any]:
    """The verifier's result and the evaluator's. `answer` is the outcome and the reply."""
    before = snapshot(home)
    results = verifier["grade"](str(home), *answer), evaluate(task, State(home), *answer)
    assert snapshot(home) == before, "grading changed the home"
    return results


def on_views(task: Task, verifier: Verifier, saved: Path, *answer: Any) -> tuple[Any, Any]:
    state = ServedState.from_reply(json.loads(saved.read_bytes()))
    return verifier["grade_state"](str(saved), *answer), evaluate(task, state, *answer)


def run_example(seed: int, tally: Tally, *, served: bool, formatted: bool = False) -> None:
    """One task, graded on one home. The seed and the flags fix both."""
    dice = Dice(seed)
    with tempfile.TemporaryDirectory() as name:
        folder, draft = Path(name), Draft(dice)
        task = draft.prepare(folder)
        tally.refused += draft.refused
        if task is None:
            return
        (source,) = emit_verifiers([task], agent_env=served or dice.chance(0.2), formatted=formatted)
        verifier = imported(source, whole=formatted)
        grade, home = _left_by_agent(draft, folder, tally, served=served)
        outcome = task.expect if dice.chance(0.9) else dice.pick("act", "clarify", "stop")
        reply = dice.pick(None, str(dice.near(draft.reply)), *[draft.reply] * 4)
        compiled, reference = grade(task, verifier, home, outcome, reply)
    assert verdicts(compiled) == verdicts(reference), _disagreement(task, compiled, reference)
    # Harnesses write results as UTF-8, which a lone surrogate in a description would stop.
    "".join(row["description"] for row in compiled["checks"]).encode()
    tally.add(task, source, reference)


def _left_by_agent(draft: Draft, folder: Path, tally: Tally, *, served: bool) -> tuple[Callable[..., Any], Path]:
    dice = draft.dice
    files = left_files(dice, draft.subjects, draft.bystanders, tally.seen)
    if served:
        kept = {path: data for path, data in files.items() if dice.chance(0.96)}
        (folder / "reply.json").write_text(json.dumps(data_get_reply(dice, kept)))
        return on_views, folder / "reply.json"
    home = write_files(folder / "home", files)
    if dice.chance(0.2):
        stand_in = dice.choice(STAND_INS)
        put_stand_in(home, dice.choice(list(files)), stand_in)
        tally.seen.add(stand_in)
    return on_folder, home


def _disagreement(task: Task, compiled: Any, reference: Any) -> str:
    lines = [f"verify.py scores {compiled['score']} and the evaluator {reference['score']}"]
    for check, ours, theirs in zip(task.written["checks"], compiled["checks"], reference["checks"], strict=False):
        if ours["reason"] != theirs["reason"]:
            lines += [json.dumps(check), f"  verify.py: {ours!a}", f"  evaluator: {theirs!a}"]
    return "\n".join(lines)
