"""Workbooks for the tests of the sheets view: some by openpyxl, some written out by hand."""

import datetime
import io

import openpyxl
import PIL.Image
from openpyxl.chart import BarChart, LineChart, PieChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
FORMATTED = [
    (datetime.date(2020, 1, 2), "mm-dd-yy"),
    (datetime.date(2020, 1, 2), "ddd, d mmm yyyy"),
    (datetime.date(2020, 1, 2), "[$-409]mmmm\\ d\\,\\ yyyy;@"),
    (datetime.date(2020, 1, 2), "DD.MM.YYYY"),
    (datetime.datetime(2020, 1, 2, 3, 4, 5), "yyyy-mm-dd h:mm:ss"),
    (datetime.time(1, 2), "h:mm AM/PM"),
    (datetime.timedelta(hours=30), "[h]:mm:ss"),
    (1.5, '"$"#,##0.00;[Red]\\-"$"#,##0.00'),
    (1.5, "#,##0.00_);(#,##0.00)"),
    (1.5, '_-* #,##0.00_-;\\-* #,##0.00_-;_-* "-"??_-;_-@_-'),
    (0.5, "0.0%"),
    (3, "[$€-407] #,##0.00"),
    (3, "0.00E+00"),
    (3, "00000"),
    (1.5, "# ?/?"),
    (1.5, '0.0 "kg"'),
    (5000, '0.0,"k"'),
    ("text", "@"),
]
FORMULAS = [
    '=SUM($B$2:B3,Other!A1:B2)+IF(TRUE,1.50,"a;b")',
    "=SUM(C:C)+SUM({1,2;3,4})+SUM(Other!2:2)",
    '=_xlfn.CONCAT(A2,"say ""hi"" \\")',
    "=_xlfn.STDEV.S(B2:B3)+CEILING(B2,1)",
    "=(B2+B3)*-2%",
    "=B2>1",
    "=A5+1",
    "=A12*2",
    "=A15+A15",
    "=DATE(2020,1,2)",
    "=A3&A3",
]


def add_drawings(sheet):
    for number, kind in enumerate([BarChart, LineChart, PieChart]):
        chart = kind()
        chart.title = f"Chart {number}"
        if kind is BarChart:
            chart.type, chart.grouping, chart.x_axis.title, chart.y_axis.title = "bar", "stacked", "Who", "How many"
        chart.add_data(Reference(sheet, 2, 1, 2, 3), titles_from_data=True)
        chart.set_categories(Reference(sheet, 1, 2, 1, 3))
        sheet.add_chart(chart, f"K{1 + 20 * number}")
    picture = io.BytesIO()
    PIL.Image.new("RGB", (4, 4), "red").save(picture, "png")
    sheet.add_image(Image(picture), "I2")


def rich_book():
    """One of everything that the view shows."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "My data"
    for row in [["name", "v", "w"], ["a", 1, "#N/A"], ["b  c\nd", 2.5, True]]:
        sheet.append(row)
    for row, (value, code) in enumerate(FORMATTED, 5):
        sheet.cell(row, 1, value).number_format = code
    for row, formula in enumerate(FORMULAS, 5):
        sheet.cell(row, 2, formula)
    sheet["D5"] = ArrayFormula("D5:D6", "=B2:B3*2")
    sheet["A1"].font = Font(b=True, i=True, u="single", color="FF0000", strike=True, sz=14, name="Georgia")
    sheet["B1"].font = Font(b=True)
    sheet["B1"].fill = sheet["E8"].fill = PatternFill("solid", fgColor="FFCC00")
    sheet["C1"].alignment = Alignment("center", "top", wrap_text=True)
    sheet["C2"].border = Border(left=Side("thin"), top=Side("thick"))
    sheet["A2"].comment = Comment("two\nlines", "Ann")
    sheet["A2"].hyperlink = "https://example.com/x"
    sheet.merge_cells("D1:E2")
    sheet.row_dimensions[7].hidden = sheet.column_dimensions["F"].hidden = True
    sheet.column_dimensions["G"].fill = PatternFill("solid", fgColor="00FF00")
    sheet.row_dimensions[30].fill = PatternFill("solid", fgColor="0000FF")
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", "A1:C3"
    sheet.add_data_validation(DataValidation(type="list", formula1='"a,b"', sqref="H1:H2 H3:I3"))
    sheet.conditional_formatting.add("B2:B3", CellIsRule("greaterThan", ["1"], font=Font(b=True)))
    add_drawings(sheet)
    other = book.create_sheet("Other")
    other["A1"], other.sheet_state = "='My data'!B2", "hidden"
    return book


def xlsx_parts(rows, strings="", formats=(), settings="", after=""):
    """The parts of a workbook whose sheet "S" has these rows. Style N has the Nth of `formats`, from 1."""

    def listing(*targets):
        links = [f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for kind, to in targets]
        return f"<Relationships>{''.join(links)}</Relationships>"

    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, *formats))
    return {
        "[Content_Types].xml": f'<Types><Override PartName="/xl/workbook.xml" ContentType="{WORKBOOK_TYPE}"/></Types>',
        "_rels/.rels": listing(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">{settings}'
        '<sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": listing(("worksheet", "s.xml"), ("sharedStrings", "t.xml"), ("styles", "f.xml")),
        "xl/s.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{after}</worksheet>',
        "xl/t.xml": f'<sst xmlns="{MAIN}">{strings}</sst>',
        "xl/f.xml": f'<styleSheet xmlns="{MAIN}"><cellXfs>{styles}</cellXfs></styleSheet>',
    }


def ods_parts(table, styles=""):
    """The parts of a workbook whose sheet "S" has these columns and rows."""
    spaces = {"o": "office", "t": "table", "x": "text", "s": "style", "fo": "xsl-fo-compatible", "n": "datastyle"}
    declared = " ".join(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for p, name in spaces.items())
    return {
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<o:document-content {declared}><o:automatic-styles>{styles}</o:automatic-styles><o:body>"
        f'<o:spreadsheet><t:table t:name="S">{table}</t:table></o:spreadsheet></o:body></o:document-content>',
    }


def gnumeric_file(cells, before=""):
    return (
        '<g:Workbook xmlns:g="http://www.gnumeric.org/v10.dtd"><g:Sheets><g:Sheet><g:Name>S</g:Name>'
        f"{before}<g:Cells>{cells}</g:Cells></g:Sheet></g:Sheets></g:Workbook>"
    ).encode()
