"""Where a token goes in a page's body."""

from __future__ import annotations

from reac.formats.html.reader.elements import (
    HTML_FORMATTING,
    HTML_HEADINGS,
    HTML_IN_HEAD,
    HTML_LIST_SCOPE,
    HTML_METADATA,
    HTML_RAW_TEXT,
    HTML_SECTIONS,
    HTML_SPECIAL,
    HTML_TABLE_PARTS,
    HTML_VOID,
)
from reac.formats.html.reader.tokens import HtmlToken
from reac.formats.html.reader.tree import HtmlTree
from reac.runtime.failure import Fail

HTML_ITEM_SCOPE = HTML_SPECIAL - {"address", "div", "p"}


def html_in_body(tree: HtmlTree, token: HtmlToken) -> None:
    if token.kind == "start":
        html_start_in_body(tree, token)
    elif token.kind == "end":
        html_end_in_body(tree, token.name)
    elif token.text:
        tree.reopen_formatting()
        tree.insert(token.text)


def html_add_metadata(tree: HtmlTree, token: HtmlToken) -> None:
    if token.name in HTML_METADATA:
        tree.add_void(token)
    elif token.name == "template":
        tree.template_contexts[tree.push("template", token.attributes)] = ""
        tree.formatting.append(None)
    else:
        tree.add_raw_text(token)


def html_start_in_body(tree: HtmlTree, token: HtmlToken) -> None:
    name = token.name
    if name in HTML_IN_HEAD:
        html_add_metadata(tree, token)
    elif name in ("html", "body"):
        if not tree.template_contexts:
            attributes = tree.open[1 if name == "body" else 0].attributes
            for key, value in token.attributes.items():
                attributes.setdefault(key, value)
    elif name == "frameset":
        raise Fail("unreadable", "is a page of frames, which is not read")
    elif name in HTML_TABLE_PARTS or name in ("frame", "head"):
        return
    elif name in HTML_SECTIONS or name in HTML_HEADINGS or name in ("p", "pre", "listing", "li", "dd", "dt", "table"):
        html_start_block(tree, token)
    elif name == "form":
        if tree.template_contexts:
            html_start_block(tree, token)
        elif tree.form is None:
            html_start_block(tree, token)
            tree.form = tree.open[-1]
    elif name in HTML_RAW_TEXT or name == "textarea":
        html_start_raw_text(tree, token)
    elif name == "hr":
        tree.close_paragraph()
        tree.add_void(token)
    elif name in ("param", "source", "track"):
        tree.add_void(token)
    elif name in ("rb", "rp", "rt", "rtc"):
        if tree.in_scope(("ruby",)):
            tree.close_implied("rtc" if name in ("rp", "rt") else "")
        tree.push(name, token.attributes)
    else:
        html_start_inline(tree, token)


def html_start_block(tree: HtmlTree, token: HtmlToken) -> None:
    name = token.name
    if name in ("li", "dd", "dt"):
        tree.close_in_scope(("li",) if name == "li" else ("dd", "dt"), HTML_ITEM_SCOPE)
    if name != "table" or not tree.is_quirky:
        tree.close_paragraph()
    if name in HTML_HEADINGS and tree.current in HTML_HEADINGS:
        tree.open.pop()
    tree.push(name, token.attributes)
    if name in ("pre", "listing"):
        tree.tokens.skip_line_end()


def html_start_raw_text(tree: HtmlTree, token: HtmlToken) -> None:
    if token.name in ("plaintext", "xmp"):
        tree.close_paragraph()
        tree.reopen_formatting()
    elif token.name == "textarea":
        tree.tokens.skip_line_end()
    tree.add_raw_text(token)


def html_close_unnestable(tree: HtmlTree, name: str) -> None:
    if name == "a":
        link = next((node for node in tree.active_formatting() if node.name == "a"), None)
        if link:
            tree.close_formatting("a")
            for nodes in (tree.formatting, tree.open):
                if link in nodes:
                    nodes.remove(link)
    elif name == "nobr":
        tree.reopen_formatting()
        if tree.in_scope(("nobr",)):
            tree.close_formatting("nobr")
    elif name == "button":
        tree.close_in_scope(("button",))
    elif name in ("option", "optgroup") and tree.current == "option":
        tree.open.pop()


def html_start_inline(tree: HtmlTree, token: HtmlToken) -> None:
    if token.name == "image":
        token.name = "img"
    name = token.name
    html_close_unnestable(tree, name)
    tree.reopen_formatting()
    if name in HTML_FORMATTING:
        tree.push_formatting(token)
    elif name in HTML_VOID:
        tree.add_void(token)
    elif name in ("svg", "math"):
        html_start_foreign(tree, token, name)
    elif ":" in name:
        # Word's `<o:p>` is an HTML element, whatever its prefix.
        tree.push(name.replace(":", " "), token.attributes)
    else:
        tree.push(name, token.attributes)
        if name in ("applet", "marquee", "object"):
            tree.formatting.append(None)


def html_start_foreign(tree: HtmlTree, token: HtmlToken, language: str) -> None:
    tree.push(f"{language}:{token.name}", token.attributes)
    if token.closes_itself:
        tree.open.pop()


def html_end_in_body(tree: HtmlTree, name: str) -> None:
    if name in HTML_FORMATTING:
        tree.close_formatting(name)
    elif name in HTML_SECTIONS or name in ("button", "dd", "dt", "listing", "pre"):
        tree.close_in_scope((name,))
    elif name in HTML_HEADINGS:
        tree.close_in_scope(HTML_HEADINGS)
    elif name == "li":
        tree.close_in_scope((name,), HTML_LIST_SCOPE)
    elif name == "p":
        if not tree.close_paragraph():
            tree.add_void(HtmlToken("start", "p"))
    elif name == "br":
        html_start_inline(tree, HtmlToken("start", "br"))
    elif name in ("applet", "marquee", "object"):
        if tree.close_in_scope((name,)):
            tree.drop_formatting()
    elif name == "form":
        html_end_form(tree)
    elif name not in ("body", "html"):
        tree.close_in_scope((name.replace(":", " "),), HTML_SPECIAL)


def html_end_form(tree: HtmlTree) -> None:
    if tree.template_contexts:
        tree.close_in_scope(("form",))
        return
    form, tree.form = tree.form, None
    if form and tree.in_scope(("form",)) is form:
        tree.close_implied()
        tree.open.remove(form)
