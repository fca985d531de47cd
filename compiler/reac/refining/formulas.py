"""The ranges in which correct states have other formulas than the end state."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reac.changes.files import FileDiff
from reac.formats.shape import Role
from reac.reference.places import value_at
from reac.runtime.reading.cell_address import range_name, split_address


@dataclass(frozen=True)
class Run:
    """Cells, one below the other, that hold formulas. `grid` is the pointer of their sheet's cells."""

    sheet: str
    grid: str
    range: str


@dataclass(frozen=True, order=True)
class _Cell:
    sheet: str
    grid: str
    column: int
    row: int


def respelled_runs(others: Sequence[FileDiff], to_seed: Sequence[FileDiff]) -> Iterator[Run]:
    """Each run that the work filled and in which another state differs. All diffs start from the end state."""
    respelled = set(_formula_cells(others))
    cells = sorted(respelled.union(_formula_cells(to_seed)))

    def run_of(numbered: tuple[int, _Cell]) -> tuple[str, int, int]:
        number, cell = numbered
        return cell.sheet, cell.column, cell.row - number

    for _, members in itertools.groupby(enumerate(cells), run_of):
        run = [cell for _, cell in members]
        first, last = run[0], run[-1]
        if respelled.intersection(run):
            yield Run(first.sheet, first.grid, range_name((first.row, first.column, last.row, last.column)))


def _formula_cells(diffs: Iterable[FileDiff]) -> Iterator[_Cell]:
    for diff in diffs:
        for edit in diff.edits if diff.format and diff.format.formulas else ():
            if edit.site.role is not Role.FORMULA or edit.kind == "added":
                continue
            row, column = split_address(str(edit.old_path[-2]))
            if row:
                sheet = value_at(diff.before, (*edit.old_path[:-3], "name"))
                yield _Cell(sheet, edit.old_pointer.rsplit("/", 2)[0], column, row)
