"""XML, in REA's shape."""

from __future__ import annotations

import io
import itertools
import re
from typing import Any, BinaryIO, Container, Mapping, Sequence

from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT
from reac.runtime.pointer import element_text, is_element, resolve
from reac.runtime.reading.expat import feed_xml, new_xml_parser
from reac.runtime.reading.text import read_text

Prefixes = Mapping[str, Sequence[str]]

ENTITY_REFERENCE = r"(?s)<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?]]>|<!DOCTYPE[^>]*>|&(?!#|(?:amp|lt|gt|quot|apos);)([^;]*)"
ENTITY_NAME = r"&([^#&;\s]+);"
XML_NUMERAL = r"-?(?:0|[1-9][0-9]*|(?:0|[1-9][0-9]*)?\.[0-9]+)"
# Where 1.10 is not 1.1.
XML_LABEL = r"(?i:version|release|revision|name|label|title|code|href|(?:\b|_)(?:ver|rev|id|key|ref|n|v)\b)|Id\b"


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


def xml_name_parts(expanded: str) -> tuple[str, str, str]:
    """The namespace, local name and prefix, from expat, which leaves out those that are empty."""
    if "\1" not in expanded:
        return "", expanded, ""
    namespace, _, rest = expanded.partition("\1")
    local, _, prefix = rest.partition("\1")
    return namespace, local, prefix


def xml_name(expanded: str, prefixes: Prefixes | None, is_attribute: bool) -> str:
    """The name as the document spells it, or as the task's states spell its namespace."""
    namespace, local, prefix = xml_name_parts(expanded)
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
        self.top: list[Any] = []
        # For each open element: its children, and whether it preserves white space.
        self.open: list[tuple[list[Any], bool]] = [(self.top, False)]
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
            children, _ = self.open[-1]
            children.append("".join(self.text))
            self.text.clear()

    def start(self, name: str, given: dict[str, str]) -> None:
        self.split_text()
        attributes, self.declared = self.declared, {}
        for key, value in given.items():
            attributes[xml_name(key, self.prefixes, True)] = value
        children: list[Any] = []
        siblings, preserve = self.open[-1]
        siblings.append({"name": xml_name(name, self.prefixes, False), "attributes": attributes, "children": children})
        if "xml:space" in attributes:
            preserve = attributes["xml:space"] == "preserve"
        self.open.append((children, preserve))

    def end(self, name: str) -> None:
        self.split_text()
        children, preserve = self.open.pop()
        elements = [child for child in children if not isinstance(child, str)]
        if elements and not preserve and not any(isinstance(c, str) and c.strip(" \t\r\n") for c in children):
            children[:] = elements


def read_internal_entities(parser: Any, source: str) -> Container[str]:
    """Let the parser expand the entities that a document declares, within limits. Gives their names as it parses."""
    sizes = dict.fromkeys(["amp", "lt", "gt", "quot", "apos"], 1)
    texts = [source]
    uses: dict[str, int] = {}
    for name in re.findall(ENTITY_NAME, source):
        uses[name] = uses.get(name, 0) + 1

    def expanded_size(text: str) -> int:
        return len(text.encode()) + sum(sizes.get(name, 0) for name in re.findall(ENTITY_NAME, text))

    def declare(name: str, is_parameter: bool, value: str | None, *ignored: Any) -> None:
        if is_parameter or value is None:
            raise Fail("unreadable", "is XML whose DTD has an external or a parameter entity, which is not read")
        if not sizes.keys() >= set(re.findall(ENTITY_NAME, value)):
            raise Fail("unreadable", "is XML whose DTD uses an entity before it declares it, which is not read")
        sizes[name] = expanded_size(value)
        texts.append(value)
        # Below the size at which newer expats apply a limit of their own.
        if len(texts) > 1001 or sum(size * uses.get(entity, 1) for entity, size in sizes.items()) > 4 << 20:
            raise Fail("limit", "is over the limit of 1,000 entities in its DTD, or 4 MiB from expanding them")

    def declare_attribute(element: str, name: str, kind: str, default: str | None, is_required: bool) -> None:
        if default and name.startswith("xmlns"):
            texts.append(f'xmlns="{"x" * len(default)}"')

    def refuse_long_namespaces() -> None:
        namespaces = re.findall(r"""xmlns[^\s=]{0,256}\s*=\s*("[^"<]*|'[^'<]*)""", "".join(texts))
        if any(expanded_size(namespace) > 512 for namespace in namespaces):
            raise Fail("limit", "holds an XML namespace over the limit of 512 bytes")

    parser.specified_attributes = True
    parser.EntityDeclHandler, parser.AttlistDeclHandler = declare, declare_attribute
    parser.EndDoctypeDeclHandler = refuse_long_namespaces
    return sizes


def xml_view(file: BinaryIO, prefixes: Sequence[tuple[str, Sequence[str]]] = (), read_subset: Any = None) -> XmlView:
    """`prefixes` gives each namespace of the task's states, with the prefixes that they give it.

    A document may have a DTD of its own only given `read_subset`, which is `read_internal_entities`.
    """
    source = xml_source(whole_file(file))
    builder = XmlBuilder(dict(prefixes))
    parser = new_xml_parser("\1", "utf-8")
    refuse_subset = parser.StartDoctypeDeclHandler
    entities: Container[str] = read_subset(parser, source) if read_subset else ()

    def doctype(name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        refuse_subset(name, system_id, public_id, has_subset and not read_subset)
        builder.view["doctype"] = {"name": name, "public_id": public_id, "system_id": system_id}

    parser.namespace_prefixes = True
    parser.StartDoctypeDeclHandler, parser.StartNamespaceDeclHandler = doctype, builder.declare
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text.append
    parser.CommentHandler = parser.ProcessingInstructionHandler = builder.split_text
    parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = builder.split_text
    feed_xml(parser, [source.encode()])
    # Under a DTD, expat drops an unknown entity from an attribute without a word.
    referenced = re.findall(ENTITY_REFERENCE, source) if "doctype" in builder.view else []
    if any(name and name not in entities for name in referenced):
        raise Fail("unreadable", "is XML with an unknown entity")
    builder.view.update(root=builder.top[0], truncated=False)
    return builder.view


def element_meaning(element: Any) -> Any:
    """Without namespace declarations, and with the texts joined that a comment or a CDATA section split."""
    children: list[Any] = []
    for is_text, run in itertools.groupby(element["children"], lambda child: isinstance(child, str)):
        members = list(run)
        children += ["".join(members)] if is_text else map(element_meaning, members)
    attributes = {key: value for key, value in element["attributes"].items() if key.split(":")[0] != "xmlns"}
    return {"name": element["name"], "attributes": attributes, "children": children}


def xml_meaning(view: Any) -> Any:
    return {"root": element_meaning(view["root"])}


class XmlNumeral(str):
    """An attribute's value as it is written, which equals any other spelling of its number."""

    def digits(self) -> str:
        whole, _, fraction = self.partition(".")
        digits = whole.lstrip("-0") + "." + fraction.rstrip("0")
        return "-" + digits if whole.startswith("-") and digits != "." else digits

    def __eq__(self, other: object) -> bool:
        is_numeral = isinstance(other, str) and re.fullmatch(XML_NUMERAL, other)
        return bool(is_numeral) and self.digits() == XmlNumeral(other).digits()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.digits())


def mark_numerals(element: Any) -> None:
    attributes = element["attributes"]
    numerals = [name for name, value in attributes.items() if re.fullmatch(XML_NUMERAL, str(value))]
    # As in <property name="version" value="1.10"/>.
    about = " ".join([element["name"], *(str(attributes.get(key, "")) for key in ("name", "key"))])
    if numerals and "version" not in about.lower():
        for name in numerals:
            if not re.search(XML_LABEL, name):
                attributes[name] = XmlNumeral(attributes[name])
    for child in element["children"]:
        if not isinstance(child, str):
            mark_numerals(child)


def xml_meaning_by_value(view: Any) -> Any:
    meaning = xml_meaning(view)
    mark_numerals(meaning["root"])
    return meaning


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
