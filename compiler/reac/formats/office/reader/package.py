"""What the office formats share: element trees with fixed prefixes, and the parts of a package."""

from __future__ import annotations

import hashlib
import posixpath
from typing import Any, Iterable, Mapping
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT
from reac.runtime.reading.archive import Archive
from reac.runtime.reading.expat import feed_xml, new_xml_parser


def parse_elements(chunks: Iterable[bytes], prefixes: Mapping[str, str]) -> Element:
    """Parse XML, naming tags and attributes `prefix:name` by `prefixes` (namespace to prefix, "" for none).

    So the document's own prefixes do not matter. A namespace that is not listed gives `?:name`.
    """
    builder = TreeBuilder()
    names: dict[str, str] = {}
    depth = count = 0

    def spell(name: str) -> str:
        if len(names) >= 65536:
            raise Fail("limit", "is over the limit of 65,536 different XML names")
        namespace, _, local = name.rpartition(" ")
        prefix = prefixes.get(namespace, "?") if namespace else ""
        names[name] = prefix + ":" + local if prefix else local
        return names[name]

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth += 1
        count += 1
        if depth > DEPTH_LIMIT or count > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
        builder.start(names.get(name) or spell(name), {names.get(k) or spell(k): v for k, v in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(names[name])

    parser = new_xml_parser(" ")
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    feed_xml(parser, chunks)
    return builder.close()


def open_package(data: bytes) -> Archive:
    """Open an OOXML or OpenDocument file."""
    if data[:4] == b"\xd0\xcf\x11\xe0":
        raise Fail("unreadable", "is encrypted, or in a binary Office format of before 2007")
    if data[:2] != b"PK":
        raise Fail("unreadable", "is not an office document")
    package = Archive(data)
    if "META-INF/manifest.xml" in package.sizes and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Fail("unreadable", "is encrypted")
    return package


def is_open_document(data: bytes) -> bool:
    return "content.xml" in open_package(data).sizes


def check_package(package: Archive, main_part: str = "") -> None:
    """Refuse a package that an office program would not open. `main_part` is an OOXML file's; OpenDocument has none."""
    needed = ("[Content_Types].xml", "_rels/.rels") if main_part else ("meta-inf/manifest.xml",)
    names = {name.lower(): name for name in package.sizes}
    for name in needed:
        if name.lower() not in names:
            raise Fail("unreadable", f"would not open: it lacks {name}")
    if not main_part:
        return
    by_name, by_extension = {}, {}
    for entry in parse_elements(package.chunks(names["[content_types].xml"]), {}):
        by_name[unquote(entry.get("PartName", "")).lower().lstrip("/")] = entry.get("ContentType", "")
        by_extension[entry.get("Extension", "").lower()] = entry.get("ContentType", "")
    part = unquote(main_part).lower()
    if not (by_name.get(part) or by_extension.get(part.rpartition(".")[2], "")).endswith("main+xml"):
        raise Fail("unreadable", f"would not open: it gives no content type for {main_part}")


def stated_members(**members: Any) -> dict[str, Any]:
    """An object for a view, without what is at its default: None, false or empty. Zero is a value."""
    return {key: value for key, value in members.items() if value or type(value) in (int, float)}


def part_relations(package: Archive, part: str) -> dict[str, tuple[str, str]]:
    """An OOXML part's relationships ("" for the package's): id to (last word of the type, part name or URL)."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", name + ".rels")
    if listing not in package.sizes:
        return {}
    relations = {}
    loose_names: dict[str, str] = {}
    for relation in parse_elements(package.chunks(listing), {}):
        target = relation.get("Target", "")
        if relation.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
            if target not in package.sizes:
                # Part names compare without case or percent escapes.
                loose_names = loose_names or {unquote(entry).lower(): entry for entry in package.sizes}
                target = loose_names.get(unquote(target).lower(), target)
        relations[relation.get("Id", "")] = relation.get("Type", "").rpartition("/")[2], target
    return relations


def part_digest(package: Archive, name: str) -> str:
    digest = hashlib.sha256()
    for chunk in package.chunks(name):
        digest.update(chunk)
    return digest.hexdigest()
