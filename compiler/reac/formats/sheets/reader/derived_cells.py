"""What spreadsheet programs work out from formulas by themselves, and store or not as they please."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.sheets.reader.cell_values import CELL_LIMIT, date_kind
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.formulas.tokens import FORMULA_TOKEN
from reac.runtime.reading.cell_address import column_letters, split_range

# LibreOffice's and Gnumeric's standard formats for a result that is a date or time, a percentage or money.
DERIVED_DATES = frozenset(["m/d/yyyy", "mm/dd/yy", "mm/dd/yy hh:mm AM/PM", "hh:mm:ss AM/PM", "[h]:mm:ss"])
DERIVED_PERCENT = frozenset(["0.00%"])
DERIVED_MONEY = frozenset(["$#,##0.00;[Red]-$#,##0.00"])
DERIVED_BY_FUNCTION = (
    ("DATE DATEVALUE EDATE EOMONTH NOW TIME TIMEVALUE TODAY WORKDAY", DERIVED_DATES),
    ("EFFECT IRR MIRR NOMINAL RATE", DERIVED_PERCENT),
    ("CUMIPMT CUMPRINC DB DDB FV IPMT NPV PMT PPMT PV SLN SYD VDB", DERIVED_MONEY),
)


def forget_array_results(cells: dict[str, Any]) -> None:
    """Drop the values that array formulas put in the cells round them."""
    boxes = [split_range(cell["array"]) for cell in cells.values() if ":" in cell.get("array", "")]
    steps = min(2 * CELL_LIMIT, 1000 * len(cells))
    for top, left, bottom, right in sorted(boxes, key=lambda box: (box[2] - box[0] + 1) * (box[3] - box[1] + 1)):
        steps -= (bottom - top + 1) * (right - left + 1)
        for letters in map(column_letters, range(left, right + 1) if steps > 0 else ()):
            for row in range(top, bottom + 1):
                if "formula" not in cells.get(letters + str(row), ()):
                    cells.pop(letters + str(row), None)


def formats_passed_on(code: str) -> frozenset[str]:
    """The formats that a formula may take from a cell of this format."""
    standard = DERIVED_DATES if date_kind(code) else DERIVED_PERCENT if "%" in code else frozenset()
    return standard | {code} | (DERIVED_MONEY if "$" in code else frozenset())


def format_sources(formula: str) -> list[str]:
    """What may pass a format to a formula: its functions, as `NOW(`, and the first cell of each range."""
    sources = []
    prefix = ""
    for _, reference, sheet, _, _, name, _ in re.findall(FORMULA_TOKEN, formula):
        if reference or name:
            sources.append(name or prefix + reference.partition(":")[0])
        prefix = sheet
    return sources


def forget_derived_formats(sheets: list[dict[str, Any]]) -> None:
    """Drop a canonical formula's number format if it follows from its functions or from the cells that it reads."""
    if not any("formula" in cell and "number_format" in cell for sheet in sheets for cell in sheet["cells"].values()):
        return
    cells = [(formula_sheet_prefix(sheet["name"]).upper(), sheet["cells"]) for sheet in sheets]
    codes = {cell.get("number_format") for _, each in cells for cell in each.values()}
    by_code = {code: formats_passed_on(code) for code in codes if code}
    passed = {name + "(": formats for names, formats in DERIVED_BY_FUNCTION for name in names.split()}
    for prefix, each in cells:
        passed.update({prefix + at: by_code[c["number_format"]] for at, c in each.items() if "number_format" in c})
    # One copy of each set, since a column of formulas has the same one all the way down.
    seen: dict[frozenset[str], frozenset[str]] = {}
    for prefix, each in cells:
        for address, cell in each.items():
            if "formula" not in cell:
                continue
            names = format_sources(cell["formula"])
            sources = {passed.get(name) or passed.get(prefix + name) for name in names}
            derived = frozenset().union(*filter(None, sources))
            if cell.get("number_format") in derived:
                del cell["number_format"]
            if 0 < len(derived) < 20:
                derived |= passed.get(prefix + address, derived)
                passed[prefix + address] = seen.setdefault(derived, derived)
