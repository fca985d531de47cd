"""Office files: a few that real programs saved, edited cheaply in their XML."""

import datetime
import gzip
import io
import re
import zipfile
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import PatternFill

from tests.differential.dice import NUMERALS, PHRASES, PLAIN, Dice
from tests.differential.writers import zipped

Parts = dict[str, bytes]

_CASES = Path(__file__).parents[1] / "corpus" / "cases"
_CONTENT = re.compile(r"^$|content\.xml|sheet\d\.xml|sharedStrings|/document\.xml|slides/slide\d\.xml$")
_BLOCK = re.compile(rb"<(row|c|w:p|a:p|p|text:p|gnm:Cell|table:table-row)(?: [^>]*[^/])?>.*?</\1>", re.DOTALL)
_TEXT = re.compile(rb"(?<=>)[^<>\s][^<>]*(?=</(?:\w+:)?(?:t|v|f|p|h|c|span|Cell)>)")
_ODF_BODIES = {
    "ods": (
        "spreadsheet",
        '<table:table table:name="Stock">'
        + "".join(
            f'<table:table-row><table:table-cell office:value-type="string"><text:p>{title}</text:p></table:table-cell>'
            f"<table:table-cell {value}><text:p>{shown}</text:p></table:table-cell></table:table-row>"
            for title, value, shown in [
                ("title", 'office:value-type="string"', "price"),
                ("lamp", 'office:value-type="float" office:value="40"', "40"),
                ("milk", 'table:formula="of:=[.B2]*2" office:value-type="float" office:value="80"', "80"),
            ]
        )
        + "</table:table>",
    ),
    "odp": (
        "presentation",
        '<draw:page draw:name="one"><draw:frame svg:x="1cm" svg:y="2cm" svg:width="9cm" svg:height="3cm">'
        "<draw:text-box><text:p>Open day</text:p><text:p>buy milk</text:p></draw:text-box></draw:frame></draw:page>",
    ),
}


def _workbook() -> bytes:
    book = openpyxl.Workbook()
    book.active.title = "Stock"
    rows = [["Stock list"], [], ["title", "price", "done"], ["lamp", 40, True], ["buy milk", 3.2], ["eggs", "=B4*2"]]
    for row in [*rows, ["café", "1.0", datetime.date(2024, 5, 1)]]:
        book.active.append(row)
    red = PatternFill(bgColor="FF0000")
    book.active.conditional_formatting.add("B4:B6", CellIsRule("greaterThan", ["10"], fill=red))
    other = book.create_sheet('{{ it\'s "Q1" 🥛')
    for row in [["id", "title"], [1, "a"], [2, "Mira, Otto"]]:
        other.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _open_document(kind: str, body: str) -> Parts:
    spaces = {"office": "office", "table": "table", "text": "text", "draw": "drawing", "svg": "svg-compatible"}
    declared = "".join(f' xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in spaces.items())
    inner = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = f"<office:document-content{declared}>{inner}</office:document-content>"
    return {"mimetype": f"application/vnd.oasis.opendocument.{kind}".encode(), "content.xml": content.encode()}


def _parts(data: bytes) -> Parts:
    """A file that is no archive is one part with no name."""
    if not data.startswith(b"PK"):
        return {"": gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not re.search("Layout|umbnail", name)}


@cache
def samples(suffix: str) -> list[Parts]:
    if suffix in _ODF_BODIES:
        return [_open_document(*_ODF_BODIES[suffix])]
    saved = [path.read_bytes() for path in sorted(_CASES.glob(f"*/end/Documents/*.{suffix}"))]
    return [_parts(data) for data in saved + ([_workbook()] * 2 if suffix == "xlsx" else [])]


def edit_office(dice: Dice, parts: Parts) -> Parts:
    name = dice.choice([name for name in parts if _CONTENT.search(name)])
    xml, is_block = parts[name], dice.chance(0.3)
    matches = list((_BLOCK if is_block else _TEXT).finditer(xml))
    if not matches:
        return parts
    match = dice.choice(matches)
    if is_block:
        new = match[0] * dice.pick(0, 2)
    else:
        new = escape(dice.choice(NUMERALS[:3] if match[0][:1].isdigit() else PLAIN + PHRASES)).encode()
    return {**parts, name: xml[: match.start()] + new + xml[match.end() :]}


def write_office(dice: Dice, parts: Parts) -> bytes:
    if "" in parts:
        return gzip.compress(parts[""], 1, mtime=0) if dice.chance(0.5) else parts[""]
    return zipped({**parts, "saved-by": dice.randbytes(2)})
