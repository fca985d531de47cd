"""The keys that a sheet's rows may have been sorted by."""

from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.grids import Box, cells_in
from reac.changes.sorting import SortKey, orders
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Says
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.cells import has_entry
from reac.drafting.propose.workbooks.ranges import bounds
from reac.drafting.propose.workbooks.rules import filter_buttons
from reac.runtime.reading.cell_address import column_letters, range_name

_MOST_KEYS = 3


def sort_readings(sheet: Sheet, moved: Box) -> Iterator[Reading]:
    """A reading for each column that the rows are in order of, and for each further one that orders its ties."""
    table = _with_unmoved_columns(sheet, moved)
    top, _, bottom, _ = table
    rows = [_row(sheet, row, table) for row in range(top, bottom + 1)]
    firsts = orders(rows)
    for first in firsts:
        box = _with_unmoved_rows(sheet, table, first)
        # What differs from row to row travels with its row.
        travelling = {"value", *(str(edit.path[-1]) for edit in sheet.edits_at(cells_in(box)))}
        excepts = [*(sheet.at(box, key) for key in sorted(travelling)), *filter_buttons(sheet)]
        queue = [[first]]
        for keys in queue:
            yield _sorted_by(sheet, box, keys, excepts, is_only_order=len(firsts) == 1)
            if len(keys) < _MOST_KEYS:
                queue += [[*keys, key] for key in orders(rows, keys)[:_MOST_KEYS]]


def _with_unmoved_columns(sheet: Sheet, box: Box) -> Box:
    top, left, bottom, right = box

    def is_used(column: int) -> bool:
        return any(has_entry(sheet.new.get((row, column))) for row in range(top, bottom + 1))

    while left > 1 and is_used(left - 1):
        left -= 1
    while is_used(right + 1):
        right += 1
    return top, left, bottom, right


def _with_unmoved_rows(sheet: Sheet, box: Box, key: SortKey) -> Box:
    """Rows at either end may have been in their place already. A heading and a total are out of the order."""
    top, left, bottom, right = box
    while _row(sheet, top - 2, box) and _next_row_is_in_order(sheet, top - 1, box, key):
        top -= 1
    while _next_row_is_in_order(sheet, bottom, box, key):
        bottom += 1
    return top, left, bottom, right


def _next_row_is_in_order(sheet: Sheet, row: int, box: Box, key: SortKey) -> bool:
    upper, lower = _row(sheet, row, box), _row(sheet, row + 1, box)
    first, second = upper.get(key.column), lower.get(key.column)
    if first is None or second is None or isinstance(first, str) != isinstance(second, str):
        return False
    if _formula_columns(sheet, row, box) != _formula_columns(sheet, row + 1, box):
        return False
    return first == second or key in orders([upper, lower])


def _columns(box: Box) -> range:
    _, left, _, right = box
    return range(left, right + 1)


def _row(sheet: Sheet, row: int, box: Box) -> dict[str, Any]:
    """Its values by their columns' letters."""
    filled = [column for column in _columns(box) if (row, column) in sheet.values]
    return {column_letters(column): sheet.values[row, column] for column in filled}


def _formula_columns(sheet: Sheet, row: int, box: Box) -> list[int]:
    return [column for column in _columns(box) if "formula" in sheet.new.get((row, column), {})]


def _sorted_by(sheet: Sheet, box: Box, keys: Sequence[SortKey], excepts: list[str], *, is_only_order: bool) -> Reading:
    top, _, _, _ = box
    headings = {column_letters(column): sheet.heading_of((top, column, top, column)) for column in _columns(box)}
    letters = [key.column for key in keys]
    names = [headings[letter] for letter in letters]
    check: Json = {"kind": "same_rows", "table": sheet.name}
    if _is_whole_table(sheet, box, list(headings.values())):
        check["sorted_by"] = names
    else:
        check |= {"range": range_name(box), "sorted_by": letters}
    return Reading(
        name="by-" + "-".join(letters).lower(),
        text=f"sorted by {', then '.join(names)}, with ties in any order",
        checks=[check],
        excepts=excepts,
        prior=(SIGN if is_only_order else 0) - PROOF * (len(keys) - 1),
        cues=_cues(names, letters),
    )


def _cues(names: Sequence[str], letters: Sequence[str]) -> list[Cue]:
    pairs = zip(names, letters, strict=True)
    are_named = tuple(AnyOf((Mentions(name, share=1), Gives(f"column {letter}"))) for name, letter in pairs)
    cues: list[Cue] = [AllOf(are_named, SIGN), Says("order", SIGN, about=names[0])]
    if len(names) > 1:
        cues.append(AllOf((Says("sheet_ties"), *are_named), PROOF * len(names)))
        cues.append(AllOf(tuple(Says("order", about=name) for name in names), SIGN * len(names)))
    return cues


def _is_whole_table(sheet: Sheet, box: Box, headings: list[str]) -> bool:
    """Whether the sheet holds nothing but these rows under their headings, so that columns can go by name."""
    top, left, bottom, right = box
    if sheet.written or left > 1 or len(set(headings)) < len(headings):
        return False
    above = [sheet.values.get((top - 1, column)) for column in _columns(box)]
    are_plain = above == headings == [heading.strip() for heading in headings]
    return are_plain and bounds(sheet.values) == (top - 1, left, bottom, right)
