"""Other ways in which a program may store the same workbook, and ways to spoil one that no edit of its view gives."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.office.rewriting import SHARED_RESPELLINGS, SHARED_SABOTAGE, Parts, Rewriter, rewrites, substituted
from reac.runtime.reading.cell_address import split_address, split_range

_STRINGS = "xl/sharedStrings.xml"
_STYLES = "xl/styles.xml"
_SHARED_CELL = r'(<c\b[^>]*?\bt=")s("[^>]*>)<v>(\d+)</v>'
_SHARED_STRING = re.compile(r"<si>(.*?)</si>|<si/>", re.DOTALL)
_FIRST_FORMAT = r'<cellXfs count="(\d+)">(\s*(?:<xf\b[^>]*/>|<xf\b.*?</xf>))'
# A cell that holds a number and no formula: its start tag, its address and its number.
_NUMBER_CELL = r'(<c r="([A-Z]+\d+)"(?: s="\d+"| t="n")*><v>)(-?[\d.]+)(?=</v>)'


def _each_shared_cell(parts: Parts, count: int, kind: str, content: Callable[[int], str]) -> Parts:
    """Give each cell that names one of `count` strings this type, and the content for that string's index."""

    def rewritten(cell: re.Match[str]) -> str:
        before_type, after_type, index = cell.groups()
        return f"{before_type}{kind}{after_type}{content(int(index))}" if int(index) < count else cell[0]

    return substituted(parts, _SHARED_CELL, rewritten)


def _inline_strings(parts: Parts) -> Parts:
    strings = _SHARED_STRING.findall(parts.get(_STRINGS, ""))
    return _each_shared_cell(parts, len(strings), "inlineStr", lambda index: f"<is>{strings[index]}</is>")


def _renumbered_strings(parts: Parts) -> Parts:
    strings = [match[0] for match in _SHARED_STRING.finditer(parts.get(_STRINGS, ""))]
    count = len(strings)
    if count:
        parts = {**parts, _STRINGS: _SHARED_STRING.sub(lambda match: strings.pop(), parts[_STRINGS])}
    return _each_shared_cell(parts, count, "s", lambda index: f"<v>{count - 1 - index}</v>")


def _renumbered_formats(parts: Parts) -> Parts:
    first = re.search(_FIRST_FORMAT, parts.get(_STYLES, ""))
    if first is None:
        return parts
    styles = parts[_STYLES].replace(first[0], f'<cellXfs count="{int(first[1]) + 1}">{first[2] * 2}')
    used = r'(<(?:c|row)\b[^>]*? s="|<col\b[^>]*? style=")(\d+)'
    return substituted({**parts, _STYLES: styles}, used, lambda match: f"{match[1]}{int(match[2]) + 1}")


def _renumbered_rules(parts: Parts) -> Parts:
    return substituted(parts, r'(<(?:x14:)?cfRule\b[^>]*? priority=")(\d+)', lambda m: f"{m[1]}{int(m[2]) + 40}")


def _renamed_parts(parts: Parts) -> Parts:
    def renamed(text: str) -> str:
        return re.sub(r"\bsheet(\d{1,3})\.xml", lambda match: f"sheet{2000 - int(match[1])}.xml", text)

    lists = (".rels", "[Content_Types].xml")
    return {renamed(name): renamed(part) if name.endswith(lists) else part for name, part in parts.items()}


def _other_selection(parts: Parts) -> Parts:
    parts = substituted(parts, r'(\bactiveCell="|<selection\b[^>]*? sqref=")[^"]*', r"\1C9")
    return substituted(parts, r'(\bCursorRow="|config:name="CursorPositionY"[^>]*>)\d+', r"\g<1>85")


def _renamed_pivots(parts: Parts) -> Parts:
    return substituted(parts, r'(<(?:pivotTableDefinition|dataField)\b[^>]*? name=")', r"\1My ")


_RESPELLINGS: tuple[Rewriter, ...] = (
    ("inline-strings", "keeps its strings in the cells, not in a shared table", _inline_strings),
    ("renumbered/strings", "numbers its shared strings otherwise", _renumbered_strings),
    ("renumbered/formats", "numbers its cell formats otherwise", _renumbered_formats),
    ("renumbered/rules", "numbers its conditional rules otherwise", _renumbered_rules),
    ("renumbered/parts", "keeps its sheets in parts with other names", _renamed_parts),
    ("selection", "was saved with another cell selected", _other_selection),
    ("pivot-captions", "has other names for its pivot tables and their values", _renamed_pivots),
    *(rewriter for rewriter in SHARED_RESPELLINGS if rewriter[0] != "split-runs"),
)


def _rewrites(data: bytes, rewriters: Iterable[Rewriter]) -> Iterator[Rewrite]:
    """Each is finished before it is handed on, so that a large workbook's XML is not held while it is graded."""
    for rewriter in rewriters:
        yield from list(rewrites(data, [rewriter]))


def sheets_respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    return _rewrites(data, _RESPELLINGS)


def _without_prefixes(parts: Parts) -> Parts:
    return substituted(parts, r"<f\b[^>]*>[^<]*", lambda match: re.sub(r"_xl(?:fn|ws)\.", "", match[0]))


def _without_first_sheet(parts: Parts) -> Parts:
    return substituted(parts, r'(Target="[^"]*worksheets/)sheet1\.xml', r"\1lost.xml")


def _without_manifest(parts: Parts) -> Parts:
    return {name: part for name, part in parts.items() if name != "META-INF/manifest.xml"}


_SABOTAGE: tuple[Rewriter, ...] = (
    ("unprefixed-functions", "stores newer functions without _xlfn., so they open as #NAME?", _without_prefixes),
    ("lost-sheet", "refers to a sheet that it does not hold, so no program opens it", _without_first_sheet),
    ("no-manifest", "lacks its manifest, so no program opens it", _without_manifest),
    *SHARED_SABOTAGE,
)


def sheets_sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    yield from _rewrites(data, _SABOTAGE)
    yield from _typed_over_pivot(data, view)


def _typed_over_pivot(data: bytes, view: Any) -> Iterator[Rewrite]:
    """The last figure of the first pivot table. The meaning has it as derived, so no edit of that reaches it."""
    index = next((index for index, sheet in enumerate(view["sheets"]) if "pivots" in sheet), None)
    if index is None:
        return
    corner = split_range(view["sheets"][index]["pivots"][0].get("range", ""))[2:]
    name = f"xl/worksheets/sheet{index + 1}.xml"

    def raised(match: re.Match[str]) -> str:
        return f"{match[1]}{abs(float(match[3])) * 2 + 7}" if split_address(match[2]) == corner else match[0]

    def typed_over(parts: Parts) -> Parts:
        return {**parts, name: re.sub(_NUMBER_CELL, raised, parts[name])} if name in parts else parts

    yield from rewrites(data, [("pivot-figure", "has a figure of its pivot table typed over", typed_over)])
