"""Other ways in which a program may store the same workbook, document or presentation."""

import re
from collections.abc import Callable, Iterator

from reac.auditing.harmless.markup import other_quotes, reordered_attributes
from reac.auditing.harmless.packing import GZIP_MAGIC, ZIP_MAGIC, gzipped, unzipped, zipped
from reac.auditing.harmless.variation import Variation
from reac.formats.documents import gunzipped

# A package's XML parts by name, as Latin-1 so that every byte comes back. A flat file is the one part "".
Parts = dict[str, str]

_STRINGS = "xl/sharedStrings.xml"
_SHARED_CELL = re.compile(r'(<c\b[^>]*?\bt=")s("[^>]*>)<v>(\d+)</v>')
_SHARED_STRING = re.compile(r"<si>(.*?)</si>|<si/>", re.DOTALL)
_WORD = "([A-Za-z]{2})([A-Za-z][^<]*)"


def _each(parts: Parts, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Parts:
    return {name: re.sub(pattern, replacement, xml) for name, xml in parts.items()}


def split_runs(parts: Parts) -> Parts:
    for tag, space in (("w", ' xml:space="preserve"'), ("a", "")):
        look = rf"<{tag}:rPr\b[^>]*/>|<{tag}:rPr\b[^>]*(?<!/)>(?:(?!</{tag}:rPr>).)*</{tag}:rPr>|"
        run = rf"<{tag}:r>\1<{tag}:t{space}>%s</{tag}:t></{tag}:r>"
        found = rf"<{tag}:r(?: [^>]*)?>({look})<{tag}:t\b[^>]*>{_WORD}</{tag}:t></{tag}:r>"
        parts = _each(parts, found, run % r"\2" + run % r"\3")
    parts = _each(parts, rf"(<text:(?:p|h|span)\b[^>]*(?<!/)>){_WORD}", r"\1<text:span>\2</text:span>\3")
    if "<abiword" in parts.get("", ""):
        parts = _each(parts, rf"(<c\b[^>]*(?<!/)>){_WORD}", r"\1\2</c>\1\3")
        parts = _each(parts, rf"(<p\b[^>]*(?<!/)>){_WORD}", r"\1<c>\2</c>\3")
    return parts


def inline_strings(parts: Parts) -> Parts:
    strings = _SHARED_STRING.findall(parts.get(_STRINGS, ""))
    return _each_shared_cell(parts, len(strings), lambda m: f"{m[1]}inlineStr{m[2]}<is>{strings[int(m[3])]}</is>")


def renumbered_strings(parts: Parts) -> Parts:
    strings = [match[0] for match in _SHARED_STRING.finditer(parts.get(_STRINGS, ""))]
    count = len(strings)
    if count:
        parts = {**parts, _STRINGS: _SHARED_STRING.sub(lambda match: strings.pop(), parts[_STRINGS])}
    return _each_shared_cell(parts, count, lambda m: f"{m[1]}s{m[2]}<v>{count - 1 - int(m[3])}</v>")


def _each_shared_cell(parts: Parts, count: int, rewrite: Callable[[re.Match[str]], str]) -> Parts:
    return _each(parts, _SHARED_CELL.pattern, lambda match: rewrite(match) if int(match[3]) < count else match[0])


def renumbered_styles(parts: Parts) -> Parts:
    """OpenDocument's automatic styles get other names; a workbook's cell formats move up by one."""
    parts = _each(parts, r'((?:style:name|style-name)="(?:P|T|ce|co|ro|ta|gr|pr|dp))(\d+")', r"\g<1>90\2")
    first = re.search(r'<cellXfs count="(\d+)">(\s*(?:<xf\b[^>]*/>|<xf\b.*?</xf>))', parts.get("xl/styles.xml", ""))
    if first is None:
        return parts
    styles = parts["xl/styles.xml"].replace(first[0], f'<cellXfs count="{int(first[1]) + 1}">{first[2] * 2}')
    used = r'(<(?:c|row)\b[^>]*? s="|<col\b[^>]*? style=")(\d+)'
    return _each({**parts, "xl/styles.xml": styles}, used, lambda match: f"{match[1]}{int(match[2]) + 1}")


def renumbered_shapes(parts: Parts) -> Parts:
    ids = r'(<(?:p:cNvPr|xdr:cNvPr|wp:docPr|a:stCxn|a:endCxn) id="|\bspid=")(\d+)"'
    return _each(parts, ids, lambda match: f'{match[1]}{int(match[2]) + 700}"')


def renamed_parts(parts: Parts) -> Parts:
    """The first slide or sheet need not be in slide1.xml or sheet1.xml."""

    def renamed(text: str) -> str:
        return re.sub(r"\b(slide|sheet)(\d{1,3})\.xml", lambda m: f"{m[1]}{2000 - int(m[2])}.xml", text)

    lists = (".rels", "[Content_Types].xml")
    return {renamed(name): renamed(xml) if name.endswith(lists) else xml for name, xml in parts.items()}


def other_metadata(parts: Parts) -> Parts:
    stamps = r'(<(?:dcterms:modified|dc:date|m key="abiword.date_last_changed")[^>]*>[^<]*?)\b20\d\d\b'
    stamped = {
        name: re.sub(stamps, r"\g<1>2037", parts[name])
        for name in ("", "meta.xml", "docProps/core.xml")
        if name in parts
    }
    parts = _each(parts | stamped, r"(<(?:Application|meta:generator)>)[^<]*", r"\1Another program")
    parts = _each(parts, r'(\bactiveCell="|<selection\b[^>]*? sqref=")[^"]*', r"\1C9")
    parts = _each(parts, r'(\bzoomScale="|<w:zoom w:percent="|\bCursorRow=")\d+', r"\g<1>85")
    return _each(parts, r'(config:name="(?:ZoomValue|ZoomFactor|CursorPositionY)"[^>]*>)\d+', r"\g<1>85")


def respelled_xml(parts: Parts) -> Parts:
    return {name: other_quotes(reordered_attributes(xml)) for name, xml in parts.items()}


_REWRITES = (
    ("split-runs", "has its words split over runs that look alike", split_runs),
    ("inline-strings", "keeps its strings in the cells, not in a shared table", inline_strings),
    ("renumbered/strings", "numbers its shared strings otherwise", renumbered_strings),
    ("renumbered/styles", "numbers its styles otherwise", renumbered_styles),
    ("renumbered/shapes", "numbers its shapes otherwise", renumbered_shapes),
    ("renumbered/parts", "keeps its slides or sheets in parts with other names", renamed_parts),
    ("metadata", "was saved at another time, with another zoom and selection", other_metadata),
    ("attribute-order", "has other quotes and another order of attributes in its XML", respelled_xml),
)


def office_spellings(data: bytes) -> Iterator[Variation]:
    files = unzipped(data) if data.startswith(ZIP_MAGIC) else {"": gunzipped(data)}
    parts = {
        name: part.decode("latin-1") for name, part in files.items() if not name or name.endswith((".xml", ".rels"))
    }
    others = {name: part for name, part in files.items() if name not in parts}
    for name, description, rewrite in _REWRITES:
        rewritten = rewrite(parts)
        if rewritten == parts:
            continue
        written = {part: xml.encode("latin-1") for part, xml in rewritten.items()}
        if "" not in written:
            yield Variation(name, description, zipped(written | others))
        else:
            yield Variation(name, description, gzipped(written[""]) if data.startswith(GZIP_MAGIC) else written[""])
