"""DSUM and its like: totals over the records of a list that meet a range of criteria."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.calculation.criteria import criterion_positions, split_criterion
from reac.formats.sheets.reader.calculation.functions.statistics import STATISTICS_FUNCTIONS
from reac.formats.sheets.reader.calculation.grids import Grid
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable, cell_value_key, to_cell_integer


def xl_field(database: Grid, name: Any) -> Grid:
    """A column without its heading, by that heading or by its number."""
    headings = database.part(0, 0, 1, database.width).keys()
    number = to_cell_integer(name) if type(name) is float else 0
    if type(name) is str and cell_value_key(name) in headings:
        number = headings.index(cell_value_key(name)) + 1
    if not 0 < number <= database.width or database.height < 2:
        raise CellError
    return database.part(1, number - 1, database.height - 1, 1)


def xl_field_values(database: Grid, name: Any, criteria: Grid) -> list[Any]:
    """A field of the records that meet all the criteria in any one row."""
    values = xl_field(database, name).cells()
    headings, *rows = criteria.rows()
    met: set[int] = set()
    for row in rows:
        database.spend(len(values) * len(row))
        positions = set(range(len(values)))
        for heading, criterion in zip(headings, row):
            if criterion is None:
                continue
            if type(criterion) is bool and heading is None:
                raise Uncalculable("uses a computed criterion, which reac cannot calculate")
            # Bare text asks for whatever starts with it.
            is_bare = type(criterion) is str and split_criterion(criterion) == ("", criterion)
            positions &= criterion_positions(xl_field(database, heading), criterion + "*" if is_bare else criterion)
        met |= positions
    return [values[position] for position in sorted(met)]


def xl_of_records(name: str) -> tuple[str, Any]:
    return "rvr", lambda *arguments: STATISTICS_FUNCTIONS[name][1](Grid([None, *xl_field_values(*arguments)]))


def xl_dget(database: Grid, name: Any, criteria: Grid) -> Any:
    values = xl_field_values(database, name, criteria)
    if len(values) != 1:
        raise CellError("#NUM!" if values else "#VALUE!")
    return values[0]


DATABASE_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "DAVERAGE": xl_of_records("AVERAGE"),
    "DCOUNT": xl_of_records("COUNT"),
    "DCOUNTA": xl_of_records("COUNTA"),
    "DGET": ("rvr", xl_dget),
    "DMAX": xl_of_records("MAX"),
    "DMIN": xl_of_records("MIN"),
    "DSUM": xl_of_records("SUM"),
}
