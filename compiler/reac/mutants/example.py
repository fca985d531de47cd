"""One example of the work: the states before and after it, and which of their differences are the work."""

import itertools
import posixpath
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reac.changes.files import FileDiff, entry_at
from reac.changes.grouping import Change
from reac.changes.parsing import ParsedFile, parse_alike
from reac.formats.registry import LOG_SUFFIXES
from reac.formats.shape import Keys
from reac.formats.signature import LATEST_VERSION
from reac.mutants.trees import spread
from reac.mutants.work import Work
from reac.reference.places import leaves
from reac.runtime.failure import Fail
from reac.states.overlay import Content, File, Folder, Link
from reac.states.state import State

MOST_COUNTED = 250_000
_FILES = 12
_LARGEST_BYSTANDER = 4 << 20
# Those that go with a database's bytes.
_SIDE_FILES = (*LOG_SUFFIXES, "-shm")


@dataclass(frozen=True, eq=False)
class Example:
    """`diffs` are all the differences between the states, and `changes` those of their changes that are the work.

    `varying` holds, by file, the places of the end state that no mutant is to touch; the empty path is the whole file.
    `watched` are files to harm even where a sample of the home would miss them. `tolerance` gives, for a file and a
    number, how far off the number may be.
    """

    seed: State
    end: State
    diffs: Sequence[FileDiff]
    changes: Sequence[Change]
    prompt: str = ""
    reply: str | None = None
    roots: Sequence[str] = ("",)
    version: int = LATEST_VERSION
    varying: Mapping[str, frozenset[Keys]] = field(default_factory=dict)
    watched: Collection[str] = ()
    tolerance: Callable[[str, object], float] = lambda path, value: 0
    _works: dict[FileDiff, Work] = field(default_factory=dict, init=False, repr=False)
    # The bytes that some Work holds, so that a large file is in memory once.
    _held: dict[str, bytes | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def worked(self) -> list[FileDiff]:
        """Each file that the work changed."""
        return list(dict.fromkeys(diff for change in self.changes for diff in change.diffs))

    @cached_property
    def sample(self) -> list[FileDiff]:
        return spread([diff for diff in self.worked if not diff.is_folder], _FILES)

    @cached_property
    def works(self) -> list[Work]:
        viewed = spread([diff for diff in self.worked if diff.kind in ("edited", "resaved", "created")], _FILES)
        return [self.work_in(diff) for diff in viewed if diff.new]

    @cached_property
    def size(self) -> int:
        """How many values its `works` hold. The count stops once it is past `MOST_COUNTED`."""
        values = itertools.chain.from_iterable(leaves(work.tree) for work in self.works)
        return sum(1 for _ in itertools.islice(values, MOST_COUNTED + 1))

    def work_in(self, diff: FileDiff) -> Work:
        """Of a file that has a view in the end state."""
        assert diff.new is not None
        if diff not in self._works:
            self._works[diff] = self._work(diff.new, diff)
        return self._works[diff]

    def _work(self, file: ParsedFile, diff: FileDiff | None) -> Work:
        path = file.source.path
        data = self._held[path] = self.bytes_of(path)
        logs = self.end.logs(path) if file.format.signature.logs else {}
        if data and logs:
            data = file.format.merge_logs(data, logs)
        changes = [change for change in self.changes if change.edits and change.diff is diff]
        return Work(file, data or b"", diff, changes, self.varying.get(path, frozenset()), self.prompt)

    @cached_property
    def bystanders(self) -> list[str]:
        """Files that should stay as they are: those copied or watched, some beside the work, and some others."""
        worked = {path for diff in self.worked for path in (diff.path, diff.origin) if path}
        changed = {diff.path for diff in self.diffs if diff.kind not in ("resaved", "edited")}
        changed |= {diff.path for diff in self.diffs if diff.kind == "edited" and diff.path not in self.watched}
        changed |= {diff.path for diff in self.worked}
        changed |= {path for path, places in self.varying.items() if () in places}
        still = [path for root in self.roots for path in self.end.files(root) if path not in changed]
        folders = set(map(posixpath.dirname, worked))
        chosen = [diff.origin for diff in self.sample if diff.kind == "copied" and diff.origin in still]
        chosen += spread(sorted(set(self.watched).intersection(still)), _FILES)
        chosen += spread([path for path in still if posixpath.dirname(path) in folders], 3)
        chosen += spread([path for path in still if not is_hidden(path)], 3)
        chosen += spread([path for path in still if is_hidden(path)], 2)
        paths = dict.fromkeys(filter(None, chosen))
        return [path for path in paths if self.end.is_regular(path) and not self.end.lacks_bytes(path)]

    @cached_property
    def small_bystanders(self) -> list[str]:
        """Those whose content is worth reading: a video is only ever deleted."""
        return [path for path in self.bystanders if self.end.size(path) <= _LARGEST_BYSTANDER]

    def bystander_work(self, path: str) -> Work | None:
        """The file as one in which no work was done; None if it has no view."""
        diff = next((diff for diff in self.diffs if diff.path == path), None)
        return self.work_in(diff) if diff and diff.new else self.in_own_format(path)

    def in_own_format(self, path: str) -> Work | None:
        parsed = parse_alike(path, [self.end], self.version)
        return self._work(parsed[0], None) if parsed else None

    def bytes_of(self, path: str, state: State | None = None) -> bytes | None:
        if state in (None, self.end) and path in self._held:
            return self._held[path]
        try:
            return (state or self.end).data(path)
        except Fail:
            return None

    def replaced(self, path: str, content: Content) -> dict[str, Content]:
        """A file with other content. A database's logs go with the old one."""
        beside = [path + suffix for suffix in _SIDE_FILES if self.end.is_regular(path + suffix)]
        return {**dict.fromkeys(beside), path: content}

    def as_in(self, state: State, path: str) -> dict[str, Content]:
        """What to replace, for the end state to have at `path` what that state has."""
        entry, data = entry_at(state, path), self.bytes_of(path, state)
        if entry and entry.link is not None:
            return {path: Link(entry.link)}
        if entry and entry.kind == "folder":
            return {path: Folder()}
        content = File(data, entry.is_executable) if entry and data is not None else None
        logs = {path + suffix: self.bytes_of(path + suffix, state) for suffix in LOG_SUFFIXES}
        return self.replaced(path, content) | {name: log for name, log in logs.items() if log}

    def as_seeded(self, diffs: Sequence[FileDiff]) -> dict[str, Content]:
        files: dict[str, Content] = {}
        for diff in diffs:
            files |= self.as_in(self.seed, diff.path)
            if diff.kind == "moved" and diff.origin:
                files |= self.as_in(self.seed, diff.origin)
        return files

    @cached_property
    def as_seed(self) -> dict[str, Content]:
        new_folders = [diff.whole_folder for diff in self.diffs if diff.whole_folder and diff.kind != "deleted"]
        return {**dict.fromkeys(new_folders), **self.as_seeded(self.diffs)}

    def is_free(self, path: str) -> bool:
        """Whether a new file could be made there, and a task would own it."""
        is_owned = any(not root or path.startswith(f"{root}/") for root in self.roots)
        is_name = 0 < len(posixpath.basename(path).strip(".").encode(errors="replace")) < 250
        return is_owned and is_name and entry_at(self.end, path) is None


def is_hidden(path: str) -> bool:
    """Whether a file manager hides it, or a folder above it."""
    return "/." in f"/{path}"
