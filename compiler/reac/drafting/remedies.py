"""The checks that would catch the survivors, fitted to the task's scoring and its room for checks."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from reac.auditing.auditing import Audit
from reac.drafting import candidates
from reac.drafting.choices import Json
from reac.errors import Refusal
from reac.mutants.mutant import Mutant
from reac.reference.evaluate import evaluate_check
from reac.task.load import RESERVED_IDS, parse_task
from reac.task.model import Check, Task, walk
from reac.task.origin import Origin
from reac.validate.loading import load_task

CHECK_ROOM = 32


@dataclass(frozen=True, eq=False)
class Remedy:
    """Of two that catch a survivor, the one of lower `rank` is the better."""

    written: Json
    check: Check
    rank: int


class Remedies:
    def __init__(self, audit: Audit) -> None:
        self.audit, self.task = audit, audit.task
        self._ids = {*RESERVED_IDS, *(check.id for check in walk(self.task.checks))}

    def catching(self, mutant: Mutant) -> list[Remedy]:
        failures = self.audit.grader.failures

        def among(pool: Sequence[Remedy]) -> list[Remedy]:
            return [remedy for remedy in pool if any(failures([remedy.check], mutant.files, mutant.reply))]

        found = among(self._drafted) or among(self._blunt)
        return [remedy for remedy in found if remedy.rank == min(each.rank for each in found)]

    @cached_property
    def _drafted(self) -> list[Remedy]:
        return self._pool(candidates.drafted)

    @cached_property
    def _blunt(self) -> list[Remedy]:
        return self._pool(candidates.blunt)

    def _pool(self, source: Callable[[Audit], Iterator[Json]]) -> list[Remedy]:
        """Each is loaded alone, since the task may forbid it: its file may not be owned."""
        pool = []
        for written in source(self.audit):
            with suppress(Refusal):
                pool += self._fitted(written)
        return pool

    def _fitted(self, written: Json) -> list[Remedy]:
        is_weighted = self.task.scoring == "weighted"
        written = {key: value for key, value in written.items() if key not in ("weight", "guard")}
        written = _allowing(written) if is_weighted and written["kind"] == "unchanged" else written
        check = self._loaded(written)
        if not all(evaluate_check(check, state)["result"] for state in self.audit.states.correct):
            return []
        written = {**written, "id": self._free_id(written["id"])}
        if not is_weighted:
            return [Remedy(written, check, 0)]
        if evaluate_check(check, self.audit.seed)["result"]:
            return [Remedy(written if check.guard else {**written, "guard": True}, check, 0)]
        if check.guard:
            return []
        # It takes a share of the score, so it comes second to a guard and weighs as little as any.
        weight = min(self.task.weights.values(), default=1)
        return [Remedy(written if weight == 1 else {**written, "weight": weight}, check, 1)]

    def _loaded(self, written: Json) -> Check:
        alone = {**self.task.written, "checks": [written], "scoring": "all"}
        task = parse_task(Origin(self.task.origin.path, json.dumps(alone).encode()))
        return load_task(task, self.audit.states, validate=False).task.checks[0]

    def _free_id(self, wanted: str) -> str:
        name = free_id(wanted, self._ids)
        self._ids.add(name)
        return name


def free_id(wanted: str, taken: set[str]) -> str:
    names = (wanted if number == 1 else f"{wanted[:58]}-{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _allowing(guard: Json) -> Json:
    """A guard under weighted scoring allows the change without asking for it."""

    def relaxed(entry: Json) -> Json:
        counts = [action for action in ("added", "removed") if isinstance(entry.get(action), int)]
        return entry | {action: {"at_most": entry[action]} for action in counts}

    if "except" not in guard:
        return guard
    return {**guard, "except": [relaxed(entry) if isinstance(entry, dict) else entry for entry in guard["except"]]}


def fewest(options: Mapping[str, Sequence[Remedy]]) -> dict[str, Remedy]:
    """A remedy for each survivor that has any, from few different ones: each time the one that catches most."""
    chosen: dict[str, Remedy] = {}
    while left := {name: found for name, found in options.items() if found and name not in chosen}:
        offered = list(dict.fromkeys(remedy for found in left.values() for remedy in found))
        best = max(offered, key=lambda remedy: sum(remedy in found for found in left.values()))
        chosen |= {name: best for name, found in left.items() if best in found}
    return chosen


def within_room(task: Task, checks: list[Json]) -> list[Json]:
    """The checks as they are, or in groups where the task has no room for so many."""
    room = CHECK_ROOM - len(task.checks)
    if len(checks) <= room:
        return checks
    if not room:
        message = f"the task has {CHECK_ROOM} checks, and so no room for those that the audit would add"
        fix = "put some in an all_of group, and run --fix again"
        raise Refusal([task.origin.diagnostic(("checks",), message, fix)])
    guards = [check for check in checks if check["kind"] == "unchanged" or check.get("guard")]
    others = [check for check in checks if check not in guards]
    taken = {check.id for check in walk(task.checks)}
    # All that earn have the same weight.
    weight = next(({"weight": check["weight"]} for check in others if "weight" in check), {})
    done, kept = {"id": free_id("done-exactly", taken), **weight}, {"id": free_id("rest-kept", taken), "guard": True}
    groups = [(done, checks)] if others and room == 1 else [(done, others), (kept, guards)]
    return [{**head, "kind": "all_of", "checks": list(map(_in_group, members))} for head, members in groups if members]


def _in_group(check: Json) -> Json:
    return {key: value for key, value in check.items() if key not in ("weight", "guard")}
