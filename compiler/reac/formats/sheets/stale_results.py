"""The stored results that an edit makes stale. A program would work them out again, so a check must not find them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from reac.formats.sheets.reader.formulas.filled_down import FilledColumns
from reac.formats.sheets.reader.formulas.tokens import formula_reads, formula_tokens
from reac.formats.sheets.reader.places import address_place, box_holds
from reac.formats.sheets.reader.sheet_builder import cell_without

# A sheet's name in lower case, with a `cell_place`, or with None for all its cells.
Changed = set[tuple[str, int | None]]

# Past this many changed cells, no formula keeps its stored result.
TRACED_CELLS = 50
_ANYTHING = "?"
_reads_of = lru_cache(maxsize=1024)(formula_reads)


def forget_all_results(sheets: list[Any]) -> None:
    for sheet in sheets:
        cells = sheet["cells"]
        for address, _ in _stored_results(cells):
            cells[address] = cell_without(cells[address], "value")


def forget_stale_results(sheets: list[Any], changed: Changed) -> None:
    """Each formula that loses its result is added to `changed`."""
    count = 0
    while count < len(changed) <= TRACED_CELLS:
        count = len(changed)
        for sheet in sheets:
            _forget_readers(sheet, changed)
    if len(changed) > TRACED_CELLS:
        forget_all_results(sheets)


def _stored_results(cells: dict[str, Any]) -> Iterator[tuple[str, str]]:
    return ((address, cell["formula"]) for address, cell in cells.items() if "formula" in cell and "value" in cell)


def _forget_readers(sheet: Any, changed: Changed) -> None:
    name, cells = sheet["name"].lower(), sheet["cells"]
    columns = FilledColumns(_named_ranges)
    clues = {_clue(place) for _, place in changed}
    for address, formula in _stored_results(cells):
        ranges = columns.rewritten(formula, address)
        if (":" in ranges or ranges == _ANYTHING or _holds_any(ranges, clues)) and _may_read(ranges, name, changed):
            cells[address] = cell_without(cells[address], "value")
            changed.add((name, address_place(address)))
            clues.add(_clue(address_place(address)))
            if len(changed) > TRACED_CELLS:
                return


def _clue(place: int | None) -> str:
    """What `_named_ranges` must hold if it names this cell alone."""
    return "" if place is None else f"{place >> 15},"


def _holds_any(text: str, clues: set[str]) -> bool:
    return any(map(text.__contains__, clues))


def _named_ranges(formula: str) -> str:
    """Its ranges, each followed by a comma. What a name, a table or a worked-out reference means is not spelled out."""
    ranges = []
    for kind, token in formula_tokens(formula):
        is_name = kind == "name" and not token.endswith("(")
        if is_name or token.startswith("[") or token in ("INDIRECT(", "OFFSET("):
            return _ANYTHING
        if kind in ("sheet", "range"):
            ranges.append(token + "," if kind == "range" else token)
    return "".join(ranges)


def _may_read(ranges: str, own_sheet: str, changed: Changed) -> bool:
    if ranges == _ANYTHING:
        return True
    for sheet, box in _reads_of(ranges):
        for name, place in changed:
            if name == (sheet or own_sheet).lower() and (place is None or box_holds(box, place)):
                return True
    return False
