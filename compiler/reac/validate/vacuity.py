"""Checks that look for nothing, because of a slip in a path, a glob or a key, and so pass whatever the agent does."""

import difflib
import re
from collections.abc import Iterator
from typing import Any

from reac.errors import Diagnostic
from reac.reference.places import resolve, selects
from reac.reference.tables import table_of
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.globs import glob_fits
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.pointers import Selector, Step, pointer_text
from reac.task.problems import Problems, quote, suggestion
from reac.validate.tables import all_states, named_fields

# The field at fault, what is wrong with it, and the fix.
_Slip = tuple[str, str, str]


def refuse_foreign_glob(check: model.FileCount, states: States, problems: Problems) -> None:
    """Another tool's glob syntax matches no file here, which passes a count of 0."""
    is_foreign = re.search(r"[?]|\[.+\]|\{.*,.*\}", check.glob) and "*" in check.glob
    if re.search(r"[^/]\*\*|\*\*[^/]", check.glob):
        message = "`**` stands for folders only where it is a whole name"
        problems.error((*check.at, "glob"), message, "write it as in Documents/**/*.pdf")
    elif is_foreign and not any(glob_fits(path, check.glob) for path in _paths(states.trusted, check.root)):
        message = "only `*` and `**` are special in a glob, and no state holds a file that is named so"
        problems.error((*check.at, "glob"), message, "use `*`, and a check for each alternative")
    elif "*" not in check.glob and any(_kind(state, check.glob) == "folder" for state in states.trusted):
        problems.error((*check.at, "glob"), "the glob names a folder", f"write {quote(check.glob + '/*')}")


def refuse_misspelled_field(check: model.Rows, states: States, problems: Problems) -> None:
    """Records need not all have a field, so only one that is close to another is taken for a typo."""
    known = _record_keys(check, all_states(states))
    for field in named_fields(check):
        if field.column not in known and _close(field.column, known):
            at = (*check.at, "where", field.pointer.text if field.pointer else field.column)
            problems.error(at, f"no state holds the field {quote(field.column)}", suggestion(field.column, known))


def slip_warnings(task: model.Task, states: States) -> list[Diagnostic]:
    """For checks that pass on nothing. One may guard against what no state shows, so these do not refuse."""
    every = all_states(states) if states.seed else []
    return [
        task.origin.diagnostic((*check.at, field), message, fix, check=top.id, severity="warning")
        for top in (task.checks if every else ())
        for check in model.walk((top,))
        for field, message, fix in _slips(check, every)
    ]


def _slips(check: model.Check, states: list[State]) -> Iterator[_Slip]:
    if not isinstance(check, model.FileCheck) or not _passes_on_nothing(check):
        return
    path = check.source.path
    if not any(_kind(state, path) for state in states):
        close = _close(path, _paths(states, ""), cutoff=0.9)
        if close or isinstance(check, model.ViewCheck):
            fix = f"did you mean {quote(close)}?" if close else "check the path"
            yield "file", f"no state holds {quote(path)}, so nothing shows that this check can fail", fix
    elif isinstance(check, model.ValueAbsent):
        yield from _pointer_slips(check, check.pointer.steps, states, is_whole=False)
    elif isinstance(check, model.Rows) and check.pointer:
        yield from _pointer_slips(check, check.pointer.steps, states, is_whole=True)


def _passes_on_nothing(check: model.Check) -> bool:
    is_count = isinstance(check, model.LineCount | model.Rows) and check.bounds.holds(0)
    return is_count or check.kind.endswith("_absent")


def _pointer_slips(
    check: model.ViewCheck, steps: tuple[Step, ...], states: list[State], *, is_whole: bool
) -> Iterator[_Slip]:
    way = steps if is_whole else steps[:-1]
    nodes = [node for state in states if (node := _value(check, way, state)) is not ABSENT]
    if not nodes:
        message = (
            f"no state holds {quote(pointer_text(tuple(map(str, way))))}, so nothing shows that this check can fail"
        )
        yield "pointer", message, "`reac show` prints a file's pointers"
    elif not is_whole and isinstance(selector := steps[-1], Selector):
        members = [member for node in nodes if isinstance(node, list) for member in node]
        if not any(selects(selector, member) for member in members):
            for condition in selector.conditions:
                held = [resolve(member, condition.path) for member in members] if condition.form == "field" else []
                if held and isinstance(condition.value, str) and not any(isinstance(value, str) for value in held):
                    message = f"in no state does a member hold a string where {selector} looks, so it matches none"
                    yield "pointer", message, "check the key; for a number, write [KEY:=3]"


def _value(check: model.ViewCheck, steps: tuple[Step, ...], state: State) -> Any:
    try:
        document = state.document(check.source)
        return resolve(document.view, steps) if document else ABSENT
    except Fail:
        return ABSENT


def _record_keys(check: model.Rows, states: list[State]) -> list[str]:
    keys: dict[str, Any] = {}
    for state in states:
        try:
            for record in table_of(check, state)[1]:
                keys |= record if isinstance(record, dict) else getattr(record, "places", {})
        except Fail:
            continue
    return list(keys)


def _close(word: str, choices: list[str], cutoff: float = 0.8) -> str | None:
    folded = {choice.lower(): choice for choice in choices}
    return next((folded[close] for close in difflib.get_close_matches(word.lower(), folded, 1, cutoff)), None)


def _kind(state: State, path: str) -> str | None:
    try:
        return state.kind(path)
    except Fail:
        return "other"


def _paths(states: list[State], root: str) -> list[str]:
    try:
        return [path for state in states for path in state.files(root, with_clutter=True)]
    except Fail:
        return []
