"""Digests of what no view shows of an office file, by names that a person can look up."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import open_package, part_digest

# The parts that a program writes for itself, or whose effect the views show.
_BOOKKEEPING = re.compile(
    r"\[Content_Types\]\.xml|(.*/)?_rels/.*|docProps/.*|customXml/.*|\[trash\]/.*"
    r"|.*/(theme|printerSettings|persons)/.*|.*/charts/(style|colors)\d*\.xml|.*/(webSettings|fontTable)\.xml"
    r"|mimetype|manifest\.rdf|layout-cache|(.*/)?meta\.xml|META-INF/manifest\.xml"
    r"|(Thumbnails|Configurations2|ObjectReplacements)/.*"
)


def unread_parts(data: bytes, is_read: Callable[[str], bool]) -> dict[str, str]:
    """The parts that no reader opens. Programs number parts as they please, so those of a kind are one entry."""
    package = open_package(data)
    digests = defaultdict(list)
    for name in package.sizes:
        if not is_read(name) and not _BOOKKEEPING.fullmatch(name):
            digests[re.sub(r"\d+", "*", name)].append(part_digest(package, name))
    return {name: digest_of(each) for name, each in sorted(digests.items())}


def unknown_parts(data: bytes, known: re.Pattern[str], *read: str) -> dict[str, str]:
    """As `unread_parts`, for a reader that opens those with usual names, and the `read` whatever their names."""
    return unread_parts(data, lambda name: name in read or known.fullmatch(name) is not None)


def unread_elements(root: Iterable[Element], known_tags: Container[str], label: str) -> dict[str, str]:
    """The children of `root` whose tags are not known, as "LABEL: TAG"."""
    contents = defaultdict(list)
    for element in root:
        if element.tag not in known_tags:
            contents[f"{label}: {element.tag.rpartition(':')[2]}"].append(element_content(element))
    return {name: digest_of(each) for name, each in sorted(contents.items())}


def element_content(element: Element) -> str:
    """The same for the same tree, whatever the order of its attributes and the space between its elements."""
    return repr([(each.tag, sorted(each.attrib.items()), (each.text or "").strip()) for each in element.iter()])


def digest_of(texts: Iterable[str]) -> str:
    """The same for the same texts in any order."""
    return hashlib.sha256(ascii(sorted(texts)).encode()).hexdigest()
