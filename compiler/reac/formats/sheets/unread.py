"""What the `sheets` view does not show of a workbook."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.package import open_package, part_relations
from reac.formats.office.unread import digest_of, element_content, unread_elements, unread_parts
from reac.formats.sheets.reader.element_stream import stream_elements
from reac.formats.sheets.reader.places import box_holds
from reac.formats.sheets.reader.xlsx.book import XlsxBook
from reac.formats.sheets.reader.xlsx.cells import PLAIN_ROW_OR_CELL
from reac.formats.sheets.reader.xlsx.plain_runs import PlainRuns, plain_attributes
from reac.formats.sheets.reader.xlsx.strings import PLAIN_STRING
from reac.runtime.reading.archive import Archive, gunzip_chunks
from reac.runtime.reading.cell_address import cell_place, split_address, split_range, whole_number
from reac.runtime.reading.expat import new_xml_parser

# A name, and something that is under it.
_Finding = tuple[str, str]

_XLSX_READ_PARTS = re.compile(
    r".*/(worksheets|chartsheets|tables|pivotTables|pivotCache|media)/.*|.*/drawings/(drawing|vmlDrawing|comments).*"
    r"|.*/charts/chart\d*\.xml|.*/comments[^/]*(/.*)?"
    r"|.*/(workbook|styles|sharedStrings|calcChain|metadata)(\.xml)?|.*/vbaProject\.bin"
)
_XLSX_READ_TAGS = frozenset(
    [
        "sheetPr",
        "dimension",
        "sheetViews",
        "sheetFormatPr",
        "cols",
        "sheetData",
        "sheetCalcPr",
        "sheetProtection",
        "autoFilter",
        "sortState",
        "mergeCells",
        "phoneticPr",
        "conditionalFormatting",
        "dataValidations",
        "hyperlinks",
        "printOptions",
        "pageMargins",
        "pageSetup",
        "headerFooter",
        "rowBreaks",
        "colBreaks",
        "ignoredErrors",
        "drawing",
        "legacyDrawing",
        "tableParts",
        "extLst",
        "conditionalFormattings",
        "sparklineGroups",
    ]
)
_XLSX_UNREAD_IN_CHARTS = ("dTable", "upDownBars", "dropLines", "dispUnits", "bubbleSize", "forward", "backward")
_ODS_READ_PARTS = re.compile(r"(Object ?\d+/)?(content|styles|settings)\.xml|(Pictures|media|Basic|Scripts|Dialogs)/.*")
_ODS_READ_TAGS = frozenset(
    [
        "calculation-settings",
        "content-validations",
        "table",
        "named-expressions",
        "database-ranges",
        "data-pilot-tables",
    ]
)
_ODS_SHAPES = ("custom-shape", "rect", "ellipse", "line", "connector", "polygon", "path", "control")


def sheets_unread(data: bytes) -> dict[str, str]:
    if not data.startswith(b"PK"):
        return _digests(_gnumeric_findings(data))
    package = open_package(data)
    if "content.xml" in package.sizes:
        return unread_parts(data, lambda name: bool(_ODS_READ_PARTS.fullmatch(name))) | _ods_unread(package)
    return unread_parts(data, lambda name: bool(_XLSX_READ_PARTS.fullmatch(name))) | _xlsx_unread(XlsxBook(data))


def _digests(findings: Iterable[_Finding]) -> dict[str, str]:
    by_name = defaultdict(set)
    for name, content in findings:
        by_name[name].add(content)
    return {name: digest_of(contents) for name, contents in sorted(by_name.items())}


def _tree(package: Archive, part: str, *dropped: str) -> Element:
    """Without prefixes, and without the elements of which there may be millions."""
    return stream_elements(package.chunks(part), {}, dict.fromkeys(dropped, lambda element, ancestors: None))


def _xlsx_unread(book: XlsxBook) -> dict[str, str]:
    findings = _xlsx_rich_texts(book)
    used: set[int] = set()
    if any(each.get("calcMode") == "manual" for each in book.root.iter("calcPr")):
        findings.append(("manual calculation", ""))
    for _, part in book.sheets:
        related = [each for each in part_relations(book.package, part).values() if each[1] in book.package.sizes]
        pivots = [_tree(book.package, target, "i", "item") for kind, target in related if kind == "pivotTable"]
        sheet = _xlsx_sheet(book.package, part, pivots, used)
        # A sheet's name may be free, so it is no part of these names.
        findings += unread_elements([*sheet, *sheet.iterfind("extLst/ext/*")], _XLSX_READ_TAGS, "sheets").items()
        findings += _xlsx_sheet_findings(sheet)
        for kind, target in related:
            if kind == "drawing":
                findings += _xlsx_drawing_findings(book.package, target)
    formats = book.styles.findall("cellXfs//xf")
    for number in used:
        if number < len(formats):
            findings += _xlsx_format_findings(formats[number], book.styles)
    return _digests(findings)


def _xlsx_sheet(package: Archive, part: str, pivots: list[Element], used: set[int]) -> Element:
    """A sheet without its rows. The formats of its cells go into `used`, but for those that pivot tables lay out."""
    boxes = [split_range(location.get("ref", "")) for pivot in pivots for location in pivot.findall("location")]

    def take_cell(address: str, style: str | None) -> None:
        place = cell_place(*split_address(address)) if boxes else 0
        if not any(box_holds(box, place) for box in boxes):
            used.add(whole_number(style))

    def take_row(row: Element, ancestors: list[Element]) -> None:
        for cell in row:
            take_cell(cell.get("r", ""), cell.get("s"))

    def take_plain_rows(matches: list[Any]) -> None:
        cells = {(letters + digits if boxes else "", written) for letters, digits, written, *_ in matches if letters}
        for address, written in cells:
            take_cell(address, plain_attributes(written).get("s"))

    runs = PlainRuns(new_xml_parser(" "), b"row", PLAIN_ROW_OR_CELL)
    chunks = runs.passed_on(package.chunks(part), lambda: True, take_plain_rows)
    return stream_elements(chunks, {}, {"row": take_row}, runs.parser)


def _xlsx_sheet_findings(sheet: Element) -> Iterator[_Finding]:
    for link in sheet.iterfind("hyperlinks/hyperlink[@location]"):
        yield "links within the workbook", f"{link.get('ref')} {link.get('location')}"
    for pane in sheet.iterfind("sheetViews/sheetView/pane"):
        if pane.get("state", "split") == "split":
            yield "split panes", "split"
    for view in sheet.iterfind("sheetViews/sheetView"):
        for setting, usual in (("showFormulas", False), ("showZeros", True), ("showRowColHeaders", True)):
            if setting in view.attrib and (view.get(setting) in ("1", "true")) != usual:
                yield f"sheets: {setting}", ""


def _xlsx_format_findings(cell_format: Element, styles: Element) -> Iterator[_Finding]:
    def entry(tag: str) -> Iterator[Element]:
        number = whole_number(cell_format.get(f"{tag}Id"))
        return (element for each in child_at(styles, f"{tag}s")[number : number + 1] for element in each.iter())

    for element in entry("border"):
        if element.get("style", "none") not in ("thin", "none"):
            yield "the style of borders", element.attrib["style"]
        if element.get("rgb", "000000")[-6:] != "000000":
            yield "the colour of borders", element.attrib["rgb"][-6:].lower()
    alignment = child_at(cell_format, "alignment")
    for setting, name in (("textRotation", "rotated text"), ("indent", "indents"), ("shrinkToFit", "shrunk text")):
        if alignment.get(setting, "0") not in ("0", "false"):
            yield name, alignment.attrib[setting].replace("true", "1")
    for element in entry("font"):
        if element.tag == "vertAlign" and element.get("val") != "baseline":
            yield "superscripts and subscripts", element.get("val", "")


def _xlsx_rich_texts(book: XlsxBook) -> list[_Finding]:
    findings = []

    def take(string: Element, ancestors: list[Element]) -> None:
        runs = string.findall("r")
        if len({element_content(look) for run in runs for look in run.findall("rPr") or [Element("rPr")]}) > 1:
            findings.append(("the formatting of part of a cell's text", repr([run.findtext("t") for run in runs])))

    if "sharedStrings" in book.parts:
        runs = PlainRuns(new_xml_parser(" "), b"si", PLAIN_STRING)
        chunks = runs.passed_on(book.package.chunks(book.parts["sharedStrings"]), lambda: True, lambda texts: None)
        stream_elements(chunks, {}, {"si": take}, runs.parser)
    return findings


def _xlsx_drawing_findings(package: Archive, part: str) -> Iterator[_Finding]:
    drawing = _tree(package, part)
    shapes = [each for each in drawing.iter() if each.tag in ("sp", "cxnSp") and not "".join(each.itertext()).strip()]
    for number, shape in enumerate(shapes):
        yield "shapes without text", f"{number} {[each.get('prst') for each in shape.iter('prstGeom')]}"
    for kind, target in part_relations(package, part).values():
        if kind == "chart" and target in package.sizes:
            for element in _tree(package, target, "pt").iter():
                if element.tag in _XLSX_UNREAD_IN_CHARTS and element.get("val") != "0":
                    yield f"charts: {element.tag}", element.get("val") or element.findtext("*/f", "")


def _ods_unread(package: Archive) -> dict[str, str]:
    findings: list[_Finding] = []

    def take_shape(shape: Element, ancestors: list[Element]) -> None:
        if not "".join(shape.itertext()).strip():
            findings.append(("shapes without text", f"{len(findings)} {shape.tag}"))

    def take_row(row: Element, ancestors: list[Element]) -> None:
        for line in row.iterfind("*/p[span]"):
            findings.append(("the formatting of part of a cell's text", repr(list(line.itertext()))))
        for link in row.iter("a"):
            if link.get("href", "").startswith("#"):
                findings.append(("links within the workbook", link.attrib["href"]))

    takers = {"table-row": take_row, **dict.fromkeys(_ODS_SHAPES, take_shape)}
    content = stream_elements(package.chunks("content.xml"), {}, takers)
    styles = content.iterfind("automatic-styles/style[@family='table-cell']")
    own_styles = [style for style in styles if "Pivot" not in style.get("parent-style-name", "")]
    for look in itertools.chain.from_iterable(own_styles):
        for key, value in look.attrib.items():
            if key.startswith("border") and value != "none" and not re.fullmatch(r"0\.\d+pt solid #000000", value):
                findings.append(("the style and colour of borders", value))
            elif key == "rotation-angle" and value != "0":
                findings.append(("rotated text", value))
    for scenario in content.iter("scenario"):
        findings.append(("sheets: scenario", element_content(scenario)))
    return unread_elements(content.iterfind("body/spreadsheet/*"), _ODS_READ_TAGS, "workbook") | _digests(findings)


def _gnumeric_findings(data: bytes) -> Iterator[_Finding]:
    skipped = dict.fromkeys(("Cell", "StyleRegion"), lambda element, ancestors: None)
    root = stream_elements(gunzip_chunks(data), {}, skipped)
    for field in root.iterfind("Sheets/Sheet/Filters/Filter/Field"):
        yield "filter criteria", element_content(field)
    for setting in root.iterfind("Sheets/Sheet/PrintInformation/*"):
        if setting.tag != "orientation":
            yield f"page set-up: {setting.tag}", element_content(setting)
    for part in root.iterfind("Sheets/Sheet/Objects/SheetObjectGraph//GogObject"):
        if part.get("role") in ("Trend line", "Regression curve", "Equation", "Data labels"):
            yield f"charts: {part.attrib['role'].lower()}", part.get("type", "")
    for drawn in root.iterfind("Sheets/Sheet/Objects/*"):
        if drawn.tag not in ("CellComment", "SheetObjectGraph", "SheetObjectImage") and not drawn.get("Label"):
            yield "shapes without text", f"{drawn.tag} {drawn.get('ObjectBound')}"
