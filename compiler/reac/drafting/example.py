"""What proposers are given: the work that was done, and the states around it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff, diff_file
from reac.changes.grouping import Change
from reac.changes.parsing import parse
from reac.drafting.choices import Choice
from reac.drafting.shapes import has_groups
from reac.formats.format import Format
from reac.formats.shape import Keys
from reac.formats.text.format import FORMAT as PLAIN_TEXT
from reac.reference.places import resolve
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.states.task_states import States
from reac.task.pointers import parse_pointer


@dataclass(frozen=True)
class Example:
    seed: State
    end: State
    states: States
    diffs: Sequence[FileDiff]
    # Files of the seed that are too large to guard, or cannot be opened.
    unreadable: Sequence[str] = ()
    # By file: whether a place within what an edit adds or removes is noise.
    noise: Mapping[str, Callable[[Edit, Keys], bool]] = field(default_factory=dict)


def as_it_is_read(diff: FileDiff, seed: State, end: State) -> FileDiff:
    """A key file's view merges groups of one name, so a file that repeats one, such as `[Peer]`, is read as lines."""
    if diff.kind not in ("edited", "resaved") or diff.format is None or not has_groups(diff.format):
        return diff
    as_lines = diff_file(seed, end, diff.path, format=PLAIN_TEXT.name)
    if as_lines is None or as_lines.new is None:
        return diff
    headers = [line.strip() for line in as_lines.after["lines"] if line.startswith("[")]
    return as_lines if len(set(headers)) < len(headers) else diff


@dataclass(frozen=True)
class Work:
    """A file that was edited, or created with a view. `changes` hold the edits that no choice accounts for yet."""

    example: Example
    diff: FileDiff
    changes: Sequence[Change]

    @property
    def path(self) -> str:
        return self.diff.path

    @property
    def format(self) -> Format:
        assert self.diff.format is not None
        return self.diff.format

    @property
    def is_new(self) -> bool:
        """A new file has no changes. The first proposer with a choice for it accounts for it."""
        return self.diff.kind == "created"

    @property
    def edits(self) -> list[Edit]:
        return [edit for change in self.changes for edit in change.edits]

    def is_noise(self, edit: Edit, path: Keys) -> bool:
        return self.path in self.example.noise and self.example.noise[self.path](edit, path)

    def without(self, edits: Iterable[Edit]) -> "Work":
        gone = set(edits)
        changes = [replace(each, edits=tuple(e for e in each.edits if e not in gone)) for each in self.changes]
        return replace(self, changes=[change for change in changes if change.edits])

    def correct_meanings(self) -> list[Any]:
        """The file in each `pass-*` state that has it."""
        assert self.diff.new is not None
        meanings = []
        for state in self.example.states.correct[1:]:
            with suppress(Fail):
                meanings.append(parse(state, self.diff.new.source).meaning)
        return meanings

    def correct_values(self, pointer: str) -> list[Any]:
        """What the `pass-*` states hold at a place."""
        values = []
        for meaning in self.correct_meanings():
            with suppress(Fail):
                values.append(resolve(meaning, parse_pointer(pointer).steps))
        return [value for value in values if value is not ABSENT]


Proposer = Callable[[Work], Iterable[Choice]]
