"""What the sheets view shows, against openpyxl, the corpus and files written out by hand."""

import copy
import datetime
import gzip
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.formula.translate import Translator
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH

from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.formats.sheets.reader.formulas.spelling import spell_formula, spell_gnumeric_formula, spell_odf_formula
from reac.formats.sheets.reader.number_formats import spell_number_format
from reac.formats.sheets.reader.released_meaning import sheets_meaning
from reac.formats.sheets.reader.sheet_builder import outline_of_chart
from reac.formats.sheets.reader.workbook import (
    read_gnumeric,
    read_ods,
    read_sheets,
    read_xlsx,
    read_xlsx_cell,
    sheet_cell,
)
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, column_number, split_address
from tests.formats.office.handmade import zipped
from tests.formats.office.rich_files import saved
from tests.formats.sheets.workbooks import MAIN, RELATIONS, gnumeric_file, ods_parts, rich_book, xlsx_parts

CASES = Path(__file__).parents[2] / "corpus" / "cases"
VALUES = st.one_of(
    st.booleans(),
    st.integers(-(10**14), 10**14),
    st.floats(-1e300, 1e300).map(lambda number: float(f"{number:.15g}")),
    st.text("ab <&\"'\n\té😀", min_size=1),
    st.dates(datetime.date(1904, 1, 2)),
    st.datetimes(datetime.datetime(1904, 1, 2)).map(lambda moment: moment.replace(microsecond=0)),
    st.times().map(lambda moment: moment.replace(microsecond=0)),
)
PLACES = st.tuples(st.integers(1, 40), st.integers(1, 30))


def cells_of(data):
    return read_sheets(data)["sheets"][0]["cells"]


def values_of(parts):
    """The first sheet's values, which the quick reader must give too."""
    cells = cells_of(zipped(parts))
    for address, cell in cells.items():
        assert read_xlsx_cell(zipped(parts), "S", address) == {k: cell[k] for k in ("value", "formula") if k in cell}
    return {address: cell.get("formula", cell.get("value")) for address, cell in cells.items()}


@given(
    st.dictionaries(PLACES, st.tuples(VALUES, st.booleans(), st.booleans()), max_size=12), st.booleans(), st.booleans()
)
def test_shows_what_openpyxl_wrote(entries, mac_epoch, iso_dates):
    book, wanted = openpyxl.Workbook(iso_dates=iso_dates), {}
    if mac_epoch:
        book.epoch = MAC_EPOCH
    for (row, column), (value, bold, filled) in sorted(entries.items()):
        cell = book.active.cell(row, column, value)
        cell.font, cell.fill = Font(bold=bold), PatternFill("solid" if filled else None, fgColor="12AB34")
        shown = value.isoformat().replace("T00:00:00", "") if hasattr(value, "isoformat") else value
        wanted[cell.coordinate] = shown, isinstance(value, bool), bold or None, "#12ab34" if filled else None
    data = saved(book)
    found = {
        a: (c["value"], isinstance(c["value"], bool), c.get("bold"), c.get("fill")) for a, c in cells_of(data).items()
    }
    assert list(found.items()) == list(wanted.items())
    for address in list(wanted)[:3]:
        assert read_xlsx_cell(data, "Sheet", address) == {"value": wanted[address][0]}


def test_shows_one_of_everything():
    view = read_xlsx(saved(rich_book()))
    sheet, other = view["sheets"]
    cells, charts, pictures = sheet.pop("cells"), sheet.pop("charts"), sheet.pop("pictures")
    assert other == {"name": "Other", "hidden": True, "cells": {"A1": {"formula": "='My data'!B2"}}}
    assert sheet == {
        "name": "My data",
        "formats": {"G:G": {"fill": "#00ff00"}, "30:30": {"fill": "#0000ff"}},
        "merges": ["D1:E2"],
        "hidden_rows": ["7:7"],
        "hidden_columns": ["F:F"],
        "frozen": {"rows": 1, "columns": 1},
        "filter": "A1:C3",
        "validated": ["H1:H3", "I3"],
        "conditional": ["B2:B3"],
        "conditional_rules": [{"range": "B2:B3", "formula": "=B2>1", "look": {"bold": True}}],
        "validation_rules": [{"range": "H1:H3 I3", "type": "list", "choices": ["a", "b"], "alert": "none"}],
        "column_widths": {"G": 13},
    }
    flags = dict.fromkeys(["bold", "italic", "underline", "strike"], True)
    assert cells["A1"] == {"value": "name", **flags, "color": "#ff0000", "font": "Georgia", "size": 14}
    assert cells["C1"] == {"value": "w", "align": "center", "valign": "top", "wrap": True}
    assert cells["A2"] == {"value": "a", "comment": "two\nlines", "link": "https://example.com/x"}
    assert cells["C2"] == {"value": "#N/A", "border": "left top"}
    assert cells["D5"] == {"formula": "=B2:B3*2", "array": "D5:D6"}
    assert cells["E8"] == {"fill": "#ffcc00"}
    assert cells["A11"] == {"value": "30:00:00", "number_format": "[h]:mm:ss"}
    series = [{"name": "'My data'!B1", "categories": "'My data'!A2:A3", "values": "'My data'!B2:B3"}]
    titles = {"title": "Chart 0", "x_title": "Who", "y_title": "How many"}
    assert outline_of_chart(charts[0]) == {"type": "bar", "stacking": "stacked", **titles, "series": series}
    assert (len(charts), len(pictures)) == (3, 1)


@pytest.mark.parametrize("case", ["xlsx-new-sheet", "xlsx-total-formula", "gnumeric-update-cell"])
def test_corpus_states_mean_the_same_only_when_they_pass(case):
    files = [file for file in (CASES / case).glob("*/Documents/*") if file.suffix in (".xlsx", ".gnumeric")]
    meanings = {file.parts[-3]: sheets_meaning(read_sheets(file.read_bytes())) for file in files}
    assert sorted(state for state in meanings if meanings[state] == meanings["end"]) == ["end", "pass-1", "pass-2"]
    assert meanings["fail-1"] == meanings["seed"]


def test_meaning_leaves_its_input_alone_and_drops_results():
    rows = '<row><c><f t="array" ref="A1:B1">sum($C$1)</f><v>1</v></c><c><v>2</v></c><c><v>3</v></c></row>'
    view = read_xlsx(zipped(xlsx_parts(rows)))
    before = copy.deepcopy(view)
    assert sheets_meaning(view)["sheets"][0]["cells"] == {
        "A1": {"formula": "=SUM(C1)", "array": "A1:B1"},
        "C1": {"value": 3},
    }
    assert view == before


def test_meaning_drops_only_the_formats_that_follow_from_a_formula():
    cells = {
        "A1": {"value": 0.5, "number_format": "0.0%"},
        "A2": {"formula": "=SUM($A$1:A1)"},
        "A3": {"formula": "='My 1'!A2*2", "number_format": "0.00%"},
        "A4": {"formula": "=TODAY()", "number_format": "mm/dd/yy"},
        "A5": {"formula": "=A1*2", "number_format": "0.000"},
        "A6": {"formula": '=B1/LEN("A1")+Other!A1', "number_format": "0.00%"},
    }
    meaning = sheets_meaning({"sheets": [{"name": "My 1", "cells": cells}]})["sheets"][0]["cells"]
    assert [address for address in meaning if "number_format" in meaning[address]] == ["A1", "A5", "A6"]


def test_strings_of_every_kind():
    strings = "<si><r><t>a</t></r><r><t> b</t></r><rPh><t>no</t></rPh></si><si><t>c_x000D_\nd_x005F_x0041_</t></si>"
    rows = (
        '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><r><t>e</t></r><rPh><t>no</t></rPh></is>'
        "</c>"
        '<c t="s"><v>2</v></c><c t="s"><v>-1</v></c><c><v>NaN</v></c><c><v>0.30000000000000004</v></c></row>'
    )
    wanted = ["a b", "c\nd_x0041_", "e", "#DAMAGED!", "#DAMAGED!", "#NUM!", 0.3]
    assert list(values_of(xlsx_parts(rows, strings)).values()) == wanted


@pytest.mark.parametrize(
    ("serial", "number_format", "mac", "shown"),
    [
        (59, 14, 0, "1900-02-28"),
        (60, 14, 0, "1900-02-29"),
        (61, 14, 0, "1900-03-01"),
        (1, 14, 1, "1904-01-02"),
        (43832.99999999999, 22, 0, "2020-01-03"),
        (0.5, 20, 0, "12:00:00"),
        (-1.5, 46, 0, "-36:00:00"),
        (1e9, 14, 0, 10**9),
    ],
)
def test_dates(serial, number_format, mac, shown):
    rows, settings = f'<row><c s="1"><v>{serial}</v></c></row>', f'<workbookPr date1904="{mac}"/>'
    assert values_of(xlsx_parts(rows, formats=[number_format], settings=settings)) == {"A1": shown}


def test_strict_namespaces_prefixes_and_missing_addresses():
    parts = xlsx_parts(
        '<row r="2"><c><v>1</v></c><c r="D2"><v>2</v></c><c><v>3</v></c></row><row><c><v>4</v></c></row>'
    )
    for name, xml in parts.items():
        xml = xml.replace(RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships")
        if MAIN in xml:
            xml = xml.replace("<", "<q:").replace("<q:/", "</q:").replace("xmlns=", "xmlns:q=")
        parts[name] = xml.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    assert values_of(parts) == {"A2": 1, "D2": 2, "E2": 3, "A3": 4}


@given(st.integers(0, 50), st.integers(1, 50))
def test_shared_formulas_move_as_openpyxl_moves_them(rows, columns):
    formula, target = (
        "=SUM(A1:$B2,C$3,'A1 b'!D4,E:E,5:$6)&\"A1\"&LOG10($A$1)",
        f"{column_letters(columns + 2)}{rows + 2}",
    )
    master = f'<c r="B2"><f t="shared" si="0">{formula[1:].replace("&", "&amp;")}</f></c>'
    cells = values_of(xlsx_parts(f'<row>{master}<c r="{target}"><f t="shared" si="0"/></c></row>'))
    assert cells == {"B2": formula, target: Translator(formula, "B2").translate_formula(target)}


def test_only_a_stored_result_is_a_value():
    rows = '<row><c><f>B1</f><v/></c><c t="str"><f>""</f><v></v></c></row>'
    assert cells_of(zipped(xlsx_parts(rows))) == {"A1": {"formula": "=B1"}, "B1": {"value": "", "formula": '=""'}}


def test_formulas_have_one_spelling():
    wanted = 'IF(TRUE,SUM(\'My 1\'!$A$1:B2,S!C:C),{1.5,2;3,4})&CONCAT("a;""b")'
    assert (
        spell_formula("=if( TRUE(), sum('My 1'!$a$1:B2, 'S'!C:C), {1.50,2;3,4}) & _xlfn.CONCAT(\"a;\"\"b\")") == wanted
    )
    odf = 'of:=IF(TRUE();SUM([$\'My 1\'.$A$1:.B2];[$S.C:.C]);{1.5;2|3;4})&COM.MICROSOFT.CONCAT("a;""b")'
    assert spell_odf_formula(odf) == wanted
    assert (
        spell_gnumeric_formula('=if(TRUE,sum(\'My 1\'!$A$1:B2,S!C$1:C$1048576),{1.5,2;3,4})&concat("a;\\"b")') == wanted
    )


def test_canonical_formulas():
    assert canonical_formula('sum( $b$2 : b7 ) & "$ a" & rate') == '=SUM(B2:B7)&"$ a"&RATE'
    assert canonical_formula("=stdev.s(A1:B2  B1:C2)") == "=STDEV(A1:B2 B1:C2)"
    assert canonical_formula("=$A$1:A1") == canonical_formula("=A1:A1") == canonical_formula("=A1")


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("GENERAL", ""),
        ("YYYY\\-MM\\-DD;@", "yyyy-mm-dd"),
        ("[$$-409]#,##0.00_);[RED]\\-[$$-409]#,##0.00", "$#,##0.00;[Red]-$#,##0.00"),
        ('0" k"\\g', '0 "kg"'),
        ("[HH]:MM", "[h]:mm"),
    ],
)
def test_number_formats_have_one_spelling(written, spelled):
    assert spell_number_format(written) == spelled


def test_ods_repeats_and_inherited_styles():
    styles = '<s:style s:name="b" s:family="table-cell"><s:text-properties fo:font-weight="bold"/></s:style>'
    table = (
        '<t:table-column/><t:table-column t:default-cell-style-name="b"/>'
        '<t:table-row t:number-rows-repeated="65536"><t:table-cell/></t:table-row>'
        '<t:table-row><t:table-cell t:number-columns-repeated="2" o:value-type="string">'
        '<x:p>a<x:s x:c="2"/><x:span>b</x:span></x:p><x:p/></t:table-cell>'
        '<t:table-cell t:number-columns-repeated="254"/>'
        '<t:table-cell o:value-type="date" o:date-value="1815-12-10"/></t:table-row>'
        '<t:table-row t:number-rows-repeated="1000000000">'
        '<t:table-cell t:number-columns-repeated="99999"/></t:table-row>'
    )
    assert cells_of(zipped(ods_parts(table, styles))) == {
        "A65537": {"value": "a  b\n"},
        "B65537": {"value": "a  b\n", "bold": True},
        "IW65537": {"value": "1815-12-10"},
    }


def test_gnumeric_shared_expressions_on_a_small_grid():
    data = gnumeric_file(
        '<g:Cell Row="0" Col="1" ExprID="1">=A1+sum(A$1:A$65536)</g:Cell><g:Cell Row="1" Col="2" ExprID="1"/>'
        '<g:Cell Row="0" Col="0" ValueType="60">=text</g:Cell>'
    )
    wanted = {"A1": {"value": "=text"}, "B1": {"formula": "=A1+SUM(A:A)"}, "C2": {"formula": "=B2+SUM(B:B)"}}
    assert list(cells_of(data).items()) == list(cells_of(gzip.compress(data)).items()) == list(wanted.items())


def test_each_reader_refuses_the_other_formats():
    files = {read_xlsx: zipped(xlsx_parts("")), read_ods: zipped(ods_parts("")), read_gnumeric: gnumeric_file("")}
    for reader, own in files.items():
        assert reader(own) == read_sheets(own) == {"sheets": [{"name": "S", "cells": {}}]}
        for data in {*files.values(), b"", b"a,b\n", b"\xd0\xcf\x11\xe0"} - {own}:
            with pytest.raises(Fail, match="unreadable"):
                reader(data)


def test_an_empty_cell_and_a_missing_sheet():
    data = zipped(xlsx_parts(""))
    assert sheet_cell(read_xlsx(data), "S", "B8") == read_xlsx_cell(data, "S", "B8") == {}
    with pytest.raises(Fail, match="missing"):
        sheet_cell(read_xlsx(data), "s", "B8")


@given(st.integers(1, 16384))
def test_addresses(number):
    assert column_letters(number) == get_column_letter(number)
    assert column_number(column_letters(number)) == number
    assert split_address(column_letters(number) + "8") == (8, number)
