"""Looking for the smallest steps that make a task right: first loosening it, then tightening it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import is_application_file
from reac.reference.places import leaves
from reac.refining.comparisons import Comparisons, as_in_states, whole_files
from reac.refining.contradictions import Unmet
from reac.refining.floor import Floor
from reac.refining.judging import Candidate, Json, Judge, Known, Part, file_of
from reac.refining.loosening import Evidence, Looser, looser_checks
from reac.refining.redraft import Redraft
from reac.refining.steps import Size, Step, appended, body_of, replaced, swapped, with_body, without
from reac.refining.tightening import file_checks, reply_checks
from reac.task.model import Check, Comparison, Group

_MOST_TIGHTENINGS = 60
_PLACE = ("file", "pointer", "sheet", "cell")


@dataclass(frozen=True)
class Progress:
    candidate: Candidate
    steps: tuple[Step, ...] = ()

    def after(self, step: Step, candidate: Candidate) -> "Progress":
        return Progress(candidate, (*self.steps, step))


class Search:
    """After `run`, `unmet` holds the labels that it could not make the task right about."""

    def __init__(self, judge: Judge, floor: Floor, redraft: Redraft) -> None:
        self.judge, self.floor, self.redraft = judge, floor, redraft
        self.unmet: list[Unmet] = []
        self._obstacle = ""

    def run(self) -> Progress:
        judge = self.judge
        progress, correct = self._right_about_correct(Progress(judge.original))
        for wrong in judge.wrong:
            if not judge.passes(progress.candidate.parts, wrong):
                continue
            if tighter := self._tightened(progress, wrong, correct):
                progress = tighter
            else:
                self.unmet.append(self._uncaught(wrong))
        return progress

    def _right_about_correct(self, start: Progress) -> tuple[Progress, list[Known]]:
        """All at once, so that their values are generalised. Failing that, one by one, to find those at fault."""
        judge = self.judge
        if progress := self._loosened(start, judge.correct):
            return progress, judge.correct
        progress = start
        correct = [known for known in judge.correct if judge.passes(start.candidate.parts, known)]
        for known in [known for known in judge.correct if known not in correct]:
            if looser := self._loosened(progress, [*correct, known] if correct else [known]):
                progress, correct = looser, [*correct, known]
            else:
                self.unmet.append(self._unpassed(progress.candidate, known))
        return progress, correct

    def _loosened(self, progress: Progress, correct: Sequence[Known]) -> Progress | None:
        self._obstacle = ""
        while failing := self.judge.failing(progress.candidate, correct):
            steps = self._loosenings(progress.candidate, failing, correct)
            taken = (self._taken(progress, step, failing, correct) for step in steps)
            looser = next(filter(None, taken), None)
            if looser is None:
                return None
            progress = looser
        return progress

    def _taken(self, progress: Progress, step: Step, failing: list[Part], correct: Sequence[Known]) -> Progress | None:
        """A wrong state that only an over-strict check happened to catch gets a check of its own."""
        judge, candidate = self.judge, self.judge.load(step.task)
        if candidate is None or len(judge.failing(candidate, correct)) >= len(failing):
            return None
        looser = progress.after(step, candidate)
        for wrong in judge.wrong:
            if judge.passes(looser.candidate.parts, wrong) and not judge.passes(progress.candidate.parts, wrong):
                tighter = self._tightened(looser, wrong, correct, apart_from=failing[0])
                if tighter is None:
                    self._obstacle = f"{wrong.name} would pass too"
                    return None
                looser = tighter
        if mutant := self.floor.breach(looser.candidate, correct):
            self._obstacle = f"a wrong state would pass too ({mutant.description})"
            return None
        return looser

    def _loosenings(self, candidate: Candidate, failing: list[Part], correct: Sequence[Known]) -> Iterator[Step]:
        """For the first check that fails. An author's own gives way to a drafted one only as a late resort."""
        part = failing[0]
        own = sorted(self._own(candidate, part, correct), key=lambda each: each[0])
        yield from (step for size, step in own if size < Size.DRAFTED)
        # A draft that only lists the values seen would drop those that the task lists already.
        is_redrafted = bool(part.file) and self.redraft.is_drafted(part) and not self.redraft.lists_values(part.file)
        yield from self._drafted(candidate, failing) if is_redrafted else ()
        yield from (step for size, step in own if size is Size.LISTED)
        yield from () if is_redrafted else self._drafted(candidate, failing)
        yield from (step for size, step in own if size is Size.WHOLE)

    def _own(self, candidate: Candidate, part: Part, correct: Sequence[Known]) -> Iterator[tuple[Size, Step]]:
        judge = self.judge
        failed = [known for known in correct if not judge.holds(part, known)]
        others = [other for other in candidate.parts if other is not part and judge.holds(other, judge.end)]
        wrong = [known for known in judge.wrong if judge.passes(others, known)]
        members = map(candidate.part, part.check.checks) if isinstance(part.check, Group) else [part]
        for member in members:
            right = [known for known in correct if known in failed or judge.holds(member, known)]
            for looser in self._looser(candidate, member, Evidence(right, wrong, judge.seed, judge.end)):
                yield looser.size, _step(candidate, part, member, looser, failed)
        if as_seen := self._as_seen(part, failed):
            yield as_seen.size, _step(candidate, part, part, as_seen, failed)

    def _looser(self, candidate: Candidate, part: Part, evidence: Evidence) -> Iterator[Looser]:
        def load(check: Json) -> Check | None:
            loaded = self.judge.load(replaced(candidate.written, part.at, check))
            return loaded.check_at(part.at) if loaded else None

        if isinstance(part.check, Comparison):
            return Comparisons(part, evidence, self.floor.diffs, load, self.redraft).looser()
        return looser_checks(part, evidence)

    def _as_seen(self, part: Part, failed: Sequence[Known]) -> Looser | None:
        if isinstance(part.check, Comparison) and part.check.roots is not None:
            return whole_files(part, failed, self.floor.diffs)
        alternatives = as_in_states(part.file, failed) if part.file else []
        if not alternatives or self.judge.end in failed:
            return None
        own = part.written["checks"] if part.check.kind == "any_of" else [body_of(part.written)]
        check = with_body(part.written, {"kind": "any_of", "checks": [*own, *alternatives]})
        return Looser(Size.WHOLE, f"also takes {part.file} just as a correct state has it", check)

    def _drafted(self, candidate: Candidate, failing: list[Part]) -> Iterator[Step]:
        """One check, then those of its file, then all that fail."""
        part, drafted = failing[0], self.redraft.checks
        present = [body_of(each.written) for each in candidate.parts]
        new = [check for check in drafted if body_of(check) not in present]
        on_file = [check for check in new if file_of(check) == part.file]
        outdated = [
            each
            for each in candidate.parts
            if each in failing or (self.redraft.is_drafted(each) and body_of(each.written) not in map(body_of, drafted))
        ]
        # A drafted reading may be several checks, none of which is enough alone.
        alike = [check for check in on_file if (check["kind"] == "unchanged") == (part.check.kind == "unchanged")]
        swaps = [([each for each in outdated if each.file == part.file], on_file), (outdated, new)]
        swaps.insert(1 if self.redraft.is_drafted(part) else 0, ([part], alike))
        for old, checks in swaps:
            if checks and part.check.kind != "reply_matches":
                names = ", ".join(each.check.id for each in old)
                yield Step(f"{names}: drafted again from all the states", swapped(candidate, old, checks))

    def _tightened(
        self, progress: Progress, wrong: Known, correct: Sequence[Known], apart_from: Part | None = None
    ) -> Progress | None:
        """With `apart_from`, no check at the place of that one: it would only undo the loosening."""
        judge, before = self.judge, progress.candidate
        failing = len(judge.failing(before, correct))
        checks = (check for check in self._catching(wrong, correct) if not _is_at(check, apart_from))
        for step in self._tightenings(before, itertools.islice(checks, _MOST_TIGHTENINGS), wrong):
            candidate = judge.load(step.task)
            if candidate is None or judge.passes(candidate.parts, wrong):
                continue
            caught = [known for known in judge.wrong if not judge.passes(before.parts, known)]
            if len(judge.failing(candidate, correct)) > failing or any(
                judge.passes(candidate.parts, k) for k in caught
            ):
                continue
            is_added = {part.key for part in before.parts} <= {part.key for part in candidate.parts}
            if is_added or not self.floor.breach(candidate, correct):
                return progress.after(step, candidate)
        return None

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

    def _unpassed(self, candidate: Candidate, known: Known) -> Unmet:
        part = self.judge.failing(candidate, [known])[0]
        said = f"{known.name} fails {part.check.id} ({self.judge.row(part, known)['description']})"
        message = (
            f"{said}, and if that were loosened, {self._obstacle}" if self._obstacle else f"{said}, which no step mends"
        )
        return Unmet(
            known.name, message, "see that it is labelled as it should be; if it is, change the check yourself"
        )

    def _uncaught(self, wrong: Known) -> Unmet:
        diffs = self.floor.diffs(wrong)
        differing = ", ".join(diff.path for diff in diffs[:3]) + (" and more" if len(diffs) > 3 else "")
        why = f"it differs from the end state in {differing}, but" if diffs else "it differs from the end state"
        why += " only as they do, or in what no view shows"
        message = f"no check can fail {wrong.name} and pass the correct states: {why}"
        return Unmet(wrong.name, message, "if it is right, label it so; if its fault cannot be seen, delete the label")


def _step(candidate: Candidate, part: Part, member: Part, looser: Looser, failed: Sequence[Known]) -> Step:
    names = ", ".join(known.name for known in failed[:3]) + (f" and {len(failed) - 3} more" if len(failed) > 3 else "")
    task = appended(replaced(candidate.written, member.at, looser.check), looser.beside)
    warning = f"{part.check.id} now refers to the files of {names}, and takes nothing else that is like them"
    return Step(f"{part.check.id}: {looser.text}, for {names}", task, warning if looser.size is Size.WHOLE else "")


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
