"""How often the evaluator gives the result that a workbook has stored.

    python -m tests.formats.sheets.formulas.stored_results FOLDER [--saved-by Excel] [--examples N]

Every formula is calculated from the workbook's constants alone. Files with the same bytes count once. Formulas that
depend on the clock or on chance are counted apart.
"""

import argparse
import hashlib
import re
import zipfile
from collections import Counter
from pathlib import Path

from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.results import view_value
from reac.formats.sheets.reader.calculation.values import Uncalculable
from reac.formats.sheets.reader.places import place_address
from reac.formats.sheets.reader.workbook import read_sheets
from reac.runtime.failure import Fail


def result(calculator, sheet, place):
    try:
        return calculator.value(sheet.name, place >> 15, place & 32767)
    except Uncalculable as reason:
        return reason.description


def agree(calculated, stored, is_date=False):
    if type(calculated) is type(stored) is float:
        # A view keeps a time to the millisecond.
        return abs(calculated - stored) <= 1e-9 * max(abs(stored), 1) + 1e-8 * is_date
    return type(calculated) is type(stored) and calculated == stored


def compared_cells(view):
    """For each formula cell with a stored result: "same", "different" or "volatile", and the particulars."""
    book = FormulaBook(view, steps=10**9)
    calculator = Calculator(book, {})
    later = Calculator(book, {"now": 50000.25, "random": 1})
    for sheet in book.sheets.values() if book.has_results else ():
        for place, stored in sheet.stored.items():
            calculated, formula = result(calculator, sheet, place), sheet.formula_at(place)
            is_date = isinstance(sheet.view["cells"][place_address(place)]["value"], str)
            if agree(calculated, stored, is_date):
                yield "same", ""
            elif re.search(r"\b(NOW|TODAY|RAND\w*)\(", formula) or result(later, sheet, place) != calculated:
                yield "volatile", ""
            else:
                where = f"{sheet.name}!{place_address(place)}"
                yield "different", f"{where} {formula}: {view_value(calculated)!r}, stored {view_value(stored)!r}"


def saving_program(path):
    if not zipfile.is_zipfile(path):
        return ""
    with zipfile.ZipFile(path) as package:
        parts = [package.read(name) for name in ("docProps/app.xml", "meta.xml") if name in package.namelist()]
    found = re.search(rb"<(?:\w+:)?(?:Application|generator)>([^<]*)", b"".join(parts))
    return found[1].decode() if found else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--saved-by", default="", help="only files whose program's name holds this")
    parser.add_argument("--examples", type=int, default=2, help="differences to print for each file")
    options = parser.parse_args()
    totals, seen = Counter(), set()
    for path in sorted(path for path in options.folder.rglob("*") if path.suffix in (".xlsx", ".xlsm", ".ods")):
        data = path.read_bytes()
        digest = hashlib.sha256(data).digest()
        if digest in seen or options.saved_by not in saving_program(path):
            continue
        seen.add(digest)
        try:
            cells = list(compared_cells(read_sheets(data)))
        except Fail as failure:
            print(f"{path} {failure.description}")
            continue
        totals.update(outcome for outcome, _ in cells)
        totals["files"] += bool(cells)
        for particulars in [text for outcome, text in cells if outcome == "different"][: options.examples]:
            print(f"{path} {particulars}")
    counted = totals["same"] + totals["different"]
    print(f"{totals['same']:,} of {counted:,} formula cells ({totals['same'] / max(counted, 1):.2%})", end=" ")
    print(f"in {totals['files']} files; {totals['volatile']:,} volatile cells left out")


if __name__ == "__main__":
    main()
