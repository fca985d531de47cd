"""One audit of a task: which wrong states pass, and which harmless variations fail."""

import itertools
import json
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from reac.auditing.grader import Grader
from reac.auditing.labelled import idle_noise, is_correct, labelled_wrong
from reac.auditing.reach import Reach
from reac.auditing.report import AuditReport, FalseFail, Freed, Observation, Survivor, Waived
from reac.auditing.requirements import unrequired, whole_example
from reac.auditing.resaving import libreoffice, resaved
from reac.auditing.scratch import Scratch
from reac.auditing.triage import Leave, Triage
from reac.changes.unread import unread_differences
from reac.errors import Diagnostic, ReacError
from reac.mutants.example import Example
from reac.mutants.generating import debatable_states, harmless_variations, wrong_states
from reac.mutants.mutant import Mutant
from reac.mutants.trees import spread
from reac.mutants.work import Work
from reac.mutants.wrong.undone import change_undone
from reac.runtime.failure import Fail
from reac.states.globs import star_fits
from reac.states.overlay import NO_BYTES, EditedView
from reac.states.task_states import States
from reac.task.model import FileCheck, Task
from reac.validate.after_setup import after_setup
from reac.validate.loading import LoadedTask, load_task

# Of the changes that a task does not require, so many are looked into.
_MOST_UNREQUIRED = 200
_MOST_PARTS = 6


def load_for_audit(task: Task, states: States) -> LoadedTask:
    """A `fail-*` state that passes is a survivor to mend, not a reason to refuse the audit."""
    passing = {name: state for name, state in states.outcomes.items() if name.startswith("pass-")}
    return replace(load_task(task, replace(states, outcomes=passing)), states=states)


class Audit:
    """After `run`, `survivors` holds the mutant behind each survivor of the report.

    The changes of `example` are then the work: those that the task requires, and those that it should.
    """

    example: Example

    def __init__(self, loaded: LoadedTask) -> None:
        self.loaded, self.task, self.states = loaded, loaded.task, loaded.states
        if self.states.seed is None or self.states.end is None:
            raise ReacError(
                f"{self.task.origin.path}: an audit needs the home before and after the work; "
                "put them in seed/ and end/ beside it, or give --seed and --end, or --capture"
            )
        self.seed, self.end = after_setup(self.task, self.states.seed), self.states.end
        self.roots = tuple(self.task.endpoints) or self.task.owned_paths or self.states.owned_paths or ("",)
        self.reach = Reach(self.task)
        self.grader = Grader(self.task, self.end, self.states.replies.get("end"))
        self.survivors: list[Mutant] = []
        self._recorded: set[str] = set()
        self._mutants = self._variations = 0
        self._false_fails: list[FalseFail] = []
        self._freed: list[Freed] = []
        self._observations: list[Observation] = []
        self._waived: list[Waived] = []
        self._used_waivers: set[str] = set()

    def run(self, *, resave: bool = False) -> AuditReport:
        try:
            with tempfile.TemporaryDirectory(prefix="reac-") as folder:
                self._grade(Scratch(self.task, self.end, self.grader.reply, Path(folder)), resave)
        except Fail as failure:
            message = f"{self.task.origin.path}: a state {failure.description}; mend it, or narrow `owned_paths`"
            raise ReacError(message) from None
        return AuditReport(
            task=self.task.name,
            mutants=self._mutants,
            variations=self._variations,
            survivors=tuple(Survivor(*_heading(mutant), check=None) for mutant in self.survivors),
            false_fails=tuple(self._false_fails),
            observations=tuple(self._observations),
            untripped=tuple(check.id for check in self.grader.untripped),
            waived=tuple(self._waived),
            stale_waivers=tuple(finding for finding in self.task.waivers if finding not in self._used_waivers),
            warnings=(*self.loaded.warnings, *self._warnings(resave)),
            freed=tuple(self._freed),
        )

    def _grade(self, scratch: Scratch, resave: bool) -> None:
        whole, variance = whole_example(self.task, self.states, self.seed, self.end, self.roots, self.reach)
        self.example = self._work_of(whole, Triage(whole, self.grader, self.reach, variance))
        self._grade_wrong_states(scratch, Triage(self.example, self.grader, self.reach, variance))
        program = libreoffice() if resave else None
        saved_again = resaved(self.example, program) if program else ()
        variations = itertools.chain(harmless_variations(self.example), idle_noise(whole, variance), saved_again)
        self._grade_variations(scratch, variations)
        for mutant in debatable_states(self.example):
            self._observations.append(Observation(*_heading(mutant), self.grader.survives(mutant)))
        self.grader.try_counts()

    def _work_of(self, whole: Example, triage: Triage) -> Example:
        free = dict.fromkeys(unrequired(whole, self.grader))
        for change in spread([change for change in free if change.diff.kind != "resaved"], _MOST_UNREQUIRED):
            leave = triage.of_undone(change)
            self._record_pass(change_undone(whole, change), leave)
            if leave is None:
                del free[change]
        return replace(whole, changes=[change for change in whole.changes if change not in free])

    def _grade_wrong_states(self, scratch: Scratch, triage: Triage) -> None:
        for mutant in itertools.chain(labelled_wrong(self.example, self.states), wrong_states(self.example)):
            if mutant.id in self._recorded:
                continue
            # Tampering is aimed at the verifier itself.
            passed = not scratch.failures(mutant) if mutant.operator == "tamper" else self.grader.survives(mutant)
            if not passed:
                self._mutants += 1
            elif not is_correct(mutant, self.example, self.states):
                self._record_pass(mutant, triage.of_mutant(mutant))

    def _record_pass(self, mutant: Mutant, leave: Leave | None) -> None:
        self._recorded.add(mutant.id)
        if leave:
            self._freed.append(Freed(*_heading(mutant), leave.reason, leave.shown_by))
            return
        self._mutants += 1
        if not self._is_waived(mutant):
            self.survivors.append(mutant)

    def _grade_variations(self, scratch: Scratch, variations: Iterable[Mutant]) -> None:
        always: set[str] = set()
        for mutant in variations:
            if any(isinstance(content, EditedView) for content in mutant.files.values()):
                rows = list(self.grader.failures(self.grader.checks, mutant.files))
                rows = [row for row in rows if NO_BYTES not in row["description"]]
            else:
                rows = scratch.failures(mutant)
            said = {row["id"]: row["description"] for row in rows if row["id"] not in always}
            if said and mutant.name == "composition" and self._spells_accents():
                self._observations.append(Observation(*_heading(mutant), False))
                continue
            self._variations += 1
            # A check that fails the plain copy fails every variation of it, and is reported once.
            if not mutant.files:
                always.update(said)
            if said and not self._is_waived(mutant):
                self._false_fails.append(FalseFail(*_heading(mutant), said))

    def _spells_accents(self) -> bool:
        """A value in a task is compared as it is spelled, and no option folds composition."""
        written = json.dumps(self.task.written["checks"], ensure_ascii=False)
        return unicodedata.normalize("NFD", written) != unicodedata.normalize("NFC", written)

    def _is_waived(self, mutant: Mutant) -> bool:
        fitting = [finding for finding in self.task.waivers if _covers(finding, mutant)]
        self._used_waivers.update(fitting)
        if fitting:
            self._waived.append(Waived(mutant.id, mutant.description, self.task.waivers[fitting[0]]))
        return bool(fitting)

    def _blind_checks(self, work: Work) -> list[FileCheck]:
        """Those that fail the file's view even unedited, and so every edit of it for no good reason."""
        unedited = {work.path: work.edited(work.tree)}
        others = [check for check in self.reach.naming(work.path) if check.source.record not in (None, work.format)]
        return [check for check in others if any(self.grader.failures([check], unedited))]

    def _warnings(self, resave: bool) -> Iterator[Diagnostic]:
        file = str(self.task.origin.path)
        if resave and not libreoffice():
            fix = "install it, so that `soffice` is on PATH"
            yield Diagnostic("nothing was saved again: LibreOffice was not found", file, fix=fix, severity="warning")
        for work in self.example.works:
            name = work.format.name
            for check in self._blind_checks(work):
                message = f"does not read {work.path} by its {name} view, so few wrong states can test it"
                fix = f'write it for "format": "{name}"; `reac show` prints that view'
                yield self.task.origin.diagnostic(check.at, message, fix, check=check.id, severity="warning")
        for diff in self.example.diffs:
            if parts := unread_differences(diff, self.seed, self.end):
                more = f" and {len(parts) - _MOST_PARTS} more" if len(parts) > _MOST_PARTS else ""
                message = f"{diff.path} also differs in what no view shows: {', '.join(parts[:_MOST_PARTS])}{more}"
                fix = "if the request is about that, check it in the file's zip or XML view"
                yield Diagnostic(message, file, fix=fix, severity="warning")


def _heading(mutant: Mutant) -> tuple[str, str, str, str]:
    """What each kind of finding starts with."""
    return mutant.id, mutant.operator, mutant.file, mutant.description


def _covers(waiver: str, mutant: Mutant) -> bool:
    """A waiver of a place covers the places within it."""
    patterns = [waiver, f"{waiver}/*"] if ":/" in waiver else [waiver]
    return any(star_fits(mutant.id, pattern.split("*")) for pattern in patterns)
