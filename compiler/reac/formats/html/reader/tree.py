"""A tree while it is built: the open elements, and the formatting that outlives them."""

from __future__ import annotations

from typing import Any, Container

from reac.formats.html.reader.elements import (
    HTML_BUTTON_SCOPE,
    HTML_ESCAPABLE_TEXT,
    HTML_IMPLIED_END,
    HTML_ROW_GROUPS,
    HTML_SCOPE,
    HTML_SPECIAL,
)
from reac.formats.html.reader.tokens import HTML_TAG_LIMIT, HtmlToken, HtmlTokens, html_unescaped
from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT


class HtmlNode:
    __slots__ = ("attributes", "children", "name", "parent")

    def __init__(self, name: str, attributes: dict[str, str]) -> None:
        self.name, self.attributes = name, attributes
        self.children: list[Any] = []
        self.parent: Any = None

    def position(self) -> int:
        """Among its siblings. It is nearly always the last."""
        siblings = self.parent.children
        return next(index for index in reversed(range(len(siblings))) if siblings[index] is self)

    def detach(self) -> None:
        if self.parent:
            del self.parent.children[self.position()]
            self.parent = None


def html_too_deep() -> Fail:
    return Fail("limit", "is over the limit of 200 levels of elements")


class HtmlTree:
    def __init__(self, source: str) -> None:
        self.tokens = HtmlTokens(source)
        self.root = HtmlNode("html", {})
        self.open = [self.root]
        # None marks the start of a cell or the like, which formatting from outside does not enter.
        self.formatting: list[Any] = []
        self.head: HtmlNode | None = None
        self.form: HtmlNode | None = None
        # The part of the page that is being read: "head", "after head" or "body".
        self.part = "head"
        # By open template, the element that its content is read as the content of.
        self.template_contexts: dict[HtmlNode, str] = {}
        self.is_quirky = True
        # Whether what has no place in a table goes before that table.
        self.fosters = False
        self.room = HTML_TAG_LIMIT

    @property
    def current(self) -> str:
        return self.open[-1].name

    @property
    def is_in_foreign(self) -> bool:
        return ":" in self.current

    def new_node(self, name: str, attributes: dict[str, str]) -> HtmlNode:
        self.room -= 1 + len(attributes) // 8
        if self.room < 0:
            raise Fail("limit", "is over the limit of 1,000,000 elements")
        return HtmlNode(name, attributes)

    def insert(self, child: HtmlNode | str, parent: HtmlNode | None = None) -> None:
        parent = parent or self.open[-1]
        position = len(parent.children)
        if self.fosters and (parent.name in ("table", "tr") or parent.name in HTML_ROW_GROUPS):
            holder = next(node for node in reversed(self.open) if node.name in ("table", "template", "html"))
            is_table = holder.name == "table"
            parent = holder.parent if is_table else holder
            position = holder.position() if is_table else len(holder.children)
        parent.children.insert(position, child)
        if isinstance(child, HtmlNode):
            child.parent = parent

    def push(self, name: str, attributes: dict[str, str] | None = None) -> HtmlNode:
        if len(self.open) >= DEPTH_LIMIT:
            raise html_too_deep()
        node = self.new_node(name, attributes or {})
        self.insert(node)
        self.open.append(node)
        return node

    def add_void(self, token: HtmlToken) -> None:
        self.insert(self.new_node(token.name, token.attributes))

    def add_raw_text(self, token: HtmlToken) -> None:
        node = self.new_node(token.name, token.attributes)
        text = self.tokens.raw_text(token.name)
        node.children.append(html_unescaped(text) if token.name in HTML_ESCAPABLE_TEXT else text)
        self.insert(node)

    def in_scope(self, names: Container[str], scope: Container[str] = HTML_SCOPE) -> HtmlNode | None:
        for node in reversed(self.open):
            if node.name in names:
                return node
            if node.name in scope:
                break
        return None

    def close(self, node: HtmlNode) -> None:
        """With all that is open inside it."""
        while self.open.pop() is not node:
            pass

    def close_in_scope(self, names: Container[str], scope: Container[str] = HTML_SCOPE) -> bool:
        node = self.in_scope(names, scope)
        if node:
            self.close(node)
        return node is not None

    def close_paragraph(self) -> bool:
        return self.close_in_scope(("p",), HTML_BUTTON_SCOPE)

    def close_implied(self, spared: str = "") -> None:
        while self.current in HTML_IMPLIED_END and self.current != spared:
            self.open.pop()

    def active_formatting(self) -> list[HtmlNode]:
        """Since the last mark, the latest first."""
        active = []
        for node in reversed(self.formatting):
            if node is None:
                break
            active.append(node)
        return active

    def push_formatting(self, token: HtmlToken) -> None:
        alike = [old for old in self.active_formatting() if old.name == token.name]
        alike = [old for old in alike if old.attributes == token.attributes]
        if len(alike) >= 3:
            self.formatting.remove(alike[-1])
        self.formatting.append(self.push(token.name, token.attributes))
        if len(self.formatting) > 2 * DEPTH_LIMIT:
            raise html_too_deep()

    def drop_formatting(self) -> None:
        while self.formatting and self.formatting.pop():
            pass

    def reopen_formatting(self) -> None:
        start = len(self.formatting)
        while start and self.formatting[start - 1] and self.formatting[start - 1] not in self.open:
            start -= 1
        for index in range(start, len(self.formatting)):
            closed = self.formatting[index]
            self.formatting[index] = self.push(closed.name, closed.attributes)

    def close_formatting(self, name: str) -> None:
        """The standard's adoption agency algorithm, which untangles `<b><p></b></p>`."""
        if self.current == name and self.open[-1] not in self.formatting:
            self.open.pop()
            return
        for _ in range(8):
            element = next((node for node in self.active_formatting() if node.name == name), None)
            if element is None:
                self.close_in_scope((name,), HTML_SPECIAL)
                return
            if element not in self.open:
                self.formatting.remove(element)
                return
            inside = self.open[self.open.index(element) + 1 :]
            if any(node.name in HTML_SCOPE for node in inside):
                return
            block = next((node for node in inside if node.name in HTML_SPECIAL), None)
            if block is None:
                self.close(element)
                self.formatting.remove(element)
                return
            self.move_out(block, element, inside[: inside.index(block)])

    def move_out(self, block: HtmlNode, element: HtmlNode, between: list[HtmlNode]) -> None:
        """Take a block out of a formatting element, and wrap its content in a copy of that."""
        ancestor = self.open[self.open.index(element) - 1]
        bookmark, moved = element, block
        for count, node in enumerate(reversed(between), 1):
            if count > 3 and node in self.formatting:
                self.formatting.remove(node)
            if node not in self.formatting:
                self.open.remove(node)
                continue
            copy = self.new_node(node.name, node.attributes)
            self.formatting[self.formatting.index(node)] = self.open[self.open.index(node)] = copy
            if moved is block:
                bookmark = copy
            moved.detach()
            self.insert(moved, copy)
            moved = copy
        moved.detach()
        self.insert(moved, ancestor)

        wrapper = self.new_node(element.name, element.attributes)
        children, block.children = block.children, []
        for child in children:
            self.insert(child, wrapper)
        self.insert(wrapper, block)
        self.formatting.insert(self.formatting.index(bookmark) + 1, wrapper)
        self.formatting.remove(element)
        self.open.remove(element)
        self.open.insert(self.open.index(block) + 1, wrapper)
