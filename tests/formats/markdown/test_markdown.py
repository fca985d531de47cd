"""Markdown: its tables against markdown-it-py, and checks on them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from reac.formats.markdown.format import FORMAT
from reac.formats.markdown.reader.blocks import markdown_cells, markdown_tables
from reac.runtime.failure import Fail
from tests.formats.reading import best_format, is_unchanged, survives_mutation, view_of
from tests.support import reason

SAMPLE = Path(__file__).parent / "samples/report.md"
CELLS = st.sampled_from(["a", "b c", "1.50", "", r"x \| y", "`z`", "é"])
OTHER_BLOCKS = ["# Title", "Some words", "Title\n===", "---", "- one\n- two", "<!-- a\n\n| b |\n|---|\n-->", "<div>"]
# No table starts on a list item's own line, where markdown-it, unlike GitHub, takes the item's mark for a cell.
WRAPPERS = [("", ""), ("", ""), ("> ", "> "), ("1. x\n\n   ", "   "), ("    ", "    "), ("> - x\n>\n>   ", ">   ")]


@st.composite
def tables(draw):
    width = draw(st.integers(1, 3))
    header = draw(st.lists(CELLS.filter(bool), min_size=width, max_size=width))
    rules = draw(st.lists(st.sampled_from(["---", ":--", "--:", ":-:"]), min_size=width, max_size=width + 1))
    rows = [header, rules, *draw(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=3))]
    first, indent = draw(st.sampled_from(WRAPPERS))
    start, between, end = draw(st.sampled_from([("| ", " | ", " |"), ("|", "|", "|"), ("", " | ", " |")]))
    table = first + f"\n{indent}".join(start + between.join(row) + end for row in rows)
    return draw(st.sampled_from(["{}", "{}", "{}", "```\n{}\n```", "Words\n{}", "{}\n# After"])).format(table)


def tables_by_markdown_it(text):
    found, cell = [], False
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        if token.type == "table_open":
            found.append([])
        elif token.type == "tr_open":
            found[-1].append([])
        elif cell:
            found[-1][-1].append(token.content)
        cell = token.type in ("th_open", "td_open")
    return found


@settings(max_examples=4 * settings().max_examples)
@given(st.lists(tables() | st.sampled_from(OTHER_BLOCKS), max_size=4).map("\n\n".join))
def test_the_tables_are_markdown_its(text):
    ours = []
    for table in markdown_tables(text.split("\n")):
        header, _, *rows = ([cell.replace("\\|", "|") for cell in markdown_cells(line)] for _, line in table.lines)
        ours.append([header, *((row + [""] * len(header))[: len(header)] for row in rows)])
    assert ours == tables_by_markdown_it(text)


def test_a_table_is_rows_under_its_heading():
    assert view_of("a.md", SAMPLE.read_bytes(), "markdown")["tables"] == [
        {
            "heading": "Totals",
            "columns": ["Region", "Total"],
            "rows": [["East", "0.3"], ["West", "1,200.50"]],
            "alignments": {"Total": "right"},
        },
        {"heading": "Staff", "columns": ["Name", "Shift"], "rows": [["Ann", "a | b"]]},
    ]


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ({"table": "Totals", "where": {"Region": "West", "Total": 1200.5}}, "ok"),
        ({"table": "2", "where": {"Name": "Ann"}}, "ok"),
        ({"table": "Totals", "where": {"Region": "North"}}, "missing"),
        ({"where": {"Region": "East"}}, "ambiguous"),
    ],
)
def test_a_row_check_names_its_table_by_heading_or_number(fields, wanted, tmp_path):
    check = {"kind": "row_present", "file": "a.md", "format": "markdown", **fields}
    assert reason(tmp_path, check, {"a.md": SAMPLE.read_bytes()}) == wanted


@pytest.mark.parametrize(
    ("after", "is_same"),
    [
        ("Text\n\n| a   |   b |\n| :-- | --: |\n| 1   |   2 |\n", True),
        ("Text\n\na | b\n--|--\n1 | 2\n", True),
        ("Text\n\n|a|b|\n|-|-|\n|1|3|\n", False),
        ("Text\n\n|a|b|\n|-|-|\n|1|2|3|\n", False),
        ("Text\n\n|a|b|\n|-|\n|1|2|\n", False),
        ("Other\n\n|a|b|\n|-|-|\n|1|2|\n", False),
    ],
)
def test_only_a_tables_layout_is_no_difference(after, is_same, tmp_path):
    assert is_unchanged(tmp_path, "a.md", "Text\n\n|a|b|\n|-|-|\n|1|2|\n", after) == is_same


def test_version_1_reads_it_as_text():
    assert [best_format("a.md", "# A\n", version) for version in (1, 2)] == ["text", "markdown"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(">" * 300 + "|", "200 levels"), ("|a" * 2000 + "\n" + "|-" * 2000 + "\n" + "a\n" * 1001, "2,000,000 cells")],
    ids=["deep", "wide"],
)
def test_limits(text, cause):
    with pytest.raises(Fail, match=cause):
        view_of("a.md", text, "markdown")


def test_a_mutated_file_is_read_or_refused():
    assert survives_mutation(SAMPLE, "markdown") > 50


def test_an_alignment_is_named_as_unread():
    plain, right, left = (FORMAT.unread(b"| a | b |\n|---|%b|\n" % rule) for rule in (b"---", b"--:", b":--"))
    assert not plain
    assert list(right) == ["the alignment of its tables' columns"]
    assert right != left
