"""The parts of a file that a home changed: grids, texts, tables, and single places."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from reac.changes.edits import Edit
from reac.changes.selectors import Selectors
from reac.changes.sites import Site
from reac.formats.format import Format
from reac.formats.shape import Keys, Role
from reac.reference.places import child, members, value_at
from reac.reviewing.sieve import Sieve
from reac.runtime.matching.css_colours import css_colour
from reac.runtime.values import ABSENT
from reac.task.pointers import parse_selector

Layout = Literal["grid", "text", "table"]

_WRITTEN = (Role.CONTENT, Role.FORMULA, Role.RICH_TEXT, Role.DERIVED)
_FLAGS = {
    "bold": "font-weight:700",
    "italic": "font-style:italic",
    "underline": "text-decoration:underline",
    "strike": "text-decoration:line-through",
}
_COLOURS = {"color": "color", "fill": "background", "highlight": "background"}


@dataclass
class Part:
    """A grid, text or table at `path`, as it was and as it is. `edits` lie within it; a new one has none."""

    layout: Layout
    path: Keys
    site: Site
    before: Any
    after: Any
    edits: list[Edit] = field(default_factory=list)


@dataclass(frozen=True)
class Spot:
    """A place that no part shows."""

    path: Keys
    before: Any
    after: Any
    is_reordered: bool = False


class Changed:
    """What `edits` did to a file. If `before` is ABSENT the file is new, and all of it is shown."""

    def __init__(self, format: Format, before: Any, after: Any, edits: Iterable[Edit]) -> None:
        self.format, self.before, self.after = format, before, after
        self.parts: dict[Keys, Part] = {}
        self.spots: list[Spot] = []
        self._top = Site.top(format, after)
        self._selectors = Selectors()
        if before is ABSENT:
            self.spots += self._spread((), self._top, after)
        for edit in edits:
            self._add(edit)

    def pointer(self, path: Keys) -> str:
        return self._selectors.pointer(self.format, self.after, path)

    def _add(self, edit: Edit) -> None:
        if part := self._part_holding(edit):
            part.edits.append(edit)
            is_shown = edit.is_member or edit.kind == "reordered" or edit.site.role in _WRITTEN
            if part.layout == "table" or (is_shown and not edit.site.is_look):
                return
        elif edit.kind == "added" and isinstance(edit.after, dict | list):
            self.spots += self._spread(edit.new_path, edit.site, edit.after)
            return
        if edit.site.role is not Role.DIGEST or edit.kind != "changed":
            self.spots.append(Spot(Sieve.place_of(edit), edit.before, edit.after, edit.kind == "reordered"))

    def _part_holding(self, edit: Edit) -> Part | None:
        """The outermost part around the edit. In an archive, that is the outermost one within the member."""
        found, site, node = None, self._top, self.after
        holder = edit.holder_path
        for depth in range(len(holder) + 1):
            path = holder[:depth]
            if path in self.parts and site.format is edit.site.format:
                return self.parts[path]
            if found is None or not site.keys:
                before = value_at(self.before, edit.old_path[:depth])
                layout = layout_of(site, node if isinstance(node, dict | list) and node else before)
                found = Part(layout, path, site, before, node) if layout else None
            if depth < len(holder):
                member = child(node, holder[depth])
                site, node = site.inside(node, holder[depth], member), member
        return self.parts.setdefault(found.path, found) if found else None

    def _spread(self, path: Keys, site: Site, value: Any) -> Iterator[Spot]:
        """Note the parts within a new value, and yield the rest of it."""
        if site.role is Role.DIGEST or site.is_derived:
            return
        if layout := layout_of(site, value):
            self.parts[path] = Part(layout, path, site, ABSENT, value)
        elif isinstance(value, dict | list) and value:
            for key, member in members(value):
                yield from self._spread((*path, key), site.inside(value, key, member), member)
        else:
            yield Spot(path, ABSENT, value)


def layout_of(site: Site, value: Any) -> Layout | None:
    if site.role is Role.GRID:
        return "grid"
    if not isinstance(value, list) or not value or site.is_look or site.role not in (Role.SEQUENCE, Role.RECORDS):
        return None
    if all(isinstance(member, str) for member in value):
        return "text" if site.place.noun == "line" else None
    if all(isinstance(member, list) for member in value):
        return "table"
    if not all(isinstance(member, dict) for member in value):
        return None
    is_flat = not any(isinstance(each, dict | list) for member in value for each in member.values())
    if site.role is Role.RECORDS:
        # A record or two with much inside, such as a chart, reads better place by place.
        return "table" if is_flat or len(value) > 2 else None
    if site.format.text is not None:
        return "text" if any(isinstance(member.get("text"), str) for member in value) else None
    return "table" if is_flat else None


def title_of(pointer: str) -> str:
    """`/sheets/[name=Orders]/cells` reads as "sheets › Orders › cells". Members are counted from 1."""
    words = []
    for segment in pointer.split("/")[1:]:
        text = segment.replace("~1", "/").replace("~0", "~")
        if selector := parse_selector(text):
            text = ", ".join(str(condition.value) for condition in selector.conditions)
        elif text.isascii() and text.isdigit() and len(text) < 10:
            text = f"#{int(text) + 1}"
        words.append(clipped(text, 50))
    return " › ".join(words)


def short_title(pointer: str | None) -> str:
    """The end of the title, which tells most."""
    names = [name for name in title_of(pointer or "").split(" › ") if not name.startswith("#")]
    return " ".join(names[-2:])


def text_of(value: Any, limit: int = 200) -> str:
    if isinstance(value, dict) and isinstance(value.get("text"), str):
        value = value["text"]
    if value is ABSENT:
        return ""
    return clipped(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), limit)


def clipped(text: str, limit: int) -> str:
    return str(text) if len(text) <= limit else text[: limit - 1] + "…"


def style_of(holder: Any) -> str:
    """The CSS for the look of a cell or a run. No text of the file's own gets into it."""
    if not isinstance(holder, dict):
        return ""
    rules = [rule for key, rule in _FLAGS.items() if holder.get(key)]
    for key, property in _COLOURS.items():
        if colour := css_colour(holder.get(key)):
            rules.append(f"{property}:#" + "".join(f"{round(255 * share):02x}" for share in colour))
    return ";".join(rules)


def window(wanted: Iterable[int], available: range, limit: int) -> list[int]:
    """All of `available` if that fits the limit; else the first of `wanted` that do, and then their neighbours."""
    if len(available) <= limit:
        return list(available)
    chosen = list(dict.fromkeys(wanted))[:limit]
    near = [number + step for number in chosen for step in (-1, 1) if number + step in available]
    return sorted(list(dict.fromkeys(chosen + near))[:limit])
