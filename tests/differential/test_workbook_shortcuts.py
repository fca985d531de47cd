"""Each quick way through a workbook gives what the plain way does, on damaged files too."""

import json
from unittest import mock

import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.results import sheets_values, typed_cell
from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.formats.sheets.reader.formulas.filled_down import FilledColumns, FormulaPattern
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.workbook import read_xlsx, sheet_cell
from reac.formats.sheets.reader.xlsx import plain_runs
from reac.formats.sheets.unread import sheets_unread
from reac.runtime.failure import Fail
from reac.validate.loading import load
from tests.differential.dice import Dice
from tests.differential.test_readers import damaged
from tests.formats.office.handmade import zipped
from tests.formats.sheets.workbooks import xlsx_parts
from tests.support import graded, reason, write_files, write_task

each_seed = settings(max_examples=max(settings().max_examples, 200))
seeds = st.binary(min_size=8, max_size=8)

# `{0}` is the row, and `{1}` the one before.
FORMULAS = (
    *("B{0}*3", "b{0} + $A$1", "SUM($A$4:A{0})", "SUM(A{0}:A$6)", "A{1}+A{0}*{0}", "0.{0}*A{0}", "SUM({0}:{0})"),
    *('A{0}&"A{0} {{}}"', "'Q{0} x'!A{0}", "YTD{0}+1", "SUM(A{0}:A1048576)", "_xlfn.CONCAT(A{0},1.040000E6)"),
    *(
        "CONCAT(A{0})",
        "SUM({{1,2}})+A{0}",
        "stdev.s(A{1}:B{0})",
        "TRUE()",
        "A0{0}",
        "S!A{1}",
        "ROW(A{0})",
        "LOG10(A{0})",
    ),
)
CONTENTS = (
    *(
        "<v>1</v>",
        "<v>43832.5</v>",
        "<v>0</v>",
        "<v> </v>",
        "<v></v>",
        "<v />",
        "",
        "<v>a&amp;&#x42;\r\n</v>",
        "<v>٣</v>",
    ),
    *("<is><t>a_x000D_</t></is>", '<is><t xml:space="preserve"> é</t></is>', "<is><t></t></is>", "<is/>"),
    *("<f>{f}</f>", "<f>{f}</f><v>2</v>", "<f>{f}</f><v/>", "<f/><v>1</v>", '<f t="array" ref="B2:B3">{f}</f>'),
    *['<f t="shared" si="0"/><v>3</v>'] * 4,
    '<f t="shared" ref="A1:C9" si="0">{f}</f>',
)
CELL_ATTRIBUTES = (
    "",
    "",
    ' t="s"',
    ' s="1"',
    ' s="1" t="n"',
    ' t="str"',
    ' t="inlineStr"',
    ' t="b"',
    ' cm="1"',
    " s='1'",
)
ROW_ATTRIBUTES = ("", "", ' spans="1:3"', ' hidden="1"', ' ht="30" customHeight="true"', ' outlineLevel="1"')
STRINGS = ("<t>a</t>", "<t>2020-01-02</t>", "<t>&lt;_x0041_&#10;\r\n</t>", "<t/>", "<r><t>b</t></r><rPh><t>c</t></rPh>")
WRAPPERS = (*["{}"] * 30, "<!--{}-->", "<![CDATA[{}]]>", "<?x {}?>", '<c r="D1"><v>{}</v></c>', "{}<c><v>5</v></c>")


def random_row(dice, row, formula):
    cells = []
    for letter in dice.pick("ABC", "ABC", "ABC", "CA", "AA", ""):
        stored = formula.format(row, row - 1).replace("&", "&amp;")
        content = dice.choice(CONTENTS).replace("{f}", stored)
        cells.append(f'<c r="{letter}{row}"{dice.choice(CELL_ATTRIBUTES)}>{content}</c>')
    return dice.choice(WRAPPERS).format(f'<row r="{row}"{dice.choice(ROW_ATTRIBUTES)}>{"".join(cells)}</row>')


def random_workbook(dice):
    formula = dice.choice(FORMULAS)
    rows = "".join(random_row(dice, row, formula) for row in range(1, 14))
    strings = "".join(dice.choice(WRAPPERS).format(f"<si>{dice.choice(STRINGS)}</si>") for _ in range(6))
    parts = xlsx_parts(rows, strings, [14])
    if dice.chance(0.1):
        parts["xl/s.xml"] = parts["xl/s.xml"].replace("<sheetData>", '<sheetFormatPr zeroHeight="1"/><sheetData>')
    name = dice.pick("xl/s.xml", "xl/s.xml", "xl/t.xml")
    declaration = dice.pick("", "", "", '<?xml version="1.0" encoding="ISO-8859-1"?>')
    xml = (declaration + parts[name]).encode()
    return zipped({**parts, name: damaged(dice, xml) if dice.chance(0.3) else xml})


def reading(data):
    try:
        return json.dumps([read_xlsx(data), sheets_unread(data)])
    except Fail as failure:
        return failure.reason


@each_seed
@given(seeds)
def test_plain_runs_read_as_by_the_handlers(seed):
    dice = Dice(seed)
    data = random_workbook(dice)
    with mock.patch.object(plain_runs.PlainRuns, "matches", return_value=[]):
        wanted = reading(data)
    with mock.patch.object(plain_runs, "PLAIN_RUN_BYTES", dice.pick(60, 200, 300, 9999)):
        assert reading(data) == wanted


def test_the_rows_that_programs_write_are_plain():
    rows = "".join(f'<row r="{row}" spans="1:1"><c r="A{row}"><f>B{row}</f><v>1</v></c></row>' for row in range(1, 9))
    with mock.patch("reac.formats.sheets.reader.xlsx.cells.XlsxCells.keep") as by_handlers:
        assert len(read_xlsx(zipped(xlsx_parts(rows)))["sheets"][0]["cells"]) == 8
    assert not by_handlers.called


@given(st.sampled_from(FORMULAS), st.sampled_from([spell_formula, canonical_formula]), st.sampled_from([1, 1048560]))
@each_seed
def test_a_filled_column_is_rewritten_as_each_formula_is(template, rewrite, first_row):
    column = FilledColumns(rewrite)
    rows = range(first_row, first_row + 17)
    for row in [*rows, *reversed(rows)]:
        formula = template.format(row, row - 1)
        assert column.rewritten(formula, f"C{row}") == rewrite(formula)


@given(st.sampled_from(FORMULAS), st.integers(1, 9), st.integers(0, 9))
@each_seed
def test_a_pattern_moves_as_a_shared_formula_does(template, row, shift):
    formula = template.format(row, row - 1)
    assert FormulaPattern(formula, spell_formula).filled(shift) in (None, spell_formula(formula, shift))


def test_a_name_that_looks_like_an_address_stays_when_its_formula_is_shared():
    assert spell_formula("YTD1+A1", 2, 1) == "YTD1+B3"


@given(st.sampled_from(FORMULAS))
def test_a_filled_column_is_calculated_as_each_formula_is(template):
    cells = {}
    for row in range(1, 10):
        cells[f"A{row}"], cells[f"B{row}"] = {"value": row * row}, {"value": row + 7}
        cells[f"C{row + 20}"] = {"formula": "=" + spell_formula(template.format(row, row - 1))}
    view = {"sheets": [{"name": "S", "cells": cells}], "names": {"YTD3": "=3", "YTD4": "=4"}}
    with mock.patch.object(FormulaBook, "tree_in_column", lambda book, formula, row, column: book.tree(formula)):
        wanted = sheets_values(view)
    assert sheets_values(view) == wanted
    for address in [*cells, "F9"]:
        assert typed_cell(view, "S", address) in (None, sheet_cell(wanted, "S", address))


def test_a_cell_in_a_circle_has_the_value_that_the_whole_workbook_gives_it(tmp_path):
    def save(path):
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet("S").write_column("A1", [10, 20, "=A4*0.1", "=SUM(A1:A3)"])
            book.worksheets()[0].write_formula("B1", "=A1*2", None, 20)

    check = {"kind": "cell_equals", "file": "a.xlsx", "sheet": "S", "cell": "A4", "value": 30}
    loaded = load(write_task(tmp_path, [check], version=2), validate=False)
    assert not graded(loaded, write_files(tmp_path / "home", {"a.xlsx": save}))["passed"]


def test_a_typed_cell_does_not_hold_an_empty_formula(tmp_path):
    def save(path):
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet("S").write("A1", "typed")

    check = {"kind": "cell_equals", "file": "a.xlsx", "sheet": "S", "cell": "A1", "formula": "=\f"}
    assert reason(tmp_path, check, {"a.xlsx": save}) == "differs"
