import json
import subprocess

import pytest

from reac.emit.linker import link
from reac.formats.sheets.formula_variants import (
    equivalent_formulas,
    relative_formula,
    wrong_formulas,
)
from reac.formats.sheets.probes import make_probes, make_rule_probes
from reac.formats.sheets.reader.calculation.probing import miscomputed_cells, probe_calculators
from reac.runtime.failure import Fail
from tests.formats.sheets.formulas.workbooks import date, filled, sheet, table, workbook
from tests.support import pythons

ORDERS = table(
    [
        ["Region", "Code", "Qty", "Shipped", "Price", "Start", "End", "Score"],
        ["North", "P-2", 3, 3, 12.5, date("2024-01-05"), date("2024-01-20"), 72],
        ["South", "P-1", 17, 17, 4.25, date("2024-02-11"), date("2024-03-01"), 95],
        ["North", "P-3", 40, 40, 19.99, date("2024-03-02"), date("2024-03-09"), 41],
        ["East", "P-2", 8, 8, 7.1, date("2024-05-23"), date("2024-07-04"), 66],
        ["South", "P-1", 21, 21, 30.4, date("2024-06-30"), date("2024-07-01"), 83],
        ["West", "P-3", 5, 5, 9.75, date("2024-08-14"), date("2024-09-30"), 58],
    ]
)
SUMMARY = table([["Region", "Total"], ["North"], ["South"], ["East"]], at="L10") | {"L1": 0.19}
PARTS = table(
    [["Code", "Supplier", "Cost"], ["P-1", "Ash", 4], ["P-2", "Birch", 9], ["P-3", "Cedar", 6], ["P-4", "Elm", 2]]
)
GRADES = table([["From", "Grade"], [0, "F"], [50, "C"], [70, "B"], [90, "A"]], at="E8")
ROWS, ONE, TOTALS = "J2:J7", "J2", "M11:M13"
# The range, the reference's formula, others that are right, and others that are wrong.
TASKS = [
    (ROWS, "=C2*E2", ["=PRODUCT(E2,C2)", "=ROUND(C2*E2,2)", '=IF(C2="","",$C2*$E2)'], ["=D2*E2", "=ROUND(C2*E2,1)"]),
    (ROWS, "=E2*$L$1", ["=$L$1*E2"], ["=E2*0.19"]),
    (
        ROWS,
        '=IF(C2>=20,"big","")',
        ['=IF(C2>19,"big","")', '=IF(C2<20,"","big")'],
        ['=IF(C2>20,"big","")', '=IF(C2>=19,"big","")'],
    ),
    (ROWS, "=E2>=10", ["=NOT(E2<10)"], ["=E2>10", "=E2>9.9"]),
    (ROWS, "=C2*E2>500", ["=500<E2*C2"], ["=C2*E2>=500"]),
    (ROWS, "=MAX(C2*3.5,80)", ["=IF(C2*3.5<80,80,C2*3.5)"], ["=IF(C2<24,80,C2*3.5)"]),
    (ROWS, "=IFERROR(E2/C2,0)", ["=IF(C2=0,0,E2/C2)"], ["=E2/C2"]),
    (ROWS, "=G2-F2", ['=DATEDIF(F2,G2,"d")', "=DAYS(G2,F2)"], ["=DAYS360(F2,G2)"]),
    (ROWS, "=YEAR(F2)", ['=VALUE(TEXT(F2,"yyyy"))'], ["=2024", "=YEAR(G2)"]),
    (ROWS, "=TODAY()-F2", ["=INT(NOW())-F2"], ["=DATE(2026,1,1)-F2", "=NOW()-F2"]),
    (ROWS, "=LEFT(B2,1)", ["=MID(B2,1,1)"], ['="P"']),
    (ROWS, '=A2&" "&E2/7', ['=CONCATENATE(A2," ",E2*(1/7))'], ['=A2&" "&ROUND(E2/7,6)']),
    (ROWS, "=RANK(H2,$H$2:$H$7)", ['=COUNTIF(H:H,">"&H2)+1'], ["=RANK(H2,H2:H7)"]),
    (ROWS, "=SUM($C$2:C2)", ["=N(J1)+C2"], ["=SUM($D$2:D2)"]),
    (
        ROWS,
        "=VLOOKUP(B2,Parts!$A$2:$C$5,3,0)",
        [
            "=XLOOKUP(B2,Parts!A:A,Parts!C:C)",
            "=SUMIF(Parts!A:A,B2,Parts!C:C)",
            '=IFERROR(VLOOKUP(B2,Parts!A:C,3,0),"")',
        ],
        ["=VLOOKUP(B2,Parts!$A$2:$C$5,3)", "=VLOOKUP(B2,Parts!$A$2:$C$4,3,0)", '=IF(B2="P-1",4,IF(B2="P-2",9,6))'],
    ),
    (
        ROWS,
        "=VLOOKUP(H2,Parts!E:F,2)",
        ["=LOOKUP(H2,Parts!$E$9:$E$12,Parts!$F$9:$F$12)", "=XLOOKUP(H2,Parts!E:E,Parts!F:F,,-1)"],
        ["=VLOOKUP(H2-1,Parts!E:F,2)", "=VLOOKUP(H2+1,Parts!E:F,2)"],
    ),
    (ONE, "=SUM(C2:C100)", ["=SUM(C:C)", "=C2+C3+C4+C5+C6+C7"], ["=SUM(D2:D7)", "=SUM(C2:C6)+5"]),
    (ONE, "=COUNTA(A2:A7)", ["=COUNT(C:C)", "=COUNTA(B:B)-1"], ["=6", "=SUM(2,4)"]),
    (ONE, '=COUNTIF(A2:A7,"Central")', ['=SUMPRODUCT(--(A2:A7="Central"))'], ['=COUNTIF(A2:A6,"Central")']),
    (ONE, '=IF(A2="North",1,0)', ['=N("North"=A2)'], ['=IF(A2="",0,1)']),
    (ONE, '=VLOOKUP("P-2",Parts!A2:B5,2,0)', ['=VLOOKUP("P-2",Parts!A:B,2,0)'], ['=VLOOKUP("P-2",Parts!A2:B4,2,0)']),
    (ROWS, "=A2=B2", ["=NOT(A2<>B2)"], ['=A2=""']),
    (ONE, "=MAX(C2:C7)", ["=LARGE(C:C,1)"], ["=MAX(C2:C6)", "=MAX(C3:C7)", "=C4"]),
    (
        ONE,
        "=INDEX(A2:A7,MATCH(MAX(H2:H7),H2:H7,0))",
        ["=XLOOKUP(MAX(H:H),H:H,A:A)"],
        ["=A3", "=INDEX(A2:A7,MATCH(95,H2:H7,0))"],
    ),
    (
        ONE,
        '=COUNTIFS(A:A,"North",H:H,">=50")',
        ['=SUMPRODUCT((A2:A7="North")*(H2:H7>=50))'],
        ['=COUNTIFS(A:A,"North",H:H,">50")', '=COUNTIFS(A2:A6,"North",H2:H6,">=50")'],
    ),
    (
        TOTALS,
        "=SUMIF($A$2:$A$7,L11,$C$2:$C$7)",
        ["=SUMIFS(C:C,A:A,L11)", "=SUMPRODUCT(($A$2:$A$7=L11)*$C$2:$C$7)"],
        ["=SUMIF($A$2:$A$6,L11,$C$2:$C$6)", "=SUMIF(A2:A7,L11,C2:C7)"],
    ),
]


def orders(cells):
    return workbook(ORDERS | SUMMARY | cells, sheet(PARTS | GRADES, "Parts"))


def faults(reference, cell_range, cells, may_be_typed=False, seed=None):
    probes = json.loads(json.dumps(make_probes(orders(reference), "Data", cell_range, seed)))
    return miscomputed_cells(orders(cells), "Data", probes, may_be_typed)[1]


@pytest.mark.parametrize(("cell_range", "reference", "right", "wrong"), TASKS, ids=[task[1] for task in TASKS])
def test_probes_tell_right_formulas_from_wrong(cell_range, reference, right, wrong):
    probes = make_probes(orders(filled(reference, cell_range)), "Data", cell_range, orders({}))

    def passes(cells):
        return not miscomputed_cells(orders(cells), "Data", probes)[1]

    assert [formula for formula in [reference, *right] if not passes(filled(formula, cell_range))] == []
    assert [formula for formula in wrong if passes(filled(formula, cell_range))] == []
    cells = filled(reference, cell_range)
    last = list(cells)[-1]
    assert [kind for kind, formula in equivalent_formulas(cells[last]) if not passes(cells | {last: formula})] == []


def test_a_verdict_names_the_cell_and_the_probe():
    (fault,) = faults({"J2": "=C2*E2"}, "J2", {"J2": "=D2*E2"})
    assert fault.startswith('J2 has "=D2*E2", which gives ') and " with other numbers in its inputs; wanted " in fault


def test_helper_cells_and_array_formulas_pass():
    reference = filled("=C2*E2*2", ROWS)
    assert not faults(reference, ROWS, filled("=C2*E2", "K2:K7") | filled("=K2*2", ROWS))
    assert not faults(reference, ROWS, {"J2": {"formula": "=C2:C7*E2:E7*2", "array": ROWS}})


def test_a_dynamic_array_is_checked_where_it_shrinks():
    def spilled(formula):
        return {"J2": {"formula": formula, "array": "J2:J4", "spills": True}}

    reference = spilled("=FILTER(C2:C7,H2:H7>=70)")
    assert not faults(reference, "J2:J4", spilled("=FILTER(C2:C7,H2:H7>69)"))
    assert faults(reference, "J2:J4", spilled("=FILTER(C2:C7,H2:H7>70)"))


def test_times_of_day_stay_whole_minutes():
    clocks = {f"N{row}": {"value": f"0{row}:1{row}:00", "number_format": "h:mm"} for row in range(2, 8)}
    assert not faults(clocks | filled("=N2*24", ROWS), ROWS, clocks | filled("=HOUR(N2)+MINUTE(N2)/60", ROWS))


def test_a_summary_may_spell_out_its_labels():
    cells = {f"M{row}": f'=SUMIF(A:A,"{name}",C:C)' for row, name in enumerate(["North", "South", "East"], 11)}
    assert not faults(filled("=SUMIF(A:A,L11,C:C)", TOTALS), TOTALS, cells)


def test_a_criterion_in_a_cell_of_its_own_is_an_input():
    assert faults({"N1": "East", "J2": "=COUNTIF(A:A,N1)"}, "J2", {"N1": "East", "J2": '=COUNTIF(A:A,"East")'})


def test_a_cell_that_only_the_example_typed_is_no_input():
    assert not faults({"N1": 1.07, "J2": "=E2*N1"}, "J2", {"J2": "=E2*1.07"}, seed=orders({}))


def test_typed_values_pass_only_where_they_may():
    reference, typed = {"J2": "=C2*E2", "J3": "=J2*2"}, {"J2": 37.5, "J3": "=J2+J2"}
    assert faults(reference, "J2:J3", typed)[0] == "J2 has 37.5; wanted a formula"
    assert not faults(reference, "J2:J3", typed, may_be_typed=True)
    assert not faults(reference, "J2", {"J2": "=3*12.5"}, may_be_typed=True)
    assert faults(reference, "J2", {"J2": 37.6}, may_be_typed=True) == ["J2 has 37.6; wanted 37.5"]
    assert faults(reference, "J2", {"J2": "=D2*E2"}, may_be_typed=True)


def test_the_rest_of_the_range_holds_what_the_reference_does():
    probes = make_probes(orders({"J1": "Total", "J2": "=C2"}), "Data", "J:J")
    found = miscomputed_cells(orders({"J1": "Sum", "J2": "=C2", "J900": 1}), "Data", probes)
    assert found == (3, ['J1 has "Sum"; wanted "Total"', "J900 has 1; wanted nothing"])


def test_where_the_reference_has_an_error_a_guard_passes_and_a_guess_fails():
    reference = {"J2": '=VLOOKUP("P-25",Parts!A2:B5,2,0)'}
    assert not faults(reference, "J2", {"J2": '=IFERROR(VLOOKUP("P-25",Parts!A2:B5,2,0),"none")'})
    assert faults(reference, "J2", {"J2": '=VLOOKUP("P-25",Parts!A2:B5,2)'})


def test_an_unknown_function_passes_only_as_the_reference_spells_it():
    reference = {"J2": {"formula": "=BESSELJ(C2,1)", "value": 0.34}}
    assert not faults(reference, "J2", {"J2": "=BESSELJ($C$2,1)"})
    assert "uses BESSELJ" in faults(reference, "J2", {"J2": "=BESSELJ(D2,1)"})[0]
    assert "uses BESSELJ" in faults({"J2": "=C2"}, "J2", {"J2": {"formula": "=BESSELJ(C2,1)", "value": 3}})[0]


def test_an_unknown_function_outside_the_range_stands_at_its_stored_result():
    reference = {"K2": {"formula": "=BESSELJ(C2,1)", "value": 0.34}, "J2": "=K2*E2"}
    assert not faults(reference, "J2", {"K2": "=BESSELJ(C2,1)", "J2": "=E2*K2"})
    assert faults(reference, "J2", {"K2": "=BESSELJ(C2,2)", "J2": "=E2*K2"})


def test_a_function_without_its_prefix_is_wrong():
    formula = '=MAXIFS(C:C,A:A,"North")'
    (fault,) = faults({"J2": formula}, "J2", {"J2": {"formula": formula, "value": 40, "unprefixed": ["MAXIFS"]}})
    assert "opens as #NAME?" in fault


def test_the_checked_sheet_may_have_another_name():
    def with_sheet(name, formula):
        return workbook(ORDERS, sheet({"A1": 2, "B1": formula}, name))

    probes = make_probes(with_sheet("Sums", "=A1*Data!C2"), "Sums", "B1")
    assert miscomputed_cells(with_sheet("New", "=Data!C2*A1"), "New", probes) == (1, [])
    with pytest.raises(Fail, match='no sheet "Sums"'):
        miscomputed_cells(with_sheet("New", "=1"), "Sums", probes)


@pytest.mark.parametrize(("cells", "reason"), [({"J2": 1}, "no formula in J2"), ({"J2": "=oops"}, "#NAME")])
def test_a_reference_that_computes_nothing_is_refused(cells, reason):
    with pytest.raises(Fail, match=reason):
        make_probes(orders(cells), "Data", "J2")


def test_rule_probes_reach_the_bound():
    probes = make_rule_probes(orders({}), "Data", "H2:H7", [("=H2<50", "H2:H7")])
    scores = {calculator.value("Data", 7, 8) for _, calculator in probe_calculators(orders({}), probes)}
    assert scores >= {58, 49, 50, 51}


def test_wrong_variants_are_caught():
    formula = "=IF(H2>=50,SUM(C2:C7)*2,VLOOKUP(B2,Parts!$A$2:$C$5,3,0))"
    variants = dict(wrong_formulas(formula)) | {"typed-constant": "=188"}
    assert set(variants) >= {"wrong-bound", "short-range", "wrong-operator", "wrong-function"}
    del variants["nearest-match"]
    assert [kind for kind, wrong in variants.items() if not faults({"J2": formula}, "J2", {"J2": wrong})] == []


def test_relative_forms():
    assert relative_formula('=SUM($A$1:B5,C:$D)&"A1"', 5, 3) == '=SUM(R1C1:RC[-1],C:C4)&"A1"'


def test_a_verifier_that_only_reads_sheets_links_no_evaluator():
    assert "Calculator" not in link("read_sheets").helpers


def test_every_python_gives_the_same_verdicts(tmp_path):
    runs = [
        (orders(filled(formula, cell_range)), make_probes(orders(filled(reference, cell_range)), "Data", cell_range))
        for cell_range, reference, right, wrong in TASKS
        for formula in (right[0], wrong[0])
    ]
    linked = link("miscomputed_cells")
    ending = "print(json.dumps([miscomputed_cells(view, 'Data', probes) for view, probes in json.load(sys.stdin)]))"
    script = tmp_path / "linked.py"
    script.write_text("\n".join(["import sys", *linked.imports, linked.helpers, ending]), encoding="utf-8")
    wanted = [list(miscomputed_cells(view, "Data", probes)) for view, probes in runs]
    for python in pythons().values():
        run = subprocess.run([python, "-I", script], input=json.dumps(runs), text=True, capture_output=True, check=True)
        assert json.loads(run.stdout) == wanted
