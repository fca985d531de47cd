"""JSON, TOML, key files and archives: values by pointer, and the records of lists."""

import json
import re
from collections.abc import Sequence
from typing import Any

from reac.drafting import noise_names as known
from reac.drafting.edits import Edit
from reac.drafting.file_draft import (
    FileDraft,
    TangledError,
    as_where,
    count_fitting,
    exactly,
    last_step,
    parent_of,
    slug,
    subject,
)
from reac.drafting.reading import is_settings
from reac.drafting.selectors import as_pattern, label_fields
from reac.reference.places import Path, leaves, value_at
from reac.task.pointers import parse_selector, pointer_text

_MOST_FIELDS = 16
_CUSTOMARY = "not asked for, and the same in its neighbours, so it may be absent"


def draft_values(draft: FileDraft, edits: Sequence[Edit]) -> None:
    for edit in edits:
        draft_value(draft, edit)


def draft_value(draft: FileDraft, edit: Edit) -> None:
    if edit.kind == "reordered" or not edit.path:
        raise TangledError
    if edit.is_member:
        _member(draft, edit)
    elif edit.kind == "added" and known.is_random(edit.path[-1]) and isinstance(edit.after, dict):
        where = as_where(draft.new_fields(edit))
        draft.excepts.append({"pointer": as_pattern(parent_of(edit.old_pointer)), "added": 1, "where": where})
        draft.left_out.append((edit.pointer, known.GENERATED))
    elif optional := _customary(draft, edit):
        _state_all_but(draft, edit, optional)
    elif isinstance(edit.after, dict | list) and (edit.after and not _is_plain(draft, edit)):
        state_new_part(draft, edit)
        draft.free(edit)
    else:
        if matcher := stamp_matcher(draft, edit) or _spelling_matcher(draft, edit):
            draft.check(slug(_name(edit)), "value_matches", pointer=edit.pointer, match=matcher)
        else:
            draft.state_value(edit, _name(edit))
        draft.free(edit)
        if isinstance(edit.path[-1], int) and edit.kind == "changed":
            # An excepted member leaves its array, which would let the others shift.
            size = len(draft.siblings(edit))
            draft.check(
                slug(subject(edit.pointer), "size"), "member_count", pointer=parent_of(edit.pointer), equals=size
            )


def _name(edit: Edit) -> str:
    """A short key is named with what holds it."""
    return subject(edit.pointer, 1 if len(subject(edit.pointer)) > 8 else 2)


def stamp_matcher(draft: FileDraft, edit: Edit) -> Any:
    """Where a time from the clock is all that shows the edit, what any such time fits."""
    if edit.kind == "removed" or draft.noise.of_edit(draft.change, edit) != known.TIME:
        return None
    if not known.is_instant(edit.after) and (edit.before or not known.is_time(edit.after)):
        return None
    return (
        {"not": edit.before} if isinstance(edit.before, str | int | float) and edit.before != "" else {"empty": False}
    )


def _spelling_matcher(draft: FileDraft, edit: Edit) -> Any:
    """For a setting that programs spell in several ways: a colour, a decimal number, a list that gained an item."""
    value = edit.after
    if draft.strict or not isinstance(value, str) or not is_settings(draft.change.path):
        return None
    if re.fullmatch(r"#[0-9a-f]{6,12}", value, re.I) and value.lower() != str(edit.before).lower():
        return {"equals": value, "ignore_case": True}
    if re.fullmatch(r"-?\d{1,9}\.0+", value) and "version" not in edit.pointer.lower():
        return {"equals": float(value), "tolerance": 0}
    is_ranked = draft.keeps_places or draft.prompt.orders_things or draft.prompt.share("default")
    for mark in () if is_ranked or not isinstance(edit.before, str) else ";,":
        items = [item.strip() for item in value.split(mark) if item.strip()]
        if edit.before and value.startswith(edit.before.rstrip(mark) + mark) and len(items) > 2:
            is_names = all(re.fullmatch(r"[^\W\d][\w./-]*|/[\w./-]+", item) for item in items)
            return {"equals": value, "as_set": mark} if is_names else None
    return None


def _is_plain(draft: FileDraft, edit: Edit) -> bool:
    """Whether a new array or object can be written out in one check."""
    if is_settings(draft.change.path) and isinstance(edit.after, dict):
        return False
    size = sum(1 for _ in leaves(edit.after))
    return size <= _MOST_FIELDS and len(draft.new_fields(edit)) == size


def _customary(draft: FileDraft, edit: Edit) -> list[str]:
    """The members of a new object of settings that the program writes into each, if the prompt gives all the others."""
    is_config = draft.change.format == "toml" or is_settings(draft.change.path)
    if draft.strict or not is_config or edit.kind != "added" or not isinstance(edit.after, dict):
        return []
    prompt, holder = draft.prompt, value_at(draft.change.before, edit.old_path)
    neighbours = [each for each in holder.values() if isinstance(each, dict)]
    if len(neighbours) < 2 or prompt.copies_things:
        return []
    asked = {key: v for key, v in edit.after.items() if all(prompt.has_value(leaf) for _, leaf in leaves(v))}
    rest = {key: value for key, value in edit.after.items() if key not in asked}
    for key, value in rest.items():
        if prompt.share(key) or known.is_switch(value) or any(each.get(key) != value for each in neighbours):
            return []
    return list(rest) if asked and not prompt.has_other_numbers(asked.values()) else []


def _state_all_but(draft: FileDraft, edit: Edit, optional: list[str]) -> None:
    for key, value in edit.after.items():
        pointer = edit.pointer + pointer_text((key,))
        if key in optional:
            draft.left_out.append((pointer, _CUSTOMARY))
        else:
            draft.check(slug(subject(pointer, 2)), "value_equals", pointer=pointer, value=value)
    absent = {"pointer": as_pattern(edit.pointer), "removed": {"at_most": len(optional)}}
    draft.same_as(slug(subject(edit.pointer), "content"), edit.pointer, [absent])
    draft.free(edit)


def state_new_part(draft: FileDraft, edit: Edit) -> None:
    """The values in a new part that the prompt speaks of, then all of it."""
    fields = draft.new_fields(edit)
    weights = {path: draft.noise.evidence(draft.change, (*edit.new_path, *path)) for path in list(fields)[:2000]}
    best = max(weights.values(), default=0)
    telling = [path for path, weight in weights.items() if len(fields) <= 3 or weight == best > 0]
    for path in telling[:4]:
        pointer = edit.pointer + pointer_text(path)
        if pointer and not any(isinstance(key, int) for key in path):
            draft.check(slug(subject(pointer)), "value_equals", pointer=pointer, value=fields[path])
    name = slug(subject(edit.pointer), "content")
    draft.same_as(name, edit.pointer, draft.made_anew(edit, as_pattern(edit.pointer)))


def _member(draft: FileDraft, edit: Edit) -> None:
    pointer, value = parent_of(edit.pointer), edit.value
    old, new = (
        value_at(draft.change.before, edit.old_path[: len(edit.path) - 1]),
        value_at(draft.change.after, edit.new_path[: len(edit.path) - 1]),
    )
    if draft.change.format == "zip" and len(edit.path) == 2:
        _entry(draft, edit)
    elif isinstance(value, dict | list) and value:
        fields = draft.new_fields(edit) if edit.kind == "added" else telling_fields(value, old, new)
        if not fields or len(fields) > 4 * _MOST_FIELDS:
            raise TangledError
        state_record(draft, edit, fields, old, new)
    else:
        selector = f"[={value}]" if isinstance(value, str) else f"[:={json.dumps(value)}]"
        if isinstance(value, dict | list) or not parse_selector(selector) or "][" in selector:
            raise TangledError
        name = slug("no" if edit.kind == "removed" else "", value, "in", subject(pointer) or "list")
        draft.check(name, "member_count", pointer=pointer, matching=selector, equals=new.count(value))
        is_placed = draft.keeps_places or (edit.kind == "removed" and value in new)
        draft.allow(edit, placed=is_placed, match=exactly(value))


def state_record(draft: FileDraft, edit: Edit, fields: dict[Path, Any], old: Any, new: Any) -> None:
    """Count the members with these fields, and let the array gain or lose one."""
    where, pointer = as_where(fields), parent_of(edit.pointer)
    texts = [value for path, value in fields.items() if isinstance(value, str) and path != ("name",)]
    own = subject("/" + edit.pointer.rpartition("/")[2])
    named = [value for path, value in fields.items() if path[-2:-1] == ("attributes",) and "name" in str(path[-1])]
    label = own if own in fields.values() else next(iter(named or texts or fields.values()))
    name = slug("no", label) if edit.kind == "removed" else slug(label, "added")
    count = count_fitting(new, fields)
    draft.count_rows(name, where, count, was=count_fitting(old, fields), **({"pointer": pointer} if pointer else {}))
    is_placed = draft.keeps_places if edit.kind == "added" else count > 0
    ends = _ends(edit.after, fields) if edit.kind == "added" else {}
    if ends and not is_placed:
        draft.excepts.append({"pointer": as_pattern(parent_of(edit.old_pointer)), "added": 1, "where": where | ends})
    else:
        draft.allow(edit, placed=is_placed, where=where | ends)


def _ends(record: Any, fields: dict[Path, Any]) -> dict[str, Any]:
    """That each list within a new record has no more members."""
    lists = {path[:n] for path in fields for n, key in enumerate(path) if isinstance(key, int)}
    lists |= {path for path, value in leaves(record) if value == [] and path not in fields}
    sizes = {path: len(value_at(record, path)) for path in lists}
    return {pointer_text((*path, sizes[path])): {"empty": True} for path in sorted(sizes, key=pointer_text)}


def telling_fields(record: Any, old: Any, new: Any) -> dict[Path, Any]:
    """The fewest fields that tell a removed record from those that stay."""
    names = label_fields(record) if isinstance(record, dict) else []
    for chosen in [*([name] for name in names[:6]), names[:2], names[:3]]:
        fields: dict[Path, Any] = {(name,): record[name] for name in chosen}
        if fields and not count_fitting(new, fields):
            return fields
    return dict(leaves(record))


def _entry(draft: FileDraft, edit: Edit) -> None:
    name = edit.value["name"]
    if not parse_selector(last_step(edit.pointer)):
        raise TangledError
    if edit.kind == "removed":
        draft.check(slug("no", name), "value_absent", pointer=edit.pointer)
    else:
        draft.check(slug(name, "added"), "row_present", pointer="/entries", where={"name": name})
        draft.same_as(slug(name, "content"), edit.pointer)
    draft.skip(as_pattern(edit.pointer))
