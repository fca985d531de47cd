"""The guard over every file that the task does not change, and the checks on folders."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reac.drafting.allowances import allowances
from reac.drafting.edits import FileChange
from reac.drafting.file_draft import Json, slug
from reac.drafting.noise import Noise
from reac.drafting.reading import chosen_format, is_app_state, meaning, view_as
from reac.runtime.listing import is_clutter
from reac.runtime.values import ABSENT
from reac.states.state import State

NEW_STATE = "files that an application may make in its own folders"

# Where every file takes effect, whatever its name.
_ALL_TAKE_EFFECT = re.compile(r"\.desktop$|/bin/|(conf|config|rc|profile|environment|service)\.d/[^/]+$")
# How many untouched files of applications are searched for their noise.
_MOST_READ = 40
_LARGEST_READ = 1 << 20


def home_guard(
    seed: State, noise: Noise, handled: Sequence[str], roots: Sequence[str] = ("",), *, strict: bool = False
) -> tuple[Json, list[tuple[str, str | None, str]]]:
    """The guard, and what it lets differ: a file, a pointer or None, and the reason. Other checks cover `handled`."""
    excepts: list[Any] = list(dict.fromkeys(handled))
    within = []
    left_out: list[tuple[str, str | None, str]] = []
    others = [
        path for root in roots or ("",) for path in seed.files(root) if is_app_state(path) and path not in handled
    ]
    for path in others:
        if reason := noise.of_file(path):
            excepts.append(path)
            left_out.append((path, None, reason))
    for path in [path for path in others if path not in excepts][:_MOST_READ]:
        for entry, reason in _noise_within(seed, noise, path):
            within.append({"file": path, **({"pointer": entry} if isinstance(entry, str) else entry)})
            left_out.append((path, within[-1]["pointer"], reason))
    excepts += within
    if not strict and any(is_app_state(root) or not root for root in roots or ("",)):
        for glob in own_folders(seed, noise, handled):
            excepts.append({"file": glob, "added": {"at_least": 0}})
            left_out.append((glob, None, NEW_STATE))
    return {"id": "other-files", "kind": "unchanged", **({"except": excepts} if excepts else {})}, left_out


def own_folders(seed: State, noise: Noise, changed: Sequence[str]) -> list[str]:
    """Where making a hidden file is the task, a second one is a mistake; but an application's first save makes many."""
    tasked = (path for path in changed if is_app_state(path) and not noise.of_file(path))
    made = [path for path in tasked if not os.path.lexists(seed.folder / path)]
    is_by_hand = any("/" not in path or _ALL_TAKE_EFFECT.search(path) for path in made)
    return [".local/state"] if is_by_hand else [".*"]


def _noise_within(seed: State, noise: Noise, path: str) -> list[tuple[Any, str]]:
    place = seed.folder / path
    if place.is_symlink() or not place.is_file() or place.stat().st_size > _LARGEST_READ:
        return []
    # A folder's guard reads each file in the view that says most.
    format = next(iter(seed.formats(path, 1)), None)
    view = view_as(seed, path, format)
    if view is ABSENT or format is None or format not in ("text", chosen_format(path, [seed])):
        return []
    shown = meaning(format, view)
    return allowances(FileChange(path, "edited", format, shown, shown), noise, (), ())


def _folders(state: State) -> set[str]:
    found = set()
    for parent, names, _ in os.walk(state.folder):
        base = "" if parent == str(state.folder) else os.path.relpath(parent, state.folder) + "/"
        names[:] = [
            name for name in names if not is_app_state(base + name) and not is_clutter(base + name, True, names)
        ]
        found |= {base + name for name in names}
    return found


def folder_checks(seed: State, end: State, noise: Noise) -> Iterator[Json]:
    """Folders that were made and left empty, or removed. One that moving its files emptied may stay or go."""
    old, new = _folders(seed), _folders(end)
    for path in sorted(new - old):
        if not end.files(path) and not any(other.startswith(path + "/") for other in new):
            yield {"id": slug(path.rpartition("/")[2], "folder"), "kind": "folder_present", "file": path}
    for path in sorted(old - new):
        parent, _, name = path.rpartition("/")
        is_asked = noise.prompt.share(name) == 1 and noise.prompt.removes_folders
        if parent not in old - new and not os.path.lexists(end.folder / path) and (is_asked or not seed.files(path)):
            yield {"id": slug("no", name, "folder"), "kind": "folder_absent", "file": path}
