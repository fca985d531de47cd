import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.sheets.reader.cell_checks import expect_formula
from reac.formats.sheets.reader.formulas.prefixes import unprefixed_functions
from reac.formats.sheets.reader.formulas.spelling import rename_sheets_in_formula
from reac.formats.sheets.reader.formulas.tokens import formula_reads
from reac.formats.sheets.reader.formulas.tree import FormulaSyntaxError, parse_formula, print_formula
from reac.runtime.failure import Fail
from tests.formats.sheets.formulas.workbooks import with_function_prefixes

PIECES = [*"()+-*/^&=<>,;:{}[]%#@!' \"", "A1", "$B$2:C3", "S!", "SUM(", "IF(", "1.5", "TRUE", "#N/A", "rate", '"a"']


@pytest.mark.parametrize(
    "formula",
    [
        "A1-(B1-C1)*-2^3%",
        "-(A1^2)",
        "A1=(B1=C1)",
        'IF(A1>=2,"a ""b""",)&TRUE',
        "SUM('My ''data'''!$A$1:B2,Jan:Mar!C3,S!C:C,2:3)",
        "SUM((A1,B2:B3))+SUM(A1:C3 B2:D4)",
        "A1:INDEX(B:B,2)",
        '{1,-2;"x",#N/A}',
        "Sales[[#This Row],[Unit price]]*Sales[Qty]*[@Rate]",
        "SUM(A1#)+@B1:B9+LOG10(rate)",
    ],
)
def test_a_tree_prints_as_its_formula(formula):
    assert print_formula(parse_formula("=" + formula)) == formula


def test_brackets_that_change_nothing_are_dropped():
    assert print_formula(parse_formula("((A1*B1))+( C1 )")) == "A1*B1+C1"


@pytest.mark.parametrize(
    "text", ["", "1+", "SUM(1", "1)", '"open', "{1,2;3}", "1 2", "T[[a]", "(" * 500 + "1" + ")" * 500]
)
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(FormulaSyntaxError):
        parse_formula(text)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_parsed_or_refused(text):
    try:
        tree = parse_formula(text)
    except FormulaSyntaxError:
        return
    assert print_formula(tree)


def test_what_a_formula_reads():
    reads = formula_reads("=SUM('My data'!B2:C3)*$A$1&\"D4\"")
    assert reads == [("My data", (2, 2, 3, 3)), (None, (1, 1, 1, 1))]


def test_renaming_a_sheet_leaves_text_and_other_sheets():
    renamed = rename_sheets_in_formula('=old!A1+Older!A1&"Old!A1"', {"Old": "New one"})
    assert renamed == "='New one'!A1+Older!A1&\"Old!A1\""


def test_newer_functions_need_their_prefix():
    assert unprefixed_functions('maxifs(A:A,B:B,1)+_xludf.IFS(1,1)+SUM(1)&"XOR("') == ["MAXIFS", "IFS"]
    stored = with_function_prefixes("=SUM(FILTER(A:A,B:B))+MAXIFS(A:A,B:B,1)")
    assert stored == "=SUM(_xlfn._xlws.FILTER(A:A,B:B))+_xlfn.MAXIFS(A:A,B:B,1)"
    assert unprefixed_functions(stored) == []


def test_a_formula_without_its_prefix_is_not_the_formula():
    with pytest.raises(Fail, match="opens as #NAME"):
        expect_formula({"formula": "=XOR(A1)", "unprefixed": ["XOR"]}, "B1", "=XOR(A1)")
