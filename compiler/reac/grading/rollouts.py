"""Which folders and tar files are rollouts, of which wording, and which are still to be graded."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, islice
from pathlib import Path

from reac.errors import Diagnostic, ReacError, Refusal
from reac.grading.rows import Row
from reac.grading.worker import PACKED_SUFFIXES, find_home, opened_home, rollout_of
from reac.states.task_states import States
from reac.targets.wordings import Wording, name_clashes, wordings
from reac.task.model import Task

# What archivers, file systems and other tools leave beside the homes, besides hidden folders.
_LITTER = {b"__MACOSX", b"__pycache__", b"lost+found", b"$RECYCLE.BIN", b"System Volume Information", b"@eaDir"}
# Looking into a tar file costs as much as grading it.
_PACKED_SAMPLE = 20
_LANDMARKS = 8
_LITTER_SHOWN = 5


@dataclass(frozen=True)
class Group:
    """A folder of homes, all of one wording."""

    task: Task
    wording: Wording
    folder: Path


def find_groups(tasks: Sequence[Task], root: Path, is_suite: bool) -> tuple[list[Group], list[Diagnostic]]:
    """The groups in ROLLOUTS, and a warning for each folder or task that is left out."""
    if not root.is_dir():
        raise ReacError(f"{root} is not a folder; name the folder that holds the rollouts")
    if clashes := list(name_clashes(tasks)):
        raise Refusal(clashes)
    named = {each.name: Group(task, each, root / each.name) for task in tasks for each in wordings(task)}
    groups = [group for group in named.values() if group.folder.is_dir()]
    has_named_folders = groups and (is_suite or tasks[0].variants)
    if len(tasks) == 1 and not has_named_folders:
        # The homes lie in the root itself, whose name may be that of a variant.
        wording = named.get(root.resolve().name, named[tasks[0].name]).wording
        return [Group(tasks[0], wording, root)], []
    if not groups:
        example = root / next(iter(named)) / "run-1"
        raise ReacError(f"no folder in {root} is named for a task or variant; a suite's rollouts lie as in {example}")
    strays = sorted(name for name in map(os.fsdecode, homes_in(root)) if name not in named)
    present = {group.task.name for group in groups}
    problems = [f'"{name}" is named for no task or variant, so it was not graded' for name in strays]
    problems += [f'there is no folder for the task "{task.name}"' for task in tasks if task.name not in present]
    return groups, [Diagnostic(problem, str(root), severity="warning") for problem in problems]


def misplaced(group: Group, states: States) -> list[Diagnostic]:
    """A warning if no rollout looks like a home. With ROLLOUTS one level too high or too low, all would just fail."""
    if not (states.seed and states.end):
        return []
    landmarks = sorted({*os.listdir(states.seed.folder)} & {*os.listdir(states.end.folder)})[:_LANDMARKS]
    if not landmarks or next(_sample(group.folder), None) is None:
        return []
    if any(_holds_any(group, name, landmarks) for name in _sample(group.folder)):
        return []
    message = f'no folder in it holds "{landmarks[0]}", as the seed and the end state of "{group.task.name}" do'
    fix = "each folder in it is graded as a home; name the folder just above the homes, and a new results file"
    return [Diagnostic(message, str(group.folder), fix=fix, severity="warning")]


def _sample(folder: Path) -> Iterator[bytes]:
    return chain(_visible(_folders_in(folder)), islice(_visible(_packed_in(folder)), _PACKED_SAMPLE))


def _holds_any(group: Group, rollout: bytes, names: Sequence[str]) -> bool:
    try:
        with opened_home(find_home(os.path.join(os.fsencode(group.folder), rollout)), group.task.home) as home:
            return any(os.path.lexists(os.path.join(home, os.fsencode(name))) for name in names)
    except ValueError:
        # Its error row will say more.
        return True


def skipped(group: Group) -> list[Diagnostic]:
    """A warning that names the folders that were passed over as litter, in case one is a rollout."""
    litter = nsmallest(_LITTER_SHOWN + 1, filter(_is_litter, _folders_in(group.folder)))
    if not litter:
        return []
    names = ", ".join(f'"{os.fsdecode(name)}"' for name in litter[:_LITTER_SHOWN])
    more = " and more" if len(litter) > _LITTER_SHOWN else ""
    message = f"not graded, as hidden or a tool's own: {names}{more}"
    return [Diagnostic(message, str(group.folder), fix="rename any that is a rollout", severity="warning")]


def homes_in(folder: Path) -> Iterator[bytes]:
    """The rollouts' names. One that is there both as a folder and as a tar file comes twice."""
    return _visible(chain(_folders_in(folder), _packed_in(folder)))


def _visible(names: Iterator[bytes]) -> Iterator[bytes]:
    return (name for name in names if not _is_litter(name))


def _packed_in(folder: Path) -> Iterator[bytes]:
    with os.scandir(os.fsencode(folder)) as entries:
        for entry in entries:
            if entry.name.endswith(PACKED_SUFFIXES) and entry.is_file() and (name := rollout_of(entry.name)):
                yield name


def _is_litter(name: bytes) -> bool:
    return name.startswith(b".") or name in _LITTER


def _folders_in(folder: Path) -> Iterator[bytes]:
    """A broken link counts, so that a lost rollout is an error row and not a gap."""
    with os.scandir(os.fsencode(folder)) as entries:
        for entry in entries:
            if entry.is_symlink():
                is_lost = not os.path.exists(entry) and not entry.name.endswith(b".json")
                is_home = is_lost or os.path.isdir(entry)
            else:
                is_home = entry.is_dir()
            if is_home:
                yield entry.name


class Backlog:
    """The rollouts that have no row yet."""

    def __init__(self, database: sqlite3.Connection, groups: Sequence[Group]) -> None:
        self._database = database
        self._numbers = {(group.task.name, group.wording.name): number for number, group in enumerate(groups)}
        database.execute("CREATE TABLE backlog (grp, name, PRIMARY KEY (grp, name)) WITHOUT ROWID")
        homes = ((number, name) for number, group in enumerate(groups) for name in homes_in(group.folder))
        self.total = database.executemany("INSERT OR IGNORE INTO backlog VALUES (?, ?)", homes).rowcount

    def refuse_if_empty(self, rollouts: object) -> None:
        if not self.total:
            raise ReacError(
                f"{rollouts} holds no rollouts; each is a visible folder or tar file in it, the home an agent left"
            )

    def covers(self, row: Row) -> bool:
        """Whether the row's wording is graded in this run."""
        return (row.task, row.wording) in self._numbers

    def strike(self, row: Row) -> bool:
        """Take the row's rollout off, and tell whether it was on."""
        try:
            key = self._numbers[row.task, row.wording], row.rollout.encode(errors="surrogateescape")
        except (KeyError, UnicodeError):
            return False
        return self._database.execute("DELETE FROM backlog WHERE grp = ? AND name = ?", key).rowcount > 0

    def names(self, group: Group) -> Iterator[bytes]:
        number = self._numbers[group.task.name, group.wording.name]
        for (name,) in self._database.execute("SELECT name FROM backlog WHERE grp = ? ORDER BY name", (number,)):
            yield name
