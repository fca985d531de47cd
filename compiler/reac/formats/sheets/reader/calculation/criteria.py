"""Finding values in a range: by a criterion such as ">=5" or "a*", or as a lookup does."""

from __future__ import annotations

import re
from operator import ge, gt, le, lt
from typing import Any

from reac.formats.sheets.reader.calculation.grids import Grid
from reac.formats.sheets.reader.calculation.values import CellError, cell_value_key, typed_cell_number
from reac.formats.sheets.reader.cell_values import CELL_ERRORS

CRITERION_ORDERS = {"<": lt, "<=": le, ">": gt, ">=": ge}


def has_wildcards(value: Any) -> bool:
    return type(value) is str and ("*" in value or "?" in value or "~" in value)


def wildcard_pieces(pattern: str) -> list[tuple[re.Pattern[str], int]]:
    """What lies between a pattern's stars, each with its length. One expression for it all could backtrack for ever."""
    if len(pattern) > 255:
        raise CellError
    pieces: list[list[str]] = [[]]
    for token in re.findall(r"(?s)~[*?~]|.", pattern.lower()):
        if token == "*":
            pieces.append([])
        else:
            pieces[-1].append("." if token == "?" else re.escape(token[-1]))
    return [(re.compile("(?s)" + "".join(piece)), len(piece)) for piece in pieces]


def end_of_pieces(pieces: list[tuple[re.Pattern[str], int]], text: str, start: int) -> int:
    """Where some pieces end when they are found in order, each as early as it can be; -1 if they are not."""
    for piece, _ in pieces:
        found = piece.search(text, start)
        if not found:
            return -1
        start = found.end()
    return start


def fits_wildcards(pieces: list[tuple[re.Pattern[str], int]], text: str) -> bool:
    first, first_length = pieces[0]
    last, last_length = pieces[-1]
    if len(pieces) == 1 or not first.match(text):
        return bool(first.fullmatch(text))
    end = end_of_pieces(pieces[1:-1], text, first_length)
    return 0 <= end <= len(text) - last_length and bool(last.match(text, len(text) - last_length))


def equal_positions(grid: Grid, value: Any, wildcards: bool = True) -> list[int]:
    index = grid.index()
    if not (wildcards and has_wildcards(value)):
        return index.get(cell_value_key(value), [])

    def search() -> list[int]:
        pieces = wildcard_pieces(value)
        texts = [text for kind, text in index if kind == 1]
        grid.spend(10 * len(index) + sum(map(len, texts)))
        return sorted(position for text in texts if fits_wildcards(pieces, text) for position in index[1, text])

    positions: list[int] = grid.remembered(("wildcards", value), search)
    return positions


def split_criterion(criterion: Any) -> tuple[str, Any]:
    """A criterion's operator, which may be "", and its value."""
    if type(criterion) is not str:
        return "", 0.0 if criterion is None else criterion
    operator = next(each for each in ("<>", "<=", ">=", "<", ">", "=", "") if criterion.startswith(each))
    text = criterion[len(operator) :]
    if text.upper() in ("TRUE", "FALSE"):
        return operator, text.upper() == "TRUE"
    if text.upper() in CELL_ERRORS:
        return operator, CellError(text.upper())
    number = typed_cell_number(text)
    return operator, text if number is None else number


def numbers_in_text(grid: Grid) -> dict[Any, list[int]]:
    """The positions of texts that read as numbers, which COUNTIF takes for those numbers."""
    positions: dict[Any, list[int]] = {}
    for (kind, text), found in grid.index().items():
        if kind == 1:
            grid.spend(40)
            positions.setdefault(cell_value_key(typed_cell_number(text)), []).extend(found)
    return positions


def find_criterion(grid: Grid, operator: str, value: Any) -> list[int]:
    index = grid.index()
    kind, wanted = cell_value_key(value)
    if operator in CRITERION_ORDERS:
        grid.spend(2 * len(index))
        meets = CRITERION_ORDERS[operator]
        keys = [(kind, met) for met_kind, met in index if met_kind == kind and meets(met, wanted)]
        return [position for key in keys for position in index[key]]
    if value == "":
        found = equal_positions(grid, None) + ([] if operator else equal_positions(grid, ""))
    else:
        found = equal_positions(grid, value)
    if operator == "<>":
        return list(set(range(grid.height * grid.width)).difference(found))
    if kind == 0:
        found = found + grid.remembered("numbers in text", lambda: numbers_in_text(grid)).get((kind, wanted), [])
    return found


def criterion_positions(grid: Grid, criterion: Any) -> frozenset[int]:
    def search() -> frozenset[int]:
        found = find_criterion(grid, *split_criterion(criterion))
        grid.spend(50 + 2 * len(found))
        return frozenset(found)

    positions: frozenset[int] = grid.remembered(("criterion", type(criterion), criterion), search)
    return positions


def sorted_position(grid: Grid, value: Any, descending: bool = False) -> int:
    """The last value not past this one, by halving the range as Excel does, sorted or not. Other types are skipped."""
    kind, wanted = cell_value_key(value)
    keys = grid.keys()
    places = grid.remembered(("of kind", kind), lambda: [at for at, key in enumerate(keys) if key[0] == kind])
    low, high = 0, len(places) - 1
    while low <= high:
        middle = (low + high) // 2
        met = keys[places[middle]][1]
        if met == wanted:
            while middle < high and keys[places[middle + 1]][1] == wanted:
                grid.spend(2)
                middle += 1
            return int(places[middle])
        if (met < wanted) != descending:
            low = middle + 1
        else:
            high = middle - 1
    if high < 0:
        raise CellError("#N/A")
    return int(places[high])
