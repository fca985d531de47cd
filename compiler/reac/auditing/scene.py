"""What the audit knows of a task: what was done in which file, what followed from saving, and what was left alone."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from reac.auditing.grammar import is_echo
from reac.auditing.subject import Subject
from reac.auditing.trees import spread
from reac.auditing.trial import Content, Folder
from reac.auditing.work import Work
from reac.drafting.clutter import changed_clutter
from reac.drafting.drafters.list_indents import list_indents
from reac.drafting.drafters.page_breaks import is_holder, new_break
from reac.drafting.edits import Edit, FileChange, file_change, file_changes
from reac.drafting.home_guard import folder_checks
from reac.drafting.noise import Noise
from reac.drafting.reading import chosen_format, is_app_state, view_as
from reac.formats.registry import LOG_SUFFIXES
from reac.reference.places import Path
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.states.task_states import States
from reac.task.model import Comparison, FileCheck, Task, is_under, walk

_FILES, _BYSTANDERS = 12, 6


class Scene:
    def __init__(self, task: Task, states: States, seed: State, end: State) -> None:
        self.task, self.states, self.seed, self.end = task, states, seed, end
        self.reply = states.replies.get("end")
        self.noise = Noise(task.prompt)
        self.roots = tuple(task.endpoints) or task.owned_paths or states.owned_paths or ("",)
        self.changes = [each for each in file_changes(seed, end, self.roots) if each.kind != "unreadable"]
        self.reasons = self.noise.sort(self.changes)
        kept = [each for each in map(self._without_noise, self.changes) if each]
        # What a correct state leaves undone is no part of the task, unless it does the whole task in another way.
        self.meant = [each for each in map(self._needed_by_all, kept) if each] or kept

    @cached_property
    def sample(self) -> list[FileChange]:
        return spread(self.meant, _FILES)

    @cached_property
    def works(self) -> list[Work]:
        viewed = [each for each in self.meant if each.kind in ("edited", "created") and each.after is not ABSENT]
        return [self.work_on(change) for change in spread(viewed, _FILES)]

    @cached_property
    def asked_clutter(self) -> list[FileChange]:
        return changed_clutter(self.seed, self.end, self.roots, self.changes, self.noise.prompt).asked

    @cached_property
    def bystanders(self) -> list[str]:
        """Untouched files that should stay so: those that a check names, those beside the work, and some others."""
        changed = {path for change in self.changes for path in (change.path, change.origin)}
        still = [path for root in self.roots for path in self.end.files(root) if path not in changed]
        named = {c.source.path for c in walk(self.task.checks) if isinstance(c, FileCheck) and c.source.path}
        folders = {posixpath.dirname(path or "") for change in self.meant for path in (change.path, change.origin)}
        own = [path for path in still if not is_app_state(path)]
        near = [path for path in own if posixpath.dirname(path) in folders]
        copied = [change.origin for change in self.sample if change.kind == "copied" and change.origin]
        chosen = [*copied, *sorted(named.intersection(still)), *spread(near, 3), *spread(own, _BYSTANDERS - 3)]
        return [path for path in dict.fromkeys(chosen) if self.bytes_of(path) is not None and self._always_stays(path)]

    @cached_property
    def folders(self) -> dict[str, Content]:
        """Each folder that was made and left empty, or removed, as it was in the seed."""
        found = folder_checks(self.seed, self.end, self.noise)
        owned = [each for each in found if any(is_under(each["file"], root) for root in self.roots)]
        return {each["file"]: None if each["kind"] == "folder_present" else Folder() for each in owned}

    def bytes_of(self, path: str, state: State | None = None) -> bytes | None:
        try:
            return (state or self.end).data(path)
        except Fail:
            return None

    def replaced(self, path: str, content: Content) -> dict[str, Content]:
        """A file with other content. A database's logs go with the old one."""
        logs = [path + suffix for suffix in (*LOG_SUFFIXES, "-shm") if self.bytes_of(path + suffix) is not None]
        return {**dict.fromkeys(logs), path: content}

    def as_in(self, state: State, path: str) -> dict[str, Content]:
        logs = {path + suffix: self.bytes_of(path + suffix, state) for suffix in LOG_SUFFIXES}
        return self.replaced(path, self.bytes_of(path, state)) | {name: log for name, log in logs.items() if log}

    def as_seeded(self, change: FileChange) -> dict[str, Content]:
        origin = self.as_in(self.seed, change.origin) if change.kind == "moved" and change.origin else {}
        return self.as_in(self.seed, change.path) | origin

    @cached_property
    def as_seed(self) -> dict[str, Content]:
        return self.folders | {path: held for change in self.changes for path, held in self.as_seeded(change).items()}

    def work_on(self, change: FileChange) -> Work:
        format = change.format or ""
        whole = next((each for each in self.changes if each.path == change.path), change)
        edits = [edit for edit in change.edits if not _is_echo(change, edit)]
        meant = set(map(id, change.edits))
        incidental = [edit for edit in whole.edits if id(edit) not in meant]
        subject = Subject(change.path, format, view_as(self.end, change.path, format))
        return Work(subject, whole, edits, incidental, self.noise, frozenset(self._free_places(change)))

    def bystander_work(self, path: str) -> Work | None:
        """An untouched file, as one in which nothing was done."""
        format = chosen_format(path, [self.end])
        return self.work_on(FileChange(path, "edited", format)) if format else None

    def guards(self, path: str) -> Iterator[Comparison]:
        for check in walk(self.task.checks):
            if isinstance(check, Comparison) and is_under(path, check.source.path):
                yield check

    def _without_noise(self, change: FileChange) -> FileChange | None:
        edits = tuple(edit for index, edit in enumerate(change.edits) if (change.path, index) not in self.reasons)
        if change.format == "document" and (start := new_break(edits)) is not None:
            edits = tuple(edit for edit in edits if not is_holder(edit, start))
        if change.format in ("document", "slides"):
            indents = set(map(id, list_indents(edits, self.noise.prompt)))
            edits = tuple(edit for edit in edits if id(edit) not in indents)
        if (change.path, None) in self.reasons or (change.edits and not edits):
            return None
        return replace(change, edits=edits)

    def _needed_by_all(self, change: FileChange) -> FileChange | None:
        edits = change.edits
        for state in self.states.correct[1:]:
            other = file_change(self.seed, state, change.path, change.format)
            if other is None:
                return None
            if other.kind == "edited":
                places = {edit.old_path for edit in other.edits}
                holders = {place[:length] for place in places for length in range(len(place) + 1)}
                edits = tuple(e for e in edits if e.old_path in holders or _is_below(e.old_path, places))
        return replace(change, edits=edits) if edits or not change.edits else None

    def _always_stays(self, path: str) -> bool:
        return all(file_change(self.end, state, path) is None for state in self.states.correct[1:])

    def _free_places(self, change: FileChange) -> Iterator[Path]:
        for state in self.states.correct[1:]:
            other = file_change(self.end, state, change.path, change.format)
            yield from (edit.old_path for edit in (other.edits if other else ()) if edit.kind in ("changed", "removed"))


def _is_echo(change: FileChange, edit: Edit) -> bool:
    return is_echo(change.format, change.before if edit.kind == "removed" else change.after, edit.path)


def _is_below(path: Path, places: set[Path]) -> bool:
    return any(path[:length] in places for length in range(len(path)))
