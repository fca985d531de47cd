"""What comparisons compare in a page, and the text that a visitor sees."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.html.reader.elements import HTML_SPACE
from reac.formats.html.reader.tokens import html_lower
from reac.formats.html.reader.view import html_layout, html_style
from reac.runtime.pointer import is_element

HTML_CSS_GAP = r"""("[^"]*"?|'[^']*'?|\([^)]*\)?)| ?([:;,]) ?"""


def html_attribute_meaning(name: str, value: str) -> str:
    if name in ("class", "rel"):
        return " ".join(sorted(set(re.findall(r"[^ \t\n\f\r]+", value))))
    if name == "style":
        spaced = re.sub(r"""("[^"]*"?|'[^']*'?)|[ \t\n\f\r]+""", lambda found: found[1] or " ", value)
        return re.sub(HTML_CSS_GAP, lambda found: found[1] or found[2], spaced).strip("; ")
    return html_lower(value) if name in ("charset", "http-equiv") else value


def html_code_meaning(code: str) -> str:
    """Without its indentation, unless a string may run over several lines."""
    if "`" in code or "\\\n" in code:
        return code.strip(HTML_SPACE)
    return "\n".join(filter(None, (line.strip(HTML_SPACE) for line in code.split("\n"))))


def html_element_meaning(element: Any) -> Any:
    is_code = element["name"] in ("noscript", "script", "style")
    children = []
    for child in element["children"]:
        if isinstance(child, str):
            children.append(html_code_meaning(child) if is_code else child)
        else:
            children.append(html_element_meaning(child))
    attributes = {name: html_attribute_meaning(name, value) for name, value in element["attributes"].items()}
    return {"name": element["name"], "attributes": attributes, "children": children}


def html_meaning(view: Any) -> Any:
    meaning = {"root": html_element_meaning(view["root"])}
    # A page without one is laid out by other rules.
    if "doctype" in view:
        meaning["doctype"] = view["doctype"]
    return meaning


def html_is_hidden(element: Any) -> bool:
    name, attributes = element["name"], element["attributes"]
    if "hidden" in attributes or name == "iframe" or (name == "dialog" and "open" not in attributes):
        return True
    is_styled_away = html_style(attributes, "display") == "none" or html_style(attributes, "visibility") == "hidden"
    return is_styled_away or html_layout(name, attributes) == "none"


def html_visible_element(element: Any, is_hidden: bool = False) -> Any:
    is_hidden = is_hidden or html_is_hidden(element)
    children = []
    for child in element["children"]:
        if isinstance(child, str):
            children.append("" if is_hidden else child)
        else:
            children.append(html_visible_element(child, is_hidden))
    return {"name": element["name"], "attributes": {}, "children": children}


def html_visible(view: Any) -> Any:
    return {"root": html_visible_element(view["root"])}


def html_flow(node: Any) -> str:
    """The text, with a NUL, which no page holds, at each block's edges."""
    if not is_element(node):
        return node if isinstance(node, str) else ""
    text = "".join(map(html_flow, node["children"]))
    layout = html_layout(node["name"], node["attributes"])
    return f"\0{text}\0" if layout == "block" or (layout == "none" and text) else text


def html_text(node: Any) -> str:
    """All the text in an element or in the page, with a line for each block."""
    if isinstance(node, dict) and is_element(node.get("root")):
        node = node["root"]
    flow = "".join(map(html_flow, node)) if isinstance(node, list) else html_flow(node)
    return "\n".join(filter(None, flow.split("\0")))
