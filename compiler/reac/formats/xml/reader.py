"""XML, in REA's shape."""

from __future__ import annotations

import io
import re
from typing import Any, BinaryIO, Mapping, Sequence

from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT
from reac.runtime.pointer import element_text, is_element, resolve
from reac.runtime.reading.expat import feed_xml, new_xml_parser
from reac.runtime.reading.text import read_text

Prefixes = Mapping[str, Sequence[str]]

UNKNOWN_ENTITY = r"(?s)<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?]]>|<!DOCTYPE[^>]*>|(&)(?!#|(?:amp|lt|gt|quot|apos);)"


class XmlView(dict):  # type: ignore[type-arg]
    """Told apart from JSON of the same shape, on which text checks fail."""


def xml_source(data: bytes) -> str:
    """Decode as text, unless that fails and the document declares a Western encoding."""
    try:
        return read_text(io.BytesIO(data))
    except Fail:
        declared = re.match(rb"(?i)<\?xml[^>]*encoding=.(iso-8859-15?|windows-1252)['\"]", data[:200])
        if not declared:
            raise
        return read_text(io.BytesIO(data), declared[1].decode())


def xml_name(expanded: str, prefixes: Prefixes | None, is_attribute: bool) -> str:
    """The name as the document spells it, or as the task's states spell its namespace."""
    parts = expanded.split("\1")
    namespace, local, prefix = ("", expanded, "") if len(parts) == 1 else (*parts, "")[:3]
    if prefixes and (namespace or not is_attribute) and prefix not in prefixes.get(namespace, ()):
        known = [known for known in prefixes.get(namespace, ()) if known or not is_attribute]
        if known:
            prefix = known[0]
        elif any(prefix in taken for taken in prefixes.values()):
            return "{" + namespace + "}" + local
    return prefix + ":" + local if prefix else local


class XmlBuilder:
    def __init__(self, prefixes: Prefixes | None) -> None:
        self.prefixes = prefixes
        self.view = XmlView()
        self.open: list[tuple[list[Any], bool]] = [([], False)]
        self.declared: dict[str, str] = {}
        self.text: list[str] = []
        self.count = 0

    def declare(self, prefix: str | None, namespace: str | None) -> None:
        if prefix != "xml":
            self.declared["xmlns:" + prefix if prefix else "xmlns"] = namespace or ""

    def split_text(self, *ignored: str) -> None:
        self.count += 1
        if self.count > 2 * VALUE_LIMIT or len(self.open) > DEPTH_LIMIT + 1:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
        if self.text:
            self.open[-1][0].append("".join(self.text))
            self.text.clear()

    def start(self, name: str, given: dict[str, str]) -> None:
        self.split_text()
        attributes, self.declared = self.declared, {}
        for key, value in given.items():
            attributes[xml_name(key, self.prefixes, True)] = value
        children: list[Any] = []
        siblings, preserve = self.open[-1]
        siblings.append({"name": xml_name(name, self.prefixes, False), "attributes": attributes, "children": children})
        self.open.append((children, attributes["xml:space"] == "preserve" if "xml:space" in attributes else preserve))

    def end(self, name: str) -> None:
        self.split_text()
        children, preserve = self.open.pop()
        elements = [child for child in children if not isinstance(child, str)]
        if elements and not preserve and not any(isinstance(c, str) and c.strip(" \t\r\n") for c in children):
            children[:] = elements


def xml_view(file: BinaryIO, prefixes: Sequence[tuple[str, Sequence[str]]] = ()) -> XmlView:
    """`prefixes` gives each namespace of the task's states, with the prefixes that they give it."""
    builder = XmlBuilder(dict(prefixes))
    parser = new_xml_parser("\1", "utf-8")
    refuse_subset = parser.StartDoctypeDeclHandler

    def doctype(name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        refuse_subset(name, system_id, public_id, has_subset)
        builder.view["doctype"] = {"name": name, "public_id": public_id, "system_id": system_id}

    parser.namespace_prefixes = True
    parser.StartDoctypeDeclHandler, parser.StartNamespaceDeclHandler = doctype, builder.declare
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text.append
    parser.CommentHandler = parser.ProcessingInstructionHandler = builder.split_text
    parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = builder.split_text
    source = xml_source(whole_file(file))
    feed_xml(parser, [source.encode()])
    # Under a DTD, expat drops an unknown entity from an attribute without a word.
    if "doctype" in builder.view and any(re.findall(UNKNOWN_ENTITY, source)):
        raise Fail("unreadable", "is XML with an unknown entity")
    builder.view.update(root=builder.open[0][0][0], truncated=False)
    return builder.view


def element_meaning(element: Any) -> Any:
    children: list[Any] = []
    for child in element["children"]:
        if isinstance(child, str) and children and isinstance(children[-1], list):
            children[-1].append(child)
        else:
            children.append([child] if isinstance(child, str) else element_meaning(child))
    attributes = {key: value for key, value in element["attributes"].items() if key.split(":")[0] != "xmlns"}
    joined = ["".join(child) if isinstance(child, list) else child for child in children]
    return {"name": element["name"], "attributes": attributes, "children": joined}


def xml_meaning(view: Any) -> Any:
    return {"root": element_meaning(view["root"])}


def attribute_text(element: Any, attribute: str) -> str:
    inner = [attribute_text(child, attribute) for child in element["children"] if is_element(child)]
    return "".join([element["attributes"].get(attribute, ""), *inner])


def xml_text(view: Any, document: Sequence[Any], found: Any, attribute: str | None) -> str:
    """`document` leads to the XML that `found` is in: the view itself, or an archive's entry."""
    if not isinstance(resolve(view, document), XmlView):
        raise Fail("format", "is not XML there, and text checks need XML")
    if attribute is None:
        return element_text(found)
    if not is_element(found):
        raise Fail("format", "has no element there, which text_attribute needs")
    return attribute_text(found, attribute)
