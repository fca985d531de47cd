"""One pass of every operator over a loaded task."""

import itertools
import json
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from reac.auditing import debatable, wrong
from reac.auditing.harmless import operators as harmless
from reac.auditing.judging import Judge, Tally
from reac.auditing.remedies import Remedies, Remedy, fewest
from reac.auditing.report import AuditReport, FalseFail, Observation, Survivor, Waived
from reac.auditing.scene import Scene
from reac.auditing.scratch import Scratch
from reac.auditing.sight import blind_checks
from reac.auditing.subject import Edited
from reac.auditing.trial import Trial
from reac.errors import Diagnostic
from reac.reference.evaluate import CheckResult
from reac.states.state import star_fits

# A trial takes time that grows with the files. So by the most values that they hold: how many wrong states an
# operator may build, and how many harmless variations.
_BUDGETS: list[tuple[int | None, int, int | None]] = [
    (5_000, 60, None),
    (25_000, 8, None),
    (250_000, 2, None),
    (None, 1, 4),
]


class Attack:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.task, self.judge = scene, scene.task, Judge(scene)
        self.tally = Tally(self.judge, self.task.checks)
        _, self.budget, self.harmless_budget = next(row for row in _BUDGETS if not self._holds_more_than(row[0]))
        self.seen: set[str] = set()
        self.mutants = self.variations = 0
        self.observations: list[Observation] = []
        self.waived: list[Waived] = []
        self.used_waivers: set[str] = set()

    def run(self) -> AuditReport:
        with tempfile.TemporaryDirectory(prefix="reac-") as folder:
            scratch = Scratch(self.task, self.scene.end, self.scene.reply, Path(folder))
            survivors = self._survivors(scratch)
            false_fails = tuple(self._false_fails(scratch))
        for trial in self._trials(debatable.OPERATORS, self.budget):
            self._observe(trial, self.tally.passes(trial))
        return AuditReport(
            task=self.task.name,
            mutants=self.mutants,
            variations=self.variations,
            survivors=survivors,
            false_fails=false_fails,
            observations=tuple(self.observations),
            untripped=tuple(check.id for check in self.tally.untripped),
            waived=tuple(self.waived),
            stale_waivers=tuple(finding for finding in self.task.waivers if finding not in self.used_waivers),
            warnings=tuple(self._warnings()),
        )

    def _holds_more_than(self, size: int | None) -> bool:
        values = itertools.chain.from_iterable(_values(work.tree) for work in self.scene.works)
        return size is not None and any(True for _ in itertools.islice(values, size, None))

    def _trials(self, operators: Sequence[Callable[[Scene], Iterator[Trial]]], most: int | None) -> Iterator[Trial]:
        for operator in operators:
            for trial in itertools.islice(operator(self.scene), most):
                if trial.id not in self.seen:
                    self.seen.add(trial.id)
                    yield trial

    def _survivors(self, scratch: Scratch) -> tuple[Survivor, ...]:
        remedies = Remedies(self.judge)
        found: list[tuple[str, str, str, str]] = []
        options: dict[str, list[Remedy]] = {}
        for trial in self._trials(wrong.OPERATORS, self.budget):
            # Tampering is aimed at the verifier itself.
            passed = not scratch.failures(trial) if trial.operator == "tamper" else self.tally.passes(trial)
            if passed and trial.operator != "example" and not self.judge.is_wrong(trial):
                continue
            self.mutants += 1
            if passed and not self._is_waived(trial):
                found.append((trial.id, trial.operator, trial.file, trial.description))
                options[trial.id] = remedies.catching(trial)
        written = {name: remedy.written for name, remedy in fewest(options).items()}
        return tuple(Survivor(*each, written.get(each[0])) for each in found)

    def _false_fails(self, scratch: Scratch) -> Iterator[FalseFail]:
        always: set[str] = set()
        for trial in self._trials(harmless.OPERATORS, self.harmless_budget):
            is_on_views = any(isinstance(content, Edited) for content in trial.files.values())
            rows = list(self.judge.failures(self.task.checks, trial)) if is_on_views else scratch.failures(trial)
            rows = [row for row in rows if row["id"] not in always and not (is_on_views and self._is_blind(row))]
            if rows and trial.lossless and self.judge.differs(trial):
                continue
            if rows and trial.name == "composition" and self._spells_accents():
                self._observe(trial, False)
                continue
            self.variations += 1
            # A check that fails the plain copy fails every variation of it, and is reported once.
            always |= set() if trial.files else {row["id"] for row in rows}
            if rows and not self._is_waived(trial):
                said = {row["id"]: row["description"] for row in rows}
                yield FalseFail(trial.id, trial.operator, trial.file, trial.description, said)

    def _is_blind(self, row: CheckResult) -> bool:
        return "edited as a view" in row["description"]

    def _spells_accents(self) -> bool:
        """A value in a task is compared as it is spelled, and no option folds composition."""
        written = json.dumps(self.task.written["checks"], ensure_ascii=False)
        return unicodedata.normalize("NFD", written) != unicodedata.normalize("NFC", written)

    def _observe(self, trial: Trial, passed: bool) -> None:
        self.observations.append(Observation(trial.id, trial.operator, trial.file, trial.description, passed))

    def _is_waived(self, trial: Trial) -> bool:
        fitting = [finding for finding in self.task.waivers if star_fits(trial.id, finding.split("*"))]
        self.used_waivers.update(fitting)
        self.waived += [Waived(trial.id, trial.description, self.task.waivers[finding]) for finding in fitting[:1]]
        return bool(fitting)

    def _warnings(self) -> Iterator[Diagnostic]:
        for work in self.scene.works:
            for check in blind_checks(self.task, work.subject):
                message = f"does not read {work.path} by its {work.format} view, so few wrong states can test it"
                fix = f'write it for "format": "{work.format}"; `reac show` prints that view'
                yield self.task.origin.diagnostic(check.at, message, fix, check=check.id, severity="warning")


def _values(node: object) -> Iterator[object]:
    for member in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield member
        yield from _values(member)
