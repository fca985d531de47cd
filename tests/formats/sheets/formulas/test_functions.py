"""Excel's results, above all where LibreOffice differs or lacks the function: tests/integration compares the rest."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.sheets.reader.calculation.functions.catalogue import (
    CELL_FUNCTION_ALIASES,
    CELL_FUNCTIONS,
    LAZY_CELL_FUNCTIONS,
)
from reac.formats.sheets.reader.calculation.shown_text import formatted_text
from reac.formats.sheets.reader.calculation.values import Uncalculable
from reac.runtime.failure import Fail
from tests.formats.sheets.formulas.workbooks import calculated, date, table, workbook
from tests.support import ROOT

FRUIT = table(
    [
        ["Fruit", "Units", "Sold"],
        ["pear", 3, date("2024-02-29")],
        ["Apple", 10, date("2024-03-15")],
        ["fig", "7", date("2023-12-31")],
        ["apple", 5, None],
    ]
)
RESULTS = [
    ("-2^2", 4),
    ("2^3^2", 64),
    ("(-8)^(1/3)", -2),
    ("0.1+0.2=0.3", True),
    ("0.3-0.1-0.2", 0),
    ('"a"="A"', True),
    ('9<"1"', True),
    ('Z9=""', True),
    ('"$1,200"+"5%"', 1200.05),
    ('"x"+1', "#VALUE!"),
    ("1/0+NA()", "#DIV/0!"),
    ("1E+308*10", "#NUM!"),
    ('1/3&" "&1E+15&" "&1E+21&" "&0.00001', "0.333333333333333 1000000000000000 1E+21 0.00001"),
    ("nothing", "#NAME?"),
    ("Gone!A1", "#REF!"),
    ("SUM(A1:A2 B1:B2)", "#NULL!"),
    ('SUM(B2:B5,"2",TRUE)', 21),
    ("ROUND(2.675,2)", 2.68),
    ("ROUND(-2.5,0)", -3),
    ("ROUNDUP(0.1*3,1)", 0.3),
    ("INT(0.29*100)", 29),
    ("MOD(-1,3)", 2),
    ("TIME(1,2.9,0)*1440", 62),
    ("DATE(1900,2,29)", 60),
    ("C3-C2", 15),
    ('DATEVALUE("March 5, 2024")', 45356),
    ('DATEVALUE("2/30/2024")', "#VALUE!"),
    ('TEXT("2024-03-05","mmm")', "Mar"),
    ("COUNTIF(B2:B5,7)", 1),
    ('COUNTIF(B2:B5,">4")', 2),
    ('COUNTIF(A:A,"<>apple")', 1048574),
    ('SUMIFS(B:B,C:C,">=2024-01-01",A:A,"*p*")', 13),
    ('SUMIFS(B2:B5,A2:A4,"fig")', "#VALUE!"),
    ('COUNTIF(A2:A5,"~*")', 0),
    ("MATCH(7,B2:B5,0)", "#N/A"),
    ("MATCH(4,{9,5,3},-1)", 2),
    ('VLOOKUP("APPLE",A:B,2,)', 10),
    ('VLOOKUP("fig",A:B,3,0)', "#REF!"),
    ("LOOKUP(9E+99,B:B)", 5),
    ('XLOOKUP("apple",A:A,B:B,,0,-1)', 5),
    ('XLOOKUP("kiwi",A:A,B:B,"none")', "none"),
    ('XLOOKUP("kiwi",A:A,B:B,,0)', "#N/A"),
    ("XLOOKUP(4,B2:B5,A2:A5,,1)", "apple"),
    ("XLOOKUP(4,B2:B5,A2:A5,,-1)", "pear"),
    ('XMATCH("f*",A2:A5,2)', 3),
    ('INDIRECT("R3C2",FALSE)', 10),
    ('TEXTJOIN("|",TRUE,SORT(UNIQUE(A2:A5)))', "Apple|fig|pear"),
    ("CONCAT(SORTBY(A2:A3,B2:B3,-1))", "Applepear"),
    ('SUM(FILTER(B2:B5,A2:A5="apple"))', 15),
    ('FILTER(B2:B5,A2:A5="kiwi")', "#CALC!"),
    ("CONCAT(TAKE(SEQUENCE(3,2),-2,1),DROP({1,2,3},,-1))", "3512"),
    ("CONCAT(CHOOSECOLS({1,2;3,4},-1),CHOOSEROWS({1,2;3,4},1))", "2412"),
    ("CONCAT(TOCOL(HSTACK({1;2},{3;4})),TOROW(VSTACK(1,{2,3}),2))", "1324123"),
    ('TEXTBEFORE("a-b-c","-",-1)&TEXTAFTER("a-b-c","-")', "a-bb-c"),
    ('INDEX(TEXTSPLIT("a,b;c,d",",",";"),2,1)', "c"),
    ("LET(x,B2,y,x*2,x+y)", 9),
    ("SUM(MAP(B2:B3,LAMBDA(x,x*x)))", 109),
    ("CONCAT(BYROW({1,2;3,4},LAMBDA(r,SUM(r))),BYCOL({1,2;3,4},LAMBDA(c,MAX(c))))", "3734"),
    ("CONCAT(SCAN(0,{1,2,3},LAMBDA(a,b,a+b)),REDUCE(1,{2,5},LAMBDA(a,b,a*b)))", "13610"),
    ("AGGREGATE(14,6,B2:B3/(B2:B3<5),1)", 3),
    ("IF(TRUE,1,UNHEARD(2))", 1),
]


@pytest.mark.parametrize(("formula", "result"), RESULTS)
def test_a_formula_gives_excels_result(formula, result):
    found = calculated(workbook({**FRUIT, "H20": "=" + formula}), "H20")
    assert (found, isinstance(found, bool)) == (result, isinstance(result, bool))


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (1234.5, "", "1234.5"),
        (-1234.567, "$#,##0.00;[Red]($#,##0.00)", "($1,234.57)"),
        (-0.001, "0.00", "0.00"),
        (0.0, '0;-0;"-"', "-"),
        (1057.0, "#.##", "1057."),
        (0.256, "0.0%", "25.6%"),
        (2500000.0, '0.0,,"M"', "2.5M"),
        (5551234567.0, "(000) 000-0000", "(555) 123-4567"),
        (12345.0, "0.00E+00", "1.23E+04"),
        (1.75, "# ?/?", "1 3/4"),
        (45356 + 1 / 7, "ddd d/m/yy h:mm:ss AM/PM", "Tue 5/3/24 3:25:43 AM"),
        (1.5, "[h]:mm", "36:00"),
        (-1.0, "yyyy", "########"),
        ("a", '0;0;0;"<"@">"', "<a>"),
        (5.0, ";;;", ""),
        (True, "0.00", "TRUE"),
    ],
)
def test_the_text_that_a_value_shows(value, code, text):
    assert formatted_text(value, code) == text


ARGUMENTS = [
    "",
    "0",
    "1",
    "-1",
    "2.5",
    "1E+300",
    '"a"',
    '""',
    "TRUE",
    "#N/A",
    "Z9",
    "B2",
    "A2:C5",
    "B:B",
    "{1,2}",
    "2:2",
]


@given(st.lists(st.sampled_from(ARGUMENTS), min_size=6, max_size=6), st.integers(0, 6))
def test_no_function_fails_on_arguments_of_the_wrong_kind(arguments, count):
    for name in [*CELL_FUNCTIONS, *LAZY_CELL_FUNCTIONS]:
        view = workbook({**FRUIT, "H20": f"={name}({','.join(arguments[:count])})"})
        try:
            assert isinstance(calculated(view, "H20"), bool | int | float | str)
        except (Uncalculable, Fail) as refusal:
            assert refusal.description


def test_the_manual_lists_every_function():
    page = (ROOT / "docs/formats/formulas.md").read_text(encoding="utf-8")
    listed = re.findall(r"\b[A-Z][A-Z0-9.]*(?=, | \|)", page[page.index("| Family |") : page.index("## Limits")])
    assert sorted(listed) == sorted([*CELL_FUNCTIONS, *LAZY_CELL_FUNCTIONS, *CELL_FUNCTION_ALIASES])
