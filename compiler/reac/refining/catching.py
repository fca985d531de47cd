"""Looking for the one step that makes a task fail a wrong state."""

import itertools
from collections.abc import Iterator, Sequence

from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import is_application_file
from reac.reference.places import leaves
from reac.refining.contradictions import Unmet
from reac.refining.floor import Floor
from reac.refining.judging import Candidate, Json, Judge, Known, Part, file_of
from reac.refining.redraft import Redraft
from reac.refining.steps import Progress, Step, appended, body_of, swapped, without
from reac.refining.tightening import file_checks, reply_checks

_MOST_TIGHTENINGS = 60
_PLACE = ("file", "pointer", "sheet", "cell")


class Catcher:
    def __init__(self, judge: Judge, floor: Floor, redraft: Redraft) -> None:
        self.judge, self.floor, self.redraft = judge, floor, redraft

    def tightened(
        self, progress: Progress, wrong: Known, correct: Sequence[Known], apart_from: Part | None = None
    ) -> Progress | None:
        """With `apart_from`, no check at the place of that one: it would only undo the loosening."""
        before = progress.candidate
        checks = (check for check in self._catching(wrong, correct) if not _is_at(check, apart_from))
        for step in self._tightenings(before, itertools.islice(checks, _MOST_TIGHTENINGS), wrong):
            candidate = self.judge.load(step.task)
            is_caught = candidate is not None and not self.judge.passes(candidate.parts, wrong)
            if candidate and is_caught and self._is_no_worse(candidate, before, correct):
                return progress.after(step, candidate)
        return None

    def _is_no_worse(self, after: Candidate, before: Candidate, correct: Sequence[Known]) -> bool:
        judge = self.judge
        if len(judge.failing(after, correct)) > len(judge.failing(before, correct)):
            return False
        caught = [known for known in judge.wrong if not judge.passes(before.parts, known)]
        if any(judge.passes(after.parts, known) for known in caught):
            return False
        keeps_every_check = {part.key for part in before.parts} <= {part.key for part in after.parts}
        return keeps_every_check or not self.floor.breach(after, correct)

    def _catching(self, wrong: Known, correct: Sequence[Known]) -> Iterator[Json]:
        """The reply is blamed only where the files are right, or the task reads it."""
        task = self.judge.original.task
        diffs = sorted(self.floor.diffs(wrong), key=lambda diff: is_application_file(diff.path))
        paths = {path for diff in diffs for path in (diff.path, diff.origin)}
        has_right_files = all(diff.kind == "resaved" for diff in diffs)
        if correct and has_right_files:
            yield from reply_checks(wrong, correct, task.prompt)
        if diffs:
            yield from sorted(self.redraft.checks, key=lambda check: file_of(check) not in paths)
        for diff in diffs if correct else ():
            yield from file_checks(diff, wrong, correct, self.redraft)
        if correct and task.reads_reply and not has_right_files:
            yield from reply_checks(wrong, correct, task.prompt)

    def _tightenings(self, candidate: Candidate, checks: Iterator[Json], wrong: Known) -> Iterator[Step]:
        """A version 1 task becomes version 2 only if no check can see the fault otherwise."""
        present = [body_of(part.written) for part in candidate.parts]
        tried = []
        for check in checks:
            if body_of(check) in present:
                continue
            tried.append(check)
            for part in candidate.parts:
                if part.check.id == check.get("id") and self.redraft.is_drafted(part):
                    text = f"{part.check.id}: drafted again, to catch {wrong.name}"
                    yield Step(text, swapped(candidate, [part], [check]))
            yield from _additions(candidate.written, check, wrong)
        if candidate.task.version < LATEST_VERSION:
            later = {"version": LATEST_VERSION} | without(candidate.written, "version")
            yield Step(f"the task becomes version {LATEST_VERSION}, whose views show what {wrong.name} did", later)
            for step in (step for check in tried for step in _additions(later, check, wrong)):
                yield Step(f"{step.text}; for that the task becomes version {LATEST_VERSION}", step.task)

    def uncaught(self, wrong: Known) -> Unmet:
        diffs = self.floor.diffs(wrong)
        differing = ", ".join(diff.path for diff in diffs[:3]) + (" and more" if len(diffs) > 3 else "")
        why = f"it differs from the end state in {differing}, but" if diffs else "it differs from the end state"
        why += " only as they do, or in what no view shows"
        message = f"no check can fail {wrong.name} and pass the correct states: {why}"
        return Unmet(wrong.name, message, "if it is right, label it so; if its fault cannot be seen, delete the label")


def _additions(task: Json, check: Json, wrong: Known) -> Iterator[Step]:
    """Under weighted scoring it earns as little as any check, or is a guard if it holds on the seed."""
    check = without(check, "weight", "guard")
    forms = [check]
    if task.get("scoring") == "weighted" and check["kind"] != "unchanged":
        weight = min((each.get("weight", 1) for each in task["checks"]), default=1)
        forms = [check | ({"weight": weight} if weight < 1 else {}), check | {"guard": True}]
    for form in forms:
        longer = appended(task, [form])
        name = longer["checks"][-1]["id"]
        is_narrow = any("not" in path for path, _ in leaves(form.get("match")))
        warning = (
            f"{name} rules out just what {wrong.name} has, which is otherwise like the correct states; is it wrong?"
        )
        yield Step(f"{name}: added, to catch {wrong.name}", longer, warning if is_narrow else "")


def _is_at(check: Json, part: Part | None) -> bool:
    if part is None or check["kind"] == "unchanged":
        return False
    return all(check.get(key) == part.written.get(key) for key in _PLACE)
