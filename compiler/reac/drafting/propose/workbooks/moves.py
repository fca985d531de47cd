"""Rows and columns that were inserted, deleted, moved or sorted."""

from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.grids import Box, cells_in
from reac.changes.sorting import SortKey, orders
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Says
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.workbooks.book import Sheet, has_entry
from reac.drafting.propose.workbooks.ranges import bounds
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, range_name

_MOST_KEYS = 3


def moved_lines(sheet: Sheet) -> Iterator[Choice]:
    if sheet.moves is None or sheet.moved_box is None:
        return
    edits = list(sheet.edits_at(filter(sheet.is_moved, sheet.touched)))
    readings = [as_in_end([sheet.at(sheet.moved_box)], cues=[Says("sheet_ties", HINT)])]
    if sheet.is_sorted:
        readings += _sorts(sheet, _table_round(sheet, sheet.moved_box))
        yield sheet.book.choice("sorted", f'How must the rows of "{sheet.name}" be ordered?', readings, edits)
        return
    axis = sheet.moves.axis
    how = "inserted" if sheet.moves.inserted else "deleted" if sheet.moves.deleted else "moved"
    yield sheet.book.choice(f"{axis} {how}", f"What is required of the {axis} that moved?", readings, edits)
    if sheet.moves.inserted:
        # One program gives a new line the look of its neighbour, and another leaves it plain.
        spans = [(min(sheet.moves.inserted), max(sheet.moves.inserted))]
        if len(sheet.moves.inserted) <= spans[0][1] - spans[0][0]:
            spans = [(line, line) for line in sheet.moves.inserted[:10]]
        lines = [(a, 1, b, LAST_COLUMN) if axis == "rows" else (1, a, LAST_ROW, b) for a, b in spans]
        excepts = [sheet.at(line, key) for line in lines for key in ("fill", "border")]
        reading = Reading(name="free", text="any look", excepts=excepts)
        yield sheet.book.choice(f"look of new {axis}", f"How must the new {axis} look?", [reading])


def followers(sheet: Sheet) -> Iterator[Choice]:
    """Formulas that were respelled because what they read has moved or has another name."""
    outside = (cell for cell in sheet.touched if not sheet.is_moved(cell) and cell not in sheet.written)
    cells = [
        cell for cell in outside if "formula" in sheet.new.get(cell, {}) and any(sheet.edits_at([cell], ["formula"]))
    ]
    if cells:
        readings = [as_in_end(sheet.patterns(cells, "formula"))]
        question = f"What must the formulas in {sheet.named(cells)} read?"
        yield sheet.book.choice("formulas follow", question, readings, sheet.edits_at(cells, ["formula"]))


def _table_round(sheet: Sheet, box: Box) -> Box:
    """The rows that moved, in all the columns of their table."""
    top, left, bottom, right = box

    def is_used(column: int) -> bool:
        return any(has_entry(sheet.new.get((row, column))) for row in range(top, bottom + 1))

    while left > 1 and is_used(left - 1):
        left -= 1
    while is_used(right + 1):
        right += 1
    return top, left, bottom, right


def _row(sheet: Sheet, row: int, box: Box) -> dict[str, Any]:
    columns = range(box[1], box[3] + 1)
    return {column_letters(column): sheet.values[row, column] for column in columns if (row, column) in sheet.values}


def _with_unmoved_rows(sheet: Sheet, box: Box, key: SortKey) -> Box:
    """Rows at either end may have been in their place already. A heading and a total are out of the order."""
    top, left, bottom, right = box

    def follows(first: int, second: int) -> bool:
        pair = [_row(sheet, first, box), _row(sheet, second, box)]
        a, b = (row.get(key.column) for row in pair)
        is_alike = a is not None and b is not None and isinstance(a, str) == isinstance(b, str)
        kinds = [
            ["formula" in sheet.new.get((row, at), {}) for at in range(left, right + 1)] for row in (first, second)
        ]
        return is_alike and kinds[0] == kinds[1] and (a == b or key in orders(pair))

    while _row(sheet, top - 2, box) and follows(top - 1, top):
        top -= 1
    while follows(bottom, bottom + 1):
        bottom += 1
    return top, left, bottom, right


def _sorts(sheet: Sheet, moved: Box) -> Iterator[Reading]:
    """A reading for each column that the rows are in order of, and for each further one that orders its ties."""
    rows = [_row(sheet, row, moved) for row in range(moved[0], moved[2] + 1)]
    firsts = orders(rows)
    for first in firsts:
        box = _with_unmoved_rows(sheet, moved, first)
        pending = [[first]]
        for keys in pending:
            yield _sorted_by(sheet, box, keys, is_only_order=len(firsts) == 1)
            if len(keys) < _MOST_KEYS:
                pending += [[*keys, key] for key in orders(rows, keys)[:_MOST_KEYS]]


def _sorted_by(sheet: Sheet, box: Box, keys: Sequence[SortKey], *, is_only_order: bool) -> Reading:
    top, left, bottom, right = box
    headings = {column_letters(at): sheet.heading_of((top, at, top, at)) for at in range(left, right + 1)}
    names = [headings[key.column] for key in keys]
    check: Json = {"kind": "same_rows", "table": sheet.name}
    if _is_whole_table(sheet, box, list(headings.values())):
        check["sorted_by"] = names
    else:
        check |= {"range": range_name(box), "sorted_by": [key.column for key in keys]}

    def named(key: SortKey) -> Cue:
        return AnyOf((Mentions(headings[key.column], share=1), Gives(f"column {key.column}")))

    cues: list[Cue] = [AllOf(tuple(map(named, keys)), SIGN), Says("order", SIGN, about=names[0])]
    if len(keys) > 1:
        cues.append(AllOf((Says("sheet_ties"), *map(named, keys)), PROOF * len(keys)))
        cues.append(AllOf(tuple(Says("order", about=name) for name in names), SIGN * len(keys)))
    # What differs from row to row travels with its row.
    travelling = {"value", *(str(edit.path[-1]) for edit in sheet.edits_at(cells_in(box)))}
    return Reading(
        name="by-" + "-".join(key.column.lower() for key in keys),
        text=f"sorted by {', then '.join(names)}, with ties in any order",
        checks=[check],
        excepts=[*(sheet.at(box, key) for key in sorted(travelling)), *filter_buttons(sheet)],
        prior=(SIGN if is_only_order else 0) - PROOF * (len(keys) - 1),
        cues=cues,
    )


def _is_whole_table(sheet: Sheet, box: Box, headings: list[str]) -> bool:
    """Whether the sheet holds nothing but these rows under their headings, so that columns can go by name."""
    top, left, bottom, right = box
    is_all = left == 1 and bounds(sheet.values) == (top - 1, left, bottom, right)
    are_plain = all(sheet.values.get((top - 1, at)) == text == text.strip() for at, text in enumerate(headings, left))
    return is_all and are_plain and len(set(headings)) == len(headings) and not sheet.written


def filter_buttons(sheet: Sheet) -> list[str]:
    """They are one way to sort or to find rows, and do no harm if they stay."""
    return [] if "filter" in sheet.before or "filter" in sheet.after else [f"{sheet.pointer}/filter"]
