"""Other lists of checks to try, when the first is wrong about a `pass-*` or `fail-*` state."""

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from reac.drafting.composing import Composition, LeftOut, Pair, every_check, named
from reac.drafting.edits import Edit, file_changes
from reac.drafting.file_draft import Json, parent_of, slug
from reac.drafting.selectors import as_pattern
from reac.states.state import State

VARIES = "differs between correct outcomes"

# The names of the states that a list of checks grades wrongly; None if it is refused for another reason.
Judge = Callable[[list[Json]], set[str] | None]

_MOST_TRIALS = 60


def loosened(made: Composition, pair: Pair, passing: Mapping[str, State]) -> Composition:
    """Let differ what differs between the end state and these correct outcomes, but for the edits themselves."""
    made = copy.deepcopy(made)
    asked = {change.path: {edit.pointer for edit in change.edits} for change in pair.changes}
    comparisons = [check for check in every_check(made.checks) if check["kind"] in ("unchanged", "same_as")]
    for state in passing.values():
        for change in file_changes(pair.end, state, pair.roots):
            own = [check for check in comparisons if check.get("file") == change.path]
            if change.path not in asked and change.kind != "edited":
                _add(comparisons[-1], "except", change.path)
                made.left_out.append(LeftOut(change.path, None, VARIES, False))
            for edit in change.edits:
                if edit.kind == "reordered" or edit.old_pointer not in asked.get(change.path, ()):
                    made.left_out.append(LeftOut(change.path, edit.pointer, VARIES, False))
                    for check in own or comparisons[-1:]:
                        _allow(check, edit, None if own else change.path)
    return made


def _add(check: Json, field: str, entry: Any) -> None:
    if entry not in check.setdefault(field, []):
        check[field].append(entry)


def _allow(check: Json, edit: Edit, file: str | None) -> None:
    def placed(pointer: str, **more: Any) -> Any:
        entry = {"file": file, "pointer": as_pattern(pointer)} if file else {"pointer": as_pattern(pointer)}
        return entry | more if file or more else entry["pointer"]

    if edit.kind == "reordered":
        entries = [e for e in check.get("except", ()) if isinstance(e, dict) and e.get("pointer") == edit.old_pointer]
        for entry in entries:
            entry.pop("at", None)
        if len(edit.moved) > len(entries):
            _add(check, "unordered", placed(edit.old_pointer))
    elif edit.is_member:
        entry = placed(parent_of(edit.old_pointer), **{edit.kind: {"at_most": 1}}, match={"equals": edit.value})
        check["except"] = [entry, *check.get("except", ())]
    else:
        for pointer in (edit.old_pointer, edit.pointer):
            _add(check, "except", placed(pointer))


def tightened(made: Composition, judge: Judge) -> Composition:
    """Drop each exception that lets a wrong outcome pass and that no correct one needs."""
    made = copy.deepcopy(made)
    wrong = judge(made.checks) or set()
    for check, entry in list(_exceptions(made.checks))[:_MOST_TRIALS]:
        if not any(name.startswith("fail-") for name in wrong):
            break
        before = check["except"]
        check["except"] = [other for other in before if other is not entry]
        if not check["except"]:
            del check["except"]
        now = judge(made.checks)
        if now is not None and now < wrong:
            wrong, place = now, entry if isinstance(entry, str) else entry.get("pointer", entry.get("file"))
            made.left_out = [left for left in made.left_out if place != (left.pointer or left.file)]
        else:
            check["except"] = before
    return made


def _exceptions(checks: list[Json]) -> Iterator[tuple[Json, Any]]:
    for check in every_check(checks):
        yield from ((check, entry) for entry in check.get("except", ()))


def either_of(ways: Mapping[str, Composition]) -> Composition:
    """One group for each correct outcome, by the name of its folder."""
    groups = []
    for name, made in ways.items():
        checks = copy.deepcopy(made.checks)
        for check in every_check(checks):
            if check["kind"] == "same_as" and name != "end":
                check["reference"] = f"{name}/{check['file']}"
        groups.append({"id": slug("as in", name), "kind": "all_of", "checks": checks})
    left_out = list(dict.fromkeys(left for made in ways.values() for left in made.left_out))
    return Composition(named([{"id": "done", "kind": "any_of", "checks": groups}]), left_out, ways["end"].doubts)
