"""Cells that are marked for what they hold, by conditional rules or one by one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reac.changes.grids import Box, Cell, boxes
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, If, Plainly, Says
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.captions import is_top_of_column
from reac.drafting.propose.workbooks.colours import COLOUR_KEYS
from reac.drafting.propose.workbooks.ranges import bounds, few_boxes, is_inside
from reac.drafting.propose.workbooks.readings import all_fit, same_as, visible
from reac.drafting.propose.workbooks.rules import filter_buttons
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
    marks = {(key, value): cells for (key, value), cells in sheet.restyled.items() if key in _MARKING_KEYS and value}
    marked = {cell for cells in marks.values() for cell in cells}
    if not marked - sheet.fresh and all(key != "fill" for key, _ in marks):
        return
    by_hand = Reading(name="direct", text="only by formatting the cells", prior=SIGN)
    by_rule = Reading(
        name="rules",
        text="also by a conditional rule",
        checks=[*_nothing_else(sheet, [], []), *visible(sheet, marked - sheet.fresh)],
        excepts=[_room_for_rules(sheet, len(marks)), *filter_buttons(sheet)],
        cues=[Plainly(Says("sheet_condition"), PROOF)],
    )
    yield sheet.book.choice("marks", f"How may {sheet.named(marked)} be marked?", [by_hand, by_rule], topic="marks")


def _nothing_else(sheet: Sheet, checked: Collection[Box], ruled: Collection[Box]) -> list[Json]:
    """The guard lets rules be added, so this holds the look of the cells outside the `checked` ranges."""
    used = {key for look in sheet.looks.all_values() for key in look}
    if used.isdisjoint(_MARKING_KEYS):
        return []
    has_seed = not (sheet.book.is_new or sheet.is_added or sheet.moves)
    keys = [key for key in _MARKING_KEYS if key in used or (has_seed and key in COLOUR_KEYS)]
    check = {
        "id": "nothing else is marked",
        "kind": "unchanged" if has_seed else "same_as",
        "aspect": "look",
        "only": [f"{sheet.pointer}/cells/*/{key}" for key in keys],
        "except": [*map(sheet.at, checked), *sheet.patterns(_free_to_look_anyhow(sheet, ruled))],
    }
    return [check]


def _free_to_look_anyhow(sheet: Sheet, ruled: Collection[Box]) -> set[Cell]:
    """Those marked by hand, which have checks of their own, and new cells where a mark would have no meaning."""
    by_hand = {cell for (key, _), cells in sheet.restyled.items() if key in _MARKING_KEYS for cell in cells}
    marked_columns = {column for _, column in by_hand & sheet.fresh}
    free = set(by_hand)
    for cell in sheet.fresh:
        _, column = cell
        is_among_marks = column in marked_columns and not is_top_of_column(sheet, cell)
        if not is_among_marks and not any(is_inside(cell, box) for box in ruled):
            free.add(cell)
    return free


def _by_rules(sheet: Sheet, rules: list[Json], *, keeps_old_rules: bool) -> Choice:
    pointer = f"{sheet.pointer}/conditional_rules"
    ranges = list(dict.fromkeys(split_range(each) for rule in rules for each in rule["range"].split()))
    if len(ranges) > _MOST_MARKED_RANGES:
        ranges = [bounds(corner for box in ranges for corner in (box[:2], box[2:]))]
    room = _room_for_rules(sheet, len(rules)) if keeps_old_rules else pointer
    given = [value for rule in rules for key, value in rule.get("look", {}).items() if key in COLOUR_KEYS]
    exact_colors = If(AnyOf(tuple(map(colours.gives_code, given))), True)
    probed = {"kind": "cells_compute", "sheet": sheet.name, "aspect": "look", "exact_colors": exact_colors}
    by_rules = Reading(
        name="rules",
        text="conditional rules that do the same, whatever the data",
        checks=[*({**probed, "range": range_name(box)} for box in ranges), *_nothing_else(sheet, ranges, ranges)],
        excepts=[room],
        prior=0 if keeps_old_rules else PROOF,
        cues=[Says("sheet_conditional_format", PROOF)],
    )
    readings = [by_rules]
    only_mark = all(rule.get("look") and set(rule["look"]) <= set(_MARKING_KEYS) for rule in rules)
    if only_mark and (marks := _marks(sheet, rules, ranges)):
        readings.append(_as_shown(sheet, marks, ranges, room))
    question = f"How must {', '.join(map(range_name, ranges))} be marked?"
    return sheet.book.choice("highlighted", question, readings, sheet.edits_of("conditional_rules"), topic="highlights")


def _marks(sheet: Sheet, rules: list[Json], ranges: list[Box]) -> dict[Cell, Json]:
    """What the rules give each cell in the end state."""
    given = {item for rule in rules for item in rule["look"].items()}
    marks = {}
    for cell, look in sheet.looks.items():
        own = sheet.new.get(cell, {})
        mark = {key: value for key, value in look.items() if (key, value) in given and own.get(key) != value}
        if mark and any(is_inside(cell, box) for box in ranges):
            marks[cell] = mark
    return marks


def _as_shown(sheet: Sheet, marks: Mapping[Cell, Json], ranges: list[Box], room: Entry) -> Reading:
    alike = defaultdict(list)
    for cell, mark in marks.items():
        alike[tuple(mark.items())].append(cell)
    matchers = {box: _mark_match(dict(mark)) for mark, cells in alike.items() for box in boxes(cells)}
    keys = sorted({key for mark in alike for key, _ in mark})
    if len(matchers) <= _MOST_MARKED_RANGES:
        checked = list(matchers)
        check = all_fit({sheet.at(box): match for box, match in matchers.items()}, aspect="look")
    else:
        checked = ranges
        values = {key: [value for mark in alike for other, value in mark if other == key] for key in keys}
        only = [colours.by_name_unless_given(sheet.at(box, key), values[key]) for box in ranges for key in keys]
        check = same_as(only, aspect="look")
    by_hand = [sheet.at(box, key) for box in few_boxes(marks, 1) for key in dict.fromkeys([*keys, *COLOUR_KEYS])]
    return Reading(
        name="shown",
        text="the same cells marked, by a rule or one by one",
        checks=[check, *visible(sheet, marks.keys() - sheet.fresh), *_nothing_else(sheet, checked, ranges)],
        excepts=[room, *by_hand, *filter_buttons(sheet)],
        prior=SIGN,
    )


def _mark_match(mark: Json) -> Any:
    where = {key: colours.colour_match(value) if key in COLOUR_KEYS else value for key, value in mark.items()}
    (key, value), *others = mark.items()
    if others or key not in COLOUR_KEYS:
        return {"where": where}
    return If(Plainly(colours.leaves_part_open()), colours.text_or_fill(value), {"where": where})
