import pytest

from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.results import sheets_values
from reac.formats.sheets.reader.calculation.values import Uncalculable
from reac.runtime.failure import Fail
from tests.formats.sheets.formulas.workbooks import calculated, date, filled, sheet, table, workbook

NUMBERS = table([[1], [2], [3]])


def values(view):
    return {address: cell["value"] for address, cell in sheets_values(view)["sheets"][0]["cells"].items()}


def test_a_range_counts_whole_only_in_an_array_formula():
    view = workbook(
        {**NUMBERS, "B2": "=SUM(A1:A3*2)", "B9": "=A1:A3", "C2": {"formula": "=SUM(A1:A3*2)", "array": "C2"}}
    )
    assert [calculated(view, address) for address in ("B2", "B9", "C2")] == [4, "#VALUE!", 12]


def test_an_array_formula_fills_its_range():
    view = workbook({**NUMBERS, "B1": {"formula": "=A1:A3*2", "array": "B1:B4"}, "B2": 99, "C1": "=B3"})
    assert [calculated(view, address) for address in ("B2", "B4", "C1")] == [4, "#N/A", 6]


def test_a_dynamic_array_spills_unless_it_is_blocked():
    cells = {"A1": "=SUM(B:B)+SUM(B1#)", "B1": {"formula": "=SEQUENCE(3)", "array": "B1", "spills": True}}
    assert values(workbook(cells)) == {"A1": 12, "B1": 1, "B2": 2, "B3": 3}
    assert calculated(workbook({**cells, "B3": "x"}), "B1") == "#SPILL!"


def test_names_and_other_sheets():
    cells = {**NUMBERS, "B2": "=rate*Beside+Twice(5)+SUM(Jan:Feb!A1)+jan!A1"}
    view = workbook(cells, sheet({"A1": 100}, "Jan"), sheet({"A1": 200}, "Feb"), names={"Rate": "=Data!$A$3"})
    view["names"] = {"Rate": "=0", "Beside": "=Data!$A1", "Twice": "=LAMBDA(x,2*x)"}
    assert calculated(view, "B2") == 416


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("SUM(Sales[Unit price])", 30),
        ("Sales[[#This Row],[Qty]]*Sales[@[Unit price]]", 40),
        ("SUM(Sales[[Qty]:[Unit price]])", 33),
        ("Sales[[#Totals],[Qty]]&ROWS(Sales)&ROWS(Sales[#All])", "324"),
        ("Sales[Cost]", "#REF!"),
    ],
)
def test_structured_references(formula, result):
    cells = table([["Qty", "Unit price"], [1, 10], [2, 20], [3, None]])
    tables = [{"name": "Sales", "range": "A1:B4", "columns": ["Qty", "Unit price"], "totals": True}]
    assert calculated(workbook({**cells, "D3": "=" + formula}, tables=tables), "D3") == result


def test_subtotals_skip_each_other_and_filtered_rows():
    cells = {**table([["n"], [1], [2], [4]]), "A5": "=SUBTOTAL(9,A2:A4)", "A6": "=SUBTOTAL(109,A2:A5)"}
    assert [calculated(workbook(cells, hidden_rows=["3:3"]), at) for at in ("A5", "A6")] == [7, 5]
    assert calculated(workbook(cells, hidden_rows=["3:3"], filter="A1:A4"), "A5") == 5


def test_text_that_looks_like_a_date_or_an_error_stays_text():
    texts = {"A2": {"value": "2024-01-02", "is_text": True}, "A3": {"value": "#N/A", "is_text": True}}
    assert calculated(workbook({"A1": date("2024-01-02"), **texts, "B1": "=SUM(A1:A3)"}), "B1") == 45293


def test_a_rule_is_evaluated_from_its_first_cell():
    calculator = Calculator(FormulaBook(workbook(NUMBERS)))
    assert [calculator.evaluate("=A1>$A$2", "Data", row, 1, origin=(1, 1)) for row in (2, 3)] == [False, True]


def test_values_are_calculated_afresh():
    cells = {
        "A1": date("2024-01-31"),
        "B1": {"formula": "=EDATE(A1,1)", "number_format": "d/m/yy"},
        "C1": {"formula": "=1+1", "value": 7},
        "D1": '=""',
        "E1": {"bold": True},
        "F1": {"formula": "=XOR(1)", "value": True, "unprefixed": ["XOR"]},
    }
    assert values(workbook(cells)) == {"A1": "2024-01-31", "B1": "2024-02-29", "C1": 2, "F1": "#NAME?"}


def test_a_stored_result_stands_in_for_what_cannot_be_calculated():
    cells = {"A1": {"formula": "=BESSELJ(1,1)", "value": 0.44}, "A2": {"formula": "=TODAY()", "value": 40000}}
    found = values(workbook({**cells, "B1": "=A1+A2", "C1": "=BESSELJ(2,1)"}))
    assert found == {"A1": 0.44, "B1": 40000.44, "C1": "=BESSELJ(2,1)", "A2": 40000}


def test_stored_results_stand_in_past_the_limits():
    cells = {"A1": {"formula": "=SUM(SEQUENCE(1E+9))", "value": 5}, "A2": "=A1*2"}
    assert values(workbook(cells)) == {"A1": 5, "A2": 10}


def test_a_long_chain_needs_no_deep_stack():
    assert (
        calculated(workbook({**filled("=A2+1", "A1:A5000"), "B1": "=" + "+".join(["A1"] * 2500)}), "B1") == 12_500_000
    )


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"A1": "=IFERROR(B1,0)", "B1": "=SUM(A1:A9)"}, "circular"),
        ({"A1": "=IFERROR(BESSELJ(1,1),0)"}, "uses BESSELJ"),
        ({"A1": "=SUM()"}, "wrong number of arguments"),
        ({"A1": "=[1]Other!A1"}, "another file"),
        ({"A1": "=" + "-" * 5000 + "1"}, "nested too deeply"),
        ({"A1": "=again"}, "nested too deeply"),
        ({"A1": "=Mapped(1)"}, "nested too deeply"),
        ({"A1": "=Deeper(1)"}, "nested too deeply"),
    ],
)
def test_what_cannot_be_calculated_says_why(cells, reason):
    names = {"again": "=IF(TRUE,again+1)", "Deeper": "=LAMBDA(x,MAP(x,LAMBDA(y,Deeper(y))))"}
    names["Mapped"] = "=LAMBDA(x,MAP({1,2},Mapped))"
    with pytest.raises(Uncalculable, match=reason):
        calculated({**workbook(cells), "names": names}, "A1")


def test_excels_deepest_nesting_is_calculated():
    assert calculated(workbook({"A1": "=" + "IF(TRUE,1+" * 64 + "0" + ")" * 64}), "A1") == 64


@pytest.mark.parametrize(
    "formula",
    [
        "=SUM(B1:XFD1048576)",
        "=SUMPRODUCT(ROW(1:1500)*COLUMN(A:CAA))",
        "=SUM(MMULT(SEQUENCE(900,900),SEQUENCE(900,900)))",
    ],
)
def test_huge_work_is_refused(formula):
    with pytest.raises(Fail, match="limit"):
        calculated(workbook({"A1": formula, "XFD1048576": 1}), "A1")


@pytest.mark.parametrize(
    "formula",
    [
        "=VLOOKUP(A1,$A$1:$B$1000,2,0)",
        "=INDEX(B:B,MATCH(A1,A:A))",
        "=SUMIFS(B:B,A:A,A1)",
        "=RANK(B1,B:B)+B1/SUM(B:B)",
    ],
)
def test_a_column_of_lookups_takes_steps_in_proportion_to_its_length(formula):
    view = workbook({**table([[row, row * 2] for row in range(1000)]), **filled(formula, "C1:C1000")})
    book = FormulaBook(view, steps=1_500_000)
    assert all(isinstance(value, float) for value in Calculator(book).values_in("Data", (1, 3, 1000, 3)))
