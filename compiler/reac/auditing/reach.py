"""Which checks name a file, and which places of it a comparison takes in."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from reac.formats.shape import Keys
from reac.reference.comparisons import is_excepted
from reac.reference.places import matching_paths
from reac.runtime.added import ADDED
from reac.states.globs import glob_fits
from reac.task import model
from reac.task.model import is_under
from reac.task.paths import literal_glob


class Reach:
    def __init__(self, task: model.Task) -> None:
        self.checks = list(model.walk(task.checks))
        self.on_files = [check for check in self.checks if isinstance(check, model.FileCheck)]
        self.comparisons = [check for check in self.checks if isinstance(check, model.Comparison)]

    def naming(self, path: str) -> list[model.FileCheck]:
        """The checks of just this file."""
        return [check for check in self.on_files if glob_fits(path, _as_glob(check.source.path))]

    def guarding(self, path: str) -> list[model.Comparison]:
        """The comparisons of a folder that holds the path, whether or not they except it."""
        return [check for check in self.comparisons if any(is_under(path, root) for root in check.roots or ())]

    def comparing(self, path: str) -> list[model.Comparison]:
        own = [check for check in self.naming(path) if isinstance(check, model.Comparison) and check.roots is None]
        return own + [check for check in self.guarding(path) if not is_excepted(path, check)]

    def is_named(self, path: str) -> bool:
        return bool(self.naming(path) or self.comparing(path))

    def asks_about(self, path: str) -> bool:
        """Whether a check sees the file even if it is clutter."""
        counts = [check.glob for check in self.checks if isinstance(check, model.FileCount) and check.with_clutter]
        existences = [check for check in self.on_files if isinstance(check, model.Existence)]
        folders = [check.source.path for check in existences if check.is_folder]
        is_listed = any(glob_fits(path, glob) for glob in counts) or any(is_under(path, root) for root in folders)
        return is_listed or bool(self.naming(path))

    def leaves_name_free(self, path: str) -> bool:
        """Whether the task finds the file by `[added]` or by a glob, and no check by its own name."""
        if any(check.source.path == path for check in self.on_files):
            return False
        globs = [check.glob for check in self.checks if isinstance(check, model.FileCount)]
        return bool(self.naming(path)) or any(glob_fits(path, glob) for glob in globs)

    def compares(self, path: str, tree: Any, place: Keys) -> bool:
        """If so, whatever passes there does so by the comparison's own words: an entry, an aspect, a guard's `only`."""
        return any(_takes_in(check, tree, place) for check in self.comparing(path))

    def singles_out(self, path: str, tree: Any, place: Keys) -> bool:
        """Whether an entry of `except` names just this place, as one that makes room for a check does."""
        rules = [rule for check in self.comparing(path) for rule in check.rules if rule.action == "skip"]
        pointers = [rule.pointer for rule in rules if rule.pointer and "*" not in rule.pointer.text]
        return any(place in matching_paths(tree, pointer.steps) for pointer in pointers)

    def watched(self, files: Iterable[str]) -> Iterator[str]:
        """The files that a check names, and those that a guard excepts or has an entry for."""
        rules = [rule for check in self.comparisons for rule in check.rules if rule.file]
        globs = {f"{rule.file}/**" for rule in rules if rule.pointer or rule.action != "added"}
        return (path for path in files if self.naming(path) or any(glob_fits(path, glob) for glob in globs))

    @cached_property
    def formats(self) -> dict[str, str]:
        """For each file whose content is checked, the format of its comparison, or else that of most of its checks."""
        votes: dict[str, Counter[str]] = {}
        for check in self.on_files:
            is_comparison = isinstance(check, model.Comparison)
            sources = [file.source for file in check.files] if isinstance(check, model.Comparison) else [check.source]
            for source in sources:
                if source.record and not source.record.is_about_the_file:
                    votes.setdefault(source.path, Counter())[source.record.name] += 10 if is_comparison else 1
        return {path: counts.most_common(1)[0][0] for path, counts in votes.items()}


def sees(check: model.Check, paths: Iterable[str]) -> bool:
    """Whether a change to these files could change its verdict."""
    if isinstance(check, model.Group):
        return any(sees(member, paths) for member in check.checks)
    if isinstance(check, model.Existence) and check.no_copies:
        return True
    if isinstance(check, model.FileCount):
        root = check.root
    elif isinstance(check, model.FileCheck):
        root = posixpath.dirname(check.source.path) if ADDED in check.source.path else check.source.path
    else:
        return False
    # A database's logs are named after it.
    return any(is_under(path, root) or is_under(root, path) or path.startswith(f"{root}-") for path in paths)


def _as_glob(path: str) -> str:
    return literal_glob(path).replace(ADDED, "*")


def _takes_in(check: model.Comparison, tree: Any, place: Keys) -> bool:
    parts = [check.pointer] if check.pointer else []
    if check.kind == "same_as" and not parts:
        parts = [rule.pointer for rule in check.rules if rule.action == "only" and rule.pointer]
    roots = (root for part in parts for root in matching_paths(tree, part.steps))
    return not parts or any(place[: len(root)] == root for root in roots)
