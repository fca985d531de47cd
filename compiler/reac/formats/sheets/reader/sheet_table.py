"""A sheet as a table of rows under its header."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.places import address_place
from reac.runtime.failure import Fail
from reac.runtime.reading.tables import Table, column_names, header_index
from reac.runtime.values import ABSENT


def cell_value(cell: dict[str, Any]) -> Any:
    if "formula" in cell and "value" not in cell:
        raise Fail("missing", f"holds the formula {cell['formula']}, which is not calculated")
    return cell.get("value")


def is_spaces(cell: dict[str, Any]) -> bool:
    return "formula" not in cell and str(cell["value"]).isspace()


class SheetRow:
    def __init__(self, cells: dict[int, Any], places: dict[str, int]) -> None:
        self.cells, self.places = cells, places

    def get(self, column: str, default: Any = None) -> Any:
        return cell_value(self.cells.get(self.places[column], {})) if column in self.places else default


def sheet_table(view: Any, name: str) -> Table:
    sheets = [] if view is ABSENT else view["sheets"]
    sheet = next((sheet for sheet in sheets if sheet["name"] == name), None)
    if sheet is None:
        return None, ()
    grid: dict[int, dict[int, Any]] = {}
    for address, cell in sheet["cells"].items():
        if "formula" in cell or cell.get("value", "") != "":
            row, column = divmod(address_place(address), 1 << 15)
            grid.setdefault(row, {})[column] = cell
    rows = [grid[row] for row in sorted(grid) if not all(map(is_spaces, grid[row].values()))]
    if not rows:
        return [], ()
    first_rows = [{column: cell.get("value", "") for column, cell in row.items()} for row in rows[:50]]
    index = header_index(first_rows)
    header = first_rows[index]
    columns = column_names([str(header.get(column, "")) for column in range(1, max(header) + 1)])
    places = {column: number for number, column in enumerate(columns, 1)}
    return columns, [SheetRow(row, places) for row in rows[index + 1 :]]
