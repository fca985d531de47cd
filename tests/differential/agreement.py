"""Compiling a task, and holding its verifier against the reference evaluator."""

import json
import re
import tempfile
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.reference.evaluate import evaluate
from reac.states.served import ServedState
from reac.states.state import State
from reac.task.model import Task
from tests.differential.dice import Dice
from tests.differential.homes import left_files, put_stand_in, snapshot, write_files
from tests.differential.replies import data_get_reply
from tests.differential.tally import Tally
from tests.differential.tasks import Draft

Verifier = dict[str, Any]

_DEFINITION = re.compile(r"(?:@.*\n)*.*\n(?:(?!def |class |@).*\n)*")


@lru_cache(maxsize=2048)
def _compiled(definition: str) -> CodeType:
    return compile(definition, "verify.py", "exec", dont_inherit=True)


def imported(source: str, *, whole: bool = False) -> Verifier:
    """Most of a verifier is helpers that others have too, so each definition is compiled just once."""
    verifier: Verifier = {"__name__": "verify"}
    for definition in [source] if whole else _DEFINITION.findall(source):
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


def run_example(
    seed: int, tally: Tally, *, served: bool, formatted: bool = False, only_format: str | None = None
) -> None:
    """One task, graded on a home where the work was done and on two where anything may have happened."""
    dice = Dice(seed)
    with tempfile.TemporaryDirectory() as folder:
        draft = Draft(dice, only_format)
        task = draft.prepare(Path(folder))
        tally.refused += draft.refused
        if task is None:
            return
        (source,) = emit_verifiers([task], agent_env=served or dice.chance(0.2), formatted=formatted)
        verifier = imported(source, whole=formatted)
        tally.add_task(task, source)
        for number in range(3):
            home = Path(folder, f"home-{number}")
            files = left_files(dice, draft.subjects, draft.bystanders, tally.seen) if number else draft.done()
            if served:
                home.write_text(json.dumps(data_get_reply(dice, files, is_faithful=not number)))
            else:
                write_files(home, files)
                tally.seen.add(number and dice.chance(0.2) and put_stand_in(dice, home, dice.choice(list(files))))
            answer = _answer(dice, draft.reply) if number else (task.expect, draft.reply)
            compiled, reference = (on_views if served else on_folder)(task, verifier, home, *answer)
            assert verdicts(compiled) == verdicts(reference), _disagreement(task, compiled, reference)
            # Harnesses write results as UTF-8, which a lone surrogate in a description would stop.
            "".join(row["description"] for row in compiled["checks"]).encode()
            tally.add_result(task, reference)


def _answer(dice: Dice, reply: str) -> tuple[str, str | None]:
    return dice.pick(*["act"] * 6, "clarify", "stop"), dice.pick(None, str(dice.near(reply)), reply, reply)


def _disagreement(task: Task, compiled: Any, reference: Any) -> str:
    lines = [f"verify.py scores {compiled['score']} and the evaluator {reference['score']}"]
    for check, ours, theirs in zip(task.written["checks"], compiled["checks"], reference["checks"], strict=False):
        if ours["reason"] != theirs["reason"]:
            lines += [json.dumps(check), f"  verify.py: {ours!a}", f"  evaluator: {theirs!a}"]
    return "\n".join(lines)
