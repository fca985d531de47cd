"""Large sheets as the compiler holds them: a cell that several states have is in memory once.

That also lets a comparison pass over it at a glance. verify.py reads just one state, and has no use for this.
"""

from collections.abc import Callable
from typing import Any

from reac.formats.sharing import differing_keys

# A smaller sheet is left as it is.
FEWEST_CELLS = 2000


class CellSharer:
    """Gives each workbook the cells of the one before it, where they are the same."""

    def __init__(self) -> None:
        self._last_cells: dict[str, dict[str, Any]] = {}

    def __call__(self, work_out: Callable[..., Any], *arguments: Any) -> Any:
        """`work_out` gives a view, or a meaning."""
        workbook = work_out(*arguments)
        sheets = [self._shared_sheet(sheet) for sheet in workbook["sheets"]]
        large = {sheet["name"]: sheet["cells"] for sheet in sheets if len(sheet["cells"]) >= FEWEST_CELLS}
        self._last_cells = large or self._last_cells
        return {**workbook, "sheets": sheets}

    def _shared_sheet(self, sheet: Any) -> Any:
        cells, earlier = sheet["cells"], self._last_cells.get(sheet["name"])
        if earlier is None:
            return sheet
        differing = [address for address in differing_keys(cells, earlier) if address in cells]
        if list(cells) != list(earlier):
            shared = dict(zip(cells, map(earlier.get, cells), strict=True))
        elif differing:
            shared = dict(earlier)
        else:
            return {**sheet, "cells": earlier}
        shared.update((address, cells[address]) for address in differing)
        return {**sheet, "cells": shared}
