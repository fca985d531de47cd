"""Pivot tables: by their definitions, or as one way to make a summary."""

from collections.abc import Iterator
from dataclasses import replace

from reac.changes.grids import cells_in
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import PROOF, SIGN, If, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.readings import absent, same_as
from reac.drafting.propose.workbooks.summaries import all_legible, grouped_figures, labelled
from reac.runtime.reading.cell_address import split_range

# A program's choice, unless these words ask for it.
_LAYOUT = {"order": "order", "no_total_row": "sheet_grand_total", "no_total_column": "sheet_grand_total"}
_MOST_CELLS = 1000


def pivots(sheet: Sheet) -> Iterator[Choice]:
    if not sheet.has_changed("pivots") or "pivots" not in sheet.after:
        return
    pointer = f"{sheet.pointer}/pivots"
    layout = [If(Unless(Says(word_class)), f"{pointer}/*/{key}") for key, word_class in _LAYOUT.items()]
    defined = same_as([pointer], layout)
    exact = Reading(name="pivot", text="a pivot table of the same fields", checks=[defined], excepts=[pointer])
    readings = [replace(exact, cues=[Says("sheet_pivot", PROOF), Says("order", PROOF)])]
    if "pivots" not in sheet.before and (figures := _as_figures(sheet)):
        # A pivot table is held to its definition, since its cells may be stale.
        by_hand = {"kind": "all_of", "checks": [absent(pointer), *figures]}
        size = sum(len(list(cells_in(split_range(pivot["range"])))) for pivot in sheet.view["pivots"])
        room: Entry = {"pointer": f"{sheet.pointer}/cells", "added": {"at_most": 2 * size}}
        checks = [{"id": "summary", "kind": "any_of", "checks": [defined, by_hand]}]
        text = "the same figures, in a pivot table or not"
        readings.append(Reading(name="figures", text=text, checks=checks, excepts=[pointer, room], prior=SIGN))
    question = f'What must the summary on "{sheet.name}" be?'
    yield sheet.book.choice("pivot", question, readings, sheet.edits_of("pivots"), topic="pivots")


def _as_figures(sheet: Sheet) -> list[Json]:
    """Checks for the same figures in plain cells, if each pivot table is a simple list."""
    checks = []
    for pivot in sheet.view["pivots"]:
        top, left, bottom, right = box = split_range(pivot.get("range", ""))
        is_list = len(pivot.get("rows", ())) == 1 and "columns" not in pivot
        is_small = top and (bottom - top + 1) * (right - left + 1) <= _MOST_CELLS
        table = grouped_figures(sheet, list(cells_in(box))) if is_list and is_small else {}
        if not table:
            return []
        checks.append(labelled(sheet, table))
    return [*checks, *all_legible(sheet)]
