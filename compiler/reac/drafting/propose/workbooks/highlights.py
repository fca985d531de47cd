"""Cells that are marked for what they hold, by conditional rules or one by one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reac.changes.grids import Box, Cell, boxes
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, If, Says
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.looks import COLOUR_KEYS, restyled
from reac.drafting.propose.workbooks.moves import filter_buttons
from reac.drafting.propose.workbooks.ranges import bounds, few_boxes, is_inside
from reac.drafting.propose.workbooks.readings import same_as, visible
from reac.runtime.reading.cell_address import range_name, split_range

_MARKING_KEYS = (*COLOUR_KEYS, "bold", "italic", "underline", "strike")
# Past this many ranges of marked cells, colours are compared by their basic names.
_MOST_MARKED_RANGES = 6
# Another person may need a few more rules than the example has.
_SPARE_RULES = 2


def highlights(sheet: Sheet) -> Iterator[Choice]:
    olds, news = sheet.before.get("conditional_rules", []), sheet.after.get("conditional_rules", [])
    only_followed = sheet.book.is_restructured and len(olds) == len(news)
    rules = [rule for rule in news if rule not in olds]
    if rules and sheet.has_changed("conditional_rules") and not only_followed:
        yield _by_rules(sheet, rules, keeps_old_rules=all(rule in news for rule in olds))
    elif olds == news and not sheet.is_added:
        yield from _one_by_one(sheet)


def _room_for_rules(sheet: Sheet, count: int) -> Entry:
    pointer = f"{sheet.pointer}/conditional_rules"
    if "conditional_rules" not in sheet.before:
        return pointer
    return {"pointer": pointer, "added": {"at_most": count + _SPARE_RULES}}


def _one_by_one(sheet: Sheet) -> Iterator[Choice]:
    """`looks` has the marks themselves. This lets a rule make them."""
    marks = {group: cells for group, cells in restyled(sheet).items() if group[0] in _MARKING_KEYS and group[1]}
    marked = {cell for cells in marks.values() for cell in cells}
    if marked - sheet.fresh or any(key == "fill" for key, _ in marks):
        keys = sorted({key for key, _ in marks})
        check = _nothing_else(sheet, keys, marked, [bounds(marked)])
        excepts = [_room_for_rules(sheet, len(marks)), *filter_buttons(sheet)]
        by_hand = Reading(name="direct", text="only by formatting the cells", prior=SIGN)
        by_rule = Reading(
            name="rules",
            text="also by a conditional rule",
            checks=[check, *visible(sheet, marked)],
            excepts=excepts,
            cues=[Says("sheet_condition", PROOF)],
        )
        yield sheet.book.choice("marks", f"How may {sheet.named(marked)} be marked?", [by_hand, by_rule], topic="marks")


def _free_looks(sheet: Sheet, ruled: Collection[Box]) -> list[str]:
    """The new cells outside the ranges that are marked from."""
    return sheet.patterns([cell for cell in sheet.fresh if not any(is_inside(cell, box) for box in ruled)])


def _nothing_else(sheet: Sheet, keys: Collection[str], checked: Collection[Cell], ruled: Collection[Box]) -> Json:
    only = [f"{sheet.pointer}/cells/*/{key}" for key in keys]
    excepts = [*sheet.patterns(checked), *_free_looks(sheet, ruled)]
    return same_as(only, aspect="look", id="nothing else is marked", **{"except": excepts})


def _by_rules(sheet: Sheet, rules: list[Json], *, keeps_old_rules: bool) -> Choice:
    pointer = f"{sheet.pointer}/conditional_rules"
    ranges = list(dict.fromkeys(split_range(each) for rule in rules for each in rule["range"].split()))
    room = _room_for_rules(sheet, len(rules)) if keeps_old_rules else pointer
    given = [value for rule in rules for key, value in rule.get("look", {}).items() if key in COLOUR_KEYS]
    probed = {"kind": "cells_compute", "sheet": sheet.name, "aspect": "look"}
    probed_ranges = (
        ranges if len(ranges) <= _MOST_MARKED_RANGES else [bounds(c for b in ranges for c in (b[:2], b[2:]))]
    )
    exact_colors = If(AnyOf(tuple(map(colours.gives_code, given))), True)
    checks = [{**probed, "range": range_name(box), "exact_colors": exact_colors} for box in probed_ranges]
    marks = _marks(sheet, rules, ranges)
    keys = sorted({key for look in marks.values() for key in look})
    if keys:
        elsewhere = _nothing_else(sheet, keys, [], ranges)
        elsewhere["except"] = [*map(sheet.at, probed_ranges), *elsewhere.get("except", ())]
        checks.append(elsewhere)
    text = "conditional rules that do the same, whatever the data"
    cues = [Says("sheet_conditional_format", PROOF)]
    readings = [
        as_in_end([pointer], prior=-PROOF),
        Reading(name="rules", text=text, checks=checks, excepts=[room], cues=cues, prior=PROOF * (not keeps_old_rules)),
    ]
    if marks and all(set(rule.get("look", ["graded"])) <= set(_MARKING_KEYS) for rule in rules):
        readings.append(_as_shown(sheet, marks, keys, ranges, room))
    question = f"How must {', '.join(map(range_name, probed_ranges))} be marked?"
    return sheet.book.choice("highlighted", question, readings, sheet.edits_of("conditional_rules"), topic="highlights")


def _marks(sheet: Sheet, rules: list[Json], ranges: list[Box]) -> dict[Cell, Json]:
    """What the rules give each cell in the end state."""
    given = {item for rule in rules for item in rule.get("look", {}).items() if item[0] in _MARKING_KEYS}
    marks = {}
    for cell, look in sheet.book.aspect("look", sheet.index).items():
        own = sheet.new.get(cell, {})
        mark = {key: value for key, value in look.items() if (key, value) in given and own.get(key) != value}
        if mark and any(is_inside(cell, box) for box in ranges):
            marks[cell] = mark
    return marks


def _as_shown(sheet: Sheet, marks: Mapping[Cell, Json], keys: list[str], ranges: list[Box], room: Entry) -> Reading:
    alike = defaultdict(list)
    for cell, mark in marks.items():
        alike[tuple(mark.items())].append(cell)
    matchers = [(box, _mark_match(dict(mark))) for mark, cells in alike.items() for box in boxes(cells)]
    cells = f"{sheet.pointer}/cells/*"
    if len(matchers) <= _MOST_MARKED_RANGES:
        keys = sorted({*keys, *COLOUR_KEYS}) if len(keys) == 1 and keys[0] in COLOUR_KEYS else keys
        used = {key for look in sheet.book.aspect("look", sheet.index).values() for key in look}
        only: list[Any] = [f"{cells}/{key}" for key in keys if key in used]
        compare = [{"pointer": sheet.at(box), "match": match} for box, match in matchers]
    else:
        values = {key: [mark[key] for mark in map(dict, alike) if key in mark] for key in keys}
        only = [
            _by_name_unless_given(f"{cells}/{key}", values[key]) if key in COLOUR_KEYS else f"{cells}/{key}"
            for key in keys
        ]
        compare = []
    check = same_as(only, aspect="look", compare=compare, **{"except": _free_looks(sheet, ranges)})
    by_hand = [sheet.at(box, key) for box in few_boxes(marks, 2) for key in keys]
    return Reading(
        name="shown",
        text="the same cells marked, by a rule or one by one",
        checks=[check, *visible(sheet, marks)],
        excepts=[room, *by_hand, *filter_buttons(sheet)],
        prior=SIGN,
    )


def _by_name_unless_given(pattern: str, values: list[str]) -> If:
    return If(AnyOf(tuple(map(colours.gives_code, values))), pattern, f"{pattern}_name")


def _mark_match(mark: Json) -> Any:
    match = {
        "where": {key: colours.colour_match(value) if key in COLOUR_KEYS else value for key, value in mark.items()}
    }
    (key, value), *others = mark.items()
    if others or key not in COLOUR_KEYS:
        return match
    return If(colours.leaves_part_open(), colours.text_or_fill(value), match)
