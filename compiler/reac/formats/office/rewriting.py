"""Other ways in which a program may store the same document or presentation, and ways to spoil one."""

import re
from collections.abc import Callable, Iterable, Iterator

from reac.formats.format import Rewrite
from reac.formats.zip.writer import zipped
from reac.runtime.reading.archive import Archive, gunzip_chunks, join_chunks

# A package's parts by name, as Latin-1 so that every byte comes back. A flat file is the one part "".
Parts = dict[str, str]
# A name, what follows the file's name in a description, and the rewriting.
Rewriter = tuple[str, str, Callable[[Parts], Parts]]

# A word's first two letters, and the rest of the text.
WORD = "([A-Za-z]{2})([A-Za-z][^<]*)"
_ATTRIBUTE = r"""[\w:.-]+=(?:"[^"<]*"|'[^'<]*')"""


def rewrites(data: bytes, rewriters: Iterable[Rewriter]) -> Iterator[Rewrite]:
    """Those that change the file."""
    parts = _parts(data)
    for name, description, rewrite in rewriters:
        rewritten = rewrite(parts)
        if list(rewritten.items()) != list(parts.items()):
            yield Rewrite(name, description, _packed(rewritten))


def _parts(data: bytes) -> Parts:
    if not data.startswith(b"PK"):
        return {"": join_chunks(gunzip_chunks(data)).decode("latin-1")}
    package = Archive(data)
    return {name: package.read(name).decode("latin-1") for name in package.sizes}


def _packed(parts: Parts) -> bytes:
    if "" in parts:
        return parts[""].encode("latin-1")
    return zipped({name: part.encode("latin-1") for name, part in parts.items()})


def substituted(parts: Parts, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Parts:
    """In every part that is markup."""
    return {
        name: re.sub(pattern, replacement, part) if not name or name.endswith((".xml", ".rels")) else part
        for name, part in parts.items()
    }


def _split_runs(parts: Parts) -> Parts:
    for tag, space in (("w", ' xml:space="preserve"'), ("a", "")):
        look = rf"<{tag}:rPr\b[^>]*/>|<{tag}:rPr\b[^>]*(?<!/)>(?:(?!</{tag}:rPr>).)*</{tag}:rPr>|"
        run = rf"<{tag}:r>\1<{tag}:t{space}>%s</{tag}:t></{tag}:r>"
        found = rf"<{tag}:r(?: [^>]*)?>({look})<{tag}:t\b[^>]*>{WORD}</{tag}:t></{tag}:r>"
        parts = substituted(parts, found, run % r"\2" + run % r"\3")
    parts = substituted(parts, rf"(<text:(?:p|h|span)\b[^>]*(?<!/)>){WORD}", r"\1<text:span>\2</text:span>\3")
    if "<abiword" in parts.get("", ""):
        parts = substituted(parts, rf"(<c\b[^>]*(?<!/)>){WORD}", r"\1\2</c>\1\3")
        parts = substituted(parts, rf"(<p\b[^>]*(?<!/)>){WORD}", r"\1<c>\2</c>\3")
    return parts


def _renumbered_styles(parts: Parts) -> Parts:
    return substituted(parts, r'((?:style:name|style-name)="(?:P|T|ce|co|ro|ta|gr|pr|dp))(\d+")', r"\g<1>90\2")


def _renumbered_shapes(parts: Parts) -> Parts:
    ids = r'(<(?:p:cNvPr|wp:docPr|a:stCxn|a:endCxn) id="|\bspid=")(\d+)"'
    return substituted(parts, ids, lambda match: f'{match[1]}{int(match[2]) + 700}"')


def _other_metadata(parts: Parts) -> Parts:
    stamps = r'(<(?:dcterms:modified|dc:date|m key="abiword.date_last_changed")[^>]*>[^<]*?)\b20\d\d\b'
    described: Parts = {name: parts[name] for name in ("", "meta.xml", "docProps/core.xml") if name in parts}
    parts = parts | substituted(described, stamps, r"\g<1>2037")
    parts = substituted(parts, r"(<(?:Application|meta:generator)>)[^<]*", r"\1Another program")
    return substituted(parts, r'(<w:zoom w:percent="|config:name="ZoomFactor"[^>]*>)\d+', r"\g<1>85")


def _respelled_attributes(parts: Parts) -> Parts:
    def respelled(tag: re.Match[str]) -> str:
        opening, attributes = tag[1], re.findall(_ATTRIBUTE, tag[2])
        requoted = [each if "'" in each else each.replace('"', "'") for each in attributes]
        return " ".join([opening, *reversed(requoted)])

    return substituted(parts, rf"(<[\w:.-]+)((?:\s+{_ATTRIBUTE})+)", respelled)


def _without_part_lists(parts: Parts) -> Parts:
    return {name: part for name, part in parts.items() if name != "[Content_Types].xml"}


SHARED_RESPELLINGS: tuple[Rewriter, ...] = (
    ("split-runs", "has its words split over runs that look alike", _split_runs),
    ("renumbered/styles", "numbers its styles otherwise", _renumbered_styles),
    ("renumbered/shapes", "numbers its shapes otherwise", _renumbered_shapes),
    ("metadata", "was saved at another time, with another zoom", _other_metadata),
    ("attribute-order", "has other quotes and another order of attributes in its XML", _respelled_attributes),
    ("entry-order", "has its parts in another order", lambda parts: dict(reversed(parts.items()))),
)
SHARED_SABOTAGE: tuple[Rewriter, ...] = (
    ("no-content-types", "lacks the list of its parts' types, so no program opens it", _without_part_lists),
)
