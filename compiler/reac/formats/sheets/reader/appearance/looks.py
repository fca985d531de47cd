"""The `look` and `text` aspects of a workbook."""

from __future__ import annotations

import bisect
import functools
from typing import Any

from reac.formats.sheets.reader.appearance.conditional import SheetRules
from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.results import sheets_values
from reac.formats.sheets.reader.calculation.shown_text import formatted_text
from reac.formats.sheets.reader.calculation.values import Uncalculable
from reac.formats.sheets.reader.meaning import workbook_meaning
from reac.formats.sheets.reader.places import address_place, box_holds, box_size, place_address, places_in_box
from reac.formats.sheets.reader.sheet_builder import LOOK_KEYS, PLAIN_LOOKS, joined_spans
from reac.runtime.matching.colours import colour_name
from reac.runtime.reading.cell_address import column_number, split_range

# How far past the cells in use a rule is followed.
RULE_REACH_ROWS = 100
RULE_REACH_COLUMNS = 10
# What shows in an empty cell.
BLANK_LOOK_KEYS = ("fill", "border", "uncalculated_rule")
# Text cannot be made out if no channel of its colour differs from the fill's by this much, or below this size.
LEAST_CONTRAST = 24
LEAST_TEXT_SIZE = 3


class SheetLooks:
    """The looks of a sheet's cells. `sheet` is its view or its meaning."""

    def __init__(self, sheet: dict[str, Any], calculator: Calculator) -> None:
        self.sheet, self.calculator = sheet, calculator
        self.rules = SheetRules(sheet, calculator)
        self.formats = [(split_range(cells), look) for cells, look in sheet.get("formats", {}).items()]

    def own_look(self, place: int) -> dict[str, Any]:
        cell = self.sheet["cells"].get(place_address(place))
        if cell is None:
            self.calculator.budget.spend(len(self.formats))
            lines = [look for box, look in self.formats if box_holds(box, place)]
            cell = lines[-1] if lines else {}
        return {key: cell[key] for key in LOOK_KEYS if key in cell}

    def is_plain(self, address: str, place: int) -> bool:
        """A quick test that a cell has no look, which is so of most."""
        cell = self.sheet["cells"].get(address)
        if cell is None or not cell.keys().isdisjoint(LOOK_KEYS):
            return False
        return not (self.rules.rules and any(applied.covers(place) for applied in self.rules.rules))

    def ruled_look(self, place: int) -> dict[str, Any]:
        look = self.rules.look_at(place)
        sheet = self.calculator.sheet(self.sheet["name"])
        if look and self.calculator.known[sheet].get(place) is None and sheet.formula_at(place) is None:
            return {key: look[key] for key in BLANK_LOOK_KEYS if key in look}
        return look

    def look(self, place: int, ruled: dict[str, Any] | None = None) -> dict[str, Any]:
        """`ruled` is its `ruled_look`, if that is at hand."""
        look = {**self.own_look(place), **(self.ruled_look(place) if ruled is None else ruled)}
        return {key: value for key, value in look.items() if value not in PLAIN_LOOKS.get(key, ())}

    def places(self) -> list[int]:
        """The cells that may have a look."""
        places = set(map(address_place, self.sheet["cells"]))
        last_row = (max(places, default=0) >> 15) + RULE_REACH_ROWS
        last_column = max((place & 32767 for place in places), default=0) + RULE_REACH_COLUMNS
        for applied in self.rules.rules:
            for top, left, bottom, right in applied.boxes:
                reached = top, left, min(bottom, last_row), min(right, last_column)
                self.calculator.budget.spend(20 * box_size(reached))
                places.update(places_in_box(reached))
        return sorted(places)


def sheets_look(view: dict[str, Any]) -> dict[str, Any]:
    """Each cell's look once conditional rules are applied, so that a rule and a direct format read alike.

    Beside a colour stands its everyday name, for comparing looks when any red will do. A cell whose look hides
    what it holds is `illegible`.
    """
    calculator = Calculator(FormulaBook(view))
    sheets = []
    for sheet in workbook_meaning(view)["sheets"]:
        kept = {key: sheet[key] for key in ("name", "formats", "merges") if key in sheet}
        sheets.append({**kept, "cells": cell_looks(sheet, calculator)})
    return {"sheets": sheets}


def cell_looks(sheet: dict[str, Any], calculator: Calculator) -> dict[str, Any]:
    looks, cells = SheetLooks(sheet, calculator), {}
    name_of = functools.lru_cache(maxsize=None)(colour_name)
    for place in looks.places():
        address = place_address(place)
        look = {} if looks.is_plain(address, place) else looks.look(place)
        if not look:
            continue
        held = sheet["cells"].get(address, ())
        if ("value" in held or "formula" in held) and (hides_entry(look) or not is_legible(look)):
            look["illegible"] = True
        for key in ("color", "fill"):
            if key in look:
                look[key + "_name"] = name_of(look[key])
        cells[address] = look
    return cells


def is_legible(look: dict[str, Any]) -> bool:
    ink = bytes.fromhex(look.get("color", "#000000")[1:])
    paper = bytes.fromhex(look.get("fill", "#ffffff")[1:])
    contrast = max(abs(one - other) for one, other in zip(ink, paper))
    return contrast >= LEAST_CONTRAST and look.get("size", LEAST_TEXT_SIZE) >= LEAST_TEXT_SIZE


def hides_entry(look: dict[str, Any]) -> bool:
    """Whether its number format shows a positive number as nothing, or in white."""
    code = look.get("number_format", "General")
    return not code.partition(";")[0].strip('" ') or (code.startswith("[White]") and "fill" not in look)


def hidden_spans(sheet: dict[str, Any]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The rows and the columns that are hidden, or too thin to show anything."""
    rows = [(top, bottom) for top, _, bottom, _ in map(split_range, sheet.get("hidden_rows", ()))]
    rows += [(int(row), int(row)) for row, height in sheet.get("row_heights", {}).items() if height < LEAST_TEXT_SIZE]
    columns = [(left, right) for _, left, _, right in map(split_range, sheet.get("hidden_columns", ()))]
    thin = [column_number(letters) for letters, width in sheet.get("column_widths", {}).items() if width < 0.5]
    return joined_spans(rows), joined_spans(columns + [(column, column) for column in thin])


def is_in_spans(number: int, spans: list[tuple[int, int]]) -> bool:
    at = bisect.bisect(spans, (number + 1, 0))
    return at > 0 and number <= spans[at - 1][1]


def uncovered_places(shown: dict[str, Any], calculator: Calculator) -> list[int]:
    """The cells in use, but for those under a merge or in a hidden row or column."""
    sheet = calculator.sheet(shown["name"])
    places = {*calculator.known[sheet], *calculator.pending[sheet]}
    last_row = max(places, default=0) >> 15
    for top, left, bottom, right in map(split_range, shown.get("merges", ())):
        used = top, left, min(bottom, last_row), right
        calculator.budget.spend(5 * box_size(used))
        places.difference_update(places_in_box(used)[1:])
    rows, columns = hidden_spans(shown)
    if rows:
        places = {place for place in places if not is_in_spans(place >> 15, rows)}
    if columns:
        places = {place for place in places if not is_in_spans(place & 32767, columns)}
    return sorted(places)


def visible_cell_texts(shown: dict[str, Any], calculator: Calculator) -> dict[str, Any]:
    sheet, looks = calculator.sheet(shown["name"]), SheetLooks(shown, calculator)
    calculator.calculate(sheet, sorted(calculator.pending[sheet]))
    known, cells = calculator.known[sheet], {}
    for place in uncovered_places(shown, calculator):
        address = place_address(place)
        is_plain = looks.is_plain(address, place)
        look = {} if is_plain else looks.look(place)
        code = look.get("number_format", "")
        try:
            value = known[place] if place in known else calculator.value(sheet.name, place >> 15, place & 32767)
            text = value if is_plain and type(value) is str else formatted_text(value, code)
        except Uncalculable:
            text = sheet.formula_at(place) or ""
        if code.startswith("[White]") and ";" not in code:
            look["color"] = "#ffffff"
        if text.strip() and (is_plain or is_legible(look)):
            cells[address] = {"value": text}
    return cells


def sheets_text(view: dict[str, Any]) -> dict[str, Any]:
    """Each cell's text as it is shown, and that of text boxes and chart titles. What nobody can see is left out."""
    calculator = Calculator(FormulaBook(view))
    sheets = []
    for shown in view["sheets"]:
        sheet = {"name": shown["name"], "cells": {}}
        if "hidden" not in shown:
            sheet["cells"] = visible_cell_texts(shown, calculator)
            if "text_boxes" in shown:
                sheet["text_boxes"] = list(shown["text_boxes"])
            if "charts" in shown:
                titles = ("title", "x_title", "y_title")
                sheet["charts"] = [{key: chart[key] for key in titles if key in chart} for chart in shown["charts"]]
        sheets.append(sheet)
    return {"sheets": sheets}


def sheets_visible_values(view: dict[str, Any]) -> dict[str, Any]:
    """The values of the cells that can be seen."""
    sheets = []
    for values, shown in zip(sheets_values(view)["sheets"], sheets_text(view)["sheets"]):
        cells = {address: cell for address, cell in values["cells"].items() if address in shown["cells"]}
        sheets.append({"name": values["name"], "cells": cells})
    return {"sheets": sheets}
