"""What the audit asks of the format: edited meanings, respellings, sabotage and the unread rest."""

import io
import json

import openpyxl
import pytest
import xlsxwriter
from openpyxl.styles import Alignment

from reac.formats.sheets.format import FORMAT
from reac.runtime.failure import Fail
from tests.formats.office.handmade import unzipped, zipped
from tests.formats.office.rich_files import saved
from tests.formats.sheets.featured import featured_workbook
from tests.formats.sheets.measure_resaves import differences
from tests.formats.sheets.pivoted import pivot_workbook
from tests.formats.sheets.workbooks import xlsx_parts


def calculated_workbook():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", [2, 3])
        sheet.write_formula("B1", "=$A$1*2", value=4)
        sheet.write_formula("B2", "=_xlfn.IFNA(A2,0)", value=3)
        book.add_worksheet("T").write_formula("A1", "=S!B1+1", value=5)
    return out.getvalue()


def after(data, edit):
    view = FORMAT.read(data)
    meaning = json.loads(json.dumps(FORMAT.meaning(view)))
    edit(meaning)
    edited = FORMAT.view_of(meaning, view)
    assert view == FORMAT.read(data)
    return edited, meaning


def test_only_the_results_that_an_edit_reaches_are_forgotten():
    view, meaning = after(calculated_workbook(), lambda meaning: meaning["sheets"][0]["cells"]["A1"].update(value=9))
    first, second = (sheet["cells"] for sheet in view["sheets"])
    assert (first["B1"], first["B2"]["value"], second["A1"]) == ({"formula": "=$A$1*2"}, 3, {"formula": "=S!B1+1"})
    assert FORMAT.meaning(view) == meaning


def test_formulas_follow_a_sheet_that_an_edit_renames():
    view, _ = after(calculated_workbook(), lambda meaning: meaning["sheets"][0].update(name="U"))
    assert view["sheets"][1]["cells"]["A1"] == {"value": 5, "formula": "=U!B1+1"}


def test_an_edited_series_draws_its_new_cells():
    def shorten(meaning):
        meaning["sheets"][5]["charts"][0]["series"][0]["values"]["range"] = "Charts!D2:D3"

    (series,) = after(featured_workbook(), shorten)[0]["sheets"][5]["charts"][0]["series"]
    assert (series["values"], series["data"]["values"]) == ("Charts!D2:D3", [20.5, 150])


def test_an_edited_pivot_keeps_its_place_and_its_cells():
    def average(meaning):
        meaning["sheets"][1]["pivots"][0]["values"][0]["aggregate"] = "average"

    view, meaning = after(pivot_workbook(), average)
    assert (view["sheets"][1]["pivots"][0]["range"], len(view["sheets"][1]["cells"])) == ("A1:B5", 10)
    assert FORMAT.meaning(view) == meaning


def test_no_workbook_has_two_sheets_of_one_name():
    meaning = {"sheets": [{"name": "S", "cells": {}}, {"name": "s", "cells": {}}]}
    assert not FORMAT.can_hold(b"", meaning, meaning)


def differs(data, meaning):
    try:
        return bool(differences(FORMAT.meaning(FORMAT.read(data)), meaning))
    except Fail:
        return True


@pytest.mark.parametrize(
    ("make", "harmless", "wrong"),
    [
        (featured_workbook, "renumbered/rules", "lost-sheet"),
        (pivot_workbook, "pivot-captions", "pivot-figure"),
        (calculated_workbook, "renumbered/parts", "unprefixed-functions"),
    ],
)
def test_respellings_keep_the_meaning_and_sabotage_does_not(make, harmless, wrong):
    data = make()
    view = FORMAT.read(data)
    meaning = FORMAT.meaning(view)
    respelled = {each.name: differs(each.data, meaning) for each in FORMAT.respellings(data, view)}
    spoiled = {each.name: differs(each.data, meaning) for each in FORMAT.sabotage(data, view)}
    assert harmless in respelled and not any(respelled.values())
    assert wrong in spoiled and all(spoiled.values())


def test_nothing_is_unread_of_what_the_view_shows():
    assert FORMAT.unread(featured_workbook()) == FORMAT.unread(pivot_workbook()) == {}


def test_the_unread_rest_is_named():
    book = openpyxl.Workbook()
    book.active["A1"].alignment = Alignment(text_rotation=45)
    assert list(FORMAT.unread(saved(book))) == ["rotated text"]
    sliced = zipped({**unzipped(featured_workbook()), "xl/slicers/slicer1.xml": "<slicers/>"})
    assert list(FORMAT.unread(sliced)) == ["xl/slicers/slicer*.xml"]
    best, worst = (
        FORMAT.unread(zipped(xlsx_parts("", after=f'<scenarios><scenario name="{name}"/></scenarios>')))
        for name in ("best", "worst")
    )
    assert best["sheets: scenarios"] != worst["sheets: scenarios"]
