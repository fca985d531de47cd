"""Large made-up files."""

import sqlite3
import zipfile
from contextlib import closing

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def database(path, rows, done=()):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE chores (id INTEGER PRIMARY KEY, title TEXT, done INTEGER, room TEXT)")
        values = ((n, f"chore {n}", int(n in done), f"room {n % 50}") for n in range(1, rows + 1))
        connection.executemany("INSERT INTO chores VALUES (?, ?, ?, ?)", values)


def workbook(path, rows, strings, last=0):
    """A sheet Data of five columns, laid out as Excel does. Column A is `item N`, from this many shared strings."""

    def row(n):
        numbers = (n, n * 3, n % 97 + 0.5, last if n == rows else 0)
        cells = "".join(f'<c r="{column}{n}"><v>{value}</v></c>' for column, value in zip("BCDE", numbers, strict=True))
        return f'<row r="{n}"><c r="A{n}" t="s"><v>{(n - 1) % strings}</v></c>{cells}</row>'

    def relations(*targets):
        listed = (
            f'<Relationship Id="r{n}" Type="{_RELATIONS}/{kind}" Target="{to}"/>'
            for n, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(listed)}</Relationships>'

    kinds = {"workbook": "sheet.main", "worksheets/sheet1": "worksheet", "sharedStrings": "sharedStrings"}
    types = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType="{_TYPE}.{kind}+xml"/>' for part, kind in kinds.items()
    )
    sheets = '<sheets><sheet name="Data" sheetId="1" r:id="r0"/></sheets>'
    data = f'<dimension ref="A1:E{rows}"/><sheetData>{"".join(map(row, range(1, rows + 1)))}</sheetData>'
    texts = "".join(f"<si><t>item {n + 1}</t></si>" for n in range(strings))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">{types}</Types>',
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": relations(
            ("worksheet", "worksheets/sheet1.xml"), ("sharedStrings", "sharedStrings.xml")
        ),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">{sheets}</workbook>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_MAIN}">{data}</worksheet>',
        "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}">{texts}</sst>',
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
