"""What spreadsheet programs work out from formulas by themselves, and store or not as they please."""

from __future__ import annotations

from typing import Any, Iterable

from reac.formats.sheets.reader.cell_values import CELL_LIMIT, date_kind
from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.formats.sheets.reader.formulas.filled_down import FilledColumns
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.formulas.tokens import formula_tokens
from reac.formats.sheets.reader.places import box_size, place_address, places_in_box
from reac.runtime.reading.cell_address import split_range

# LibreOffice's and Gnumeric's standard formats for a result that is a date or time, a percentage or money.
DERIVED_DATES = frozenset(["m/d/yyyy", "mm/dd/yy", "mm/dd/yy hh:mm AM/PM", "hh:mm:ss AM/PM", "[h]:mm:ss"])
DERIVED_PERCENT = frozenset(["0.00%"])
DERIVED_MONEY = frozenset(["$#,##0.00;[Red]-$#,##0.00"])
DERIVED_BY_FUNCTION = (
    ("DATE DATEVALUE EDATE EOMONTH NOW TIME TIMEVALUE TODAY WORKDAY", DERIVED_DATES),
    ("EFFECT IRR MIRR NOMINAL RATE", DERIVED_PERCENT),
    ("CUMIPMT CUMPRINC DB DDB FV IPMT NPV PMT PPMT PV SLN SYD VDB", DERIVED_MONEY),
)


def array_results(cells: dict[str, Any]) -> set[str]:
    """The addresses of the values that array formulas put in the cells round them."""
    boxes = [split_range(cell["array"]) for cell in cells.values() if "array" in cell]
    steps = min(2 * CELL_LIMIT, 1000 * len(cells))
    results = set()
    for top, left, bottom, right in sorted(boxes, key=box_size):
        steps -= box_size((top, left, bottom, right))
        if steps <= 0:
            break
        for address in map(place_address, places_in_box((top, left, bottom, right))):
            if address in cells and "formula" not in cells[address]:
                results.add(address)
    return results


def formats_passed_on(code: str) -> frozenset[str]:
    """The formats that a formula may take from a cell of this format."""
    standard = DERIVED_DATES if date_kind(code) else DERIVED_PERCENT if "%" in code else frozenset()
    return standard | {code} | (DERIVED_MONEY if "$" in code else frozenset())


def format_sources(formula: str) -> str:
    """What may pass a format to a formula, a line each: its functions, as `NOW(`, and each range's first cell."""
    sources = []
    prefix = ""
    for kind, token in formula_tokens(canonical_formula(formula)):
        if kind == "range":
            sources.append(prefix + token.partition(":")[0])
        elif kind == "name":
            sources.append(token)
        prefix = token if kind == "sheet" else ""
    return "\n".join(sources)


class DerivedFormats:
    """The number formats that a program may give a formula, from its functions or from the cells that it reads."""

    def __init__(self) -> None:
        self.by_function = {name + "(": formats for names, formats in DERIVED_BY_FUNCTION for name in names.split()}
        # By a sheet's prefix and an address, the formats that a cell passes on.
        self.passed: dict[str, dict[str, frozenset[str]]] = {}
        self.own_sheet: dict[str, frozenset[str]] = {}
        self.sources = FilledColumns(format_sources)
        # One copy of each set, since a column has the same one all the way down.
        self.by_code: dict[str, frozenset[str]] = {}
        self.seen: dict[frozenset[str], frozenset[str]] = {}

    def begin_sheet(self, name: str) -> None:
        self.own_sheet = self.passed.setdefault(formula_sheet_prefix(name).upper(), {})

    def add_sheet(self, name: str, codes: Iterable[tuple[str, str]]) -> None:
        self.begin_sheet(name)
        for address, code in codes:
            if code and code not in self.by_code:
                self.by_code[code] = formats_passed_on(code)
            if code:
                self.own_sheet[address] = self.by_code[code]

    def passed_by(self, source: str) -> frozenset[str] | None:
        if "!" not in source:
            return self.own_sheet.get(source) or self.by_function.get(source)
        sheet, _, address = source.rpartition("!")
        return self.passed.get(sheet + "!", {}).get(address)

    def derived_at(self, address: str, formula: str) -> frozenset[str]:
        """Those of the sheet's next formula, which then passes them on in its turn."""
        derived: frozenset[str] = frozenset()
        for source in self.sources.rewritten(formula, address).split("\n"):
            passed = self.passed_by(source)
            if passed and not passed <= derived:
                derived |= passed
        if 0 < len(derived) < 20:
            passed = derived | self.own_sheet.get(address, derived)
            self.own_sheet[address] = self.seen.setdefault(passed, passed)
        return derived
