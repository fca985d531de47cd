"""XML: attributes by selector, and text by an element's whole text."""

import re
from collections.abc import Sequence
from typing import Any

from reac.drafting.alignment import id_attributes
from reac.drafting.drafters.values import draft_value, state_record
from reac.drafting.edits import Edit
from reac.drafting.file_draft import FileDraft, TangledError, count_fitting, parent_of, slug, subject
from reac.drafting.selectors import as_pattern
from reac.reference.places import Path, is_element, leaves, value_at, whole_text

# Elements that hold a stretch of their parent's text.
_RUNS = ("tspan", "span", "r", "t", "c", "b", "i", "u", "em", "strong", "flowSpan")
_STYLING = re.compile("props|style|class|space|lang|rsid|xid|revision|xmlns")
# Properties that SVG also takes as attributes.
_PRESENTATION = ("fill", "stroke", "opacity", "font-", "display", "visibility", "stop-", "text-anchor")
# Inkscape writes these out with a new colour, though they hold without saying.
_INITIAL = {"fill-opacity": "1", "stroke-opacity": "1", "stroke-dasharray": "none"}
_MOST_FIELDS = 40


def draft_markup(draft: FileDraft, edits: Sequence[Edit]) -> None:
    holders = {holder.new_path: holder for edit in edits if (holder := _text_holder(draft, edit))}
    for holder in holders.values():
        if not any(holder.new_path[:depth] in holders for depth in range(len(holder.new_path))):
            _text(draft, holder)
    for edit in edits:
        is_inside = any(
            edit.new_path[:n] in holders and edit.new_path[n] == "children" for n in range(len(edit.new_path))
        )
        if is_inside and _text_holder(draft, edit):
            continue
        if edit.is_member:
            _element(draft, edit)
        elif not (_is_drawing(draft) and edit.kind == "changed" and _paint(draft, edit)):
            draft_value(draft, edit)


def _is_run(element: Any) -> bool:
    name = element["name"].rpartition(":")[2]
    # A one-letter name may as well be a record's, and a record's attributes are data that must stay guarded.
    holds_data = len(name) == 1 and not all(map(_STYLING.search, element["attributes"]))
    return name in _RUNS and not holds_data


def _text_holder(draft: FileDraft, edit: Edit) -> Edit | None:
    """The element whose whole text the edit changes, if it is about text."""
    if edit.kind == "reordered" or edit.path[-2:-1] != ("children",):
        return None
    if not isinstance(edit.value, str) and not _is_run(edit.value):
        return None
    holder = draft.above(edit, len(edit.path) - 2)
    while len(holder.new_path) > 1 and _is_run(holder.after):
        holder = draft.above(holder, len(holder.new_path) - 2)
    return holder if whole_text(holder.before) != whole_text(holder.after) else None


def _text(draft: FileDraft, holder: Edit) -> None:
    name, text = slug(subject(holder.pointer), "text"), whole_text(holder.after)
    draft.check(name, "text_equals", pointer=holder.pointer, value=text)
    if any(is_element(member) and not _is_run(member) for member in holder.after["children"]):
        draft.same_as(slug(subject(holder.pointer), "markup"), holder.pointer + "/children")
    elif _is_drawing(draft):
        _guard_looks(draft, holder)
    draft.free(holder, "/children")


def _guard_looks(draft: FileDraft, holder: Edit) -> None:
    """The runs may be split anew, but the right words must not be hidden or painted over."""
    runs = [member for member in holder.before["children"] + holder.after["children"] if is_element(member)]
    styles = dict.fromkeys(["", *(run["attributes"].get("style", "") for run in runs)])
    where = {"/attributes/style": {"not": {"one_of": list(styles)}, "as_set": ";"}}
    name = slug(subject(holder.pointer), "look")
    draft.check(name, "row_absent", pointer=holder.pointer + "/children", where=where, guard=True)


def _element(draft: FileDraft, edit: Edit) -> None:
    if not is_element(edit.value):
        raise TangledError
    depth = len(edit.path) - 1
    old, new = value_at(draft.change.before, edit.old_path[:depth]), value_at(draft.change.after, edit.new_path[:depth])
    if edit.kind == "added":
        fields = {path: value for path, value in draft.new_fields(edit).items() if _says_something(path, value)}
    else:
        fields = _telling_fields(edit.value, new)
    if len(fields) > _MOST_FIELDS:
        raise TangledError
    state_record(draft, edit, fields, old, new)


def _says_something(path: Path, value: Any) -> bool:
    return value not in ([], {})


def _telling_fields(element: Any, stayers: Any) -> dict[Path, Any]:
    tag: dict[Path, Any] = {("name",): element["name"]}
    every = {path: value for path, value in leaves(element) if _says_something(path, value)}
    named: list[Path] = [("attributes", key) for key in id_attributes(element)]
    for path in [*named, *(path for path in every if path[-1] != "name")][:_MOST_FIELDS]:
        if not count_fitting(stayers, tag | {path: every[path]}):
            return tag | {path: every[path]}
    return every


def _is_drawing(draft: FileDraft) -> bool:
    return draft.change.after["root"]["name"] in ("svg", "svg:svg")


def _properties(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip()}


def _style(properties: dict[str, str]) -> str:
    return ";".join(f"{name}:{value}" for name, value in properties.items())


def _paint(draft: FileDraft, edit: Edit) -> bool:
    """SVG takes a colour or a font from the style or from an attribute, in either case of letters."""
    if edit.path[-2:-1] != ("attributes",):
        return False
    holder = draft.above(edit, len(edit.path) - 1)
    key, rest = str(edit.path[-1]), _properties(holder.after.get("style", ""))
    if key == "style":
        was = _properties(edit.before)
        wanted = {name: value for name, value in rest.items() if was.get(name) != value}
        spelled_out = [name for name, value in wanted.items() if name not in was and _INITIAL.get(name) == value]
        wanted = {name: value for name, value in wanted.items() if name not in spelled_out}
    else:
        wanted, spelled_out = {} if key in rest else {key: edit.after}, []
    is_compact = holder.after.get("style", "").strip(";") == _style(rest)
    others = [e for e in draft.edits if e is not edit and e.new_path[: len(holder.new_path)] == holder.new_path]
    if len(wanted) != 1 or not is_compact or others or not next(iter(wanted)).startswith(_PRESENTATION):
        return False
    ((name, value),) = wanted.items()
    rest.pop(name, None)
    listed = {"as_set": ";", "ignore_case": True}
    in_style = {"pointer": f"{holder.pointer}/style", "match": {"contains": f"{name}:{value}", **listed}}
    as_attribute = {"pointer": f"{holder.pointer}/{name}", "match": {"equals": value, "ignore_case": True}}
    ways = [{"kind": "value_matches", "file": draft.change.path, **way} for way in (in_style, as_attribute)]
    draft.checks.append({"id": slug(subject(parent_of(edit.pointer)), name), "kind": "any_of", "checks": ways})
    bare = {other: held for other, held in rest.items() if other not in spelled_out}
    texts = dict.fromkeys(_style(own | each) for each in (rest, bare) for own in ({name: value}, {}))
    styles = [{"equals": text} if text else {"empty": True} for text in texts]
    draft.compare.append({"pointer": as_pattern(f"{holder.old_pointer}/style"), "match": {"any_of": styles, **listed}})
    draft.free(holder, f"/{name}")
    return True
