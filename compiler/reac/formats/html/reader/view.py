"""A page in the shape of XML's view, without the white space that does not show."""

from __future__ import annotations

import itertools
import re
from typing import Any, BinaryIO

from reac.formats.html.reader.charset import html_source
from reac.formats.html.reader.elements import (
    HTML_BLOCKS,
    HTML_FLAGS,
    HTML_INLINE_BOXES,
    HTML_PREFORMATTED,
    HTML_RAW_TEXT,
    HTML_SPACE,
    HTML_UNRENDERED,
    SVG_MIXED_CASE_NAMES,
)
from reac.formats.html.reader.parsing import html_parse
from reac.formats.html.reader.tokens import html_lower
from reac.formats.html.reader.tree import HtmlNode, html_too_deep
from reac.runtime.home import whole_file
from reac.runtime.limits import DEPTH_LIMIT


def html_attribute(name: str, value: str) -> str:
    """A flag is set by being there, so each way to write it reads as the bare name does."""
    return "" if name in HTML_FLAGS and html_lower(value) in (name, "true") else value


def html_style(attributes: dict[str, str], name: str) -> str:
    """The first word of a property in an element's own `style`."""
    style = attributes.get("style")
    values = re.findall(rf"(?:^|;)\s*{name}\s*:\s*([-\w]+)", html_lower(style)) if style else ()
    return str(values[-1]) if values else ""


def html_layout(name: str, attributes: dict[str, str]) -> str:
    """One of block, box (which stands in a line as a picture does), inline and none."""
    if name in HTML_UNRENDERED or (name == "input" and html_lower(attributes.get("type", "")) == "hidden"):
        return "none"
    display = html_style(attributes, "display")
    if display in ("block", "flex", "grid", "list-item") or display.startswith("table"):
        return "block"
    if name in HTML_INLINE_BOXES or display.startswith("inline-"):
        return "box"
    return "block" if name in HTML_BLOCKS and display != "inline" else "inline"


class HtmlLine:
    """A line of text. A space between two of its pieces goes as far out as it can: `<b>a</b> b`, not `<b>a </b>b`."""

    def __init__(self) -> None:
        # Where the next space would go: the depth, the children and the position. None at the line's start.
        self.gap: tuple[int, list[Any], int] | None = None
        self.has_space = False

    def add(self, piece: Any, children: list[Any], depth: int) -> None:
        if self.gap and self.has_space:
            _, siblings, position = self.gap
            siblings.insert(position, " ")
        children.append(piece)
        self.gap = depth, children, len(children)
        self.has_space = False

    def add_text(self, text: str, children: list[Any], depth: int) -> None:
        words = text.strip(HTML_SPACE)
        self.has_space = self.has_space or text[0] in HTML_SPACE
        if words:
            self.add(re.sub(r"[ \t\n\f\r]+", " ", words), children, depth)
            self.has_space = text[-1] in HTML_SPACE

    def step_out(self, children: list[Any], depth: int) -> None:
        gap_depth, _, _ = self.gap or (0, None, 0)
        if gap_depth > depth:
            self.gap = depth, children, len(children)


class HtmlViewer:
    def __init__(self) -> None:
        self.svg_names = {name.lower(): name for name in SVG_MIXED_CASE_NAMES.split()}
        self.generators: list[str] = []
        self.all_children: list[list[Any]] = []

    def empty_element(self, node: HtmlNode) -> dict[str, Any]:
        name = node.name.split(":", 1)[-1].replace(" ", ":")
        attributes = {key: html_attribute(key, value) for key, value in node.attributes.items()}
        if node.name.startswith("svg:"):
            name = self.svg_names.get(name, name)
            attributes = {self.svg_names.get(key, key): value for key, value in attributes.items()}
        self.all_children.append([])
        return {"name": name, "attributes": attributes, "children": self.all_children[-1]}

    def fill(self, children: list[Any], node: HtmlNode, line: HtmlLine, depth: int, keeps_space: bool) -> None:
        if depth > DEPTH_LIMIT:
            raise html_too_deep()
        white_space = html_style(node.attributes, "white-space")
        if white_space or node.name in HTML_PREFORMATTED:
            keeps_space = white_space not in ("normal", "nowrap")
        for child in filter(None, node.children):
            if isinstance(child, HtmlNode):
                self.add_element(children, child, line, depth, keeps_space)
            elif keeps_space or (node.name in HTML_RAW_TEXT and child.strip(HTML_SPACE)):
                line.add(child, children, depth)
            else:
                line.add_text(child, children, depth)

    def add_element(self, siblings: list[Any], node: HtmlNode, line: HtmlLine, depth: int, keeps_space: bool) -> None:
        if node.name == "meta" and html_lower(node.attributes.get("name", "")) == "generator":
            self.generators.append(node.attributes.get("content", ""))
            return
        element = self.empty_element(node)
        layout = html_layout(element["name"], element["attributes"])
        if ":" in node.name and element["name"] not in ("a", "math", "svg", "textPath", "tspan"):
            layout = "block"
        if layout == "box":
            line.add(element, siblings, depth)
        else:
            siblings.append(element)
        self.fill(element["children"], node, line if layout == "inline" else HtmlLine(), depth + 1, keeps_space)
        line.step_out(siblings, depth)
        if layout == "block":
            line.gap = None

    def join_texts(self) -> None:
        for children in self.all_children:
            joined: list[Any] = []
            for kind, run in itertools.groupby(children, type):
                members = list(run)
                joined += ["".join(members)] if kind is str else members
            children[:] = joined


def html_view(file: BinaryIO) -> dict[str, Any]:
    root, doctype = html_parse(html_source(whole_file(file)))
    viewer = HtmlViewer()
    view: dict[str, Any] = {"root": viewer.empty_element(root)}
    viewer.fill(view["root"]["children"], root, HtmlLine(), 1, False)
    viewer.join_texts()
    if doctype:
        view["doctype"] = doctype
    if viewer.generators:
        view["generators"] = viewer.generators
    return view
