"""The edits of a grid's cells, as ranges, and as rows or columns that moved."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from reac.changes.edits import Edit
from reac.changes.sequences import Pair, frozen, in_sequence, out_of_order
from reac.changes.sites import Site, place_at
from reac.formats.shape import Keys, Role
from reac.runtime.reading.cell_address import column_letters, split_address

# Row and column, from 1; and top, left, bottom, right.
Cell = tuple[int, int]
Box = tuple[int, int, int, int]

_FORMULA = object()


@dataclass(frozen=True)
class Moves:
    """Whole rows or columns that moved, by number: each old one with its new, and those without a partner."""

    axis: Literal["rows", "columns"]
    pairs: tuple[Pair, ...]
    inserted: tuple[int, ...]
    deleted: tuple[int, ...]
    box: Box

    @property
    def is_reordering(self) -> bool:
        return bool(out_of_order(self.pairs))

    def covers(self, cell: Cell) -> bool:
        """A sort keeps to its columns. An insertion shifts whole lines."""
        top, left, bottom, right = self.box
        within = {"rows": top <= cell[0] <= bottom, "columns": left <= cell[1] <= right}
        return within[self.axis] and (all(within.values()) or bool(self.inserted or self.deleted))


def grid_path(edit: Edit) -> Keys | None:
    """The grid, on the new side, if the edit is of one property of a cell."""
    keys = edit.holder.keys
    if not keys or not isinstance(keys[-1], str) or split_address(keys[-1]) == (0, 0):
        return None
    is_grid = place_at(edit.holder.format, keys[:-1], {}).role is Role.GRID
    return edit.holder_path[:-1] if is_grid else None


def cell_of(edit: Edit) -> Cell:
    return split_address(str(edit.holder.keys[-1]))


def address(cell: Cell) -> str:
    return column_letters(cell[1]) + str(cell[0])


def is_entry(site: Site) -> bool:
    """Whether the place holds what is typed into a cell."""
    return site.role in (Role.CONTENT, Role.FORMULA) and not site.is_look


def entries(site: Site, grid: Mapping[str, Any]) -> dict[Cell, Any]:
    """What each cell holds. Formulas count as all alike, since their text changes as they move."""
    roles: dict[str, Role | None] = {}
    found = {}
    for name, cell in grid.items():
        for key in cell.keys() - roles.keys():
            inner = site.below(grid, (name, key))
            roles[key] = inner.role if is_entry(inner) else None
        held = [_FORMULA for key in cell if roles[key] is Role.FORMULA]
        held += [cell[key] for key in cell if roles[key] is Role.CONTENT]
        if held:
            found[split_address(name)] = held[0]
    return found


def rows_within(cells: Mapping[Cell, Any], box: Box) -> list[dict[str, Any]]:
    """Each row of the box, as its typed values by column letters."""
    top, left, bottom, right = box
    rows: list[dict[str, Any]] = [{} for _ in range(top, bottom + 1)]
    for (row, column), held in cells.items():
        if top <= row <= bottom and left <= column <= right and held is not _FORMULA:
            rows[row - top][column_letters(column)] = held
    return rows


def lost_cells(old: Mapping[Cell, Any], new: Mapping[Cell, Any]) -> list[Cell]:
    """Those that no longer hold what they held."""
    return [cell for cell, held in old.items() if cell not in new or frozen(new[cell]) != frozen(held)]


def find_moves(old: Mapping[Cell, Any], new: Mapping[Cell, Any]) -> Moves | None:
    """The rows, or else the columns, whose moving accounts for most of the lost cells, of which there must be some."""
    lost = lost_cells(old, new)
    found = [_moves_along(axis, old, new, lost) for axis in (0, 1)]
    explained, moves = max(found, key=lambda each: each[0])
    return moves if 2 * explained >= len(lost) else None


def _moves_along(axis: int, old: Mapping[Cell, Any], new: Mapping[Cell, Any], lost: list[Cell]) -> tuple[int, Moves]:
    """How many of the lost cells turn up again in lines that moved or went with them, and those lines."""
    across = {cell[1 - axis] for cell in lost}
    a, b = (_lines(cells, axis, across) for cells in (old, new))
    old_numbers = [number for number in sorted(a) if a[number] != b.get(number)]
    new_numbers = [number for number in sorted(b) if b[number] != a.get(number)]
    pairs = _pair_lines(old_numbers, new_numbers, a, b)
    sources, targets = {i for i, _ in pairs}, {j for _, j in pairs}
    gone = [number for number in old_numbers if number not in sources]
    come = [number for number in new_numbers if number not in targets]
    # A line that was only edited in its place is neither.
    edited = set(gone) & set(come)
    deleted, inserted = (tuple(number for number in side if number not in edited) for side in (gone, come))
    touched = [*sources, *targets, *deleted, *inserted] or [0]
    spans = [(min(touched), max(touched)), (min(across), max(across))]
    (top, bottom), (left, right) = spans[::-1] if axis else spans
    moves = Moves("columns" if axis else "rows", tuple(pairs), inserted, deleted, (top, left, bottom, right))
    accounted = sources.union(deleted) if pairs else set()
    return sum(cell[axis] in accounted for cell in lost), moves


def _lines(cells: Mapping[Cell, Any], axis: int, across: set[int]) -> dict[int, Hashable]:
    lines = defaultdict(list)
    for cell, held in cells.items():
        if cell[1 - axis] in across:
            lines[cell[axis]].append((cell[1 - axis], frozen(held)))
    return {number: frozenset(line) for number, line in lines.items()}


def _pair_lines(olds: list[int], news: list[int], a: dict[int, Hashable], b: dict[int, Hashable]) -> list[Pair]:
    in_order = in_sequence([a[number] for number in olds], [b[number] for number in news])
    partners = {news[j]: olds[i] for i, j in in_order}
    taken = set(partners.values())
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for number in olds:
        if number not in taken:
            waiting[a[number]].append(number)
    for number in news:
        if number not in partners and waiting.get(b[number]):
            partners[number] = waiting[b[number]].popleft()
    return [(partners[number], number) for number in sorted(partners)]


def boxes(cells: Iterable[Cell]) -> Iterator[Box]:
    """Rectangles that cover just these cells: runs down each column, joined where they lie side by side."""
    runs: list[list[int]] = []
    for column, row in sorted((column, row) for row, column in cells):
        if runs and runs[-1][0] == column and runs[-1][2] == row - 1:
            runs[-1][2] = row
        else:
            runs.append([column, row, row])
    joined: list[list[int]] = []
    for top, bottom, column in sorted((top, bottom, column) for column, top, bottom in runs):
        if joined and (joined[-1][0], joined[-1][2], joined[-1][3]) == (top, bottom, column - 1):
            joined[-1][3] = column
        else:
            joined.append([top, column, bottom, column])
    return ((top, left, bottom, right) for top, left, bottom, right in joined)


def cells_in(box: Sequence[int]) -> Iterator[Cell]:
    top, left, bottom, right = box
    return ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
