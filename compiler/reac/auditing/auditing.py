"""One audit of a task: which changes it requires, which wrong states pass, and which harmless variations fail."""

import json
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from reac.auditing.answers import is_name_spelled
from reac.auditing.grader import Grader
from reac.auditing.reach import Reach
from reac.auditing.report import AuditReport, FalseFail, Freed, Observation, Survivor, Waived
from reac.auditing.resaving import libreoffice, resaved
from reac.auditing.scratch import Scratch
from reac.auditing.tolerances import tolerance_for
from reac.auditing.triage import Leave, Triage
from reac.auditing.variance import Run, Variance
from reac.changes.edits import edits_between
from reac.changes.files import FileDiff, diff_file, diff_states
from reac.changes.grouping import Change, changes_of
from reac.changes.parsing import parse
from reac.changes.unread import unread_differences
from reac.errors import Diagnostic, ReacError
from reac.mutants.example import Example
from reac.mutants.generating import budget, debatable_states, harmless_variations, wrong_states
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.trees import spread
from reac.mutants.work import own_edits
from reac.mutants.wrong.undone import change_undone, without
from reac.runtime.failure import Fail
from reac.runtime.values import shown
from reac.states.overlay import Content, EditedView, Overlay
from reac.states.state import State, star_fits
from reac.states.task_states import States
from reac.task.model import Reply, Task, walk
from reac.validate.after_setup import after_setup
from reac.validate.loading import LoadedTask, load_task

# Of the changes that a task does not require, so many are looked into.
_MOST_UNREQUIRED = 200


def load_for_audit(task: Task, states: States) -> LoadedTask:
    """A `fail-*` state that passes is a survivor to mend, not a reason to refuse the audit."""
    passing = {name: state for name, state in states.outcomes.items() if name.startswith("pass-")}
    return replace(load_task(task, replace(states, outcomes=passing)), states=states)


class Audit:
    """After `run`, `survivors` holds the mutant behind each survivor of the report, and `example` the work."""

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
        self._graded: set[str] = set()
        self._mutants = self._variations = 0
        self._false_fails: list[FalseFail] = []
        self._freed: list[Freed] = []
        self._observations: list[Observation] = []
        self._waived: list[Waived] = []
        self._used_waivers: set[str] = set()

    def run(self, *, resave: bool = False) -> AuditReport:
        try:
            with tempfile.TemporaryDirectory(prefix="reac-") as folder:
                scratch = Scratch(self.task, self.end, self.grader.reply, Path(folder))
                self._find_the_work()
                self._grade_wrong_states(scratch)
                self._grade_variations(scratch, libreoffice() if resave else None)
            for mutant in debatable_states(self.example):
                self._observe(mutant, self.grader.survives(mutant))
        except Fail as failure:
            message = f"{self.task.origin.path}: a state {failure.description}; mend it, or narrow `owned_paths`"
            raise ReacError(message) from None
        return AuditReport(
            task=self.task.name,
            mutants=self._mutants,
            variations=self._variations,
            survivors=tuple(Survivor(m.id, m.operator, m.file, m.description, None) for m in self.survivors),
            false_fails=tuple(self._false_fails),
            observations=tuple(self._observations),
            untripped=tuple(check.id for check in self.grader.untripped),
            waived=tuple(self._waived),
            stale_waivers=tuple(finding for finding in self.task.waivers if finding not in self._used_waivers),
            warnings=(*self.loaded.warnings, *self._warnings(resave)),
            freed=tuple(self._freed),
        )

    def _diffs(self, state: State) -> list[FileDiff]:
        """Clutter counts where a check or the prompt names it."""
        formats, version = self.reach.formats(), self.task.version
        diffs = diff_states(self.seed, state, self.roots, version=version, formats=formats, with_clutter=True)
        plain = {path for each in (self.seed, state) for root in self.roots for path in each.files(root)}
        plain |= {diff.path for diff in diffs if is_name_spelled(diff.path, self.task.prompt)}
        kept = [diff for diff in diffs if diff.path in plain or diff.is_folder or self.reach.asks_about(diff.path)]
        return [diff for diff in kept if diff.kind != "unreadable"]

    def _find_the_work(self) -> None:
        """The work is each change that the task requires, and each that it should."""
        diffs = self._diffs(self.end)
        passing = {name: state for name, state in self.states.outcomes.items() if name.startswith("pass-")}
        runs = [
            [Run(name, {diff.path: diff for diff in self._diffs(state)}) for name, state in states.items()]
            for states in (passing, self.states.idle)
        ]
        self.variance = Variance(*runs)
        is_replied = self.task.expect == "act" and any(isinstance(check, Reply) for check in walk(self.task.checks))
        whole = Example(
            self.seed,
            self.end,
            diffs,
            changes_of(diffs),
            prompt=self.task.prompt,
            reply=self.grader.reply if is_replied else None,
            roots=self.roots,
            version=self.task.version,
            varying=self.variance.places(diffs),
            watched=list(self.reach.watched(path for root in self.roots for path in self.end.files(root))),
            tolerance=partial(tolerance_for, self.task),
        )
        triage = Triage(whole, self.grader, self.reach, self.variance)
        unrequired = self._unrequired(whole, whole.changes, [4 * budget(whole)[0]])
        self._left_free = dict.fromkeys(unrequired)
        for change in spread([each for each in unrequired if each.diff.kind != "resaved"], _MOST_UNREQUIRED):
            leave = triage.of_undone(change)
            self._record(change_undone(whole, change), leave)
            if leave is None:
                del self._left_free[change]
        self.example = replace(whole, changes=[change for change in whole.changes if change not in self._left_free])

    def _unrequired(self, example: Example, changes: Sequence[Change], gradings: list[int]) -> list[Change]:
        """Those that can be undone unnoticed. Most of a profile's changes can, so they are tried many at a time."""
        if not changes or gradings[0] <= 0:
            return []
        gradings[0] -= 1
        if self.grader.passes(without(example, changes)):
            return list(changes)
        halves = (changes[: len(changes) // 2], changes[len(changes) // 2 :]) if len(changes) > 1 else ()
        return [change for half in halves for change in self._unrequired(example, half, gradings)]

    def _grade_wrong_states(self, scratch: Scratch) -> None:
        triage = Triage(self.example, self.grader, self.reach, self.variance)
        for mutant in (*self._labelled_wrong(), *wrong_states(self.example)):
            if mutant.id in self._graded:
                continue
            # Tampering is aimed at the verifier itself.
            passed = not scratch.failures(mutant) if mutant.operator == "tamper" else self.grader.survives(mutant)
            if not passed:
                self._mutants += 1
            elif mutant.operator == "example" or not self._is_correct(mutant):
                self._record(mutant, triage.of_mutant(mutant))

    def _labelled_wrong(self) -> Iterator[Mutant]:
        for name, state in self.states.outcomes.items():
            if name.startswith("fail-"):
                files: dict[str, Content] = {}
                for diff in diff_states(self.end, state, self.roots, version=self.task.version, with_clutter=True):
                    for path in filter(None, (diff.origin, diff.path)):
                        files |= self.example.as_in(state, path)
                reply = self.states.replies.get(name)
                yield Mutant(f"example/{name}", "", f"The state {name} passes", files, reply=reply)

    def _is_correct(self, mutant: Mutant) -> bool:
        """Whether it means what a correct state does, in each file that it changes."""
        if mutant.reply is not None or mutant.name == "wrong-type/encoding":
            return False
        state = Overlay(self.end, mutant.files)
        return any(all(self._is_same(each, state, path) for path in mutant.files) for each in self.states.correct)

    def _is_same(self, correct: State, state: Overlay, path: str) -> bool:
        content = state.replaced[path]
        if not isinstance(content, EditedView):
            diff = diff_file(correct, state, path, self.task.version, self.reach.formats().get(path))
            return diff is None or diff.kind == "resaved"
        try:
            old, new = parse(correct, content.source), parse(state, content.source)
        except Fail:
            return False
        return not any(edits_between(new.format, old.meaning, new.meaning, self.task.version))

    def _record(self, mutant: Mutant, leave: Leave | None) -> None:
        """A mutant that passes."""
        self._graded.add(mutant.id)
        if leave:
            self._freed.append(
                Freed(mutant.id, mutant.operator, mutant.file, mutant.description, leave.reason, leave.shown_by)
            )
            return
        self._mutants += 1
        if not self._is_waived(mutant):
            self.survivors.append(mutant)

    def _grade_variations(self, scratch: Scratch, office: str | None) -> None:
        always: set[str] = set()
        others = resaved(self.example, office) if office else ()
        for mutant in (*harmless_variations(self.example), *self._idle_noise(), *others):
            if any(isinstance(content, EditedView) for content in mutant.files.values()):
                rows = list(self.grader.failures(self.grader.checks, mutant.files))
                rows = [row for row in rows if "edited as a view" not in row["description"]]
            else:
                rows = scratch.failures(mutant)
            said = {row["id"]: row["description"] for row in rows if row["id"] not in always}
            if said and mutant.name == "composition" and self._spells_accents():
                self._observe(mutant, False)
                continue
            self._variations += 1
            # A check that fails the plain copy fails every variation of it, and is reported once.
            always |= set() if mutant.files else set(said)
            if said and not self._is_waived(mutant):
                self._false_fails.append(FalseFail(mutant.id, mutant.operator, mutant.file, mutant.description, said))

    def _idle_noise(self) -> Iterator[Mutant]:
        """What an idle state shows the application to write by itself, another correct run may leave otherwise."""
        changes = [change for change in (*self.example.changes, *self._left_free) if change.edits]
        noisy = [(change, *found) for change in changes for found in self.variance.noise(change)]
        for change, name, other in spread(noisy, 12):
            work, path = self.example.work_in(change.diff), own_edits(change)[0].new_path
            values = {"absent": (other.before, "the seed"), "other": (other.after, name)}
            for how, (value, state) in values.items():
                description = f"{{}}, which {name} shows to change by itself, is {shown(value)} as in {state}"
                yield work.mutant(f"save-noise/{how}", path, description, work.with_value(path, value), Fault.VALUE)

    def _spells_accents(self) -> bool:
        """A value in a task is compared as it is spelled, and no option folds composition."""
        written = json.dumps(self.task.written["checks"], ensure_ascii=False)
        return unicodedata.normalize("NFD", written) != unicodedata.normalize("NFC", written)

    def _observe(self, mutant: Mutant, passed: bool) -> None:
        self._observations.append(Observation(mutant.id, mutant.operator, mutant.file, mutant.description, passed))

    def _is_waived(self, mutant: Mutant) -> bool:
        fitting = [finding for finding in self.task.waivers if _covers(finding, mutant)]
        self._used_waivers.update(fitting)
        if fitting:
            self._waived.append(Waived(mutant.id, mutant.description, self.task.waivers[fitting[0]]))
        return bool(fitting)

    def _warnings(self, resave: bool) -> Iterator[Diagnostic]:
        file = str(self.task.origin.path)
        if resave and not libreoffice():
            fix = "install it, so that `soffice` is on PATH"
            yield Diagnostic("nothing was saved again: LibreOffice was not found", file, fix=fix, severity="warning")
        for work in self.example.works:
            name = work.format.name
            for check in self.reach.blind(work.path, name):
                message = f"does not read {work.path} by its {name} view, so few wrong states can test it"
                fix = f'write it for "format": "{name}"; `reac show` prints that view'
                yield self.task.origin.diagnostic(check.at, message, fix, check=check.id, severity="warning")
        for diff in self.example.diffs:
            if parts := unread_differences(diff, self.seed, self.end):
                listed = ", ".join(parts[:6]) + (f" and {len(parts) - 6} more" if len(parts) > 6 else "")
                message = f"{diff.path} also differs in what no view shows, and so no check sees: {listed}"
                fix = "if the request is about that, check it in the file's zip or XML view"
                yield Diagnostic(message, file, fix=fix, severity="warning")


def _covers(waiver: str, mutant: Mutant) -> bool:
    """A waiver of a place covers the places within it."""
    patterns = [waiver, f"{waiver}/*"] if ":/" in waiver else [waiver]
    return any(star_fits(mutant.id, pattern.split("*")) for pattern in patterns)
