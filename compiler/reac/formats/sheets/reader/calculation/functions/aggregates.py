"""Totals of the cells that meet conditions: the IF and IFS families, SUMPRODUCT, SUBTOTAL and AGGREGATE."""

from __future__ import annotations

import math
from typing import Any, Callable, Sequence

from reac.formats.sheets.reader.calculation.criteria import criterion_positions
from reac.formats.sheets.reader.calculation.functions.statistics import STATISTICS_FUNCTIONS, xl_max, xl_mean, xl_min
from reac.formats.sheets.reader.calculation.grids import Grid, Reference, as_reference, numbers_among
from reac.formats.sheets.reader.calculation.values import CellError, to_cell_number
from reac.runtime.reading.cell_address import split_range

# The functions that SUBTOTAL and AGGREGATE name by number.
AGGREGATED_FUNCTIONS = (
    "AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV STDEVP SUM VAR VARP MEDIAN MODE"
    " LARGE SMALL PERCENTILE QUARTILE PERCENTILE.EXC QUARTILE.EXC"
)


def xl_meeting(shape: Grid, conditions: Sequence[Any]) -> frozenset[int]:
    """The positions that meet every condition. `conditions` holds ranges and their criteria in turn."""
    if any(as_reference(grid).extent() != shape.extent() for grid in conditions[::2]):
        raise CellError
    found = sorted(map(criterion_positions, conditions[::2], conditions[1::2]), key=len)
    if len(found) == 1:
        return found[0]
    shape.spend(len(found[0]) * len(found))
    return found[0].intersection(*found[1:])


def xl_countifs(*conditions: Any) -> int:
    grid = conditions[0]
    positions = xl_meeting(grid, conditions)
    # The last cell of a range that was cut short is as empty as those left out.
    return len(positions) + (grid.left_out if grid.height * grid.width - 1 in positions else 0)


def xl_of_those_meeting(code: Callable[[list[float]], float], grid: Grid, conditions: Sequence[Any]) -> Any:
    positions = xl_meeting(as_reference(grid), conditions)

    def work_out() -> float:
        grid.spend(5 * len(positions))
        return code(numbers_among([grid.at(*divmod(position, grid.width)) for position in sorted(positions)]))

    return grid.remembered((code, positions), work_out)


def xl_of_one_condition(code: Callable[[list[float]], float]) -> tuple[str, Any]:
    def call(tested: Grid, criterion: Any, summed: Grid | None = None) -> Any:
        # Only the first cell of the range to sum counts: it takes the size of the other.
        is_omitted = summed is None or (not summed.is_reference and summed.values == [None])
        grid = tested if is_omitted else as_reference(summed).part(0, 0, *tested.extent())
        return xl_of_those_meeting(code, grid, (tested, criterion))

    return "re|r", call


def xl_of_conditions(code: Callable[[list[float]], float]) -> tuple[str, Any]:
    return "rre*re", lambda grid, *conditions: xl_of_those_meeting(code, grid, conditions)


def xl_sumproduct(*grids: Grid) -> float:
    if any((grid.height, grid.width) != (grids[0].height, grids[0].width) for grid in grids):
        raise CellError
    factors = []
    for grid in grids:
        # For the error that it raises, if there is one.
        grid.numbers()
        factors.append([value if type(value) is float else 0.0 for value in grid.cells()])
    return math.fsum(map(math.prod, zip(*factors)))


def xl_hidden_rows(reference: Reference, also_by_hand: bool) -> set[int]:
    """A file does not say why a row is hidden. Within a filter or a table, the filter is taken to have hidden it."""
    view = reference.sheet.view
    first, last = reference.box[0], reference.box[0] + reference.height - 1
    ranges = [view.get("filter", ""), *(table["range"] for table in view.get("tables", ()))]
    filtered = [split_range(each) for each in ranges]
    hidden: set[int] = set()
    for span in view.get("hidden_rows", ()):
        top, _, bottom, _ = split_range(span)
        rows = range(max(top, first), min(bottom, last) + 1)
        reference.spend(30 + len(filtered) + len(rows))
        if also_by_hand or any(heading < top <= foot for heading, _, foot, _ in filtered):
            hidden.update(rows)
    return hidden


def xl_subtotalled(grid: Grid, skips_totals: bool, hidden: set[int]) -> list[Any]:
    if not isinstance(grid, Reference):
        return grid.cells()
    grid.spend(5 * grid.height * grid.width)
    values = []
    for position, value in enumerate(grid.cells()):
        row, column = grid.box[0] + position // grid.width, grid.box[1] + position % grid.width
        formula = grid.sheet.formula_at(row << 15 | column) or ""
        is_total = "SUBTOTAL(" in formula or "AGGREGATE(" in formula
        if row not in hidden and not (skips_totals and is_total):
            values.append(value)
    return values


def xl_numbered_function(number: int) -> Any:
    _, code = STATISTICS_FUNCTIONS[AGGREGATED_FUNCTIONS.split()[number - 1]]
    return code


def xl_subtotal(number: int, *grids: Grid) -> Any:
    if not (1 <= number <= 11 or 101 <= number <= 111):
        raise CellError
    values: list[Any] = [None]
    for grid in grids:
        values += xl_subtotalled(grid, True, xl_hidden_rows(as_reference(grid), number > 100))
    return xl_numbered_function(number % 100)(Grid(values))


def xl_aggregate(number: int, options: int, *grids: Grid) -> Any:
    takes_rank = number > 13
    if not (1 <= number <= 19 and 0 <= options <= 7) or (takes_rank and len(grids) != 2):
        raise CellError
    skips_hidden, skips_errors, skips_totals = options & 1, options & 2, options < 4
    values: list[Any] = [None]
    for grid in grids[:1] if takes_rank else grids:
        hidden = xl_hidden_rows(grid, True) if skips_hidden and isinstance(grid, Reference) else set()
        values += xl_subtotalled(grid, skips_totals, hidden)
    kept = Grid([value for value in values if not (skips_errors and type(value) is CellError)])
    code = xl_numbered_function(number)
    return code(kept, to_cell_number(grids[1].at(0, 0))) if takes_rank else code(kept)


AGGREGATE_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "AGGREGATE": ("iia*a", xl_aggregate),
    "AVERAGEIF": xl_of_one_condition(xl_mean),
    "AVERAGEIFS": xl_of_conditions(xl_mean),
    "COUNTIF": ("re", xl_countifs),
    "COUNTIFS": ("re*re", xl_countifs),
    "MAXIFS": xl_of_conditions(xl_max),
    "MINIFS": xl_of_conditions(xl_min),
    "SUBTOTAL": ("ir*r", xl_subtotal),
    "SUMIF": xl_of_one_condition(math.fsum),
    "SUMIFS": xl_of_conditions(math.fsum),
    "SUMPRODUCT": ("a*a", xl_sumproduct),
}
