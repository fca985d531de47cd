"""What the drafter makes of a task's states: checks to borrow, questions, and what it takes for noise."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.drafting.choices import ANY_NUMBER, Entry
from reac.drafting.drafting import example_of
from reac.drafting.noise.regions import Located
from reac.drafting.noise.sifting import Sifted
from reac.drafting.questions import Question
from reac.drafting.request import Request
from reac.drafting.trials import Trials
from reac.drafting.weighing import Weighed, Weighing
from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import churn_of
from reac.refining.judging import Json, Part
from reac.states.task_states import States
from reac.task.model import Task


class Redraft:
    """Nothing is drafted until it is asked for. `answers` are given now, beside those that the task keeps."""

    def __init__(self, task: Task, states: States, answers: Mapping[str, str]) -> None:
        self._task, self._given = task, answers
        # A state with a reply of its own may be wrong for that alone, which the drafter does not read.
        outcomes = {
            name: state
            for name, state in states.outcomes.items()
            if name.startswith("pass-") or not task.reads_reply or name not in states.replies
        }
        self._states = replace(states, outcomes=outcomes, owned_paths=task.owned_paths or states.owned_paths)

    @cached_property
    def checks(self) -> list[Json]:
        """Each that must hold by itself, less those that only list the files of the correct states."""
        return [check for check in _ungrouped(self.weighed.selection.checks()) if not _lists_files(check)]

    @cached_property
    def weighed(self) -> Weighed:
        return self._weighed(self._sifted, self._given)

    @property
    def questions(self) -> Sequence[Question]:
        return self.weighed.questions

    @cached_property
    def before_answers(self) -> list[Json]:
        return list(_ungrouped(self._weighed(self._sifted, {}).selection.checks()))

    def is_drafted(self, part: Part) -> bool:
        """Whether a draft has a check of its id, and nobody has said anything about it."""
        return "note" not in part.written and (part.check.id in self._ids or part.written in self._unlabelled)

    def lists_values(self, file: str) -> bool:
        """Whether the draft found no better reading of the file's work than the values of the correct states."""
        readings = [reading for choice, reading in self.weighed.selection.chosen.items() if choice.file == file]
        return any(reading.checks and reading.name == "as-seen" for reading in readings)

    def work(self) -> Sequence[FileDiff]:
        """From the seed to the end state, less the noise."""
        return self._sifted.work

    def signal(self, diff: FileDiff) -> list[Edit]:
        """Those of its edits that are not known for noise."""
        regions = self._regions(diff)
        edits = [edit for edit in diff.edits if not edit.site.is_derived]
        return [edit for edit in edits if not any(region.holds(edit) for region in regions)]

    def noise_in(self, diff: FileDiff) -> list[Entry]:
        """Entries of `except` for each region of noise in which it has an edit."""
        touched = [each.region for each in self._regions(diff) if any(map(each.holds, diff.edits))]
        entries = [entry for region in touched for entry in region.entries]
        unbounded = {"added": ANY_NUMBER, "removed": ANY_NUMBER}
        return [entry if isinstance(entry, str) else entry | unbounded for entry in entries]

    def _regions(self, diff: FileDiff) -> Sequence[Located]:
        noise = self._sifted.noise.get(diff.path)
        return noise.located(diff.before, diff.after) if noise and diff.edits else []

    def is_churn(self, path: str) -> bool:
        return path in self._sifted.churn or churn_of(path) is not None

    @cached_property
    def _sifted(self) -> Sifted:
        return Sifted(example_of(self._states), Request(self._task.prompt))

    @cached_property
    def _unlabelled(self) -> list[Json]:
        sifted = Sifted(example_of(replace(self._states, outcomes={})), Request(self._task.prompt))
        return list(_ungrouped(self._weighed(sifted, {}).selection.checks()))

    @cached_property
    def _ids(self) -> set[str]:
        return {check["id"] for check in (*self._unlabelled, *self.checks) if "id" in check}

    def _weighed(self, sifted: Sifted, given: Mapping[str, str]) -> Weighed:
        task, states = self._task, sifted.example.states
        head: Json = {"version": LATEST_VERSION, "name": task.name, "prompt": task.prompt}
        head |= {"owned_paths": list(states.owned_paths)} if states.owned_paths else {}
        trials = Trials(task.origin.path.parent, states, head)
        return Weighing(sifted, trials, given, task.written.get("answers", {})).run()


def _ungrouped(checks: Sequence[Json]) -> Iterator[Json]:
    for check in checks:
        if check["kind"] == "all_of":
            yield from _ungrouped(check["checks"])
        else:
            yield check


def _lists_files(check: Json) -> bool:
    return "reference" in check or any(map(_lists_files, check.get("checks", ())))
