"""Taking a state from a live home."""

import os
import re
import stat
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reac.errors import Diagnostic, ReacError
from reac.files import StrPath
from reac.runtime.listing import path_fits
from reac.states.snapshot_copying import HomeCopier, LeftOut
from reac.task.model import is_under

_CACHES = (".cache", "__pycache__", ".thumbnails")
# Only among applications' own files: a user may well keep documents in a folder named "Cache".
_APPLICATION_CACHE = re.compile(r".*cache[s2]?|cached(data|extension.*)|cachestorage", re.IGNORECASE)
# An application that finds these takes its profile or its document to be in use.
_LOCK_LINKS = ("SingletonLock", "SingletonCookie", "SingletonSocket", "lock")
_LOCK_FILE = re.compile(r"\.~lock\..*#|~\$.+")
_TASK_FILES = re.compile(r"task\.json|seed|end|(pass|fail|idle)-.+|end\.reply\.txt")


@dataclass(frozen=True)
class Snapshot:
    """`files` counts regular files, and `size` their bytes. `databases` were each copied as one consistent file."""

    folder: str
    files: int
    size: int
    databases: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[Diagnostic, ...]


def snapshot(home: StrPath, dest: StrPath, *, only: Iterable[StrPath] = (), skip: Iterable[StrPath] = ()) -> Snapshot:
    """Copy the folder `home`, whose applications may be running, to the new folder `dest`, as a state for a task.

    `only` and `skip` are paths from the home; those of `skip` may be globs. `dest` appears whole or not at all.
    """
    source, target = Path(os.path.realpath(home)), Path(os.path.realpath(dest))
    if not source.is_dir():
        raise ReacError(f"{home}: {'not a folder' if source.exists() else 'no such folder'}; give the home to copy")
    is_empty_folder = target.is_dir() and not any(target.iterdir())
    if target.exists() and not is_empty_folder:
        raise ReacError(f"{dest} exists already; delete it, or name a new folder")
    wanted, skipped = _home_paths(only, Path(home)), _home_paths(skip, Path(home))
    _refuse_links_on_the_way(wanted, source)
    missing = [path for path in wanted if not os.path.lexists(source / path)]
    if wanted and missing == wanted:
        raise ReacError(f"{home} holds no {' and no '.join(missing)}; give --only a path from the home")

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".reac-") as scratch:
        draft = Path(scratch, "state")
        selection = _Selection(source, wanted, skipped, target, Path(scratch))
        copier = HomeCopier(source, selection.objection, merges_logs=True)
        copier.copy_to(draft)
        draft.chmod(stat.S_IMODE(source.stat().st_mode) | stat.S_IRWXU)
        draft.replace(target)

    problems = [f"--only {path} names nothing in the home" for path in missing]
    problems += [f"--skip {glob} left nothing out" for glob in skipped if glob not in selection.used_globs]
    problems += _doubts(copier, Path(home))
    warnings = tuple(Diagnostic(problem, str(home), severity="warning") for problem in problems)
    scratch_name = os.path.relpath(scratch, source)
    left_out = sorted((each for each in copier.left_out if each.path != scratch_name), key=lambda each: each.path)
    return Snapshot(str(dest), copier.files, copier.size, tuple(sorted(copier.databases)), tuple(left_out), warnings)


class _Selection:
    """Which paths stay behind, and why. The snapshot is built in `scratch`, and then moved to `target`."""

    def __init__(self, home: Path, only: Sequence[str], skip: Sequence[str], target: Path, scratch: Path) -> None:
        self._home, self._only, self._skip = home, only, skip
        self._target, self._scratch = target, scratch
        self.used_globs: set[str] = set()

    def objection(self, path: str) -> str | None:
        place = self._home / path
        if place in (self._target, self._scratch) or self._is_part_of_task(place):
            return "the task's own"
        if globs := [glob for glob in self._skip if path_fits(path, glob)]:
            self.used_globs.update(globs)
            return "named by --skip"
        if any(is_under(wanted, path) for wanted in self._only):
            return None
        if self._only and not any(is_under(path, wanted) for wanted in self._only):
            return "outside --only"
        if _is_cache(path, place):
            return "a cache"
        return "a running application's lock" if _is_lock(path, place) else None

    def _is_part_of_task(self, place: Path) -> bool:
        """With the task's folder inside the home, the end state would otherwise hold a copy of the seed."""
        is_beside_target = place.parent == self._target.parent
        return is_beside_target and all(_TASK_FILES.fullmatch(each.name) for each in (place, self._target))


def _is_application_path(path: str) -> bool:
    return path.startswith((".", "snap/"))


def _is_cache(path: str, place: Path) -> bool:
    is_named = place.name in _CACHES or (_is_application_path(path) and _APPLICATION_CACHE.fullmatch(place.name))
    return bool(is_named) and os.path.isdir(place)


def _is_lock(path: str, place: Path) -> bool:
    if place.name in _LOCK_LINKS and _is_application_path(path):
        return os.path.islink(place)
    return bool(_LOCK_FILE.fullmatch(place.name))


def _home_paths(given: Iterable[StrPath], home: Path) -> list[str]:
    listed = [given] if isinstance(given, str | os.PathLike) else given
    return [_home_path(os.fspath(path), home) for path in listed]


def _home_path(given: str, home: Path) -> str:
    """A shell turns `~/Documents` into an absolute path."""
    for root in (os.path.abspath(home), os.path.realpath(home)):
        path = os.path.relpath(os.path.join(root, given.removeprefix("~/")), root)
        if path.split("/")[0] != "..":
            return "" if path == "." else path
    raise ReacError(f"{given} is not inside {home}; give a path from the home, such as Documents")


def _refuse_links_on_the_way(paths: Sequence[str], home: Path) -> None:
    for path in paths:
        for folder in Path(path).parents:
            if os.path.islink(home / folder):
                raise ReacError(f"--only {path} lies behind the link {folder}; name the place that the link leads to")


def _doubts(copier: HomeCopier, home: Path) -> Iterator[str]:
    for path in copier.unsettled:
        yield f"{path} kept changing while it was copied, so its copy may be cut short"
    for path, target in copier.links.items():
        if any(is_under(target, root) for root in (os.path.abspath(home), str(copier.home))):
            yield f"{path} links to {target} by an absolute path, which checks will not follow in the copy"
