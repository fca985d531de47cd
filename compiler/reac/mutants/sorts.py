"""The rows that a sort ordered, whether they are an array's members or lie in a grid."""

import itertools
from dataclasses import dataclass
from typing import Any

from reac.changes import grids
from reac.changes.grouping import Change
from reac.changes.sorting import Row, SortKey, as_row, orders, tie
from reac.formats.shape import Keys
from reac.mutants.trees import put
from reac.mutants.work import Work, own_edits
from reac.runtime.reading.cell_address import split_address


@dataclass(frozen=True)
class Ordering:
    """`keys` are all that the rows are in order of, first or within ties."""

    work: Work
    change: Change
    path: Keys
    rows: list[Row]
    keys: list[SortKey]

    @classmethod
    def of(cls, work: Work, change: Change) -> "Ordering | None":
        """None unless the change put rows into another order."""
        if change.kind not in ("sorted", "reordered") or (change.moves and change.moves.axis != "rows"):
            return None
        edit = own_edits(change)[0]
        path = grids.grid_path(edit) or edit.new_path
        if change.box:
            rows: list[Any] = grids.rows_within(grids.entries(work.site(path), work.at(path)), change.box)
        else:
            rows = list(map(as_row, work.at(path)))
        keys = list(change.sorted_by)
        while keys and (further := orders(rows, keys)):
            keys += further
        return cls(work, change, path, rows, keys)

    def ties(self) -> list[int]:
        """Each row that may change places with the next, whichever keys were meant."""
        return [index for index, a, b in self._neighbours() if self.keys and tie(a, b, self.keys)]

    def steps(self) -> list[int]:
        """Each row that may not."""
        first_keys = self.change.sorted_by
        return [index for index, a, b in self._neighbours() if not any(tie(a, b, [key]) for key in first_keys)]

    def _neighbours(self) -> list[tuple[int, Row, Row]]:
        return [(index, a, b) for index, (a, b) in enumerate(itertools.pairwise(self.rows)) if a != b]

    def place(self, index: int) -> Keys:
        box = self.change.box
        return (*self.path, grids.address((box[0] + index, box[1])) if box else index)

    def rearranged(self, sources: dict[int, int]) -> Any:
        """The tree in which each of these rows holds what its source does. A grid's formulas stay where they are."""
        node = self.work.at(self.path)
        if not self.change.box:
            return put(self.work.tree, self.path, [node[sources.get(index, index)] for index in range(len(node))])
        top, left, _, right = self.change.box
        cells = dict(node)
        for index, source in sources.items():
            for column in range(left, right + 1):
                here, there = (grids.address((top + each, column)) for each in (index, source))
                if "formula" not in node.get(there, {}):
                    cells[here] = node.get(there)
        in_order = sorted((name for name in cells if cells[name]), key=split_address)
        return put(self.work.tree, self.path, {name: cells[name] for name in in_order})

    def swapped(self, index: int) -> Any:
        return self.rearranged({index: index + 1, index + 1: index})
