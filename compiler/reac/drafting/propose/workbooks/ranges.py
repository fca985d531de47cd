"""Sets of cells as ranges."""

from collections.abc import Collection, Iterable, Iterator

from reac.changes.grids import Box, Cell, boxes

# Past this many ranges, the one that holds them all stands for them.
MOST_RANGES = 24


def bounds(cells: Iterable[Cell]) -> Box:
    rows, columns = zip(*cells, strict=True)
    return min(rows), min(columns), max(rows), max(columns)


def is_inside(cell: Cell, box: Box) -> bool:
    (row, column), (top, left, bottom, right) = cell, box
    return top <= row <= bottom and left <= column <= right


def few_boxes(cells: Collection[Cell], most: int = MOST_RANGES) -> list[Box]:
    """Ranges that cover just these cells, or if those are many, one for each run of their columns."""
    exact = list(boxes(cells))
    if len(exact) <= most:
        return exact
    top, _, bottom, _ = bounds(cells)
    runs = [(top, left, bottom, right) for _, left, _, right in boxes({(1, column) for _, column in cells})]
    return runs if len(runs) <= most else [bounds(cells)]


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def islands(cells: Iterable[Cell]) -> Iterator[set[Cell]]:
    """The groups of cells that touch."""
    left = set(cells)
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        island, waiting = {start}, [start]
        while waiting:
            found = left.intersection(neighbours(waiting.pop()))
            left -= found
            island |= found
            waiting += found
        yield island
