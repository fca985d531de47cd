"""A workbook with a pivot table. No library writes one, so its parts are written out here."""

import io

import xlsxwriter

from tests.formats.office.handmade import unzipped, zipped
from tests.formats.sheets.featured import sales_sheet
from tests.formats.sheets.workbooks import MAIN, RELATIONS

TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"
OUTPUT = [("Region", "Sum of Units"), ("East", 11), ("North", 30), ("West", 22), ("Total", 63)]
ITEMS = {"Region": ["East", "North", "West"], "Item": ["Chair", "Desk", "Lamp"], "Units": [], "Price": [], "Sold": []}


def relation(kind, target):
    return f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>'


def relations(kind, target):
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{relation(kind, target)}</Relationships>'


def cache_definition(source, more_fields):
    fields = ""
    for name, items in ITEMS.items():
        shared = "".join(f'<s v="{item}"/>' for item in items)
        fields += f'<cacheField name="{name}"><sharedItems>{shared}</sharedItems></cacheField>'
    return (
        f'<pivotCacheDefinition xmlns="{MAIN}" refreshOnLoad="1"><cacheSource type="worksheet">'
        f"<worksheetSource {source}/></cacheSource><cacheFields>{fields}{more_fields}</cacheFields>"
        "</pivotCacheDefinition>"
    )


def pivot_field(axis, hidden=(), settings=""):
    items = "".join(f'<item x="{number}" h="{int(number in hidden)}"/>' for number in range(3))
    return f'<pivotField axis="{axis}" {settings}><items>{items}<item t="default"/></items></pivotField>'


def pivot_workbook(
    value='fld="2"',
    top=1,
    sheet="Pivot",
    source='ref="A1:E6" sheet="Sales"',
    hidden=(),
    order="",
    page=None,
    output=OUTPUT,
    more_fields="",
    settings="",
):
    """Units by region, with its corner in row `top`. `page` is the number of the one item that it is filtered to."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sales_sheet(book, "Sales")
        book.define_name("Everything", "=Sales!$A$1:$E$6")
        target = book.add_worksheet(sheet)
        for number, row in enumerate(output):
            target.write_row(top - 1 + number, 0, row)
    parts = {name: part if isinstance(part, str) else part.decode() for name, part in unzipped(out.getvalue()).items()}
    fields = pivot_field("axisRow", hidden, order) + ("<pivotField/>" if page is None else pivot_field("axisPage"))
    pages = "" if page is None else f'<pageFields><pageField fld="1" item="{page}" hier="-1"/></pageFields>'
    parts["xl/pivotTables/pivotTable1.xml"] = (
        f'<pivotTableDefinition xmlns="{MAIN}" name="Totals{top}" cacheId="1" dataCaption="Values" {settings}>'
        f'<location ref="A{top}:B{top + 4}" firstHeaderRow="1" firstDataRow="1" firstDataCol="1"/>'
        f'<pivotFields>{fields}<pivotField dataField="1"/><pivotField/><pivotField/></pivotFields>'
        f'<rowFields><field x="0"/></rowFields>{pages}'
        f'<dataFields><dataField name="Units at {top}" {value}/></dataFields></pivotTableDefinition>'
    )
    cache = "pivotCache/pivotCacheDefinition1.xml"
    parts[f"xl/{cache}"] = cache_definition(source, more_fields)
    parts["xl/pivotTables/_rels/pivotTable1.xml.rels"] = relations("pivotCacheDefinition", f"../{cache}")
    parts["xl/worksheets/_rels/sheet2.xml.rels"] = relations("pivotTable", "../pivotTables/pivotTable1.xml")
    additions = {
        "xl/_rels/workbook.xml.rels": relation("pivotCacheDefinition", cache),
        "xl/workbook.xml": '<pivotCaches><pivotCache cacheId="1" r:id="pivotCacheDefinition"/></pivotCaches>',
        "[Content_Types].xml": f'<Override PartName="/xl/{cache}" ContentType="{TYPES}.pivotCacheDefinition+xml"/>'
        f'<Override PartName="/xl/pivotTables/pivotTable1.xml" ContentType="{TYPES}.pivotTable+xml"/>',
    }
    for name, addition in additions.items():
        before, _, end_tag = parts[name].rpartition("</")
        parts[name] = f"{before}{addition}</{end_tag}"
    return zipped(parts)
