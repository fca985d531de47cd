"""Rows and columns that were inserted, deleted, moved or sorted."""

from collections.abc import Iterator

from reac.changes.grids import Moves
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, Says
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.sorts import sort_readings
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW

_MOST_SPANS = 10


def moved_lines(sheet: Sheet) -> Iterator[Choice]:
    moves, box = sheet.moves, sheet.moved_box
    if moves is None or box is None:
        return
    edits = list(sheet.edits_at(filter(sheet.is_moved, sheet.touched)))
    readings = [as_in_end([sheet.at(box)], cues=[Says("sheet_ties", HINT)])]
    if sheet.is_sorted:
        readings += sort_readings(sheet, box)
        yield sheet.book.choice("sorted", f'How must the rows of "{sheet.name}" be ordered?', readings, edits)
        return
    if moves.inserted:
        yield sheet.book.choice(f"{moves.axis} inserted", "", readings, edits)
        yield _look_of_new_lines(sheet, moves)
    else:
        yield sheet.book.choice(f"{moves.axis} {'deleted' if moves.deleted else 'moved'}", "", readings, edits)


def _look_of_new_lines(sheet: Sheet, moves: Moves) -> Choice:
    """One program gives a new row or column the look of its neighbour, and another leaves it plain."""
    first, last = min(moves.inserted), max(moves.inserted)
    are_adjacent = len(moves.inserted) > last - first
    spans = [(first, last)] if are_adjacent else [(line, line) for line in moves.inserted[:_MOST_SPANS]]
    excepts = []
    for start, end in spans:
        box = (start, 1, end, LAST_COLUMN) if moves.axis == "rows" else (1, start, LAST_ROW, end)
        excepts += [sheet.at(box, "fill"), sheet.at(box, "border")]
    return sheet.book.choice(f"look of new {moves.axis}", "", [Reading(name="free", text="any look", excepts=excepts)])


def followers(sheet: Sheet) -> Iterator[Choice]:
    """Formulas that were respelled because what they read has moved or has another name."""
    outside = [cell for cell in sheet.touched if not sheet.is_moved(cell) and cell not in sheet.written]
    formulas = [cell for cell in outside if "formula" in sheet.new.get(cell, {})]
    cells = [cell for cell in formulas if any(sheet.edits_at([cell], ["formula"]))]
    if cells:
        readings = [as_in_end(sheet.patterns(cells, "formula"))]
        yield sheet.book.choice("formulas follow", "", readings, sheet.edits_at(cells, ["formula"]))
