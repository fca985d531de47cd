"""All the checks of a change, put together as a task's list."""

import copy
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reac.drafting.checks import checks_for
from reac.drafting.clutter import CLUTTER, Clutter, changed_clutter
from reac.drafting.doubts import doubts
from reac.drafting.edits import FileChange
from reac.drafting.file_draft import Json, file_stem, slug
from reac.drafting.home_guard import folder_checks, home_guard
from reac.drafting.noise import Noise
from reac.drafting.prompt import Prompt
from reac.drafting.reading import OFFICE_FORMATS
from reac.drafting.repeated_keys import added_once, by_key, lines_guard
from reac.states.state import State

UNREAD = "a link, socket or pipe, which has no content to check"

_MOST_CHECKS = 32
_MOST_FILES = 12
_MOST_TOLD = 100
_VIEWLESS = ("file_present", "file_absent", "file_hash", "folder_present", "folder_absent", "any_of", "all_of")


@dataclass(frozen=True)
class LeftOut:
    """A file, or with `pointer` a place in it, that the checks let differ. `changed` if it did in the end state."""

    file: str
    pointer: str | None
    reason: str
    changed: bool


@dataclass(frozen=True)
class Pair:
    """Two states, and how they differ under `roots`."""

    seed: State
    end: State
    roots: tuple[str, ...]
    changes: Sequence[FileChange]
    prompt: Prompt

    @cached_property
    def clutter(self) -> Clutter:
        return changed_clutter(self.seed, self.end, self.roots, self.changes, self.prompt)


@dataclass
class Composition:
    checks: list[Json] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    # Changes that were left out though they may be asked for.
    doubts: list[str] = field(default_factory=list)


def compose(pair: Pair, noise: Noise, levels: Mapping[str, int], *, strict: bool = False) -> Composition:
    """A file's level is 1 to compare it whole but for noise, 2 to compare all of it, and 3 to compare its bytes."""
    unread = [c.path for c in pair.changes if c.kind == "unreadable" and not pair.end.lacks_bytes(c.path)]
    plain = [change for change in pair.changes if not strict and not levels.get(change.path)]
    keyed = {change.path: found for change in plain if (found := by_key(change, pair.seed, pair.end, noise))}
    viewed = [keyed.get(change.path, change) for change in pair.changes]
    reasons = noise.sort([change for change in viewed if change.path not in unread])
    reasons |= {(path, None): UNREAD for path in unread}
    made = Composition([], [LeftOut(path, None, why, True) for (path, n), why in reasons.items() if n is None])
    made.doubts += doubts(viewed, reasons, noise)
    changes = [change for change in pair.changes if (change.path, None) not in reasons]
    handled = [path for change in pair.changes for path in _paths(change)]
    guards: list[Json] = []
    if len(changes) > _MOST_FILES:
        folders = _folders(pair, changes)
        made.checks += [{"id": slug(path, "content"), "kind": "same_as", "file": path} for path in folders]
        changes = [change for change in changes if not all(_is_under(path, folders) for path in _paths(change))]
        handled = [*folders, *(path for path in handled if not _is_under(path, folders))]
    guards += [lines_guard(change, noise) for change in changes if change.path in keyed]
    for change in (keyed.get(each.path, each) for each in (*changes, *pair.clutter.singles)):
        level = levels.get(change.path, 0)
        left = {n: reasons[change.path, n] for n in range(len(change.edits)) if (change.path, n) in reasons}
        if level > 1 and pair.end.kind(change.path) == "file":
            made.checks.append(_strictest(change, pair.end, level))
            continue
        drafted = checks_for(change, pair.end, noise, left, strict=strict, whole=level > 0)
        _name_format([*drafted.checks, *drafted.guards], change, pair)
        made.checks += drafted.checks
        made.checks += [] if change.path in keyed else added_once(change, drafted.checks, pair.end, noise)
        guards += drafted.guards
        seen = {change.edits[index].pointer: reason for index, reason in list(left.items())[:_MOST_TOLD]}
        edited = {edit.pointer for edit in change.edits}
        for pointer, reason in (seen | {p: why for p, why in drafted.left_out if p not in seen}).items():
            is_changed = any(pointer[: end.start()] in edited for end in re.finditer("/|$", pointer))
            made.left_out.append(LeftOut(change.path, pointer, reason, is_changed))
    # Checks are changed in place from here on, and the pair may be composed again.
    made.checks += [*copy.deepcopy(pair.clutter.checks), *folder_checks(pair.seed, pair.end, noise)]
    made.left_out += [LeftOut(path, None, CLUTTER, True) for path in pair.clutter.left[:_MOST_TOLD]]
    guard, open_places = home_guard(pair.seed, noise, handled, pair.roots, strict=strict)
    made.left_out += [LeftOut(*place, False) for place in open_places]
    made.checks = named(_grouped([*made.checks, *guards, guard]) if made.checks else [])
    _allow_volatile(made.checks, pair)
    return made


def _paths(change: FileChange) -> list[str]:
    return [change.path, str(change.origin)] if change.kind == "moved" else [change.path]


def _is_under(path: str, folders: Sequence[str]) -> bool:
    return any(path.startswith(folder + "/") for folder in folders)


def _folders(pair: Pair, changes: Sequence[FileChange]) -> list[str]:
    """For each top folder, the deepest one that holds all its changes and that the end state has."""
    tops: dict[str, list[str]] = {}
    for path in (path for change in changes for path in _paths(change) if "/" in path):
        tops.setdefault(path.partition("/")[0], []).append(os.path.dirname(path))
    found = []
    for parents in tops.values():
        folder = os.path.commonpath(parents)
        while folder and pair.end.kind(folder) != "folder":
            folder = os.path.dirname(folder)
        is_owned = not pair.roots or any(f"{folder}/".startswith(f"{root}/") for root in pair.roots)
        found += [folder] if folder and is_owned and len(parents) > 2 else []
    return found


def _strictest(change: FileChange, end: State, level: int) -> Json:
    check = {"id": slug(file_stem(change.path), "content"), "kind": "same_as", "file": change.path}
    return check if level == 2 else {**check, "kind": "file_hash", "sha256": end.digest(change.path)}


def _grouped(checks: list[Json]) -> list[Json]:
    """A task holds 32 checks, and a group counts as one."""
    for size in (None, 16):
        if len(checks) <= _MOST_CHECKS:
            break
        groups: dict[Any, list[Json]] = {}
        for index, check in enumerate(checks[:-1]):
            groups.setdefault(index // size if size else check.get("file"), []).append(check)
        checks = [*(_group(members) for members in groups.values()), checks[-1]]
    return checks


def _group(members: list[Json]) -> Json:
    name = slug(file_stem(members[0].get("file") or members[0]["id"]))
    return members[0] if len(members) == 1 else {"id": name, "kind": "all_of", "checks": members}


def every_check(checks: Sequence[Json]) -> Iterator[Json]:
    for check in checks:
        yield check
        yield from every_check(check.get("checks", ()))


def named(checks: list[Json]) -> list[Json]:
    """Give each check an id of its own."""
    uses: Counter[str] = Counter()
    for check in every_check(checks):
        while "id" in check:
            name = check["id"]
            uses[name] += 1
            if uses[name] == 1:
                break
            check["id"] = f"{name[:56]}-{uses[name]}"
    return checks


def _name_format(checks: list[Json], change: FileChange, pair: Pair) -> None:
    """Name a view that is not the file's usual one."""
    if change.format is None or change.format in OFFICE_FORMATS:
        return
    if any(
        next(iter(state.formats(change.path, 1)), change.format) != change.format for state in (pair.seed, pair.end)
    ):
        for check in every_check(checks):
            if check["kind"] not in _VIEWLESS:
                check["format"] = change.format


def _allow_volatile(checks: list[Json], pair: Pair) -> None:
    """The dates and paths that remain were kept on purpose."""
    homes = (*pair.seed.homes, *pair.end.homes)
    for check in every_check(checks):
        text = json.dumps({key: value for key, value in check.items() if key != "checks"}, ensure_ascii=False)
        if re.search(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d", text) or any(home in text for home in homes):
            check["allow_volatile"] = True
