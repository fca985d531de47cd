"""Lists of ranges, as the attributes of an .ods file hold them."""

from __future__ import annotations

import re

from reac.formats.sheets.reader.formulas.spelling import odf_reference, spell_chart_range, unquoted_sheet_name
from reac.runtime.reading.cell_address import split_range

# One of a list of ranges.
ODS_RANGE = r"(?:'[^']*'?|[^ ']+){1,99}"


def ods_chart_range(text: str) -> str:
    ranges = re.findall(ODS_RANGE, text[:1000])
    spelled = ",".join(spell_chart_range(odf_reference(each)) for each in ranges)
    return "(" + spelled + ")" if len(ranges) > 1 else spelled


def ods_sheet_and_box(address: str) -> tuple[str, tuple[int, int, int, int]]:
    sheet, _, cells = odf_reference(address).rpartition("!")
    return unquoted_sheet_name(sheet), split_range(cells)


def ods_boxes(text: str) -> list[tuple[int, int, int, int]]:
    boxes = [ods_sheet_and_box(each)[1] for each in re.findall(ODS_RANGE, text)]
    return [box for box in boxes if box[0]]
