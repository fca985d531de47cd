"""Changes to clutter, which no guard compares: checked where the prompt asks for them, and otherwise listed."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from reac.drafting.edits import FileChange, file_change
from reac.drafting.file_draft import Json, file_stem, slug
from reac.drafting.prompt import Prompt
from reac.drafting.reading import is_settings
from reac.formats.registry import LOG_SUFFIXES
from reac.runtime.failure import Fail
from reac.runtime.listing import is_clutter
from reac.states.state import State

CLUTTER = "clutter that the prompt does not ask about"

_RECENT = ".local/share/recently-used.xbel"
_BIN = r"(trash|recycl\w+ bin|waste ?basket|rubbish bin)"
_REMOVING = r"\b(delet|remov|clear|clean|empt|purg|wip|eras|flush|tid(y|ie)|get rid|forget)\w*"
_TRASHING = rf"\b(move|put|send|throw|drag)\b.*\b(to|in|into) (the |my )?{_BIN}|(^|, |\b(and|then|please) )\W*trash\b"
_BACKING_UP = r"\b(make|create|keep|save|take|leave) (\w+ ){0,2}back-?ups?\b|\bback (\w+ )?up\b|^\W*backup\b|\.bak\b"
_OPTIONAL = r"\b(fine|ok|okay|may|either|or|if you)\b"
# What a prompt calls each kind of clutter, by its name.
_KINDS = {
    r".*(\.bak|~)|#.*#": r"\bback-?ups?\b|\bauto-?save|\bbak\b|\*~|~ files",
    r".*\.lock|\.~lock\..*|~\$.*|\.#.*": r"\blocks?\b|\blockfiles?\b",
    r".*[.-]sw[po]": r"\bsw(ap|p|o)\b",
    r"__pycache__": r"cache|\bpyc\b|bytecode",
    r"\.cache": r"\bcache|\bthumbnails?\b",
    r"\.thumbnails|Thumbs\.db": r"\bthumbnails?\b",
    r"(?!\.cache).*": r"\b(junk|clutter|left-?overs?|temp|temporary)\b",
}
_SPARING = r"\b(keep|leave|only|except|but|others?)\b"
_MOST_FILES = 12
_MOST_CHECKS = 100


@dataclass
class Clutter:
    """`asked` are the changes that the prompt asks for. `checks` state them, but for `singles`, which are drafted
    like any file. `left` holds the other files and folders that changed."""

    asked: list[FileChange] = field(default_factory=list)
    singles: list[FileChange] = field(default_factory=list)
    checks: list[Json] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


def changed_clutter(
    seed: State, end: State, roots: Sequence[str], changes: Sequence[FileChange], prompt: Prompt
) -> Clutter:
    """`changes` are those of the other files."""
    sorter = _Sorter(seed, end, changes, prompt)
    old, new = _listing(seed, roots), _listing(end, roots)
    for path in sorted((old[0] | new[0]) - old[1] - new[1]):
        with suppress(Fail):  # Clutter that cannot be read, such as a lock that is a link, is no one's work.
            sorter.sort(path)
    return sorter.found


def _listing(state: State, roots: Sequence[str]) -> tuple[set[str], set[str]]:
    """Every file and each folder of clutter, unopened; and the files that are not clutter."""
    folders = set()

    def is_closed(path: str) -> bool:
        if path in roots or not is_clutter(path, True, ()):
            return False
        folders.add(path)
        return True

    every = {path for root in roots or ("",) for path in state.files(root, is_closed, with_clutter=True)}
    return every | folders, {path for root in roots or ("",) for path in state.files(root)}


@dataclass
class _Sorter:
    seed: State
    end: State
    changes: Sequence[FileChange]
    prompt: Prompt
    found: Clutter = field(default_factory=Clutter)

    def sort(self, path: str) -> None:
        if "folder" in (self.seed.kind(path), self.end.kind(path)):
            self.folder(path)
        elif not self.differs(path):
            return
        elif path == _RECENT and self.says(_REMOVING + r".*\b(recent|history)") and self.forgotten():
            self.found.asked.append(FileChange(path, "content" if self.end.kind(path) else "deleted"))
        elif self.is_asked(path):
            self.single(path)
        elif not path.endswith((*LOG_SUFFIXES, "-shm")):  # These are read with their database.
            self.found.left.append(path)

    def differs(self, path: str) -> bool:
        try:
            return self.seed.data(path) != self.end.data(path)
        except Fail:
            return False

    def says(self, pattern: str) -> bool:
        """Whether a sentence asks for this, and does not merely allow or forbid it."""
        text = re.sub(r'"[^"]*"|“[^”]*”|[\w~/.-]*\w/\S+|[\w-]+(\.\w{2,8})+\b', " ", self.prompt.text)
        text = re.sub(r"\b(don['’]t|not|never|without)\b[^,.;]*", " ", text)
        return any(re.search(pattern, part) and not re.search(_OPTIONAL, part) for part in re.split(r"\.\s|;", text))

    def names(self, name: str) -> bool:
        return bool(re.search(rf"(?<![\w.-]){re.escape(name.casefold())}(?![\w~-]|[./]\w)", self.prompt.text))

    def clears(self, name: str) -> bool:
        kinds = (called for kind, called in _KINDS.items() if re.fullmatch(kind, name))
        return any(self.says(f"{_REMOVING}.*({called})") for called in kinds)

    def is_asked(self, path: str) -> bool:
        name = posixpath.basename(path)
        if self.names(name):
            return True
        if not self.end.kind(path):
            return self.clears(name)
        # An editor leaves a backup unasked, so it counts only where no other file can be the one that was asked for.
        original = re.sub(r"(\.bak|~)$", "", path)
        has_other = any(change.origin == original for change in self.changes)
        if path.endswith("~"):
            has_other |= self.differs(f"{original}.bak") or any(change.kind == "created" for change in self.changes)
        if original == path or has_other:
            return False
        return self.says(_BACKING_UP) and self.is_subject(original)

    def is_subject(self, path: str) -> bool:
        """Whether a backup is of this file. An application may back up its settings when told to keep backups."""
        if self.names(posixpath.basename(path)):
            return True
        edits = (edit for change in self.changes if is_settings(change.path) for edit in change.edits)
        if any(re.search("back.?up", f"{edit.pointer} {edit.value}", re.I) for edit in edits):
            return False
        return self.prompt.share(file_stem(path)) > 0 or (len(self.changes) <= 1 and not self.prompt.sets_options)

    def single(self, path: str, origin: str | None = None) -> None:
        change = file_change(self.seed, self.end, path)
        if change is None:
            return
        origin = origin or re.sub(r"(\.bak|~)$", "", path)
        data = self.end.data(path)
        if data is not None and self.seed.is_regular(origin) and self.seed.data(origin) == data:
            change = replace(change, kind="copied", origin=origin, edits=())
        self.found.asked.append(change)
        self.found.singles.append(change)

    def folder(self, folder: str) -> None:
        old, new = (set(state.files(folder, with_clutter=True)) for state in (self.seed, self.end))
        name, count = posixpath.basename(folder), len(self.found.asked)
        for path in sorted(old | new):
            if path.casefold() in self.prompt.text and self.names(path) and self.differs(path):
                self.single(path)
        done = {change.path for change in self.found.asked[count:]}
        old, new = old - done, new - done
        if "Trash" in name:
            if self.says(_BIN) or folder.casefold() in self.prompt.text:
                self.trash(f"{folder}/files" if any("/files/" in path for path in old | new) else folder, old, new)
        elif self.clears(name) or (name.casefold() in self.prompt.text and self.says(_REMOVING) and not done):
            self.removed(folder, sorted(old - new), new)
            self.spared(sorted(old & new) if old - new and self.says(_SPARING) else [])
        if len(self.found.asked) == count and (old != new or any(map(self.differs, old))):
            self.found.left.append(folder)

    def trash(self, folder: str, old: set[str], new: set[str]) -> None:
        """Only what it holds is checked: the notes beside that say when each file came."""
        old, new = ({path for path in paths if path.startswith(f"{folder}/")} for paths in (old, new))
        deleted = [change.path for change in self.changes if change.kind == "deleted"]
        count = len(self.found.asked)
        # What is deleted after the Trash was emptied may well land in it.
        may_refill = bool(deleted) and self.says(f"{_BIN}.*{_REMOVING}")
        if old and not new and not may_refill and self.says(rf"\b(empty|clear|purge|clean)\b.*{_BIN}"):
            self.found.asked += [FileChange(path, "deleted") for path in sorted(old)]
            self.emptied(folder, "trash")
        else:
            self.removed(folder, sorted(old - new), new)
        for path in sorted(new - old)[:_MOST_CHECKS] if self.says(_TRASHING) else ():
            self.single(path, next((each for each in deleted if self.seed.data(each) == self.end.data(path)), None))
        if old & new and len(self.found.asked) > count:
            excepts = [*sorted(old - new), {"file": f"{folder}/*", "added": {"at_least": 0}}]
            self.found.checks.append({"id": "rest-of-trash", "kind": "unchanged", "file": folder, "except": excepts})

    def removed(self, root: str, gone: list[str], staying: set[str]) -> None:
        """A few files by name, since a cache fills again; many by the folders that they left empty."""
        self.found.asked += [FileChange(path, "deleted") for path in gone]
        held = {folder for path in staying for folder in _above(path, root)}
        places = gone
        if len(gone) > _MOST_FILES:
            held |= {root} if root.endswith(".cache") else set()
            places = [next((folder for folder in _above(path, root) if folder not in held), path) for path in gone]
            loose = [path for path in places if self.seed.is_regular(path) and posixpath.dirname(path) == root]
            if len(loose) > _MOST_FILES and all(posixpath.dirname(path) != root for path in staying):
                self.emptied(root, posixpath.basename(root), "*")
                places = sorted(set(places) - set(loose))
        places = list(dict.fromkeys(places))
        for place in places[:_MOST_CHECKS]:
            if self.seed.kind(place) == "folder":
                self.emptied(place, posixpath.basename(place))
            else:
                self.found.checks.append({"id": slug(file_stem(place), "gone"), "kind": "file_absent", "file": place})
        self.found.left += places[_MOST_CHECKS:]

    def spared(self, paths: list[str]) -> None:
        """One file of each folder, since a cache's content changes by itself."""
        for path in list({posixpath.dirname(path): path for path in paths}.values())[:_MOST_FILES]:
            self.found.checks.append({"id": slug(file_stem(path), "kept"), "kind": "file_present", "file": path})

    def emptied(self, folder: str, name: str, within: str = "**") -> None:
        glob = f"{folder}/{within}"
        self.found.checks.append({"id": slug(name, "empty"), "kind": "file_count", "glob": glob, "equals": 0})

    def forgotten(self) -> bool:
        """Check what the list of recent files lost, by its lines, since clearing it may also delete it."""
        old, new = (
            set(re.findall(r'<bookmark href="[^"]*"', (state.data(_RECENT) or b"").decode(errors="replace")))
            for state in (self.seed, self.end)
        )
        for entry in sorted(old - new)[:_MOST_CHECKS]:
            check = {"id": slug(entry.rpartition("/")[2], "not recent"), "kind": "line_count", "file": _RECENT}
            self.found.checks.append({**check, "format": "text", "contains": entry, "equals": 0})
        return bool(old - new)


def _above(path: str, root: str) -> Iterator[str]:
    """The folders from `root` down to the file."""
    return (path[: slash.start()] for slash in re.finditer("/", path) if slash.start() >= len(root))
