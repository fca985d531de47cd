"""html5lib's tree and ours, in one form, and pages to hold them against."""

import itertools

import html5lib
from hypothesis import strategies as st

from reac.formats.html.reader.parsing import html_parse

NAMES = "p div b i a span ul dl h1 h2 br img input form button pre title script style head body html meta o:p font"
PIECES = [
    *("x", "y z", " ", "\n", "&amp;", "&copy", "&notit;", "&#x80;", "< ", "<!-- c -->", "<!DOCTYPE html>"),
    *("<a href='?a&copy=1'>", "<p id=a id=b>", "<span/>", "<input type=hidden>", "<svg><path/></svg>"),
]


def tag_soup(more_names):
    names = st.sampled_from(NAMES.split() + 2 * more_names.split())
    starts, ends = names.map("<{}>".format), names.map("</{}>".format)
    return st.lists(starts | starts | ends | st.sampled_from(PIECES), max_size=20).map("".join)


def joined(children):
    runs = itertools.groupby(filter(None, children), type)
    merged = [child for kind, run in runs for child in (["".join(run)] if kind is str else run)]
    # We drop blank text as early as it is known not to show.
    return [" ".join(c.split()) if isinstance(c, str) else c for c in merged if not isinstance(c, str) or c.strip()]


def _theirs(element):
    children = [element.text]
    for child in element:
        children += [_theirs(child) if isinstance(child.tag, str) else None, child.tail]
    attributes = {key.rpartition("}")[2].rpartition(":")[2].lower(): value for key, value in element.attrib.items()}
    return element.tag.rpartition("}")[2].lower(), attributes, joined(children)


def _ours(node):
    children = [child if isinstance(child, str) else _ours(child) for child in node.children]
    attributes = {key.rpartition(":")[2]: value for key, value in node.attributes.items()}
    return node.name.split(":", 1)[-1].replace(" ", ":"), attributes, joined(children)


def our_tree(page):
    return _ours(html_parse(page)[0])


def both_trees(page):
    return our_tree(page), _theirs(html5lib.parse(page, scripting=True))
