"""Formatting that was applied to cells, and their comments and links."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from reac.changes.grids import Cell, boxes
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, NEVER, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Says, Unless
from reac.drafting.propose.generic import side_effect
from reac.drafting.propose.values import Demand
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.cells import ENTRY_KEYS
from reac.drafting.propose.workbooks.colours import COLOUR_KEYS
from reac.drafting.propose.workbooks.number_formats import asks_for_format, format_demands, has_kind
from reac.drafting.propose.workbooks.ranges import MOST_RANGES, bounds, few_boxes, neighbours
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    DELIBERATE,
    INCIDENTAL,
    NO_VALUE,
    SOME_VALUE,
    all_fit,
    each_fits,
    not_asked,
    same_as,
    weighted,
    wordings,
)
from reac.runtime.reading.cell_address import split_range

# The words for each key. Those of a number format hang on its kind.
_WORDS = {
    "bold": "sheet_bold",
    "italic": "sheet_italic",
    "underline": "sheet_underline",
    "strike": "sheet_strike",
    "font": "sheet_font",
    "size": "sheet_font_size",
    "align": "sheet_alignment",
    "valign": "sheet_vertical_alignment",
    "wrap": "sheet_wrap",
    "border": "sheet_border",
    "comment": "sheet_note",
    "link": "sheet_link",
}
_NOUNS = {"color": "text colour", "align": "alignment", "valign": "vertical alignment", "size": "font size"}
# What a program changes by itself: it puts in a font that it has, and respells a format for its country.
_PROGRAMS_CHANGE = ("font", "valign", "number_format", "wrap")
# The largest size that the view leaves out as a default.
_PLAIN_SIZE = 11
_MOST_VALUES = 6


def asks_for_look(sheet: Sheet, cells: Collection[Cell]) -> Cue:
    """Whether the prompt speaks of any look that these cells have."""
    looks = {item for cell in cells for item in sheet.look_of(cell).items() if item[0] not in ENTRY_KEYS}
    return AnyOf(tuple(_asked(key, value) for key, value in sorted(looks, key=repr)))


def _asked(key: str, value: Any) -> Cue:
    if key == "number_format":
        return asks_for_format(value)
    if key in COLOUR_KEYS:
        if not value:
            return Says("sheet_colouring", PROOF)
        return AnyOf((colours.gives_colour(value), colours.leaves_colour_open()), PROOF)
    given = (Gives(value),) if key in ("font", "link") and value else ()
    return AnyOf((Says(_WORDS.get(key, "sheet_formatting")), *given), PROOF)


def looks(sheet: Sheet) -> Iterator[Choice]:
    by_key: dict[str, dict[Any, list[Cell]]] = defaultdict(dict)
    for (key, value), cells in sheet.restyled.items():
        by_key[key][value] = cells
    for key, groups in by_key.items():
        if len(groups) > (1 if key == "link" else _MOST_VALUES):
            yield _many_values(sheet, key, groups)
            continue
        for value, cells in groups.items():
            fresh = [cell for cell in cells if _is_new(sheet, cell)]
            kept = [cell for cell in cells if not _is_new(sheet, cell)]
            yield from (_one_value(sheet, key, value, part) for part in (kept, fresh) if part)


def _is_new(sheet: Sheet, cell: Cell) -> bool:
    return sheet.is_added or cell in sheet.fresh or (sheet.is_moved(cell) and cell not in sheet.old)


def _choice(sheet: Sheet, key: str, cells: list[Cell], readings: list[Reading]) -> Choice:
    noun = _NOUNS.get(key, key.replace("_", " "))
    question = f"What is required of the {noun} of {sheet.named(cells)}?"
    return sheet.book.choice(noun, question, readings, sheet.edits_at(cells, [key]), topic=noun)


def _unasked(sheet: Sheet, key: str, cells: list[Cell]) -> Reading:
    patterns = sheet.patterns(cells, key)
    copied = Says("sheet_same_look", -PROOF)
    if all(_is_new(sheet, cell) for cell in cells):
        return not_asked(patterns, cues=[copied, _may_be_meant(sheet, key)])
    is_incidental = key in _PROGRAMS_CHANGE or set(cells) <= _formatted_in_passing(sheet, key, cells)
    prior = INCIDENTAL if is_incidental else DELIBERATE
    if any(map(sheet.is_moved, cells)):
        return not_asked(patterns, prior, [copied])
    return side_effect(patterns, prior, [copied])


def _formatted_in_passing(sheet: Sheet, key: str, cells: list[Cell]) -> set[Cell]:
    """Typing a date or a link formats its cell, merging centres, and pasting draws the borders of its neighbours."""
    merged = {split_range(edit.value)[:2] for edit in sheet.edits_of("merges") if isinstance(edit.value, str)}
    linked = {cell for cell in cells if key != "link" and any(sheet.edits_at([cell], ["link"]))}
    beside = {cell for cell in cells if key == "border" and not sheet.fresh.isdisjoint(neighbours(cell))}
    return sheet.written | merged | linked | beside


def _may_be_meant(sheet: Sheet, key: str) -> Cue:
    """The prompt speaks of such a look, in words that fit none that the example has. That leaves a doubt."""
    words = {"number_format": "sheet_any_format", "fill": "sheet_fill", "color": "sheet_font_colour"}
    if key not in words:
        return NEVER
    given = [value for other, value in sheet.restyled if other == key and value]
    given += [rule["look"][key] for rule in sheet.after.get("conditional_rules", ()) if key in rule.get("look", ())]
    return AllOf((Says(words[key]), Unless(AnyOf(tuple(_asked(key, value) for value in given)))), -SIGN - HINT)


def _many_values(sheet: Sheet, key: str, groups: dict[Any, list[Cell]]) -> Choice:
    cells = [cell for group in groups.values() for cell in group]
    asked = AnyOf(tuple(_asked(key, value) for value in list(groups)[:_MOST_VALUES]), PROOF)
    patterns = sheet.patterns(cells, key)
    exact = Reading(
        name="exact", text="as in the end state", checks=[same_as(patterns)], excepts=patterns, cues=[asked]
    )
    return _choice(sheet, key, cells, [exact, _unasked(sheet, key, cells)])


def _one_value(sheet: Sheet, key: str, value: Any, cells: list[Cell]) -> Choice:
    excepts = [*sheet.patterns(cells, key), *_whole_lines(sheet, key, cells)]
    demands = _demands(sheet, key, value, cells)
    readings = [each.reading(_checks(sheet, key, value, cells, each.match), excepts) for each in demands]
    ranges = list(boxes(cells))
    if key == "number_format" and value and not has_kind(value):
        alike = Demand("shown", "any format that shows the same", None, [weighted(asks_for_format(value), CLOSER)])
        readings.append(alike.reading([same_as(sheet.patterns(cells), aspect="text")], excepts))
    if key in COLOUR_KEYS and value and len(ranges) <= MOST_RANGES:
        checks = [all_fit({sheet.at(box): colours.text_or_fill(value) for box in ranges}, aspect="look")]
        cue = AllOf((colours.leaves_part_open(), colours.gives_colour(value)), CLOSER)
        either_part = Demand("text-or-fill", "the text or its background in that colour", None, [cue])
        readings.append(either_part.reading(checks, [*excepts, *sheet.patterns(cells, *COLOUR_KEYS)]))
    return _choice(sheet, key, cells, [*readings, _unasked(sheet, key, cells)])


def _whole_lines(sheet: Sheet, key: str, cells: list[Cell]) -> list[str]:
    """Whoever fills a table's row may select the whole row."""
    top, left, bottom, right = bounds(cells)
    if key != "fill" or top < bottom or sheet.is_added or not sheet.new:
        return []
    _, first_column, _, last_column = bounds(sheet.new)
    if (left, right) != (first_column, last_column):
        return []
    return [f"{sheet.pointer}/formats/{top}:{top}", f"{sheet.pointer}/cells/{top}:{top}/fill"]


def _demands(sheet: Sheet, key: str, value: Any, cells: list[Cell]) -> Iterator[Demand]:
    asked = _asked(key, value)
    if not all(_is_new(sheet, cell) for cell in cells):
        asked = AnyOf((asked, Says("sheet_restyling")), PROOF)
    if key == "number_format":
        yield from format_demands(value)
    elif value is None:
        yield Demand("exact", "none", NO_VALUE, [asked])
    elif key in COLOUR_KEYS:
        yield Demand("exact", value, value, [Says("sheet_same_look", CLOSER)], prior=-PROOF / 2)
        yield Demand("named", "that colour, as closely as the request gives it", colours.colour_match(value), [asked])
    elif key == "comment":
        yield from (replace(each, prior=each.prior + PROOF) for each in wordings(value))
    elif key == "size":
        yield Demand("exact", f"{value} points", value, [asked, Gives(value, PROOF)])
        before = max(sheet.old.get(cell, {}).get("size", _PLAIN_SIZE) for cell in cells)
        word, bound = ("more", "above") if value > before else ("less", "below")
        cue = AllOf((asked, Says(word), Unless(Says("amount", about="size font point pt"))), CLOSER)
        yield Demand(word, f"any size {bound} {before}", {bound: before}, [cue])
    else:
        yield Demand("exact", "as in the end state", value, [asked])
        if key == "border":
            yield Demand("any", "any border", SOME_VALUE, prior=-PROOF)


def _checks(sheet: Sheet, key: str, value: Any, cells: list[Cell], match: Any) -> list[Json]:
    """Looks are read once conditional rules are applied, since a rule is another way to give them."""
    aspect = {"aspect": "look"} if key in (*COLOUR_KEYS, "bold", "italic") else {}
    ranges = list(boxes(cells))
    if key == "font" and value is None:
        # The view names a country's default font, and a comparison does not.
        return [same_as(sheet.patterns(cells, key))]
    if key == "number_format" and len(ranges) <= _MOST_VALUES:
        # A comparison does not see the format of a formula that has it from what it reads.
        return [each_fits(sheet.at(box, key), match) for box in ranges]
    if len(ranges) <= MOST_RANGES:
        return [all_fit({sheet.at(box, key): match for box in ranges}, **aspect)]
    only = [colours.by_name_unless_given(sheet.at(box, key), [value]) for box in few_boxes(cells)]
    return [same_as(only, **aspect)]
