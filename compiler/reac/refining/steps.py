"""One change to a task's JSON."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from reac.drafting.assembly import numbered
from reac.reference.places import value_at
from reac.refining.judging import Candidate, Json, Part
from reac.task.load import RESERVED_IDS
from reac.task.model import walk
from reac.task.origin import Location

# What the author says about a check, whatever it tests.
_HEAD = ("id", "note", "weight", "guard")


class Size(IntEnum):
    """The order in which loosenings are tried."""

    OPTION = auto()  # The same test, with more leeway.
    GENERAL = auto()  # A matcher for what the correct states have in common.
    LISTED = auto()  # Just the values that were seen.
    WHOLE = auto()  # Just the files that were seen.


@dataclass(frozen=True)
class Step:
    """`text` says what it does, and `task` is the whole task after it."""

    text: str
    task: Json
    warning: str = ""


@dataclass(frozen=True)
class Progress:
    """A version of the task, and the steps that led to it."""

    candidate: Candidate
    steps: tuple[Step, ...] = ()

    def after(self, step: Step, candidate: Candidate) -> "Progress":
        return Progress(candidate, (*self.steps, step))


def head_of(check: Json) -> Json:
    return {key: value for key, value in check.items() if key in _HEAD}


def body_of(check: Json) -> Json:
    return without(check, *_HEAD)


def without(check: Json, *keys: str) -> Json:
    return {key: value for key, value in check.items() if key not in keys}


def with_body(check: Json, body: Json) -> Json:
    """Another test under the same id, note and weight."""
    is_guard = check["kind"] == "unchanged" and body["kind"] != "unchanged"
    return {**head_of(check), **({"guard": True} if is_guard else {}), **body_of(body)}


def replaced(task: Json, at: Location, check: Json) -> Json:
    task = copy.deepcopy(task)
    is_member = len(at) > 2
    value_at(task, at[:-1])[at[-1]] = without(check, "weight", "guard") if is_member else check
    return task


def appended(task: Json, checks: Sequence[Json]) -> Json:
    """Each takes an id that is free."""
    taken = [*RESERVED_IDS, *_ids(task["checks"], "check")]
    ids = list(numbered([*taken, *(check.get("id", "refined") for check in checks)]))[len(taken) :]
    added = [{"id": name, **without(check, "id")} for name, check in zip(ids, checks, strict=True)]
    return {**task, "checks": [*task["checks"], *added]}


def swapped(candidate: Candidate, old: Sequence[Part], new: Sequence[Json]) -> Json:
    """Other checks in place of these. One of the same id, or else of the same role, keeps the old one's place."""
    task, waiting, unpaired = candidate.written, list(new), list(old)
    for is_pair in (_has_same_id, has_same_role):
        for part in list(unpaired):
            check = next((check for check in waiting if is_pair(part, check)), None)
            if check is not None:
                task = replaced(task, part.at, with_body(part.written, check))
                waiting.remove(check)
                unpaired.remove(part)
    return appended(_removed(candidate, task, unpaired), waiting)


def _has_same_id(part: Part, check: Json) -> bool:
    return part.check.id == check.get("id")


def has_same_role(part: Part, check: Json) -> bool:
    """Whether both are guards, or neither is."""
    return (part.check.kind == "unchanged") == bool(check["kind"] == "unchanged")


def _removed(candidate: Candidate, task: Json, parts: Sequence[Part]) -> Json:
    """A check that is named by its position keeps that name when it moves."""
    gone = {part.at for part in parts}
    ids = {check.at: check.id for check in walk(candidate.task.checks)}

    def kept(checks: list[Json], at: Location) -> list[Json]:
        left: list[Json] = []
        for index, check in enumerate(checks):
            place = (*at, "checks", index)
            if "checks" in check:
                check = {**check, "checks": kept(check["checks"], place)}
            if place not in gone and check.get("checks") != []:
                has_moved = not at and len(left) != index
                left.append({"id": ids[place], **check} if has_moved else check)
        return left

    return {**task, "checks": kept(task["checks"], ())}


def _ids(checks: Sequence[Json], prefix: str) -> Iterator[str]:
    for number, check in enumerate(checks, 1):
        name = check.get("id", f"{prefix}-{number}")
        yield name
        yield from _ids(check.get("checks", ()), name)
