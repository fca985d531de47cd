"""Where a token goes in a table or a drop-down list. Each function says whether the token is still to be placed."""

from __future__ import annotations

from reac.formats.html.reader.body import html_add_metadata, html_in_body
from reac.formats.html.reader.elements import HTML_ROW_GROUPS, HTML_SPACE, HTML_TABLE_PARTS, HTML_TABLE_SCOPE
from reac.formats.html.reader.tokens import HtmlToken, html_lower
from reac.formats.html.reader.tree import HtmlNode, HtmlTree

# The element that a table supplies where a part of it stands without one.
HTML_IMPLIED_PARENTS = {"col": "colgroup", "td": "tr", "th": "tr", "tr": "tbody"}


def html_is_table_tag(token: HtmlToken) -> bool:
    return token.name in HTML_TABLE_PARTS or token.name == "table"


def html_in_cell(tree: HtmlTree, token: HtmlToken, cell: HtmlNode) -> bool:
    """A caption is read as a cell is."""
    starts_part = token.kind == "start" and token.name in HTML_TABLE_PARTS
    ends_part = token.kind == "end" and html_is_table_tag(token)
    if starts_part or (ends_part and tree.in_scope((token.name,), HTML_TABLE_SCOPE)):
        tree.close(cell)
        tree.drop_formatting()
        return not token.ends(cell.name)
    if not ends_part:
        html_in_body(tree, token)
    return False


def html_in_column_group(tree: HtmlTree, token: HtmlToken) -> bool:
    token.text = token.text.lstrip(HTML_SPACE)
    if token.starts("col"):
        tree.add_void(token)
    elif token.starts("template"):
        html_add_metadata(tree, token)
    elif tree.current == "colgroup" and (token.name or token.text) and not token.ends("col"):
        tree.open.pop()
        return not token.ends("colgroup")
    return False


def html_start_table_part(tree: HtmlTree, token: HtmlToken, holder: HtmlNode, context: str) -> bool:
    """`holder` is the innermost table, row group or row, or a template that stands for one."""
    while tree.open[-1] is not holder:
        tree.open.pop()
    context = "tbody" if context in HTML_ROW_GROUPS else context
    name = token.name
    while HTML_IMPLIED_PARENTS.get(name, "table") != context:
        if name not in HTML_IMPLIED_PARENTS:
            # It belongs further out.
            return holder.name != "template" and tree.close_in_scope((holder.name,))
        name = HTML_IMPLIED_PARENTS[name]
    tree.push(name, token.attributes if name == token.name else None)
    if name in ("caption", "td", "th"):
        tree.formatting.append(None)
    return name != token.name


def html_in_table(tree: HtmlTree, token: HtmlToken, holder: HtmlNode, context: str) -> bool:
    if token.kind == "start" and token.name in HTML_TABLE_PARTS:
        return html_start_table_part(tree, token, holder, context)
    if html_is_table_tag(token):
        is_closed = tree.close_in_scope((token.name,), HTML_TABLE_SCOPE)
        return is_closed and token.kind == "start"
    if token.starts("script", "style", "template"):
        html_add_metadata(tree, token)
    elif token.starts("input") and html_lower(token.attributes.get("type", "")) == "hidden":
        tree.add_void(token)
    elif token.starts("form"):
        if tree.template_contexts:
            tree.add_void(token)
        elif tree.form is None:
            tree.form = tree.push("form", token.attributes)
            tree.open.pop()
    elif token.name or token.text.strip(HTML_SPACE) or tree.open[-1] is not holder:
        tree.fosters = True
        html_in_body(tree, token)
        tree.fosters = False
    return False


def html_in_select(tree: HtmlTree, token: HtmlToken, select: HtmlNode) -> bool:
    if token.kind == "text":
        tree.insert(token.text)
    elif token.starts("option", "optgroup", "hr"):
        tree.close_in_scope(("option",), ("select",))
        if token.name != "option":
            tree.close_in_scope(("optgroup",), ("select",))
        tree.push(token.name, token.attributes)
        if token.name == "hr":
            tree.open.pop()
    elif token.ends("option", "optgroup"):
        tree.close_in_scope((token.name,), ("select",))
    elif token.starts("script", "template"):
        html_add_metadata(tree, token)
    elif token.name == "select" or token.starts("input", "keygen", "textarea"):
        tree.close(select)
        return token.name != "select"
    elif html_is_table_tag(token) and token.name not in ("col", "colgroup"):
        interrupted = "table" if token.kind == "start" else token.name
        if tree.in_scope((interrupted,), HTML_TABLE_SCOPE):
            tree.close(select)
            return True
    return False
