"""The regions of a styled table (header row, bands, corners) in which a cell lies, by Word's names."""

from __future__ import annotations

from typing import Container


def table_regions(options: Container[str], row: int, rows: int, column: int, columns: int) -> set[str]:
    """`options` are those switched on of firstRow, lastRow, firstCol, lastCol, bandRow and bandCol."""
    edges = {
        "firstRow": row == 0,
        "lastRow": row == rows - 1,
        "firstCol": column == 0,
        "lastCol": column == columns - 1,
    }
    regions = {"wholeTable"} | {edge for edge, inside in edges.items() if inside and edge in options}
    if "bandRow" in options and not regions & {"firstRow", "lastRow"}:
        regions.add("band2Horz" if (row - ("firstRow" in options)) % 2 else "band1Horz")
    if "bandCol" in options and not regions & {"firstCol", "lastCol"}:
        regions.add("band2Vert" if (column - ("firstCol" in options)) % 2 else "band1Vert")
    for north_south, row_edge in (("n", "firstRow"), ("s", "lastRow")):
        for west_east, column_edge in (("w", "firstCol"), ("e", "lastCol")):
            if row_edge in regions and column_edge in regions:
                regions.add(north_south + west_east + "Cell")
    return regions
