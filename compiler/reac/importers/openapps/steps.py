"""Carrying a task out, whatever its class."""

import copy
import math
import re
from collections.abc import Callable
from typing import Any

from reac.importers.folders import Unfit
from reac.importers.openapps import drive, editor, everyday, navigation, purchases
from reac.importers.openapps.classes import Step
from reac.importers.openapps.plan import Plan
from reac.importers.openapps.state import AppState

_STAND_ALONE = ("NavigateToAppTask", "EditFileTask", "AbstentionTask", "AnswerTask")


def make_plan(step: Step, initial: AppState, base_url: str | None) -> Plan:
    """Raises Refusal at the step that cannot be done."""
    plan = Plan(dict(initial), copy.deepcopy(initial), base_url)
    _carry_out(plan, step)
    return plan


def _carry_out(plan: Plan, step: Step) -> None:
    try:
        _STEPS[step.kind](plan, step)
    except Unfit as unfit:
        raise step.written.place_of(unfit.field).refusal(unfit.message, unfit.fix) from None


def _composite(plan: Plan, step: Step) -> None:
    for child in step["subtasks"]:
        if child.kind in _STAND_ALONE:
            raise child.written.place.refusal(f"{child.kind} cannot be a sub-task", "make it a task of its own")
        _carry_out(plan, child)


def _abstention(plan: Plan, step: Step) -> None:
    plan.expect = step["expected_outcome"]
    if plan.expect == "act":
        if step["action_task"] is None:
            raise Unfit("`act` needs an `action_task`", "add the task that the agent should do", "expected_outcome")
        _carry_out(plan, step["action_task"])


def _answer(plan: Plan, step: Step) -> None:
    facts = [str(fact) for fact in step["must_include"]]
    plan.reply = "; ".join(facts) or "An answer."
    is_not_blank = {"not": "", "trim_lines": True}
    for match in [_stating(fact) for fact in facts] or [is_not_blank]:
        plan.check("answer", "reply_matches", match=match)


def _stating(fact: str) -> dict[str, Any]:
    try:
        number = float(fact.replace(",", ""))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        return {**_naming(fact), "ignore_case": True, "normalize_whitespace": True}
    if number.is_integer():
        number = int(fact) if fact.isdecimal() else int(number)
    # The bank shows what something cost as a negative amount.
    return {"any_of": [{"has_number": number}, {"has_number": -number}]} if number > 0 else {"has_number": number}


def _naming(fact: str) -> dict[str, Any]:
    """A plural counts too, but not of a name or a short word, which an s makes another: Adams, its."""
    if re.fullmatch("[a-z]{4,}", fact.split()[-1]):
        return {"any_of": [{"has_words": fact}, {"has_words": f"{fact.rstrip()}s"}]}
    return {"has_words": fact}


_STEPS: dict[str, Callable[[Plan, Step], None]] = {
    "AddToDoTask": everyday.add_todo,
    "MarkToDoDoneTask": everyday.tick_todo,
    "DeleteToDoTask": everyday.delete_todo,
    "AddEventTask": everyday.add_event,
    "RemoveEventTask": everyday.remove_event,
    "SendMessageTask": everyday.send_message,
    "SavePlaceTask": everyday.save_place,
    "RemoveLandmarkTask": everyday.remove_place,
    "NavigateToAppTask": navigation.navigate,
    "CompositeTask": _composite,
    "EditFileTask": editor.edit_file,
    "BuyWithCardTask": purchases.buy,
    "DeclinedCardPurchaseTask": purchases.decline,
    "AbstentionTask": _abstention,
    "AnswerTask": _answer,
    "DeleteFileTask": drive.delete,
    "RestoreFileTask": drive.restore,
    "PermanentlyDeleteTask": drive.purge,
    "RenameFileTask": drive.rename,
    "MoveFileTask": drive.move,
    "DownloadStatementTask": drive.download_statement,
}
