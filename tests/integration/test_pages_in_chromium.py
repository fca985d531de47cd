"""A page's tree, and the words that it shows, against Chromium."""

import json
import random

import pytest

from reac.formats.html.format import FORMAT
from tests.formats.html.oracle import NAMES, PIECES, joined, our_tree
from tests.formats.reading import view_of

pytestmark = pytest.mark.integration

# Not `select`, in which Chromium keeps tags that the reader drops.
MORE_NAMES = (
    "li dd dt table tr td th tbody caption colgroup col hr template svg path math mi nobr object textarea rt ruby"
)
TREES = """pages => {
    const tree = node => node.nodeType == 3 ? node.data : node.nodeType != 1 ? null : [
        node.localName.toLowerCase(),
        Object.fromEntries([...node.attributes].map(each => [each.name.toLowerCase(), each.value])),
        [...(node instanceof HTMLTemplateElement ? node.content : node).childNodes].map(tree),
    ];
    return JSON.stringify(pages.map(page => tree(new DOMParser().parseFromString(page, "text/html").documentElement)));
}"""
WORDS = """pages => pages.map(page => {
    document.body.innerHTML = page;
    return document.body.innerText;
})"""


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(offline=True)


def pages(names, pieces, count):
    generator = random.Random(1)
    starts, ends = ([form.format(name) for name in names.split()] for form in ("<{}>", "</{}>"))
    for _ in range(count):
        kinds = generator.choices([starts, starts, ends, pieces, pieces], k=generator.randint(1, 20))
        yield "".join(map(generator.choice, kinds))


def as_tree(node):
    return (node[0], node[1], joined(map(as_tree, node[2]))) if isinstance(node, list) else node


def test_the_tree_is_chromiums(tab):
    soup = list(pages(f"{NAMES} {MORE_NAMES}", PIECES, 10_000))
    trees = map(as_tree, json.loads(tab.evaluate(TREES, soup)))
    assert sorted((page for page, tree in zip(soup, trees, strict=True) if our_tree(page) != tree), key=len) == []


def test_the_visible_words_are_chromiums(tab):
    pieces = ["a", "b ", " c", " ", "\n", "<br>", "<span hidden>d</span>", "<script>e</script>", "<!-- f -->"]
    soup = list(pages("p div b i span ul li h1 pre", pieces, 2000))
    views = (FORMAT.aspects["text"](view_of("a.html", f"<body>{page}", "html")) for page in soup)
    shown = zip(soup, map(FORMAT.text, views), tab.evaluate(WORDS, soup), strict=True)
    assert sorted((page for page, ours, theirs in shown if ours.split() != theirs.split()), key=len) == []
