"""A pivot table as it is compared: by what it sums up, and not by its place, captions or layout."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.cell_values import holds_text, iso_serial
from reac.formats.sheets.reader.chart_data import last_used_row, sheet_ranges
from reac.formats.sheets.reader.chart_meaning import is_same_point
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.places import address_place, box_holds
from reac.runtime.reading.cell_address import column_letters, column_number, range_name, split_range


def fold_pivot_output(pivot: dict[str, Any], sheet: dict[str, Any], left_out: set[str]) -> None:
    """Add a pivot table's cells to `left_out`, and keep their numbers and dates, by size, as its `results`."""
    box = split_range(pivot.pop("range", ""))
    values = []
    for address, cell in sheet["cells"].items():
        if box_holds(box, address_place(address)) and address not in left_out:
            left_out.add(address)
            if "value" in cell and "formula" not in cell:
                is_date = isinstance(cell["value"], str) and not holds_text(cell)
                values.append(iso_serial(cell["value"]) if is_date else cell["value"])
    pivot["results"] = sorted(value for value in values if type(value) in (int, float))
    # Its columns are fitted to it.
    _, left, _, right = box
    for letters in list(sheet.get("column_widths", ())):
        if left <= column_number(letters) <= right:
            del sheet["column_widths"][letters]


def shows_the_same_results(found: Any, wanted: Any) -> bool:
    """Whether one pivot table's numbers are all among the other's. Some layouts add subtotals, or repeat labels."""
    if not isinstance(found, list) or not isinstance(wanted, list):
        return False
    fewer, more = sorted((found, wanted), key=len)
    rest = iter(more)
    return all(any(is_same_point(number, other) for other in rest) for number in fewer)


def pivot_source_ranges(source: str, view: dict[str, Any]) -> list[Any]:
    """The source as a sheet's name and a box, also where it is a table or a name."""
    for sheet in view["sheets"]:
        for table in sheet.get("tables", ()):
            if table.get("name", "").lower() == source.lower():
                top, left, bottom, right = split_range(table["range"])
                return [(sheet["name"], (top, left, bottom - ("totals" in table), right))]
    named = {name.lower(): formula[1:] for name, formula in view.get("names", {}).items()}
    return sheet_ranges(named.get(source.lower(), source))


def filled_rows(cells: dict[str, Any], box: tuple[int, int, int, int]) -> dict[int, set[int]]:
    """By column, the rows of the box that hold something."""
    filled: dict[int, set[int]] = {}
    for address, cell in cells.items():
        place = address_place(address)
        if box_holds(box, place) and ("value" in cell or "formula" in cell):
            filled.setdefault(place & 32767, set()).add(place >> 15)
    return filled


def narrow_pivot_source(pivot: dict[str, Any], view: dict[str, Any]) -> None:
    """Cut a pivot's source down to the rows that hold data and the columns that it uses."""
    ranges = pivot_source_ranges(pivot.get("source", ""), view)
    if not ranges:
        return
    name, (top, left, bottom, right) = ranges[0]
    sheet = next((sheet for sheet in view["sheets"] if sheet["name"] == name), None)
    if sheet is None:
        return
    headings = {}
    for column in range(left, right + 1):
        heading = sheet["cells"].get(column_letters(column) + str(top), {})
        headings[str(heading.get("value"))] = column
    filled = filled_rows(sheet["cells"], (top, left, bottom, right))
    bottom = max(map(max, filled.values())) if filled else min(bottom, max(top, last_used_row(sheet)))
    for value in pivot.get("values", ()):
        # Every column without a gap gives the same counts.
        column = headings.get(value.get("field"), 0)
        if value.get("aggregate") == "count" and len(filled.get(column, ())) > bottom - top:
            del value["field"]
    fields = [field for axis in ("rows", "columns", "pages") for field in pivot.get(axis, ())]
    fields += [value["field"] for value in pivot.get("values", ()) if "field" in value]
    used = [headings.get(field) or headings.get(field.rpartition(" (by ")[0], 0) for field in fields]
    if used and all(used):
        left, right = min(used), max(used)
    pivot["source"] = formula_sheet_prefix(sheet["name"]) + range_name((top, left, bottom, right))


def pivot_meaning(pivot: dict[str, Any], sheet: dict[str, Any], view: dict[str, Any], left_out: set[str]) -> None:
    fold_pivot_output(pivot, sheet, left_out)
    narrow_pivot_source(pivot, view)
    pivot.pop("name", None)
    for value in pivot.get("values", ()):
        value.pop("caption", None)
