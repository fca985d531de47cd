"""What a guard lets differ because saving changes it: in this pair of states, or in another run."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reac.drafting import noise_names as known
from reac.drafting.alignment import id_attributes
from reac.drafting.edits import Edit, FileChange
from reac.drafting.file_draft import ANY_NUMBER, last_step, parent_of
from reac.drafting.likely_keys import key_patterns, name_matcher
from reac.drafting.noise import COMMENT, EDITOR, Noise, line_key, names_along, own_name
from reac.drafting.prompt import words
from reac.drafting.reading import is_settings
from reac.drafting.selectors import Selectors, as_pattern
from reac.reference.places import Path, is_element, leaves, matching_paths, members, value_at
from reac.runtime.values import ABSENT
from reac.task.pointers import escape, parse_pointer, pointer_text

# An entry of `except`, with the reason for it.
Allowance = tuple[Any, str]

_APP_FOLDERS = (".config/", ".var/", "snap/")
_WINDOW_KEYS = ("x", "y", "left", "top", "maximized")
# How Qt begins a window's geometry, under whatever name.
_QT_GEOMETRY = r"@ByteArray(\x1\xd9\xd0\xcb"
_SESSION_GROUPS = frozenset(words("file files session history recent state open tabs documents"))
_SVG_NOTES = [
    *(f"/root/attributes/{name}" for name in ("id", "version", "sodipodi:docname", "inkscape:*")),
    "/root/children/[name=sodipodi:namedview]",
]
# How many places of a file are looked at, and how many records stand for their list.
_PLACE_LIMIT = 20_000
_SAMPLE = 5
_SAMPLED_LEAVES = 200
# Past this many edits, noise is excepted in every member of its list.
_MOST_NAMED = 40


def allowances(
    change: FileChange, noise: Noise, kept: Sequence[Edit], left: Sequence[tuple[Edit, str]]
) -> list[Allowance]:
    """For a file whose `kept` edits matter, and whose other edits were `left` out for these reasons."""
    if change.format in (None, "csv", "sheets", "document", "slides", "zip") or change.after is ABSENT:
        return []
    if change.format == "text":
        return _lines(change, noise, kept, left) if is_settings(change.path) else []
    views = [view for view in (change.before, change.after) if view is not ABSENT]
    scan = _Scan(change, noise, kept)
    found: dict[str, str] = {}
    for view in views:
        found |= scan.places(view, (), "")
    broad: list[Allowance] = list(_may_appear(change, scan, set(found.values()))) if kept or found else []
    if change.format == "xml" and change.after["root"]["name"] in ("svg", "svg:svg"):
        broad += [(pointer, EDITOR) for pointer in _SVG_NOTES if not scan.covers_edit(pointer)]
    chosen = [*broad]
    covered = _Covered(change, [entry for entry, _ in broad if isinstance(entry, str)])
    for pattern, reason in _folded(found, scan).items():
        if covered.add(pattern):
            chosen.append((pattern, reason))
    chosen += _sibling_records(change, left, scan)
    for edit, reason in left:
        if not covered.holds(edit):
            for entry in _observed(change, edit, scan):
                if (entry, reason) not in chosen and (not isinstance(entry, str) or covered.add(entry)):
                    chosen.append((entry, reason))
    return chosen


def _naming_attribute(element: Any) -> str | None:
    return next((key for key in id_attributes(element) if not key.lower().endswith("id")), None)


class _Covered:
    """The places that some patterns name, on each side."""

    def __init__(self, change: FileChange, patterns: Sequence[str]) -> None:
        self.views = change.before, change.after
        self.paths: tuple[set[Path], set[Path]] = set(), set()
        for pattern in patterns:
            self.add(pattern)

    def add(self, pattern: str) -> bool:
        """Whether the pattern names anything more."""
        steps, is_new = parse_pointer(pattern, is_pattern=True).steps, False
        for view, paths in zip(self.views, self.paths, strict=True):
            named = list(matching_paths(view, steps))
            is_new = is_new or not all(_is_within(path, paths) for path in named)
            paths.update(named)
        return is_new

    def holds(self, edit: Edit) -> bool:
        return _is_within(edit.path, self.paths[edit.kind != "removed"])


def _is_within(path: Path, paths: set[Path]) -> bool:
    return any(path[:depth] in paths for depth in range(len(path), 0, -1))


class _Scan:
    def __init__(self, change: FileChange, noise: Noise, kept: Sequence[Edit]) -> None:
        self.change, self.noise, self.selectors = change, noise, Selectors()
        edited = (edit.path for edit in kept if edit.kind != "reordered")
        self.above_edits = {path[:depth] for path in edited for depth in range(len(path) + 1)}
        self.room = _PLACE_LIMIT
        self._covering: dict[str, bool] = {}
        # The names of the settings that are not noise.
        self.settings: set[str] = set()

    def covers_edit(self, pattern: str) -> bool:
        if pattern not in self._covering:
            steps = parse_pointer(pattern, is_pattern=True).steps
            views = (self.change.before, self.change.after) if self.above_edits else ()
            self._covering[pattern] = any(path in self.above_edits for v in views for path in matching_paths(v, steps))
        return self._covering[pattern]

    def reason(self, view: Any, path: Path) -> str | None:
        return self.noise.of_place(self.change.path, self.change.format, view, path)

    def places(self, view: Any, path: Path, pattern: str, node: Any = ABSENT) -> dict[str, str]:
        node = view if node is ABSENT else node
        self.room -= 1
        reason = self.whole(view, path, node) if path and path not in self.above_edits else None
        if reason:
            return {pattern: reason}
        if not isinstance(node, dict | list) or own_name(node):
            self.settings.update(names_along(self.change.format, view, path)[0][-2:])
        found: dict[str, str] = {}
        for key, step in self.steps(node) if self.room > 0 else ():
            if not (is_element(node) and key == "name"):
                found |= self.places(view, (*path, key), f"{pattern}/{step}", node[key])
        found = {place: why for place, why in found.items() if "/*" not in place or not self.covers_edit(place)}
        if isinstance(node, dict) and found.get(f"{pattern}/width") == known.GEOMETRY:
            found |= {f"{pattern}/{key}": known.GEOMETRY for key in _WINDOW_KEYS if key not in node}
        return found

    def steps(self, node: Any) -> Iterator[tuple[Any, str]]:
        """Each key to look under, and the segment for it. A setting is selected by its name, and records as one."""
        if not isinstance(node, list):
            yield from ((key, as_pattern(escape(key))) for key, _ in members(node))
            return
        tags = Counter(member["name"] for member in node if is_element(member))
        for index, member in enumerate(node):
            name, tag = own_name(member), member["name"] if is_element(member) else None
            if self.room <= 0 or (index >= _SAMPLE and not tags and not name):
                return
            if tag and (name == tag or (tags[tag] == 1 and not _naming_attribute(member))):
                yield index, escape(f"[name={tag}]")
            elif name and (selector := self.selectors.own(node, index)):
                yield index, escape(selector)
            elif not name and isinstance(member, dict):
                yield index, "*"

    def whole(self, view: Any, path: Path, node: Any) -> str | None:
        """Why a place is noise with all that it holds."""
        reason = self.reason(view, path)
        if not isinstance(node, dict) or reason == EDITOR:
            return reason
        if own_name(node):
            inner = enumerate(node["children"][:_SAMPLED_LEAVES] if reason and is_element(node) else ())
            named = [index for index, member in inner if is_element(member) and "name" in member["attributes"]]
            return reason if all(self.reason(view, (*path, "children", index)) for index in named) else None
        if not reason and not _SESSION_GROUPS.intersection(words(str(path[-1]))):
            return None
        reasons = {self.reason(view, inner) for inner, _ in itertools.islice(leaves(node, path), _SAMPLED_LEAVES)}
        if None in reasons:
            return None
        return reason or (known.SESSION if reasons & {known.RECENT, known.SESSION} else None)


def _folded(found: dict[str, str], scan: _Scan) -> dict[str, str]:
    """A stamp that three or more members of one list or object have is excepted in all of them."""

    def starred(pattern: str) -> str:
        return f"{parent_of(parent_of(pattern))}/*/{pattern.rpartition('/')[2]}"

    stamps = {
        pattern for pattern in found if known.bookkeeping(pattern.rpartition("/")[2]) and "=" not in last_step(pattern)
    }
    counts = Counter(map(starred, stamps))
    folds = {pattern for pattern, count in counts.items() if count >= 3 and not scan.covers_edit(pattern)}
    return {starred(p) if p in stamps and starred(p) in folds else p: reason for p, reason in found.items()}


def _observed(change: FileChange, edit: Edit, scan: _Scan) -> list[Any]:
    """What frees an edit that is noise, though its place is not known to be."""
    if edit.is_member:
        parent = as_pattern(parent_of(edit.old_pointer))
        if is_element(edit.value) and scan.reason(change.after if edit.kind == "added" else change.before, edit.path):
            return [as_pattern(edit.pointer)]
        if change.format == "sqlite" and edit.kind == "added":
            return [{"pointer": parent, "added": {"at_least": 0}}]
        return [as_pattern(edit.pointer) if scan.covers_edit(parent) else parent]
    if change.format == "xml" and edit.kind == "added" and edit.path[-2:] == ("attributes", "id"):
        return ["/**/attributes/id"]  # An editor that names one element names them all, and anew each time.
    if len(change.edits) > _MOST_NAMED:
        everywhere = "".join("/*" if isinstance(key, int) else "/" + as_pattern(escape(key)) for key in edit.path)
        if not scan.covers_edit(everywhere):
            return [everywhere]
    return [as_pattern(edit.old_pointer), as_pattern(edit.pointer)]


def _sibling_records(change: FileChange, left: Sequence[tuple[Edit, str]], scan: _Scan) -> Iterator[Allowance]:
    """Statistics kept by address or file change in the other records too, and another run adds records."""
    collections: dict[Path, None] = {}
    for path in (edit.path for edit, reason in left if reason == known.USAGE):
        keyed = [path[:n] for n, key in enumerate(path[:-1]) if n and re.search(r"\w[./:@]+\w", str(key))]
        collections |= dict.fromkeys(keyed[-1:])
    for holder in collections:
        records, pointer, depth = value_at(change.after, holder), as_pattern(pointer_text(holder)), len(holder)
        is_plain = all(isinstance(v, int | float) or known.is_time(v) for _, v in leaves(records))
        if holder in scan.above_edits or not is_plain or any(known.is_switch(v) for _, v in leaves(records)):
            continue
        inner = (edit.path[depth + 1 :] for edit, _ in left if edit.path[:depth] == holder)
        fields = sorted({pointer_text(path) for path in inner if path})
        yield from ((f"{pointer}/*{as_pattern(field)}", known.USAGE) for field in fields)
        where = {field: {"empty": False} for field in fields}
        yield {"pointer": pointer, "added": {"at_least": 0}, "where": where}, known.USAGE


def _may_appear(change: FileChange, scan: _Scan, seen: set[str]) -> Iterator[Allowance]:
    """`seen` holds the reasons of the noise that the file already has."""
    if not is_settings(change.path) or not (seen or change.path.startswith(_APP_FOLDERS)):
        return
    if change.format in ("keyfile", "json", "jsonc", "toml"):
        yield from _keys_may_appear(change, scan, seen)
    elif names := name_matcher(scan.noise.prompt, scan.settings):
        for pointer, field in _name_fields(change):
            yield {"pointer": pointer, "added": {"at_least": 0}, "where": {field: names}}, known.SESSION


def _keys_may_appear(change: FileChange, scan: _Scan, seen: set[str]) -> Iterator[Allowance]:
    if not isinstance(change.after, dict):
        return
    for spelled, reason in key_patterns(scan.noise.prompt, scan.settings):
        if not scan.covers_edit(f"/**/{spelled}"):
            yield f"/**/{spelled}", reason
    if change.format == "keyfile" and any("@" in str(value)[:2] for _, value in leaves(change.after)):
        yield {"pointer": "/groups/*", "added": {"at_least": 0}, "match": {"contains": _QT_GEOMETRY}}, known.GEOMETRY
    if known.GEOMETRY not in seen:
        sized = [{"where": {key: {"at_least": 200}}} for key in ("width", "Width")]
        placed = [{"where": {key: {"empty": False}}} for key in ("geometry", "Geometry")]
        top = "/groups" if change.format == "keyfile" else ""
        yield {"pointer": top, "added": {"at_least": 0}, "match": {"any_of": sized + placed}}, known.GEOMETRY


def _name_fields(change: FileChange) -> Iterator[tuple[str, str]]:
    """Each list of named settings, and the field that holds their names."""
    if change.format == "xml":
        paths = (
            path
            for path, _ in itertools.islice(leaves(change.after), _SAMPLED_LEAVES)
            if path[-2:-1] == ("attributes",)
        )
        keys = Counter(str(path[-1]) for path in paths if re.search("(name|key|path)$", str(path[-1])))
        yield from (("/**/children", f"/attributes/{escape(key)}") for key, _ in keys.most_common(2))
    for name, table in change.after["tables"].items() if change.format == "sqlite" else ():
        if table["rows"] and (key := own_name(table["rows"][0])):
            column = next(column for column, value in table["rows"][0].items() if str(value) == key)
            yield f"/tables/{as_pattern(escape(name))}/rows", column


def _lines(change: FileChange, noise: Noise, kept: Sequence[Edit], left: Sequence[tuple[Edit, str]]) -> list[Allowance]:
    """In a settings file that reads as text, a line is known by how it starts."""
    observed = {line_key(edit.value)[0]: why for edit, why in left if isinstance(edit.value, str) and why != COMMENT}
    starts: dict[str, str] = {}
    settings: set[str] = set()
    plain: set[str] = set()
    for view in (view for view in (change.before, change.after) if view is not ABSENT):
        for index, line in enumerate(view["lines"][:_PLACE_LIMIT]):
            key = line_key(line)[0]
            reason = noise.of_place(change.path, "text", view, ("lines", index)) or observed.get(key)
            if reason == COMMENT:
                starts[line[: len(line) - len(line.lstrip()) + 1]] = reason
            elif reason:
                starts[line[: line.index(key) + len(key) + 1]] = reason
            else:
                settings.add(key)
                plain.add(line)
    # A comment may be all that was asked for.
    asked = [edit.value for edit in kept if isinstance(edit.value, str) and noise.of_edit(change, edit)]
    starts = {start: why for start, why in starts.items() if not any(start and v.startswith(start) for v in asked)}
    found: list[Allowance] = []
    if starts:
        fits = [{"starts_with": start} if start.strip() else {"equals": start} for start in starts]
        reasons = "; ".join(dict.fromkeys(starts.values()))
        found.append(({"pointer": "/lines", **ANY_NUMBER, "match": {"any_of": fits}}, reasons))
    is_written = (kept and change.path.startswith(_APP_FOLDERS)) or set(starts.values()) - {COMMENT}
    if is_written and (names := name_matcher(noise.prompt, settings | plain)):
        found.append(({"pointer": "/lines", "added": {"at_least": 0}, "match": names}, known.SESSION))
    return found
