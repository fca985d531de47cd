"""XML in REA's shape, read with lxml."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lxml import etree

from reac.formats.xml.reader import XmlView, xml_source
from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT
from reac.runtime.reading.expat import feed_xml, new_xml_parser, refuse_long_namespace

Prefixes = Mapping[str, Sequence[str]]

_XML = "http://www.w3.org/XML/1998/namespace"
_OPAQUE = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
_SUBSET = re.compile(r"""<!DOCTYPE(?:[^\[>"']|"[^"]*"|'[^']*')*+\[""")
# libxml2 also checks that a namespace is a URI and an xml:id a unique name, which well-formed XML need not heed.
_PEDANTRY = {"WAR_NS_URI", "WAR_NS_URI_RELATIVE", "DTD_XMLID_VALUE", "DTD_ID_REDEFINED"}


def _pulled(text: str, *, recover: bool = False) -> tuple[Any, Any]:
    """The parser, with its events, and the root; None if the XML is mangled."""
    options: Any = {"resolve_entities": False, "no_network": True, "huge_tree": True, "recover": recover}
    parser: Any = etree.XMLPullParser(("start-ns", "start", "end"), encoding="utf-8", **options)
    try:
        parser.feed(text.encode())
        root = parser.close()
    except etree.XMLSyntaxError:
        root = None
    # lxml itself goes by the last entry alone, so a warning can hide an error before it.
    log = parser.feed_error_log
    errors = {e.type_name for e in log if e.level_name != "WARNING" or e.type_name == "WAR_UNDECLARED_ENTITY"}
    if errors - _PEDANTRY:
        return parser, None
    return _pulled(text, recover=True) if errors and not recover else (parser, root)


def _parse(text: str) -> tuple[Any, dict[Any, dict[str, str]]]:
    """The root, and the namespaces that each element declares."""
    refuse_long_namespace(text.encode())
    if _SUBSET.search(_OPAQUE.sub("", text)):
        raise Fail("unreadable", "is XML with its own DTD, which is not read")
    # lxml joins CDATA to the text around it, but not across a comment.
    text = _OPAQUE.sub(lambda m: f"<!---->{m[0]}<!---->" if m[0].startswith("<![") else m[0], text)
    parser, root = _pulled(text)
    declared: dict[Any, dict[str, str]] = {}
    pending: dict[str, str] = {}
    depth = 0
    for event, item in parser.read_events():
        if event == "start-ns":
            pending[f"xmlns:{item[0]}" if item[0] else "xmlns"] = item[1]
        elif event == "start":
            declared[item], pending = pending, {}
        depth += {"start": 1, "end": -1}.get(event, 0)
        if depth > DEPTH_LIMIT or len(declared) > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
    if root is None or next(root.iter(etree.Entity), None) is not None:
        raise Fail("unreadable", "holds mangled XML")
    # libxml2 allows more characters in names than expat, which REA and verify.py go by.
    feed_xml(new_xml_parser("\1", "utf-8"), [text.encode()])
    return root, declared


def _names(element: Any) -> list[tuple[str, str, str]]:
    """The namespace, prefix and local name of the element, then of each attribute."""
    namespace, _, local = element.tag.rpartition("}")
    names = [(namespace[1:], element.prefix or "", local)]
    for position, key in enumerate(element.attrib, 1):
        namespace, _, local = key.rpartition("}")
        prefix = element.xpath(f"name(@*[{position}])").rpartition(":")[0] if namespace else ""
        names.append((namespace[1:], prefix, local))
    return names


def _spelled(namespace: str, prefix: str, local: str, prefixes: Prefixes, *, is_attribute: bool) -> str:
    known = prefixes.get(namespace, ())
    if prefixes and prefix not in known and not (is_attribute and not namespace):
        usable = [other for other in known if other or not is_attribute]
        if not usable and any(prefix in others for others in prefixes.values()):
            return f"{{{namespace}}}{local}"
        prefix = usable[0] if usable else prefix
    return f"{prefix}:{local}" if prefix else local


def _element(element: Any, declared: dict[Any, dict[str, str]], prefixes: Prefixes, preserve: bool) -> dict[str, Any]:
    own, *keys = _names(element)
    spelled = [_spelled(*key, prefixes, is_attribute=True) for key in keys]
    space = element.get(f"{{{_XML}}}space")
    preserve = preserve if space is None else space == "preserve"
    children: list[Any] = [element.text]
    for child in element:
        if isinstance(child.tag, str):
            children.append(_element(child, declared, prefixes, preserve))
        children.append(child.tail)
    children = [child for child in children if child]
    texts = [child for child in children if isinstance(child, str)]
    if len(texts) < len(children) and not preserve and not "".join(texts).strip(" \t\r\n"):
        children = [child for child in children if not isinstance(child, str)]
    attributes = declared[element] | dict(zip(spelled, element.attrib.values(), strict=True))
    return {"name": _spelled(*own, prefixes, is_attribute=False), "attributes": attributes, "children": children}


def xml_view(data: bytes, prefixes: Prefixes | None = None) -> XmlView:
    root, declared = _parse(xml_source(data))
    view = XmlView(root=_element(root, declared, prefixes or {}, False), truncated=False)
    doctype = root.getroottree().docinfo.internalDTD
    if doctype is not None:
        public_id = doctype.external_id and " ".join(doctype.external_id.split())
        view["doctype"] = {"name": doctype.name, "public_id": public_id, "system_id": doctype.system_url}
    return view
