"""`labelled_values`: these labels with these values, in a table that may stand anywhere and run either way."""

from __future__ import annotations

from typing import Any, Callable, Dict, Iterator, Sequence, Tuple

from reac.runtime.checks.each import Findings
from reac.runtime.checks.rows import require_columns
from reac.runtime.checks.same_rows import plain_cell, sheet_cells
from reac.runtime.pointer import step_into
from reac.runtime.reading.cell_address import split_address
from reac.runtime.reading.tables import Table
from reac.runtime.values import shown

# Values by row and column.
ValueGrid = Dict[Tuple[int, int], Any]
# A label, and a test for each of its values.
Labelled = Tuple[str, Sequence[Callable[[Any], bool]]]


def sheet_grids(view: Any, name: str | None) -> list[ValueGrid]:
    names = [sheet["name"] for sheet in view["sheets"]] if name is None else [name]
    sheets = [sheet_cells(view, each) for each in names]
    return [{split_address(address): cell.get("value") for address, cell in cells.items()} for cells in sheets]


def table_grids(table: Table) -> list[ValueGrid]:
    require_columns(table, "its table", ())
    columns = list(table[0] or ())
    lines = [columns, *([step_into(row, column) for column in columns] for row in table[1])]
    return [{(row, column): cell for row, line in enumerate(lines) for column, cell in enumerate(line)}]


def label_text(value: Any) -> str:
    """A label is the same whatever its case, its spaces and a colon after it."""
    text = value if isinstance(value, str) else shown(int(value) if value == int(value) else value)
    return " ".join(text.casefold().split()).rstrip(": ")


def labelled_blocks(grid: ValueGrid, labels: Sequence[str]) -> Iterator[dict[str, list[dict[int, Any]]]]:
    """For each unbroken run of cells down a column: by label, the cells to the right of each that holds it."""
    rows: dict[int, dict[int, Any]] = {}
    for (row, column), value in grid.items():
        if plain_cell(value) is not None:
            rows.setdefault(row, {})[column] = value
    blocks: dict[tuple[int, int], dict[str, list[dict[int, Any]]]] = {}
    starts: dict[tuple[int, int], int] = {}
    for row in sorted(rows):
        for column, value in rows[row].items():
            start = starts[row, column] = starts.get((row - 1, column), row)
            if type(value) is not bool and isinstance(value, (str, int, float)) and label_text(value) in labels:
                right = {other: cell for other, cell in rows[row].items() if other > column}
                blocks.setdefault((start, column), {}).setdefault(label_text(value), []).append(right)
    return iter(blocks.values())


def misfitting_labels(block: dict[str, list[dict[int, Any]]], labelled: Sequence[Labelled]) -> list[str]:
    """The first values must share a column, and so must the second ones. A repeated label must always be right."""
    columns = sorted({column for lines in block.values() for line in lines for column in line})
    wrong = {label for label, _ in labelled if label_text(label) not in block}
    for index in range(max(len(tests) for _, tests in labelled)):
        tested = [(label, tests[index]) for label, tests in labelled if index < len(tests) and label not in wrong]
        misfits = [
            {label for label, fits in tested if not all(fits(line.get(column)) for line in block[label_text(label)])}
            for column in columns
        ]
        wrong |= min(misfits, key=len, default={label for label, _ in tested})
    return [label for label, _ in labelled if label in wrong]


def wrong_labels(grids: Sequence[ValueGrid], labelled: Sequence[Labelled]) -> Findings:
    labels = [label_text(label) for label, _ in labelled]
    fewest = [label for label, _ in labelled]
    for grid in grids:
        turned = {(column, row): value for (row, column), value in grid.items()}
        for block in (*labelled_blocks(grid, labels), *labelled_blocks(turned, labels)):
            fewest = min(fewest, misfitting_labels(block, labelled), key=len)
    return len(labelled), [f"{shown(label)} does not stand beside its value" for label in fewest]
