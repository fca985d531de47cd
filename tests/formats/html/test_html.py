"""Pages: the tree against html5lib, and what is no difference."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reac.formats.html.format import FORMAT
from reac.runtime.failure import Fail
from tests.drafting.scoring import in_file, score
from tests.formats.html.oracle import both_trees, tag_soup
from tests.formats.reading import best_format, is_unchanged, survives_mutation, view_of
from tests.support import reason

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())


def body(page):
    return view_of("a.html", page, "html")["root"]["children"][1]


def text(page):
    return FORMAT.text(body(page))


# html5lib is behind the standard on templates, <hr> in a list, end tags in SVG, and list items astray in a table.
@settings(max_examples=5 * settings().max_examples)
@given(st.one_of(tag_soup("li dd dt option select optgroup"), tag_soup("table tr td th tbody caption colgroup col hr")))
def test_the_tree_is_html5libs(page):
    ours, theirs = both_trees(page)
    assert ours == theirs


@pytest.mark.parametrize(
    "page",
    [
        SAMPLES[1].read_text(),
        "<script><!--<script>a</script>b--></script>c",
        "<svg><foreignObject><p>a<b>b</foreignObject><![CDATA[<c>]]></svg><math><mi>x<i>y</i></mi></math>",
        "<a><p>1<a>2<b><i><u><s><div>3</b>4",
        "<p>&#0;&#x110000;&#150;&notin;&notit;&amp&#x41<p title='&amp=&lt;&ltx'>",
    ],
)
def test_hard_pages_are_built_as_html5lib_builds_them(page):
    ours, theirs = both_trees(page)
    assert ours == theirs


def test_a_template_keeps_its_rows_and_shows_nothing():
    (template, _) = body("<body><template><tr><td>a</template>b")["children"]
    assert [template["children"][0]["name"], template["children"][0]["children"][0]["name"]] == ["tr", "td"]
    assert FORMAT.text(FORMAT.aspects["text"](view_of("a.html", "<body><template>a</template>b", "html"))) == "b"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<ul><li><a href=a>A</a></li></ul>", "<UL>\n  <LI>\n    <A HREF='a'>A</A>\n</UL>\n"),
        ("<p><b>a </b>b", "<p><b>a</b>\n b"),
        ("<p>caf&eacute; &amp; tea", "<p>café & <!-- and -->tea"),
        ("<table><tr><td>1</table>", "<table><tbody><tr><td>1</td></tr></tbody></table>"),
        ("<title>a</title>", '<meta name="generator" content="Tidy"><title>\n a\n</title>'),
        ('<input checked class="a b" id=c>', '<input id="c" class="b  a" checked="checked"/>'),
        ('<p style="color:red;margin:0 1px">', '<p style="color: red; margin: 0 1px;">'),
        ("<style>a {\n  top: 0 }</style>", "<style>\n    a {\n      top: 0 }\n  </style>"),
    ],
)
def test_reformatting_is_no_difference(before, after, tmp_path):
    assert is_unchanged(tmp_path, "a.html", before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<b>a</b> <i>b</i>", "<b>a</b><i>b</i>"),
        ("<img src=a> <img src=b>", "<img src=a><img src=b>"),
        ("<pre>a b</pre>", "<pre>a  b</pre>"),
        ('<p style="white-space: pre">a b', '<p style="white-space: pre">a  b'),
        ("<p>a b", "<p>a&nbsp;b"),
        ("<p>a &amp; b", "<p>a &amp;amp; b"),
        ("<p>a", "<!-- <p>a -->"),
        ("<!DOCTYPE html><p>a", "<p>a"),
        ("<script>a = `\n b`</script>", "<script>a = `\nb`</script>"),
        ("<p style=\"font-family: 'a, b'\">", "<p style=\"font-family: 'a,b'\">"),
    ],
)
def test_what_shows_is_a_difference(before, after, tmp_path):
    assert not is_unchanged(tmp_path, "a.html", before, after)


def test_version_1_reads_a_page_as_before():
    assert [best_format("a.html", "<p>a<br>", version) for version in (1, 2)] == ["text", "html"]


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<meta charset=windows-1251><p>Чай".encode("cp1251"), "Чай"),
        ('<meta content="text/html;charset=Shift_JIS" http-equiv=content-type><p>茶'.encode("cp932"), "茶"),
        ("<meta charset=iso-8859-1><p>é".encode(), "Ã©"),
        ("<meta charset=iso-8859-1><p>é".encode("utf-8-sig"), "é"),
        ("<!-- <meta charset=koi8-r> --><p>é".encode(), "é"),
        ("<p>é€".encode("cp1252"), "é€"),
        ("<p>é".encode("utf-16"), "é"),
    ],
)
def test_the_encoding_is_the_browsers(page, shown):
    assert text(page) == shown


def test_the_text_aspect_holds_what_a_visitor_sees():
    page = "<title>t</title><h1>a <b>b</b></h1><p hidden>c<p style='display: none'>d<p>e<br>f<script>g</script>h"
    assert FORMAT.text(FORMAT.aspects["text"](view_of("a.html", page, "html"))) == "a b\ne\nfh"


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [
        ("<p>a<!-- b -->", "<p>a<!-- c -->", {"comments"}),
        ("<p>a<!-- b c -->", "<p>b\n<!--\n  b c\n-->", set()),
        ("<tr><td class=a>x", "<tr><td class=b>x", {"table tags outside a table"}),
        ("<table><td class=a>x", "<table><td class=b>x", set()),
    ],
)
def test_what_the_view_leaves_out_is_named(before, after, names):
    old, new = FORMAT.unread(before.encode()), FORMAT.unread(after.encode())
    assert {name for name in old | new if old.get(name) != new.get(name)} == names


def test_a_text_check_reads_an_element(tmp_path):
    pointer = "/root/children/[name=body]/children/[@id=top]"
    check = {"kind": "text_equals", "file": "a.html", "format": "html", "pointer": pointer, "value": "Lamps & Desks"}
    assert reason(tmp_path, check, {"a.html": SAMPLES[1].read_bytes()}) == "ok"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (b'<p>a<a href="b', "ends inside a tag"),
        (b"<frameset><frame></frameset>", "frames"),
        (b"<meta charset=utf-7>", "utf-7"),
        (b"<meta charset=utf-8>\xe9", "not in the encoding that it declares"),
        (b"<p>\0", "binary"),
        (b"<div>" * 300, "200 levels"),
        (b"<p>" * 1_000_001, "1,000,000 tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_by_name(page, cause):
    with pytest.raises(Fail, match=cause):
        body(page)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_mutated_page_is_read_or_refused(sample):
    assert survives_mutation(sample, "html") > 50


@pytest.mark.parametrize("flag", ["required", 'required=""', 'required="required"', "REQUIRED=Required"])
def test_a_flag_has_one_value_in_the_view(flag):
    [field] = body(f"<input {flag} name=name>")["children"]
    assert field["attributes"] == {"required": "", "name": "name"}


def test_a_drafted_check_takes_classes_in_any_order(tmp_path):
    seed, end, reordered, short = (f'<p class="{names}">Go</p>' for names in ("btn", "btn main", "main btn", "main"))
    score(in_file("a.html", "Give the paragraph the class main too.", seed, end, [reordered], [short]), tmp_path)
