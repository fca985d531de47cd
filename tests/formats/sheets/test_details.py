"""Rules, names, layout, charts and pivots: what the view shows of them, and what the meaning compares."""

import copy
import functools
import io
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from reac.formats.sheets.format import FORMAT
from reac.formats.sheets.reader.released_meaning import sheets_meaning
from reac.formats.sheets.reader.workbook import read_xlsx_cell
from reac.runtime.failure import Fail
from tests.formats.office.handmade import unzipped, zipped
from tests.formats.office.rich_files import saved
from tests.formats.sheets.featured import featured_workbook, sales_sheet
from tests.formats.sheets.measure_resaves import differences
from tests.formats.sheets.pivoted import OUTPUT, pivot_workbook
from tests.formats.sheets.workbooks import gnumeric_file, ods_parts, xlsx_parts

SAMPLES = Path(__file__).parent / "samples"
RED = {"color": "#ffffff", "fill": "#ff0000"}
FILL = PatternFill("solid", bgColor="FF0000")


@functools.cache
def featured(suffix):
    """The sheets by name. The .ods file is LibreOffice's copy of the other."""
    data = featured_workbook() if suffix == "xlsx" else (SAMPLES / "featured.ods").read_bytes()
    view = FORMAT.read(data)
    return {**view, **{sheet["name"]: sheet for sheet in view["sheets"]}}


def are_the_same(one, other):
    return not differences(FORMAT.meaning(FORMAT.read(one)), FORMAT.meaning(FORMAT.read(other)))


def edited(edit):
    book = openpyxl.Workbook()
    for row in [["Item", "Units"], ["Lamp", 4], ["Desk", 12]]:
        book.active.append(row)
    edit(book.active)
    return saved(book)


both_formats = pytest.mark.parametrize("suffix", ["xlsx", "ods"])


@both_formats
def test_conditional_rules(suffix):
    rules = featured(suffix)["Rules"]["conditional_rules"]
    assert [(rule["range"], rule["formula"]) for rule in rules if "formula" in rule] == [
        ("A2:A6", '=$B2="Desk"'),
        ("B2:B6", '=NOT(ISERROR(SEARCH("am",B2)))'),
        ("C2:C6", "=C2>10"),
        ("E2:E6", "=AND(TODAY()-INT(E2)<=6,INT(E2)<=TODAY())"),
        ("K2:K6", "=ISERROR(K2)"),
        ("B2:B6", '=LEFT(B2,LEN("Ch"))="Ch"'),
        ("C2:C6", "=AND(C2>=5,C2<=$D$2)"),
    ]
    scale = [("min", "#f8696b"), ("percentile", "#ffeb84"), ("max", "#63be7b")]
    scale = [{"type": kind, "color": color, **({"value": 50} if "p" in kind else {})} for kind, color in scale]
    thirds = [{"type": "percent", "value": value} for value in (0, 33, 67)]
    bold = {"number_format": "0.0", "bold": True, "italic": True}
    assert [rule for rule in rules if "type" in rule] == [
        {"range": "D2:D6", "type": "top", "count": 2, "look": RED},
        {"range": "F2:F6", "type": "above_average", "or_equal": True, "look": RED},
        {"range": "G2:G6", "type": "duplicates", "look": RED},
        {"range": "H2:H6", "type": "color_scale", "points": scale},
        {"range": "I2:I6", "type": "data_bar", "color": "#638ec6", "points": [{"type": "min"}, {"type": "max"}]},
        {"range": "J2:J6", "type": "icon_set", "icons": "3Arrows", "points": thirds},
        {"range": "D2:D6", "type": "bottom", "count": 20, "percent": True, "look": bold},
    ]


@both_formats
def test_validation_and_protection(suffix):
    sheet = featured(suffix)["Checked"]
    assert sheet["validation_rules"] == [
        {"range": "A2:A6", "type": "list", "choices": ["East", "West", "North"], "alert": "stop", "prompt": "Pick"},
        {"range": "B2:B6", "type": "list", "values": ["=Rules!$B$2:$B$4"], "alert": "warning"},
        {"range": "C2:C6", "type": "whole", "operator": "between", "values": ["=1", "=99"], "alert": "stop"},
        {"range": "D2:D6", "type": "decimal", "operator": ">", "values": ["=0"], "alert": "stop", "message": "Too low"},
        {"range": "F2:F6", "type": "text_length", "operator": "<=", "values": ["=8"], "alert": "none"},
        {"range": "G2:G6", "type": "custom", "values": ["=G2>C2"], "alert": "stop"},
    ]
    assert (sheet["protected"], sheet["unlocked"]) == (True, ["H1"])


@both_formats
def test_layout(suffix):
    sheet = featured(suffix)["My layout"]
    assert sheet["print"] == {
        "area": "A1:D6",
        "title_rows": "1:1",
        "orientation": "landscape",
        "paper": "A3",
        "pages_wide": 1,
        "margins": {"left": 1.5},
        "centered_across": True,
        "header": {"left": "Sales", "right": "Page &P of &N"},
        "row_breaks": [4],
    }
    assert sheet["tab_color"] == "#00b050"
    assert sheet["row_heights"] == {"1": pytest.approx(32, abs=0.5)}
    # LibreOffice measures a character in the fonts at hand.
    assert sheet["column_widths"] == {"B": pytest.approx(30.71, rel=0 if suffix == "xlsx" else 0.3)}


@both_formats
def test_names_tables_filters_and_sparklines(suffix):
    book = featured(suffix)
    assert (book["names"], book["Table"]["names"]) == ({"Rate": "=Rules!$D$2"}, {"Tax": "=0.19"})
    table = {"name": "Sales", "range": "A1:E6", "columns": ["Region", "Item", "Units", "Price", "Sold"]}
    assert table.items() <= book["Table"]["tables"][0].items()
    between = [{"operator": "<", "value": 20}, {"operator": ">", "value": 5}]
    assert book["Filtered"]["filter_criteria"] == {"A": {"values": ["East", "West"]}, "C": {"conditions": between}}
    assert book["Charts"]["sparklines"] == {"F2": {"type": "column", "data": "Charts!C2:D2"}}
    assert book["Table"]["cells"]["G1"] == {"value": "2024-01-15", "is_text": True}
    assert "is_text" not in book["Table"]["cells"]["E2"]


@both_formats
def test_charts(suffix):
    scatter, combined = featured(suffix)["Charts"]["charts"]
    assert ("legend" in scatter, scatter["x_axis"]) == (False, {"log": True, "reversed": True})
    assert scatter["series"] == [
        {
            "categories": "Charts!C2:C6",
            "values": "Charts!D2:D6",
            "trend_lines": [{"type": "polynomial", "degree": 2, "equation": True}],
            "marker": "triangle",
            "data": {"categories": [4, 12, 7, 30, 10], "values": [20.5, 150, 140, 45.25, 22]},
        }
    ]
    assert (combined["legend"], combined["y_axis"]) == ("bottom", {"min": 0, "max": 40, "gridlines": True})
    columns, line = combined["series"]
    assert (columns["labels"], columns["color"], columns["data"]["name"]) == (["value"], "#ff9900", "Units")
    assert (line["type"], line["secondary"], line["line"], "color" in line) == ("line", True, "smooth", False)


def test_window_settings():
    sheet = featured("xlsx")["My layout"]
    assert (sheet["zoom"], sheet["no_gridlines"], sheet["frozen"]) == (85, True, {"rows": 1})


def test_the_rules_of_excel_2010():
    look = "<x:dxf><font><b/></font></x:dxf>"
    rule = f'<x:cfRule type="expression" priority="1"><m:f>Other!$A$1&gt;B2</m:f>{look}</x:cfRule>'
    source = "<x:formula1><m:f>Other!A:A</m:f></x:formula1>"
    check = f'<x:dataValidation type="list">{source}<m:sqref>C1</m:sqref></x:dataValidation>'
    after = (
        f'<extLst xmlns:x="x" xmlns:m="m"><ext><x:conditionalFormatting>{rule}<m:sqref>B2:B4</m:sqref>'
        f"</x:conditionalFormatting></ext><ext><x:dataValidations>{check}</x:dataValidations></ext></extLst>"
    )
    (sheet,) = FORMAT.read(zipped(xlsx_parts("", after=after)))["sheets"]
    assert sheet["conditional_rules"] == [{"range": "B2:B4", "formula": "=Other!$A$1>B2", "look": {"bold": True}}]
    assert sheet["validation_rules"] == [{"range": "C1", "type": "list", "values": ["=Other!A:A"], "alert": "none"}]


def test_an_ods_rule_that_is_kept_in_a_cell_style():
    styles = (
        '<s:style s:name="red" s:family="table-cell"><s:table-cell-properties fo:background-color="#ff0000"/></s:style>'
        '<s:style s:name="c" s:family="table-cell">'
        '<s:map s:condition="cell-content()&lt;5" s:apply-style-name="red" s:base-cell-address="S.A1"/></s:style>'
    )
    rows = '<t:table-row t:number-rows-repeated="3"><t:table-cell/><t:table-cell t:style-name="c"/></t:table-row>'
    (sheet,) = FORMAT.read(zipped(ods_parts(rows, styles)))["sheets"]
    assert sheet["conditional_rules"] == [{"range": "B1:B3", "formula": "=B1<5", "look": {"fill": "#ff0000"}}]


def test_gnumeric_writes_its_rules_for_the_first_cell_of_the_sheet():
    region = (
        '<g:Styles><g:StyleRegion startCol="2" startRow="1" endCol="2" endRow="5"><g:Style>'
        '<g:Validation Style="1" Type="3"><g:Expression0>{"a,b","c"}</g:Expression0></g:Validation>'
        '<g:Condition Operator="8"><g:Expression0>XFD1&gt;A1</g:Expression0><g:Style Shade="1" Back="FFFF:0:0"/>'
        "</g:Condition></g:Style></g:StyleRegion></g:Styles>"
    )
    (sheet,) = FORMAT.read(gnumeric_file("", region))["sheets"]
    assert sheet["conditional_rules"] == [{"range": "C2:C6", "formula": "=B2>C2", "look": {"fill": "#ff0000"}}]
    assert sheet["validation_rules"] == [{"range": "C2:C6", "type": "list", "choices": ["a,b", "c"], "alert": "stop"}]


def ruled(*rules):
    def add(sheet):
        for cells, rule in rules:
            made = FormulaRule([rule], fill=FILL) if isinstance(rule, str) else rule
            sheet.conditional_formatting.add(cells, made)

    return edited(add)


@pytest.mark.parametrize(
    ("rules", "is_same"),
    [
        ([("B2:B3", "$B2>10")], True),
        ([("B2", "B2>10"), ("B3", "B3>10")], True),
        ([("B2:B3", FormulaRule(["B2>10"], fill=FILL, stopIfTrue=True, font=Font(color="000000")))], True),
        ([("B2:B3", "B$2>10")], False),
        ([("B2:B3", "B2<10")], False),
        ([("B2", "B2>10")], False),
    ],
)
def test_one_rule_however_it_is_written(rules, is_same):
    assert are_the_same(ruled(*rules), ruled(("B2:B3", CellIsRule("greaterThan", ["10"], fill=FILL)))) == is_same


def test_priority_counts_only_between_rules_that_share_a_cell():
    first, second, apart = ("B2:B3", "B2>1"), ("B3:B4", "B3>2"), ("D2", "B2>3")
    assert are_the_same(ruled(first, second, apart), ruled(apart, first, second))
    assert not are_the_same(ruled(first, second), ruled(second, first))


def test_copies_of_a_validation_are_one_rule():
    def validated(*ranges):
        rules = [DataValidation("custom", formula1=f"B{cells[1]}>0", sqref=cells) for cells in ranges]
        return edited(lambda sheet: [sheet.add_data_validation(rule) for rule in rules])

    assert are_the_same(validated("C2:C5"), validated("C3:C5", "C2"))


def setting(path, value):
    def edit(sheet):
        *owners, last = path.split(".")
        for owner in owners:
            if owner[0].isupper() and owner[-1].isdigit():
                sheet = sheet[owner]
            elif owner.isdigit():
                sheet = sheet.row_dimensions[int(owner)]
            else:
                sheet = sheet.column_dimensions[owner] if owner.isupper() else getattr(sheet, owner)
        setattr(sheet, last, value)

    return edited(edit)


@pytest.mark.parametrize(
    ("path", "value", "is_same"),
    [
        ("B2.value", 4 + 1e-12, True),
        ("B2.value", 4.0001, False),
        ("A2.number_format", "0.00", True),
        ("A2.number_format", ";;;", False),
        ("A2.number_format", '@" x"', False),
        ("B2.number_format", "0.00", False),
        ("B.width", 9, True),
        ("B.width", 20, False),
        ("2.height", 13.8, True),
        ("2.height", 40, False),
        ("page_setup.paperSize", 9, True),
        ("page_setup.paperSize", 8, False),
        ("print_area", "A1:B2", False),
        ("freeze_panes", "A2", False),
        ("protection.sheet", True, False),
        ("sheet_view.zoomScale", 80, False),
    ],
)
def test_what_is_a_difference(path, value, is_same):
    assert are_the_same(setting(path, value), edited(lambda sheet: None)) == is_same


@pytest.mark.parametrize(("text", "is_same"), [('DejaVu Serif,Book"2&A', True), ('Sales, "2"', False)])
def test_what_gnumeric_leaves_of_a_font_is_no_header(text, is_same):
    assert are_the_same(setting("oddHeader.center.text", text), edited(lambda sheet: None)) == is_same


def test_widths_compare_within_what_a_save_moves():
    assert are_the_same(setting("B.width", 28.625), setting("B.width", 28.63))


def charted(values, title=None):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = sales_sheet(book, "S")
        sheet.write_column("H1", [4, 12, 7, 30, 10])
        for address in ("K1", "K2", "L1", "L2"):
            sheet.write_formula(address, "=ROW()*COLUMN()")
        chart = book.add_chart({"type": "column"})
        chart.add_series({"name": "=S!$C$1", "values": values})
        chart.set_title(title or {"none": True})
        sheet.insert_chart("J1", chart)
    return out.getvalue()


def test_a_series_is_its_values_wherever_they_stand():
    assert are_the_same(charted("=S!$C$2:$C$6"), charted("=S!$H$1:$H$5"))
    assert are_the_same(charted("=S!$C$2:$C$6"), charted("=S!$C$2:$C$99"))
    assert not are_the_same(charted("=S!$C$2:$C$6"), charted("=S!$C$2:$C$5"))
    assert not are_the_same(charted("=S!$C$2:$C$6"), charted("=S!$C$2:$C$6", {"name": "Units"}))


def test_results_that_nobody_calculated_do_not_make_two_series_the_same():
    assert not are_the_same(charted("=S!$K$1:$K$2"), charted("=S!$L$1:$L$2"))


def test_a_pivot_shows_its_definition():
    value = 'fld="2" subtotal="average" showDataAs="percentOfTotal"'
    data = pivot_workbook(value, top=3, hidden=[1], order='sortType="descending"', page=2)
    assert FORMAT.read(data)["sheets"][1]["pivots"] == [
        {
            "name": "Totals3",
            "range": "A1:B7",
            "source": "Sales!A1:E6",
            "rows": ["Region"],
            "pages": ["Item"],
            "values": [
                {"field": "Units", "aggregate": "average", "show_as": "percent_of_total", "caption": "Units at 3"}
            ],
            "filters": {"Region": ["East", "West"], "Item": ["Lamp"]},
            "order": {"Region": "descending"},
        }
    ]


@pytest.mark.parametrize(
    ("grouping", "name", "groups"),
    [
        ('base="4"><rangePr groupBy="months"/>', "Sold (by months)", None),
        ('base="2"><rangePr groupInterval="10"/>', "Units (by 10)", None),
        ('base="1"><discretePr><x v="0"/><x v="0"/><x v="1"/></discretePr>', "Item (by group)", [["Chair", "Desk"]]),
    ],
)
def test_a_grouped_field_is_named_by_what_it_groups(grouping, name, groups):
    parts = unzipped(
        pivot_workbook(more_fields=f'<cacheField name="G"><fieldGroup {grouping}</fieldGroup></cacheField>')
    )
    top_two = '<filter fld="5" iMeasureFld="0"><autoFilter><filterColumn><top10 val="2"/></filterColumn></autoFilter>'
    table = parts["xl/pivotTables/pivotTable1.xml"].decode().replace('<field x="0"/>', '<field x="5"/>')
    table = table.replace("</pivotFields>", f"<pivotField/></pivotFields><filters>{top_two}</filter></filters>")
    (pivot,) = FORMAT.read(zipped({**parts, "xl/pivotTables/pivotTable1.xml": table}))["sheets"][1]["pivots"]
    assert (pivot["rows"], pivot.get("groups", {}).get(name)) == ([name], groups)
    assert pivot["conditions"] == {name: {"type": "top", "count": 2, "on_values": True}}


def test_an_ods_pivot():
    (pivot,) = FORMAT.read((SAMPLES / "pivot.ods").read_bytes())["sheets"][1]["pivots"]
    assert (pivot["source"], pivot["rows"], pivot["pages"]) == ("Sales!A1:E6", ["Region"], ["Item"])
    assert pivot["filters"] == {"Region": ["East", "West"], "Item": ["Lamp"]}
    assert pivot["values"] == [{"field": "Units", "aggregate": "average", "caption": "Units at 3"}]


def test_a_calculated_field():
    field = '<cacheField name="Worth" formula="Units *Price" databaseField="0"/>'
    (pivot,) = FORMAT.read(pivot_workbook('fld="5"', more_fields=field))["sheets"][1]["pivots"]
    assert pivot["calculated"] == {"Worth": "=Units*Price"}


@pytest.mark.parametrize(
    ("changes", "is_same"),
    [
        ({"top": 7}, True),
        ({"source": 'ref="A1:E1048576" sheet="Sales"'}, True),
        ({"source": 'ref="A1:C6" sheet="Sales"'}, True),
        ({"source": 'name="Everything"'}, True),
        ({"output": [("Row Labels", "Summe"), *reversed(OUTPUT[1:])]}, True),
        ({"source": 'ref="A1:E5" sheet="Sales"'}, False),
        ({"value": 'fld="3"'}, False),
        ({"value": 'fld="2" subtotal="max"'}, False),
        ({"hidden": [0]}, False),
        ({"output": [*OUTPUT[:4], ("Total", 64)]}, False),
    ],
)
def test_a_pivot_compares_by_its_definition(changes, is_same):
    assert are_the_same(pivot_workbook(**changes), pivot_workbook()) == is_same


def test_any_full_column_gives_a_pivot_the_same_counts():
    assert are_the_same(pivot_workbook('fld="0" subtotal="count"'), pivot_workbook('fld="3" subtotal="count"'))


def test_a_newer_function_without_its_prefix():
    bare, prefixed = (setting("C1.value", f'={name}(B2:B3,A2:A3,"Lamp")') for name in ("MAXIFS", "_xlfn.MAXIFS"))
    assert read_xlsx_cell(bare, "Sheet", "C1")["unprefixed"] == ["MAXIFS"]
    assert not are_the_same(bare, prefixed)
    assert sheets_meaning(FORMAT.read(bare)) == sheets_meaning(FORMAT.read(prefixed))


def test_macros_by_digest():
    def with_macros(code):
        parts = xlsx_parts("")
        listing = parts["xl/_rels/workbook.xml.rels"]
        link = '<Relationship Id="v" Type="x/vbaProject" Target="vbaProject.bin"/></Relationships>'
        more = {"xl/_rels/workbook.xml.rels": listing.replace("</Relationships>", link), "xl/vbaProject.bin": code}
        return zipped(parts | more)

    assert not are_the_same(with_macros("one"), with_macros("other"))
    assert "macros" in FORMAT.read(zipped(ods_parts("") | {"Basic/Standard/Module1.xml": "<m/>"}))
    assert "macros" not in FORMAT.read(zipped(ods_parts("") | {"Basic/script-lc.xml": "<m/>"}))


@pytest.mark.parametrize("lost", ["[Content_Types].xml", "_rels/.rels", "xl/_rels/workbook.xml.rels", "xl/s.xml"])
def test_a_package_that_would_not_open_is_refused(lost):
    parts = xlsx_parts("")
    del parts[lost]
    with pytest.raises(Fail) as refusal:
        FORMAT.read(zipped(parts))
    assert refusal.value.reason == "unreadable"


def test_a_broken_pivot_leaves_the_cells_readable_and_fails_comparisons():
    parts = unzipped(pivot_workbook())
    del parts["xl/pivotCache/pivotCacheDefinition1.xml"]
    view = FORMAT.read(zipped(parts))
    assert sheets_meaning(view) == sheets_meaning(FORMAT.read(pivot_workbook()))
    with pytest.raises(Fail, match="pivotCacheDefinition1"):
        FORMAT.meaning(view)


def test_version_1_compares_none_of_this():
    view = FORMAT.read(featured_workbook())
    before = copy.deepcopy(view)
    meaning = sheets_meaning(view)
    FORMAT.meaning(view)
    keys = {key for sheet in meaning["sheets"] for key in sheet}
    assert keys == {"name", "cells", "conditional", "validated", "filter", "hidden_rows", "charts"}
    assert (list(meaning), meaning["sheets"][4]["cells"]["G1"]) == (["sheets"], {"value": "2024-01-15"})
    series = {"categories": "Charts!C2:C6", "values": "Charts!D2:D6"}
    assert meaning["sheets"][5]["charts"][0] == {"type": "scatter", "series": [series]}
    assert view == before


def test_a_renamed_sheet_is_followed_everywhere():
    names = {"Rules": "(added)", "Charts": "Plots"}
    book = FORMAT.rename(FORMAT.read(featured_workbook()), names)
    rules, checked, *_, charts = book["sheets"]
    assert (rules["name"], book["names"]) == ("(added)", {"Rate": "='(added)'!$D$2"})
    assert checked["validation_rules"][1]["values"] == ["='(added)'!$B$2:$B$4"]
    assert (charts["charts"][0]["series"][0]["values"], charts["sparklines"]["F2"]["data"]) == (
        "Plots!D2:D6",
        "Plots!C2:D2",
    )
    pivoted = FORMAT.rename(FORMAT.read(pivot_workbook()), {"Sales": "Data"})
    assert pivoted["sheets"][1]["pivots"][0]["source"] == "Data!A1:E6"
    linked = FORMAT.rename(FORMAT.read(setting("C1.value", '=Sheet!B2&"Sheet!B2"')), {"Sheet": "T"})
    assert linked["sheets"][0]["cells"]["C1"] == {"formula": '=T!B2&"Sheet!B2"'}
