"""A document's aspects, edits, unread rest and package."""

import copy

import pytest

from reac.formats.document.format import FORMAT
from reac.runtime.failure import Fail
from tests.formats.office.handmade import docx_of, odt_of, unzipped, word_paragraph, word_run, zipped
from tests.formats.reading import is_unchanged

WHITE = '<w:color w:val="FEFEFE"/>'


def in_cell(content, properties=""):
    return f"<w:tbl><w:tr><w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc></w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("look", "text"),
    [
        (WHITE, "ab"),
        ('<w:sz w:val="2"/>', "ab"),
        ("<w:vanish/>", "ab"),
        ('<w:color w:val="FFFF00"/><w:highlight w:val="yellow"/>', "ab"),
        (WHITE + '<w:highlight w:val="black"/>', "aXb"),
        ('<w:color w:val="CCCCCC"/>', "aXb"),
    ],
)
def test_the_text_aspect_holds_what_can_be_seen(look, text):
    view = FORMAT.read(docx_of(f"<w:p>{word_run('a')}{word_run('X', look)}{word_run('b')}</w:p>"))
    assert FORMAT.aspects["text"](view) == {"paragraphs": [{"text": text}]}


def test_white_text_shows_in_a_dark_cell():
    white = f"<w:p>{word_run('X', WHITE)}</w:p>"
    view = FORMAT.read(docx_of(in_cell(white, '<w:shd w:fill="203050"/>') + "<w:p/>" + in_cell(white)))
    assert [table["rows"][0][0]["text"] for table in FORMAT.aspects["text"](view)["tables"]] == ["X", ""]


def test_the_look_aspect_is_blind_to_words_alone():
    looks = [
        FORMAT.aspects["look"](FORMAT.read(docx_of(f"<w:p>{word_run(text, look)}</w:p>")))
        for text, look in (("one", "<w:b/>"), ("two", "<w:b/>"), ("one", ""))
    ]
    assert looks[0] == looks[1] != looks[2]


@pytest.mark.parametrize("keys", [("paragraphs", 0, "runs", 0), ("paragraphs", 0), ()])
def test_an_edit_of_a_text_shows_wherever_it_is_repeated(keys):
    view = FORMAT.read(docx_of(in_cell(word_paragraph("old"))))
    edited = copy.deepcopy(FORMAT.meaning(view))
    holder = edited["tables"][0]["rows"][0][0]
    for key in keys:
        holder = holder[key]
    holder["text"] = "new"
    assert FORMAT.view_of(edited, view) == FORMAT.read(docx_of(in_cell(word_paragraph("new"))))


def test_spaces_that_end_a_cell_are_no_difference(tmp_path):
    before, after = (docx_of(in_cell(word_paragraph(text))) for text in ("5,000 ", "5,000"))
    assert is_unchanged(tmp_path, "a.docx", before, after)


@pytest.mark.parametrize(
    ("look", "names"),
    [
        ('<w:b/><w:u w:val="single"/><w:lang w:val="de"/><w:shadow w:val="0"/><w:spacing w:val="0"/>', []),
        ("<w:shadow/>", ["the element w:shadow"]),
        ('<w:u w:val="double"/>', ["the attribute w:val of w:u"]),
    ],
)
def test_markup_that_no_view_shows_is_named(look, names):
    once, twice = (FORMAT.unread(docx_of(f"<w:p>{word_run('x', look) * count}</w:p>")) for count in (1, 2))
    assert once == twice
    assert list(once) == names


def test_macros_and_unknown_open_document_elements_are_named():
    parts = unzipped(odt_of("<text:p><text:variable-set/></text:p>"))
    unread = FORMAT.unread(zipped({**parts, "Basic/Standard/Module1.xml": "<m/>"}))
    assert len(unread) == 2
    assert "the element text:variable-set" in unread


@pytest.mark.parametrize("data", [docx_of("<w:p/>"), odt_of("<text:p/>")], ids=["docx", "odt"])
def test_a_package_that_would_not_open_fails(data):
    lists = ("[Content_Types].xml", "META-INF/manifest.xml")
    with pytest.raises(Fail, match="would not open"):
        FORMAT.read(zipped({name: part for name, part in unzipped(data).items() if name not in lists}))
