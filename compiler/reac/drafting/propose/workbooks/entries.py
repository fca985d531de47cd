"""What was typed into cells, or cleared from them: formulas, values, headings and labels."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from statistics import median
from typing import Any

from reac.changes.grids import Box, Cell, address, boxes, cells_in
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, NEVER, PROOF, SIGN, AllOf, Cue, Gives, If, Plainly, Says, Unless
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.values import FLOAT_NOISE
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.captions import is_caption, is_top_of_column
from reac.drafting.propose.workbooks.cells import ENTRY_KEYS, has_entry
from reac.drafting.propose.workbooks.formulas import formula_readings, functions
from reac.drafting.propose.workbooks.ranges import MOST_RANGES, bounds, few_boxes
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    MOST_CHECKS,
    NO_VALUE,
    SOME_VALUE,
    each_fits,
    fits,
    same_as,
    says_any,
    visible,
    wordings,
)
from reac.formats.sheets.reader.cell_values import holds_text
from reac.knowledge.values import is_number
from reac.runtime.reading.cell_address import range_name

_ADDRESS = re.compile(r"@|://|www\.|HYPERLINK")
_MOST_CAPTIONS = 12
_MOST_LISTED = 20
_LARGEST_RATIO = 10
# A number format with one of these shows the figure.
_DIGIT_MARKS = ("0", "#", "?", "@", "General")


def entries(sheet: Sheet, cells: Collection[Cell]) -> Iterator[Choice]:
    """The choices for these of the sheet's written cells."""
    captions, formulas, typed = by_kind(sheet, cells)
    if formulas:
        question = f"What must {sheet.named(formulas)} hold?"
        readings = [*formula_readings(sheet, formulas, _visible_if_fresh(sheet, formulas)), *_as_shown(sheet, formulas)]
        yield _choice(sheet, formulas, question, readings, topic="formulas")
        yield from functions(sheet, formulas)
    if typed and _go_together(sheet, typed):
        yield _choice(sheet, typed, f"What must {sheet.named(typed)} hold?", _typed_readings(sheet, typed))
    else:
        yield from (_one_value(sheet, cell) for cell in typed)
    yield from (_caption(sheet, cell) for cell in captions)


def nothing_attached(sheet: Sheet) -> Iterator[Choice]:
    """A new entry may have any look, but no comment or link that the example's lacks, and may not be crossed out."""
    cells = [sheet.new[cell] for cell in sheet.fresh]
    keys = [key for key in ("comment", "link", "strike") if not any(key in cell for cell in cells)]
    # A program makes a link of an address as it is typed.
    if "link" in keys and any(_ADDRESS.search(str(cell.get("value") or cell.get("formula"))) for cell in cells):
        keys.remove("link")
    ranges = list(boxes(sheet.fresh))
    if keys and 0 < len(ranges) <= MOST_RANGES:
        is_bare = {"any_of": [NO_VALUE, {"where": dict.fromkeys(keys, NO_VALUE)}]}
        checks = [each_fits(sheet.at(box), is_bare) for box in ranges]
        if sheet.is_added and not any(key in cell for cell in sheet.new.all_values() for key in keys):
            # Its entries may stand in other cells than the example's.
            checks = [fits(f"{sheet.pointer}/cells", {"every": is_bare})]
        reading = Reading(name="exact", text="nothing", checks=[_as_one_guard(checks)])
        yield sheet.book.choice("nothing attached", "", [reading])


def no_percentages(sheet: Sheet) -> Iterator[Choice]:
    """A new amount may have any number format that shows it: no percentage, where 56 is 5600%, and no mere words."""
    columns = defaultdict(list)
    for cell in sheet.fresh:
        if is_number(sheet.values.get(cell)):
            _, column = cell
            columns[column].append(cell)
    amounts = [cell for cells in columns.values() if _are_amounts(sheet, cells) for cell in cells]
    ranges = list(boxes(amounts))
    if 0 < len(ranges) <= MOST_RANGES:
        shows_digits = [{"contains": mark} for mark in _DIGIT_MARKS]
        is_unscaled = {"any_of": [NO_VALUE, {"any_of": shows_digits, "not": {"ends_with": "0%"}}]}
        checks = [each_fits(sheet.at(box, "number_format"), is_unscaled) for box in ranges]
        unless_asked = If(Unless(Says("sheet_percentage")), _as_one_guard(checks))
        yield sheet.book.choice("no percentage", "", [Reading(name="exact", text="none", checks=[unless_asked])])


def _are_amounts(sheet: Sheet, cells: list[Cell]) -> bool:
    """Whether these figures of one column cannot be ratios."""
    codes = {sheet.look_of(cell).get("number_format", "0") for cell in cells}
    if any("%" in code or not any(mark in code for mark in _DIGIT_MARKS) for code in codes):
        return False
    figures = [abs(sheet.values[cell]) for cell in cells]
    are_counts = max(figures) > 1 and all(figure % 1 == 0 for figure in figures)
    return are_counts or median(figures) > _LARGEST_RATIO


def _as_one_guard(checks: list[Json]) -> Json:
    check = checks[0] if len(checks) == 1 else {"kind": "all_of", "checks": checks}
    return {**check, "guard": True}


def _go_together(sheet: Sheet, typed: list[Cell]) -> bool:
    """Whether they are a filled range, and not a few values that were each set."""
    (top, left, bottom, right), *others = boxes(typed)
    fewest_rows = 2 if left < right else 3
    is_list = not others and bottom - top + 1 >= fewest_rows
    return is_list or len(typed) > MOST_CHECKS or any("formula" in sheet.old.get(cell, {}) for cell in typed)


def by_kind(sheet: Sheet, cells: Collection[Cell]) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """Headings and labels, formulas, and the other values."""
    formulas = sorted(cell for cell in cells if "formula" in sheet.new[cell])
    constants = sorted(cell for cell in cells if "formula" not in sheet.new[cell])
    captions = [cell for cell in constants if is_caption(sheet, cell)][:_MOST_CAPTIONS]
    return captions, formulas, [cell for cell in constants if cell not in captions]


def _choice(sheet: Sheet, cells: list[Cell], question: str, readings: list[Reading], topic: str = "") -> Choice:
    """A cell that was empty may have any look in which it can be seen. Any other keeps the one that it had."""
    fresh = [cell for cell in cells if cell in sheet.fresh]
    excepts, warning = freed(sheet, cells), _unseen(sheet, fresh)
    own = [replace(reading, excepts=excepts, warning=warning) for reading in readings]
    strictest = Reading(name="example", text="just what the example has", as_end=sheet.patterns(cells), prior=-PROOF)
    rewritten = [cell for cell in cells if cell not in sheet.fresh]
    edits = [*sheet.edits_at(fresh), *sheet.edits_at(rewritten, ENTRY_KEYS)]
    edits += sheet.edits_at((cell for cell in rewritten if holds_text(sheet.new[cell])), ["number_format"])
    return sheet.book.choice(sheet.heading_of(bounds(cells)), question, [*own, strictest], edits, topic)


def freed(sheet: Sheet, cells: Collection[Cell]) -> list[str]:
    fresh = [cell for cell in cells if cell in sheet.fresh]
    rewritten = [cell for cell in cells if cell not in sheet.fresh]
    held = {key for cell in rewritten for side in (sheet.old, sheet.new) for key in side[cell]}
    keys = [key for key in ENTRY_KEYS if key in held or key in ("value", "formula")]
    # A number that became a text has no number format.
    as_text = [cell for cell in rewritten if "number_format" in sheet.old[cell] and holds_text(sheet.new[cell])]
    return [*sheet.patterns(fresh), *sheet.patterns(rewritten, *keys), *sheet.patterns(as_text, "number_format")]


def _unseen(sheet: Sheet, fresh: list[Cell]) -> str:
    has_results = any(cell in sheet.values for cell in fresh)
    if has_results and not any(cell in sheet.texts for cell in fresh):
        return f"{sheet.book.work.path}: nobody can see what the end state has in {sheet.named(fresh)}"
    return ""


def _visible_if_fresh(sheet: Sheet, cells: Collection[Cell]) -> list[Json]:
    return visible(sheet, [cell for cell in cells if cell in sheet.fresh])


def _as_shown(sheet: Sheet, cells: list[Cell]) -> Iterator[Reading]:
    """A number in a format and a text that reads the same are one answer, if the request is about what is shown."""
    if not sheet.fresh.issuperset(cells):
        return
    first = next((cell for cell in cells if cell in sheet.texts), None)
    if first is None:
        return
    is_spelled_out = isinstance(sheet.values.get(first), str) or "number_format" in sheet.new[first]
    if is_spelled_out and sheet.texts[first][0].isdigit():
        cue = AllOf((Says("sheet_spelling"), Unless(says_any("sheet_formula", "sheet_as_text"))), CLOSER)
        check = same_as(sheet.patterns(cells), aspect="text")
        yield Reading(name="shown", text="anything that shows the same", checks=[check], cues=[cue])


def same_values(sheet: Sheet, cells: Collection[Cell]) -> Json:
    return same_as(sheet.patterns(cells), aspect="values", id=sheet.heading_of(bounds(cells)))


def _typed_readings(sheet: Sheet, cells: list[Cell]) -> list[Reading]:
    seen = _visible_if_fresh(sheet, cells)
    values = same_values(sheet, cells)
    readings = [Reading(name="values", text="those values, typed or computed", checks=[values, *seen], prior=SIGN)]
    were_formulas = any("formula" in sheet.old.get(cell, {}) for cell in cells)
    no_formula = {"any_of": [NO_VALUE, {"where": {"formula": NO_VALUE}}]}
    no_formulas = [each_fits(sheet.at(box), no_formula, id="no formulas") for box in few_boxes(cells, MOST_CHECKS)]
    if len(no_formulas) == len(sheet.patterns(cells)):
        typed = Reading(name="typed", text="those values, and no formulas", checks=[values, *no_formulas, *seen])
        cue = Plainly(Says("sheet_no_formula"), PROOF)
        readings.insert(0, replace(typed, prior=PROOF if were_formulas else 0, cues=[cue]))
    top, _, bottom, _ = box = bounds(cells)
    if top < bottom and len(seen) == 1 and list(boxes(cells)) == [box] and sheet.fresh.issuperset(cells):
        rows = {"kind": "same_rows", "table": sheet.name, "range": range_name(box)}
        cues = [Says("any_order", PROOF), _has_no_order(sheet, box)]
        readings.append(Reading(name="any-order", text="those rows, in any order", checks=[rows, *seen], cues=cues))
    return [*readings, *_as_shown(sheet, cells)]


def _has_no_order(sheet: Sheet, box: Box) -> Cue:
    """The distinct values of a column have none, nor have records that the prompt lists for the end of a table."""
    top, left, bottom, right = box
    values = [sheet.new[cell]["value"] for cell in cells_in(box)]
    if left == right:
        return Unless(says_any("order", "position"), PROOF) if _are_distinct_values(sheet, values) else NEVER
    above = [(row, column) for row in (top - 2, top - 1) for column in (left, right)]
    is_appended = all(has_entry(sheet.old.get(cell)) for cell in above) and (top, left - 1) not in sheet.old
    if not is_appended or bottom - top >= _MOST_LISTED:
        return NEVER
    names = [value for value in values if holds_text({"value": value}) and value not in sheet.book.old_values]
    return AllOf((Gives(names), Unless(Says("order"))), PROOF) if names else NEVER


def _are_distinct_values(sheet: Sheet, values: list[Any]) -> bool:
    """Whether they are each value of a column of the seed, once."""
    distinct = set(values)
    longer = (column for column in sheet.book.old_columns if len(column) > len(values) + 1)
    return len(distinct) == len(values) and any(set(column[1:]) == distinct for column in longer)


def cell_fits(sheet: Sheet, cell: Cell, match: object) -> Json:
    """Where the end state shows the cell, what it shows must fit."""
    check = {"kind": "cell_equals", "sheet": sheet.name, "cell": address(cell), "match": match}
    is_shown_as_it_is = sheet.texts.get(cell) == sheet.new[cell]["value"]
    return {**check, "aspect": "text"} if is_shown_as_it_is else check


def _one_value(sheet: Sheet, cell: Cell) -> Choice:
    value = sheet.new[cell]["value"]
    check = {"kind": "cell_equals", "sheet": sheet.name, "cell": address(cell), "value": value}
    if isinstance(value, float):
        check = cell_fits(sheet, cell, {"equals": value, **FLOAT_NOISE})
    checks = [check, *_visible_if_fresh(sheet, [cell])]
    readings = [Reading(name="exact", text=repr(value), checks=checks, prior=SIGN, cues=[Gives(value, PROOF)])]
    if isinstance(value, str) and value not in sheet.book.old_values and sheet.texts.get(cell) == value:
        checks = [cell_fits(sheet, cell, _other_than_before(sheet, cell, SOME_VALUE))]
        readings.append(Reading(name="any", text="any text", checks=checks, cues=[Says("own_words", SIGN + HINT)]))
    return _choice(sheet, [cell], f"What must {sheet.named([cell])} hold?", readings, topic="values")


def _other_than_before(sheet: Sheet, cell: Cell, match: Json) -> Json:
    old = sheet.old.get(cell, {})
    return {**match, "not": old["value"]} if match is SOME_VALUE and "value" in old else match


def _caption(sheet: Sheet, cell: Cell) -> Choice:
    text = sheet.new[cell]["value"]
    exact, *looser = wordings(text)
    if text in sheet.book.old_values and is_top_of_column(sheet, cell):
        # It may have been copied because that was the request.
        exact = replace(exact, prior=SIGN, cues=[*exact.cues, Says("sheet_heading")])
    readings = []
    for demand in (exact, *looser):
        match = _other_than_before(sheet, cell, demand.match)
        readings.append(demand.reading([cell_fits(sheet, cell, match)]))
    choice = _choice(sheet, [cell], f"What must {sheet.named([cell])} say?", readings, topic="headings")
    return replace(choice, name=f"heading {address(cell)}")


def cleared(sheet: Sheet) -> Iterator[Choice]:
    """An empty cell shows nothing of its font, so that goes with its entry."""
    cells = [cell for cell in sheet.touched if has_entry(sheet.old.get(cell)) and not has_entry(sheet.new.get(cell))]
    cells = [cell for cell in cells if not sheet.is_moved(cell) and cell not in sheet.values]
    if not cells:
        return
    patterns = sheet.patterns(cells)
    empty = Reading(
        name="empty", text="nothing, in any look", checks=[same_as(patterns, aspect="values")], excepts=patterns
    )
    readings = [as_in_end(patterns, cues=[Says("sheet_formatting", PROOF)]), replace(empty, prior=SIGN)]
    yield sheet.book.choice("cleared", f"What must be left in {sheet.named(cells)}?", readings, sheet.edits_at(cells))
