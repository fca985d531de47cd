"""From tokens to a tree. The standard's insertion mode is found from the open elements, not kept beside them."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.html.reader.body import html_add_metadata, html_in_body, html_start_foreign
from reac.formats.html.reader.elements import (
    HTML_BREAKOUTS,
    HTML_IN_HEAD,
    HTML_INTEGRATION_POINTS,
    HTML_SPACE,
    HTML_TABLE_PARTS,
)
from reac.formats.html.reader.tables import (
    HTML_IMPLIED_PARENTS,
    html_in_cell,
    html_in_column_group,
    html_in_select,
    html_in_table,
)
from reac.formats.html.reader.tokens import HtmlToken, html_lower
from reac.formats.html.reader.tree import HtmlNode, HtmlTree
from reac.runtime.failure import Fail

HTML_CONTEXTS = HTML_TABLE_PARTS | {"body", "html", "select", "table", "template"}
HTML_QUIRKY_IDS = (
    r"(?i)html\Z|-//(?:ietf|microsoft|netscape|softquad|sun |webtechs|w3o)"
    r"|-//w3c//dtd (?:html 3|html 4\.0 (?:frameset|transitional)|html experimental|w3 html)"
)
# Placing a token may look at each open element.
HTML_STEP_LIMIT = 30_000_000


def html_doctype(text: str) -> dict[str, Any]:
    words = text.split(None, 2)
    ids: list[Any] = [quoted[1:-1] for quoted in re.findall("\"[^\"]*\"|'[^']*'", text)]
    if len(words) > 1 and html_lower(words[1]).startswith("system"):
        ids.insert(0, None)
    public_id, system_id = [*ids, None, None][:2]
    return {"name": html_lower(words[0]) if words else "", "public_id": public_id, "system_id": system_id}


def html_is_quirky(doctype: dict[str, Any]) -> bool:
    public_id = doctype["public_id"] or ""
    is_loose = re.match(r"(?i)-//w3c//dtd html 4\.01 (frameset|transitional)//", public_id)
    is_old = re.match(HTML_QUIRKY_IDS, public_id) or (is_loose and doctype["system_id"] is None)
    return doctype["name"] != "html" or bool(is_old)


def html_before_body(tree: HtmlTree, token: HtmlToken) -> bool:
    token.text = token.text.lstrip(HTML_SPACE)
    if token.starts("html"):
        html_in_body(tree, token)
        return False
    is_blank = token.kind == "text" and not token.text
    if is_blank or (token.kind == "end" and token.name not in ("body", "br", "head", "html")):
        return False
    if tree.head is None:
        tree.head = tree.push("head", token.attributes if token.starts("head") else None)
    is_metadata = token.name in HTML_IN_HEAD or (token.name == "noscript" and tree.part == "head")
    if token.kind == "start" and is_metadata:
        html_add_metadata(tree, token)
    elif token.ends("head"):
        tree.part = "after head"
    elif not token.starts("head"):
        tree.close(tree.head)
        tree.push("body")
        tree.part = "body"
        return True
    return False


def html_holds_html(node: HtmlNode) -> bool:
    if node.name == "math:annotation-xml":
        return html_lower(node.attributes.get("encoding", "")) in ("text/html", "application/xhtml+xml")
    return ":" not in node.name or node.name in HTML_INTEGRATION_POINTS


def html_placed_as_foreign(tree: HtmlTree, token: HtmlToken) -> bool:
    """Whether SVG or MathML, which is open, took the token."""
    is_font = token.name == "font" and token.attributes.keys() & {"color", "face", "size"}
    if token.ends("br", "p") or (token.kind == "start" and (token.name in HTML_BREAKOUTS or is_font)):
        while not html_holds_html(tree.open[-1]):
            tree.open.pop()
        return False
    if token.kind == "end":
        for node in reversed(tree.open):
            _, is_foreign, name = node.name.partition(":")
            if not is_foreign:
                break
            if name == token.name:
                tree.close(node)
                return True
        return False
    if html_holds_html(tree.open[-1]) or (tree.current == "math:annotation-xml" and token.name == "svg"):
        return False
    if token.kind == "text":
        tree.insert(token.text)
    else:
        html_start_foreign(tree, token, tree.current.partition(":")[0])
    return True


def html_template_context(tree: HtmlTree, token: HtmlToken, template: HtmlNode) -> str:
    """A template whose first element is a row is read as a row group, and so on."""
    if not tree.template_contexts[template] and token.kind == "start" and token.name not in HTML_IN_HEAD:
        is_table_part = token.name in HTML_TABLE_PARTS
        tree.template_contexts[template] = HTML_IMPLIED_PARENTS.get(token.name, "table" if is_table_part else "body")
    return tree.template_contexts[template]


def html_place(tree: HtmlTree, token: HtmlToken) -> bool:
    """Whether the token is still to be placed, now that it has closed or implied an element."""
    if token.ends("template") and tree.template_contexts:
        template, _ = tree.template_contexts.popitem()
        tree.close(template)
        tree.drop_formatting()
        return False
    holder = next(node for node in reversed(tree.open) if node.name in HTML_CONTEXTS)
    context = html_template_context(tree, token, holder) if holder.name == "template" else holder.name
    if context == "html":
        return html_before_body(tree, token)
    if context == "select":
        return html_in_select(tree, token, holder)
    if context in ("caption", "td", "th"):
        return html_in_cell(tree, token, holder)
    if context == "colgroup":
        return html_in_column_group(tree, token)
    if context == "table" or context in HTML_TABLE_PARTS:
        return html_in_table(tree, token, holder, context)
    if context or token.kind != "end":
        html_in_body(tree, token)
    return False


def html_parse(source: str) -> tuple[HtmlNode, dict[str, Any] | None]:
    """The root element, and the doctype if there is one."""
    tree = HtmlTree(source)
    doctype = None
    token = tree.tokens.take(is_foreign=False)
    while token.kind == "text" and not token.text.strip(HTML_SPACE):
        token = tree.tokens.take(is_foreign=False)
    if token.kind == "doctype":
        doctype = html_doctype(token.text)
        tree.is_quirky = html_is_quirky(doctype)

    steps = 0
    while token.kind != "eof":
        is_pending = token.kind != "doctype"
        if is_pending and tree.is_in_foreign:
            is_pending = not html_placed_as_foreign(tree, token)
        while is_pending:
            is_pending = html_place(tree, token)
        steps += len(tree.open) + len(tree.formatting)
        if steps > HTML_STEP_LIMIT:
            raise Fail("limit", "is over the limit of 30,000,000 for its tags and texts times their depth")
        token = tree.tokens.take(tree.is_in_foreign)
    if tree.part != "body":
        del tree.open[2:]
        html_before_body(tree, token)
    return tree.root, doctype
