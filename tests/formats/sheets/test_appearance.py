"""The `look` and `text` aspects, and conditional rules checked on probes."""

import io
import json

import pytest
import xlsxwriter

from reac.formats.sheets.format import FORMAT
from reac.runtime.failure import Fail
from tests.formats.sheets.featured import sales_sheet

RED = {"bg_color": "#FF0000"}
# The units in C2:C6 are 4, 12, 7, 30 and 10.
OVER_TEN = {"type": "cell", "criteria": ">", "value": 10, "format": RED}


def workbook(*rules, cells="C2:C6", edit=lambda book, sheet: None):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = sales_sheet(book, "S")
        for rule in rules:
            made = {"format": book.add_format(rule["format"])} if "format" in rule else {}
            sheet.conditional_format(cells, {**rule, **made})
        edit(book, sheet)
    return FORMAT.read(out.getvalue())


def looks(view, key):
    cells = FORMAT.aspects["look"](view)["sheets"][0]["cells"]
    return {address: look[key] for address, look in cells.items() if key in look}


def fill_directly(book, sheet):
    for address, units in (("C3", 12), ("C5", 30)):
        sheet.write(address, units, book.add_format(RED))


def by_formula(formula, look=RED):
    return {"type": "formula", "criteria": formula, "format": look}


@pytest.mark.parametrize(
    ("rule", "cells", "marked"),
    [
        (OVER_TEN, "C2:C6", "C3 C5"),
        ({"type": "cell", "criteria": "between", "minimum": 10, "maximum": 7}, "C2:C6", "C4 C6"),
        ({"type": "top", "value": 2}, "C2:C6", "C3 C5"),
        ({"type": "bottom", "value": 40, "criteria": "%"}, "C2:C6", "C2 C4"),
        ({"type": "average", "criteria": "above"}, "C2:C6", "C5"),
        ({"type": "average", "criteria": "1 std dev below"}, "D2:D6", ""),
        ({"type": "duplicate"}, "A2:A6", "A2 A3 A4 A6"),
        ({"type": "unique"}, "A1:A9", "A1 A5"),
        ({"type": "text", "criteria": "ends with", "value": "ST"}, "A2:A6", "A2 A3 A4 A6"),
        ({"type": "blanks"}, "E5:E8", "E7 E8"),
        (by_formula('=$B2="Desk"'), "C2:D6", "C3 D3 C4 D4"),
    ],
)
def test_the_cells_that_a_rule_marks(rule, cells, marked):
    assert list(looks(workbook({**rule, "format": RED}, cells=cells), "fill")) == marked.split()


def test_graded_rules():
    scale = {"type": "2_color_scale", "min_color": "#000000", "max_color": "#0000D0"}
    assert looks(workbook(scale), "fill") == {
        "C2": "#000000",
        "C3": "#000040",
        "C4": "#000018",
        "C5": "#0000d0",
        "C6": "#000030",
    }
    icons = looks(workbook({"type": "icon_set", "icon_style": "3_arrows"}), "icon")
    assert (icons["C2"], icons["C5"]) == ("3Arrows 1", "3Arrows 3")
    assert set(looks(workbook({"type": "data_bar", "bar_color": "#00FF00"}), "data_bar").values()) == {"#00ff00"}


def test_the_first_rule_wins_and_may_stop_the_rest():
    second = by_formula("=C2>0", {"bg_color": "#0000FF", "bold": True})
    both, stopped = workbook(OVER_TEN, second), workbook({**OVER_TEN, "stop_if_true": True}, second)
    assert [looks(both, "fill_name")[address] for address in ("C2", "C3")] == ["blue", "red"]
    assert (len(looks(both, "bold")), list(looks(stopped, "bold"))) == (5, ["C2", "C4", "C6"])


def test_a_rule_and_a_direct_fill_look_alike():
    assert FORMAT.aspects["look"](workbook(OVER_TEN)) == FORMAT.aspects["look"](workbook(edit=fill_directly))


def test_a_rule_that_cannot_be_calculated_is_not_taken_for_none():
    assert len(looks(workbook(by_formula("=MYSTERY(C2)")), "uncalculated_rule")) == 5


def test_text_is_what_can_be_seen():
    def edit(book, sheet):
        sheet.write("A2", "white", book.add_format({"font_color": "#FEFEFE"}))
        sheet.write("B2", "blanked", book.add_format({"num_format": ";;;"}))
        sheet.write("C2", "=D3/4", book.add_format({"num_format": "$0.00"}), "")
        sheet.write("D2", "on black", book.add_format({"font_color": "white", "bg_color": "black"}))
        sheet.set_row(3, options={"hidden": True})
        sheet.set_column("E:E", options={"hidden": True})
        book.add_worksheet("Hidden").write("A1", "x")
        book.worksheets()[1].hide()

    red_on_red = by_formula("=C3>10", {"font_color": "#FF0000", **RED})
    shown, hidden = FORMAT.aspects["text"](workbook(red_on_red, cells="C3", edit=edit))["sheets"]
    texts = {address: cell["value"] for address, cell in shown["cells"].items() if address[1] in "234"}
    assert texts == {"C2": "$37.50", "D2": "on black", "A3": "West", "B3": "Desk", "D3": "150"}
    assert hidden == {"name": "Hidden", "cells": {}}


def faults(view, reference=OVER_TEN, exact_colors=False):
    probes = FORMAT.formulas.make_look_probes(workbook(reference), "S", "C2:C6", workbook(), exact_colors)
    count, found = FORMAT.formulas.mislooking(view, "S", json.loads(json.dumps(probes)))
    assert count == 5
    return found


@pytest.mark.parametrize(
    "rule",
    [
        by_formula("=10<$C2"),
        by_formula("=NOT(C2<=10)", {"bg_color": "#E01010"}),
        {**OVER_TEN, "format": {**RED, "bold": True, "font_color": "white"}},
    ],
)
def test_a_rule_that_does_the_same_passes(rule):
    assert faults(workbook(rule)) == []


@pytest.mark.parametrize(
    "rule",
    [
        {**OVER_TEN, "criteria": "<"},
        {**OVER_TEN, "criteria": ">="},
        {**OVER_TEN, "format": {"bg_color": "#00FF00"}},
        {**OVER_TEN, "format": {**RED, "font_color": "#FF0000"}},
        # These mark the right cells of this data.
        {**OVER_TEN, "value": 11},
        {"type": "top", "value": 2, "format": RED},
        by_formula("=OR(ROW()=3,ROW()=5)"),
    ],
)
def test_another_rule_fails(rule):
    assert faults(workbook(rule))


def test_a_direct_fill_is_no_rule():
    assert faults(workbook(edit=fill_directly))


def test_a_ranking_rule_is_probed():
    average = {"type": "average", "criteria": "above", "format": RED}
    assert faults(workbook(by_formula("=C2>AVERAGE($C$2:$C$6)")), average) == []
    assert faults(workbook(by_formula("=C2>12.6")), average)


def test_colours_may_be_exact():
    other_red = workbook({**OVER_TEN, "format": {"bg_color": "#E01010"}})
    assert "C3 has fill #e01010; wanted fill #ff0000" in faults(other_red, exact_colors=True)


def test_the_reference_needs_a_rule():
    with pytest.raises(Fail, match="has no conditional rule in C2:C6"):
        FORMAT.formulas.make_look_probes(workbook(edit=fill_directly), "S", "C2:C6", None, False)
