"""Cells as `unchanged` and `same_as` compare them. They come one at a time, so that none need be held."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterator

from reac.formats.sheets.reader.cell_values import holds_text
from reac.formats.sheets.reader.derived_cells import DerivedFormats
from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.formats.sheets.reader.formulas.filled_down import FilledColumns
from reac.formats.sheets.reader.sheet_builder import cell_without

# Excel's short date follows the computer's settings, and each program writes it out in its own way.
SHORT_DATE_FORMATS = {"m/d/yy": "m/d/yyyy", "mm-dd-yy": "m/d/yyyy", "m/d/yy h:mm": "m/d/yyyy h:mm"}
# With Excel's other built-in dates, as LibreOffice writes them out for a file from some countries.
BUILT_IN_DATE_FORMATS = {**SHORT_DATE_FORMATS, "d/mmm/yy": "d-mmm-yy", "d/mmm": "d-mmm", "mmm/yy": "mmm-yy"}
# What Excel gives a cell in East Asian countries, as it gives Calibri elsewhere.
LOCAL_PLAIN_FONTS = frozenset(
    ["等线", "DengXian", "宋体", "SimSun", "新細明體", "游ゴシック", "Yu Gothic", "맑은 고딕", "Malgun Gothic"]
)


def is_format_idle_on_text(code: str) -> bool:
    """Whether a number format shows text as it is. Only its fourth section, or one with `@`, applies to text."""
    sections = re.sub('"[^"]*"', '""', code).split(";")
    return sections[-1].strip() == "@" or (len(sections) < 4 and "@" not in sections[-1])


class SettledLooks:
    """Drops the formatting that nobody chose or that does nothing, and spells the built-in dates in one way."""

    def __init__(self, default_valign: str | None) -> None:
        self.default_valign = default_valign
        self.idle_formats: dict[str, bool] = {}

    def of_cell(self, cell: dict[str, Any]) -> dict[str, Any]:
        if cell.get("font") in LOCAL_PLAIN_FONTS:
            cell = cell_without(cell, "font")
        # Programs disagree on whether a cell that names no alignment has the workbook's.
        if self.default_valign and cell.get("valign") == self.default_valign:
            cell = cell_without(cell, "valign")
        code = cell.get("number_format")
        if not code:
            return cell
        if "formula" not in cell and holds_text(cell):
            if code not in self.idle_formats:
                self.idle_formats[code] = is_format_idle_on_text(code)
            if self.idle_formats[code]:
                return cell_without(cell, "number_format")
        return {**cell, "number_format": BUILT_IN_DATE_FORMATS[code]} if code in BUILT_IN_DATE_FORMATS else cell


def released_look(cell: dict[str, Any]) -> dict[str, Any]:
    """What stands for `SettledLooks` in a task of version 1."""
    if "is_text" in cell or "unprefixed" in cell:
        cell = cell_without(cell, "is_text", "unprefixed")
    code = cell.get("number_format", "")
    return {**cell, "number_format": SHORT_DATE_FORMATS[code]} if code in SHORT_DATE_FORMATS else cell


class CellMeanings:
    """`left_out` has the addresses that do not count, for each sheet. Sheets must be gone through in their order."""

    def __init__(self, sheets: list[Any], left_out: list[set[str]], settled: Callable[[Any], Any]) -> None:
        self.sheets, self.left_out, self.settled = sheets, left_out, settled
        self.formats: DerivedFormats | None = None
        if any(map(has_formatted_formula, sheets)):
            self.formats = DerivedFormats()
            for index, sheet in enumerate(sheets):
                self.formats.add_sheet(sheet["name"], self.number_formats(index))

    def number_formats(self, index: int) -> Iterator[tuple[str, str]]:
        for address, cell in self.sheets[index]["cells"].items():
            if "number_format" in cell and address not in self.left_out[index]:
                yield address, self.settled(cell).get("number_format", "")

    def of_sheet(self, index: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each address with its cell, which is the view's own where nothing is dropped from it."""
        sheet, left_out, settled = self.sheets[index], self.left_out[index], self.settled
        canonical = FilledColumns(canonical_formula)
        if self.formats:
            self.formats.begin_sheet(sheet["name"])
        for address, cell in sheet["cells"].items():
            if address in left_out:
                continue
            if "formula" not in cell:
                yield address, settled(cell) if len(cell) > 1 else cell
                continue
            formula = cell["formula"]
            meaning = {"formula": canonical.rewritten(formula, address)}
            if len(cell) > 1 + ("value" in cell):
                meaning = {**settled(cell), **meaning}
                for key in ("value", "is_text", "spills"):
                    meaning.pop(key, None)
            if self.formats and meaning.get("number_format") in self.formats.derived_at(address, formula):
                del meaning["number_format"]
            yield address, meaning


def has_formatted_formula(sheet: dict[str, Any]) -> bool:
    return any("number_format" in cell for cell in sheet["cells"].values() if "formula" in cell)
