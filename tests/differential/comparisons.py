"""`unchanged` and `same_as`, with rules aimed at how the graded file is likely to differ."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from reac.formats.source import Source
from reac.reference.diff import Difference, differences
from reac.runtime.failure import Fail
from reac.validate.format_rules import format_rules
from tests.differential.dice import Dice, places
from tests.differential.matchers import matcher_for, options_for, where_for
from tests.differential.pointers import pointer_to, stray_segment
from tests.differential.subjects import FOLDERS, Subject

Entry = tuple[str, Any]


def reference_name(subject: Subject) -> str:
    return "references/" + subject.path.rpartition("/")[2]


def file_comparison(dice: Dice, subject: Subject, kind: str) -> dict[str, Any]:
    old, new = meanings(subject, kind)
    check = _gathered(_rules(dice, subject.format, old, new))
    if kind == "same_as" and dice.chance(0.3):
        check["pointer"] = pointer_to(dice, old, dice.choice(list(places(old)))[0][: dice.randint(1, 4)])
    if kind == "same_as" and dice.chance(0.3):
        check["reference"] = reference_name(subject)
    return {"kind": kind, **check}


def folder_comparison(dice: Dice, subjects: Sequence[Subject], kind: str) -> dict[str, Any]:
    folder = dice.choice(subjects).path.split("/")[0]
    root = "" if kind == "unchanged" and dice.chance(0.5) else folder
    entries: list[Entry] = []
    for subject in [subject for subject in subjects if subject.path.startswith(root)]:
        file = dice.pick(subject.path, subject.path, f"{folder}/**/*{subject.path[-3:].replace('/', '')}")
        if dice.chance(0.35):
            entries.append(("except", dice.pick(file, {"file": file})))
            continue
        for field, entry in _rules(dice, subject.format, *meanings(subject, kind)):
            entries.append((field, {"file": file, **({"pointer": entry} if isinstance(entry, str) else entry)}))
    for _ in dice.times(0, 2):
        file = dice.pick(f"{folder}/*.pdf", f"{folder}/**/*.pdf", *(f for f in FOLDERS if f.startswith(root)))
        entries.append(("except", {"file": file, dice.pick("added", "removed"): _amount(dice, 0)}))
    return {"kind": kind, **({"file": root} if root else {}), **_gathered(entries)}


def _gathered(entries: Any) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, entry in entries:
        fields.setdefault(field, []).append(entry)
    return fields


def meanings(subject: Subject, kind: str) -> tuple[Any, Any]:
    """Of the reference, and of the version that follows it."""
    try:
        old, new = (
            (subject.view("seed"), subject.end_view)
            if kind == "unchanged"
            else (subject.end_view, subject.view("later"))
        )
        meaning = Source("", subject.format, version=1).meaning_of
        return ({}, {}) if old is None or new is None else (meaning(old), meaning(new))
    except Fail:
        return {}, {}


def _rules(dice: Dice, format: str, old: Any, new: Any) -> Iterator[Entry]:
    for difference in itertools.islice(differences(old, new, [*format_rules(Source("", format, version=1))]), 4):
        if dice.chance(0.95):
            yield from _allowing(dice, difference, old, new)
    arrays = [(path, value) for path, value in places(old) if isinstance(value, list) and value]
    for path, value in dice.some(dice.pick(arrays, list(places(old))), 2) if dice.chance(0.45) else ():
        pointer = pointer_to(dice, old, path, is_pattern=True)
        if isinstance(value, list) and value:
            yield from dice.some(_array_rules(dice, pointer, value), 3)
        elif isinstance(value, dict) and dice.chance(0.4):
            yield "compare", {"pointer": f"{pointer}/{stray_segment(dice)}", "match": matcher_for(dice, None)}
        else:
            yield "compare", {"pointer": pointer, "match": options_for(dice, value)}


def _array_rules(dice: Dice, pointer: str, array: list[Any]) -> list[Entry]:
    index = dice.randrange(len(array))
    likeness = dice.pick({"tolerance": 0.1}, {"ignore_case": True}, options_for(dice, array[index]))
    return [
        ("unordered", pointer),
        ("compare", {"pointer": pointer + dice.pick("", "/*", "/*/id", f"/{index}"), "match": likeness}),
        *(("except", _allowance(dice, pointer, verb, array[index], index, 0)) for verb in ("added", "removed") * 2),
    ]


def _allowing(dice: Dice, difference: Difference, old: Any, new: Any) -> Iterator[Entry]:
    def in_old(path: tuple[Any, ...]) -> str:
        return pointer_to(dice, old, path, is_pattern=True)

    kind, old_path, new_path = difference.kind, difference.old_path, difference.new_path
    parent = old_path if kind in ("added", "unmet") else old_path[:-1]
    if dice.chance(0.2):
        yield "unordered", in_old(parent)
    if kind == "added" and dice.chance(0.75):
        yield "except", _allowance(dice, in_old(parent), kind, difference.after, new_path[-1], 1, new)
    elif kind == "removed" and dice.chance(0.75):
        yield "except", _allowance(dice, in_old(parent), kind, difference.before, old_path[-1], 1, new)
    elif kind == "added":
        yield "except", pointer_to(dice, new, new_path, is_pattern=True) or "/x"
    elif kind != "changed" or dice.chance(0.35):
        yield "except", dice.pick(in_old(old_path) or "/x", {"pointer": in_old(old_path) or "/x"})
    elif dice.chance(0.25):
        edited = in_old(parent[: dice.pick(None, -1)])
        yield "except", {"pointer": edited, "added": _amount(dice, 1), "removed": _amount(dice, 1)}
    elif dice.chance(0.5):
        yield "compare", {"pointer": in_old(old_path), "match": matcher_for(dice, difference.after, new)}
    else:
        above = old_path[: dice.randint(0, len(old_path))]
        yield "compare", {"pointer": in_old(above), "match": options_for(dice, difference.after) | {"loose": True}}


def _amount(dice: Dice, likely: int) -> Any:
    ranges = {"at_most": 1}, {"at_most": 2}, {"at_least": likely}, {"at_least": likely, "at_most": 2}
    return dice.pick(likely, likely, 1, *ranges, *ranges)


def _allowance(dice: Dice, pointer: str, verb: str, member: Any, key: Any, likely: int, view: Any = None) -> Any:
    entry = {"pointer": pointer, verb: _amount(dice, likely)}
    if dice.chance(0.25):
        entry["at"] = dice.pick(key if isinstance(key, int) else 0, -1)
    if isinstance(member, dict) and dice.chance(0.5):
        entry["where"] = where_for(dice, member, view)
    elif dice.chance(0.3):
        entry["match"] = matcher_for(dice, member, view)
    return entry
