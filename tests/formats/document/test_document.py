import gzip
import hashlib
import io

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt, RGBColor
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.document.reader.view import read_abw, read_document, read_docx, read_odt
from reac.runtime.failure import Fail
from tests.formats.office.generated_text import looks_by_character, paragraph_runs, shown_by_character, words
from tests.formats.office.handmade import (
    abw_of,
    docx_of,
    odp_of,
    odt_of,
    pptx_of,
    strict_with_other_prefixes,
    word_paragraph,
    word_run,
)
from tests.formats.office.rich_files import png, rich_document, saved

ALIGNMENTS = {None: None, "center": WD_ALIGN_PARAGRAPH.CENTER, "justify": WD_ALIGN_PARAGRAPH.JUSTIFY}
PAGE_BREAK = '<w:r><w:br w:type="page"/></w:r>'


def texts(data):
    return [paragraph["text"] for paragraph in read_document(data)["paragraphs"]]


def runs_with(data, key):
    return [run["text"] for paragraph in read_document(data)["paragraphs"] for run in paragraph["runs"] if key in run]


def complex_field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


@given(
    st.lists(
        st.tuples(paragraph_runs, st.sampled_from([None, "Body Text"]), st.sampled_from(list(ALIGNMENTS))),
        min_size=1,
        max_size=4,
    ),
    st.lists(st.tuples(words, words), min_size=1, max_size=3),
)
def test_agrees_with_python_docx(paragraphs, rows):
    document = docx.Document()
    table = document.add_table(len(rows), 2)
    for cell, text in zip(table._cells, sum(rows, ()), strict=True):
        cell.text = text
    for runs, style, alignment in [(([("First", {})]), None, None), *paragraphs]:
        paragraph = document.add_paragraph(style=style)
        paragraph.alignment = ALIGNMENTS[alignment]
        for text, look in runs:
            font = paragraph.add_run(text).font
            font.bold, font.italic, font.underline = (look.get(key) for key in ("bold", "italic", "underline"))
            font.name, font.size = look.get("font"), Pt(look["size"]) if "size" in look else None
            font.color.rgb = RGBColor.from_string(look["color"][1:]) if "color" in look else None
    data = saved(document)
    view, reopened = read_docx(data), docx.Document(io.BytesIO(data))
    assert [shown["text"] for shown in view["paragraphs"]] == [paragraph.text for paragraph in reopened.paragraphs]
    cells = [[cell.text for cell in row.cells] for row in reopened.tables[0].rows]
    assert [[cell["text"] for cell in row] for row in view["tables"][0]["rows"]] == cells
    for shown, (runs, style, alignment) in zip(view["paragraphs"][1:], paragraphs, strict=True):
        assert (shown.get("style"), shown.get("alignment")) == (style, alignment)
        assert shown_by_character(shown) == looks_by_character(runs, {"font": "Cambria", "size": 11})


def test_shows_a_rich_document():
    view = read_docx(saved(rich_document()))
    by_text = {paragraph["text"]: paragraph for paragraph in view["paragraphs"]}
    assert by_text["Yields"]["style"] == "Heading 1"
    assert by_text["Yields"]["runs"] == [
        {"text": "Yields", "bold": True, "font": "Calibri", "size": 14, "color": "#365f91"}
    ]
    spacing = {"line_spacing": 2, "space_before": 7, "space_after": 3, "indent_left": 36, "indent_first": -9}
    assert spacing.items() <= by_text["Spaced"].items()
    assert (by_text["In List Bullet"]["list"], by_text["In List Number"]["list"]) == ("bullet", "number")
    starts = [text.split()[0] for text, paragraph in by_text.items() if paragraph.get("page_break")]
    assert starts == ["Second", "Third", "Fourth", "Fifth", "Sixth", "Sideways"]
    assert view["pictures"] == [{"sha256": hashlib.sha256(png().read()).hexdigest(), "width": 80, "height": 60}]
    assert view["comments"] == [{"text": "Check this", "author": "Reviewer"}]
    assert [(head["text"], head.get("pages")) for head in view["headers"][:2]] == [
        ("Running head", None),
        ("First head", "first"),
    ]
    assert view["footers"][0]["text"] == "{page}"
    assert [page["orientation"] for page in view["pages"]] == ["portrait", "landscape"]
    styled, merged = (table["rows"] for table in view["tables"])
    assert [cell["paragraphs"][0]["runs"][0].get("bold") for cell in styled[1]] == [True, None, None]
    assert [row[0].get("fill") for row in styled] == [None, "#d3dfee", None]
    assert [[cell.get("merged") for cell in row] for row in merged[:2]] == [[None, "left", None], ["up", "left", None]]
    assert merged[2][2]["tables"][0]["rows"][0][1]["text"] == "nested"


def test_strict_namespaces_and_prefixes_do_not_matter():
    data = saved(rich_document())
    assert read_docx(strict_with_other_prefixes(data)) == read_docx(data)


def test_removing_any_block_or_moving_a_table_is_a_change():
    original = saved(rich_document())
    views = [read_docx(original)]
    for index in range(len(rich_document().element.body) - 1):
        document = docx.Document(io.BytesIO(original))
        del document.element.body[index]
        views.append(read_docx(saved(document)))
    document = docx.Document(io.BytesIO(original))
    document.element.body.insert(1, document.tables[0]._tbl)
    assert views[0] not in [*views[1:], read_docx(saved(document))]


def test_an_inserted_paragraph_changes_nothing_else():
    document = rich_document()
    before = read_docx(saved(document))
    document.paragraphs[1].insert_paragraph_before("New")
    after = read_docx(saved(document))
    assert after["paragraphs"].pop(1)["text"] == "New"
    assert after == before


@pytest.mark.parametrize(
    ("inline", "text"),
    [
        (f"<w:sdt><w:sdtPr/><w:sdtContent><w:smartTag>{word_run('a')}</w:smartTag></w:sdtContent></w:sdt>", "a"),
        (f"<w:ins>{word_run('a')}</w:ins><w:del><w:r><w:tab/><w:delText>b</w:delText></w:r></w:del>", "a"),
        (f"<w:moveFrom>{word_run('a')}</w:moveFrom><w:moveTo>{word_run('b')}</w:moveTo>", "b"),
        (word_run("a", "<w:vanish/>") + word_run("b", '<w:vanish w:val="0"/>'), "b"),
        ("<w:r><w:t> a </w:t><w:tab/><w:noBreakHyphen/><w:cr/><w:sym w:char='03B1'/></w:r>", "a\t\u2011\nα"),
        (complex_field(" PAGE \\* MERGEFORMAT", word_run("7")), "{page}"),
        (f'<w:fldSimple w:instr="date">{word_run("today")}</w:fldSimple>', "{date}"),
        (complex_field("REF total", word_run("42")), "42"),
        (
            complex_field(
                f"IF </w:instrText></w:r>{complex_field('PAGE', word_run('1'))}<w:r><w:instrText>", word_run("a")
            ),
            "a",
        ),
        (
            f"<mc:AlternateContent><mc:Choice>{word_run('a')}</mc:Choice><mc:Fallback>{word_run('b')}</mc:Fallback></mc:AlternateContent>",
            "b",
        ),
    ],
)
def test_word_text_is_what_a_person_sees(inline, text):
    assert texts(docx_of(f"<w:p>{inline}</w:p>")) == [text]


def test_a_link_reads_the_same_as_element_and_as_field():
    element = f'<w:p><w:hyperlink w:anchor="top">{word_run("up")}</w:hyperlink></w:p>'
    field = "<w:p>" + complex_field('HYPERLINK \\l "top"', word_run("up")) + "</w:p>"
    assert read_docx(docx_of(element)) == read_docx(docx_of(field))
    assert read_docx(docx_of(field))["paragraphs"][0]["runs"][0]["link"] == "#top"


def test_a_deleted_paragraph_mark_joins_and_a_deleted_row_goes():
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{word_run('a')}</w:p>"
    rows = "".join(
        f"<w:tr><w:trPr>{mark}</w:trPr><w:tc>{word_paragraph('c')}</w:tc></w:tr>" for mark in ("<w:del/>", "")
    )
    view = read_docx(docx_of(f"{first}{word_paragraph('b')}<w:tbl>{rows}</w:tbl>"))
    assert (view["paragraphs"][0]["text"], len(view["tables"][0]["rows"]), view["tracked_changes"]) == ("ab", 1, True)


def test_a_character_style_toggles_and_direct_formatting_does_not():
    styles = "".join(f'<w:style w:styleId="{name}"><w:rPr><w:i/></w:rPr></w:style>' for name in ("Quote", "Stress"))
    runs = word_run("a") + word_run("b", '<w:rStyle w:val="Stress"/>') + word_run("c", "<w:i/>")
    assert runs_with(
        docx_of(f'<w:p><w:pPr><w:pStyle w:val="Quote"/></w:pPr>{runs}</w:p>', styles=styles), "italic"
    ) == ["a", "c"]


def test_a_text_box_is_read_once():
    content = f"<w:txbxContent>{word_paragraph('Aside')}</w:txbxContent>"
    drawing = f"<a:graphic><a:graphicData><wps:wsp><wps:txbx>{content}</wps:txbx></wps:wsp></a:graphicData></a:graphic>"
    new = f"<w:drawing><wp:anchor>{drawing}</wp:anchor></w:drawing>"
    old = f'<w:pict><v:shape style="position:absolute"><v:textbox>{content}</v:textbox></v:shape></w:pict>'
    both = f"<mc:AlternateContent><mc:Choice>{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback></mc:AlternateContent>"
    views = [read_docx(docx_of(f"<w:p><w:r>{item}</w:r></w:p>")) for item in (new, old, both)]
    assert views[0] == views[1] == views[2]
    assert [box["text"] for box in views[0]["text_boxes"]] == ["Aside"]


def test_a_page_break_reads_the_same_however_it_is_stored():
    a, b = word_run("a"), word_run("b")
    bodies = [
        f"<w:p>{a}{PAGE_BREAK}{b}</w:p>",
        f"<w:p>{a}{PAGE_BREAK}</w:p><w:p>{b}</w:p>",
        f"<w:p>{a}</w:p><w:p>{PAGE_BREAK}{b}</w:p>",
        f"<w:p>{a}</w:p><w:p><w:pPr><w:pageBreakBefore/></w:pPr>{b}</w:p>",
        f"<w:p>{a}</w:p><w:p><w:pPr><w:sectPr/></w:pPr></w:p><w:p>{b}</w:p>",
    ]
    for body in bodies:
        paragraphs = read_docx(docx_of(body))["paragraphs"]
        assert [(paragraph["text"], paragraph.get("page_break")) for paragraph in paragraphs] == [
            ("a", None),
            ("b", True),
        ]
    assert texts(docx_of(f"<w:p>{a}{PAGE_BREAK}{PAGE_BREAK}{b}</w:p>")) == ["a", "", "b"]
    assert texts(docx_of(f"<w:p>{a}{PAGE_BREAK}</w:p>")) == ["a", ""]


def test_odt_white_space_and_hidden_text():
    body = '<text:p>\n a <text:span> b</text:span><text:s text:c="2"/>c<text:tab/><text:line-break/></text:p>'
    hidden = '<text:section text:display="none"><text:p>gone</text:p></text:section>'
    assert texts(odt_of(body + hidden)) == ["a b  c\t\n"]


def test_odt_sizes_in_per_cent_and_style_loops():
    style = (
        '<style:style style:family="paragraph" style:name="{}" style:parent-style-name="{}">'
        '<style:text-properties fo:font-size="{}"/></style:style>'
    )
    styles = style.format("Big_20_type", "Base", "150%") + style.format("Base", "Big_20_type", "10pt")
    (paragraph,) = read_odt(odt_of('<text:p text:style-name="Big_20_type">a</text:p>', styles))["paragraphs"]
    assert (paragraph["style"], paragraph["runs"][0]["size"]) == ("Big type", 15)


def test_odt_repeated_cells_and_rows_are_spelled_out():
    cell = '<table:table-cell table:number-columns-repeated="2"><text:p>a</text:p></table:table-cell>'
    view = read_odt(
        odt_of(f'<table:table><table:table-row table:number-rows-repeated="3">{cell}</table:table-row></table:table>')
    )
    assert [[cell["text"] for cell in row] for row in view["tables"][0]["rows"]] == [["a", "a"]] * 3


def test_abw_plain_and_gzipped():
    styles = '<s name="Normal" props="font-size:10pt"/><s name="Heading 1" basedon="Normal" props="font-weight:bold"/>'
    body = (
        '<p style="Heading 1">a<c props="font-weight:normal">b</c><c revision="-1">gone</c></p>'
        '<p listid="4" level="2" props="list-style:Lower Case List"><field type="list_label"/>\tc<br/>'
        '<field type="page_number">3</field><field type="footnote_ref"/><foot><p> Note</p></foot></p>'
    )
    data = abw_of(body, styles)
    view = read_abw(data)
    assert (texts(data), runs_with(data, "bold")) == (["ab", "c\n{page}"], ["a"])
    assert {"list": "number", "numbering": "a", "level": 1}.items() <= view["paragraphs"][1].items()
    assert (view["paragraphs"][0]["runs"][0]["size"], view["footnotes"][0]["text"]) == (10, "Note")
    assert read_document(gzip.compress(data)) == view


@pytest.mark.parametrize("reader", [read_docx, read_odt, read_abw])
def test_a_reader_refuses_every_other_format(reader):
    files = {read_docx: docx_of(""), read_odt: odt_of(""), read_abw: abw_of("")}
    assert reader(files.pop(reader))["paragraphs"][0]["text"] == ""
    for data in [*files.values(), pptx_of(""), odp_of(""), b"", b"text", b"<html/>", b"\xd0\xcf\x11\xe0"]:
        with pytest.raises(Fail) as caught:
            reader(data)
        assert caught.value.reason == "unreadable"
