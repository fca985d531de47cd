"""Writing XML, and the view of a document that was edited."""

from html import escape
from typing import Any

from reac.formats.text.writer import write_lines
from reac.formats.xml.reader import XmlView

_KEPT_SPACE = {ord(space): f"&#{ord(space)};" for space in "\t\n\r"}


def write_xml(view: Any) -> bytes:
    return write_lines([_markup(view["root"])])


def _markup(node: Any) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    values = {name: escape(str(value)).translate(_KEPT_SPACE) for name, value in node["attributes"].items()}
    attributes = "".join(f' {name}="{value}"' for name, value in values.items())
    return f"<{node['name']}{attributes}>{''.join(map(_markup, node['children']))}</{node['name']}>"


def xml_view_of(meaning: Any, like: Any) -> Any:
    """A meaning has no namespace declarations, so the root gets all that the original made."""
    root = _without_empty_text(meaning["root"])
    declared = _declarations(like["root"]) if like else {}
    root["attributes"] = declared | root["attributes"]
    return XmlView({**(like or {}), "root": root, "truncated": False})


def _without_empty_text(element: Any) -> Any:
    if isinstance(element, str):
        return element
    return {**element, "children": [_without_empty_text(child) for child in element["children"] if child]}


def _declarations(root: Any) -> dict[str, str]:
    declared = {"xmlns": root["attributes"]["xmlns"]} if "xmlns" in root["attributes"] else {}
    elements = [root]
    for element in elements:
        for name, value in element["attributes"].items():
            if name.startswith("xmlns:"):
                declared.setdefault(name, value)
        elements += [child for child in element["children"] if not isinstance(child, str)]
    return declared
