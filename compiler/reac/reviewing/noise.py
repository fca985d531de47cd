"""Which files and places are noise, so that rollouts which differ only there did the same thing.

Mistaking work for noise would hide a wrong verdict inside a group. So a place that a check reads always counts,
whatever the task, the `idle-*` states or `knowledge` say. Such places are found by undoing parts of the end state.
"""

import os
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from reac.auditing.grader import Grader
from reac.auditing.reach import Reach
from reac.changes.edits import Edit
from reac.changes.files import FileDiff, diff_file, diff_states
from reac.changes.selectors import as_pattern
from reac.changes.sequences import frozen
from reac.formats.editing import view_with_meaning
from reac.formats.shape import Keys
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import has_places
from reac.knowledge.applications import churn_of, is_application_file, is_settings, places_in
from reac.reference.evaluate import evaluate_check
from reac.reference.places import matching_paths
from reac.reviewing.listing import Listing, list_home
from reac.reviewing.sieve import FileNoise, Sieve
from reac.runtime.listing import is_clutter
from reac.states.globs import glob_fits
from reac.states.overlay import EditedView
from reac.states.state import State
from reac.task import model
from reac.task.model import Bounds, Rule, is_under
from reac.task.pointers import parse_selector
from reac.task.problems import Problems
from reac.task.rules import read_rules
from reac.validate.after_setup import after_setup
from reac.validate.loading import LoadedTask

_PATHS_REMEMBERED = 50_000


class Noise:
    def __init__(self, loaded: LoadedTask) -> None:
        self._task, self._states = loaded.task, loaded.states
        self.seed = after_setup(loaded.task, loaded.states.seed) if loaded.states.seed else None
        self.end = loaded.states.end
        self._reach = Reach(loaded.task)
        self._counts = [check for check in self._reach.checks if isinstance(check, model.FileCount)]
        self._rules = [rule for check in self._reach.comparisons for rule in check.rules]
        self._idle_diffs: list[FileDiff] = []
        if self.seed:
            for idle in loaded.states.idle.values():
                self._idle_diffs += diff_states(self.seed, idle)
        self._ignores = lru_cache(_PATHS_REMEMBERED)(self._is_ignored)
        self.in_file = lru_cache(_PATHS_REMEMBERED)(self._in_file)

    def ignores(self, path: str, is_folder: bool, siblings: Container[str]) -> bool:
        """Whether this whole file or folder is noise."""
        # Clutter may be named after a file beside it, and only such a file matters to the answer.
        name = path.rpartition("/")[2]
        namesakes = tuple(stem for stem in (name.rpartition(".")[0], name.rpartition("-")[0]) if stem in siblings)
        return self._ignores(path, is_folder, namesakes)

    def listing_of(self, state: State) -> Listing:
        """Of the seed, it leaves out what the task's setup deletes."""
        listing = list_home(state.folder, self.ignores)
        return {path: item for path, item in listing.items() if item.kind != "file" or state.is_regular(path)}

    def format_of(self, path: str) -> str | None:
        """The format in which the task reads the file, unless that says less than its own would."""
        format = self._reach.formats.get(path)
        return format if has_places(format) else None

    def leaves_name_free(self, path: str) -> bool:
        return self._reach.leaves_name_free(path)

    def _is_ignored(self, path: str, is_folder: bool, namesakes: tuple[str, ...]) -> bool:
        if self._is_checked(path, is_folder):
            return False
        if is_clutter(path, is_folder, namesakes) or not self._is_owned(path, is_folder):
            return True
        if is_folder:
            # A rule for an application's folder may not hold for all that is in it.
            return False
        return churn_of(path) is not None or path in self._idle_files or self._is_freed(path)

    def _is_checked(self, path: str, is_folder: bool) -> bool:
        if self._reach.asks_about(path):
            return True
        if is_folder:
            named = [*(check.source.path for check in self._reach.on_files), *(check.root for check in self._counts)]
            return any(is_under(each, path) for each in named)
        is_counted = any(glob_fits(path, check.glob) for check in self._counts) and not is_clutter(path, False, ())
        return is_counted or any(rule.file == path and (rule.pointer or rule.action != "skip") for rule in self._rules)

    def _is_owned(self, path: str, is_folder: bool) -> bool:
        """What the task's own states hold counts too, wherever it lies."""
        roots = self._task.owned_paths or ("",)
        if any(is_under(path, root) or (is_folder and is_under(root, path)) for root in roots):
            return True
        return any(os.path.lexists(state.folder / path) for state in (self.seed, self.end) if state)

    def _is_freed(self, path: str) -> bool:
        """Whether the task excepts the file. Harm to a user's file that the example left alone counts even so."""
        globs = [rule.file for rule in self._rules if rule.action == "skip" and rule.file and not rule.pointer]
        if not any(glob_fits(path, f"{glob}/**") for glob in globs) or self._reach.comparing(path):
            return False
        is_bystander = self.seed is not None and self.seed.is_regular(path) and self._work_in(path) is None
        return is_application_file(path) or not is_bystander

    @cached_property
    def _idle_files(self) -> set[str]:
        """Those that come, go, move or change as a whole in an `idle-*` state."""
        paths = set()
        for diff in self._idle_diffs:
            if diff.kind not in ("edited", "resaved"):
                paths.add(diff.path)
            if diff.kind == "moved" and diff.origin:
                paths.add(diff.origin)
        return paths

    def _in_file(self, path: str) -> FileNoise:
        known = places_in(path)
        is_unknown = not known and not self._reach.naming(path)
        entries = [entry for rule in known for entry in rule.entries]
        entries += filter(None, dict.fromkeys(self._idle_patterns(path, is_unknown)))
        noise = FileNoise(
            seen=_as_rules("except", entries),
            users=_as_rules("only", [pattern for rule in known for pattern in rule.all_but]),
            freed=tuple(self._freeing_rules(path)),
            is_settings=is_settings(path),
        )
        work = self._work_in(path)
        return self._sparing_the_work(noise, work) if work and work.new else noise

    def _idle_patterns(self, path: str, is_unknown: bool) -> Iterator[str]:
        """The places that change in `idle-*` states. In an unknown file, a new member frees its whole array."""
        edits = (edit for diff in self._idle_diffs if diff.path == path for edit in diff.edits)
        for edit in edits:
            holder, _, name = edit.pointer.rpartition("/")
            if edit.is_member and is_unknown:
                yield as_pattern(holder) or "/*"
            elif edit.kind != "reordered" and (not edit.is_member or parse_selector(name)):
                yield as_pattern(edit.pointer)

    def _freeing_rules(self, path: str) -> Iterator[Rule]:
        for check in self._reach.comparing(path):
            for rule in check.rules:
                if rule.pointer is None or not glob_fits(path, rule.file or "**"):
                    continue
                if rule.action in ("skip", "either"):
                    yield replace(rule, action="skip")
                elif rule.action in ("added", "removed") and rule.matcher and rule.bounds == Bounds():
                    yield rule

    def _work_in(self, path: str) -> FileDiff | None:
        if self.seed is None or self.end is None:
            return None
        return diff_file(self.seed, self.end, path, LATEST_VERSION, self.format_of(path))

    def _sparing_the_work(self, noise: FileNoise, work: FileDiff) -> FileNoise:
        """The noise, less the work. An `except` entry that covers work is dropped: wrong work may lie under it."""

        def set_aside(rules: FileNoise) -> list[Edit]:
            sieve = Sieve(rules, work.before, work.after)
            return [edit for edit in work.edits if sieve.is_noise(edit)]

        def frees_no_work(rule: Rule) -> bool:
            alone = FileNoise(seen=(rule,), tells_by_look=False)
            return not self._is_needed(work, set_aside(alone))

        noise = replace(noise, freed=tuple(filter(frees_no_work, noise.freed)))
        needed = {Sieve.place_of(edit) for edit in self._needed_among(work, set_aside(noise))}
        newcomers = frozenset(frozen(edit.after) for edit in work.edits if edit.kind == "added" and edit.is_member)
        return replace(noise, required=frozenset(needed | set(self._checked_places(work))), newcomers=newcomers)

    def _checked_places(self, work: FileDiff) -> Iterator[Keys]:
        for check in self._reach.naming(work.path):
            if isinstance(check, model.Value | model.ValuesMatch | model.Text | model.ValueAbsent):
                yield from matching_paths(work.after, check.pointer.steps)

    def _needed_among(self, work: FileDiff, edits: Sequence[Edit]) -> list[Edit]:
        """The edits that the task requires, found by halving."""
        if not self._is_needed(work, edits):
            return []
        middle = len(edits) // 2
        if not middle:
            return list(edits)
        return self._needed_among(work, edits[:middle]) + self._needed_among(work, edits[middle:])

    def _is_needed(self, work: FileDiff, edits: Sequence[Edit]) -> bool:
        """Whether the end state fails with these edits undone."""
        if not edits:
            return False
        assert work.new is not None
        view = partial(view_with_meaning, work.new.format, work.without(edits), work.new.view)
        return not self._grader.passes({work.path: EditedView(work.new.source, view)})

    @cached_property
    def _grader(self) -> Grader:
        assert self.end is not None
        end, reply = self.end, self._states.replies.get("end")
        passing = tuple(check for check in self._task.checks if evaluate_check(check, end, reply)["result"])
        return Grader(replace(self._task, checks=passing), end, reply)


def _as_rules(key: str, entries: Sequence[object]) -> tuple[Rule, ...]:
    return tuple(read_rules({key: entries}, (), Problems.ignored()))
