"""Workbooks that the compiler holds in several states."""

from reac.formats.sheets.shared_cells import FEWEST_CELLS, CellSharer


def workbook(**changed):
    cells = {f"A{row}": {"value": row} for row in range(1, FEWEST_CELLS + 1)}
    return {"sheets": [{"name": "S", "cells": cells | changed}]}


def test_equal_cells_are_held_once_and_others_stay_as_they_are():
    share = CellSharer()
    first = share(workbook)["sheets"][0]["cells"]
    for changed in ({"A1": {"value": True}}, {"B1": {"value": 0}}):
        shared = share(lambda changed=changed: workbook(**changed))
        assert repr(shared) == repr(workbook(**changed))
        assert shared["sheets"][0]["cells"]["A2"] is first["A2"]
