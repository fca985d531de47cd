"""What version 2 sees of slides: numbers, footers, pictured boxes, visible text, and the unread rest."""

import copy

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from reac.formats.slides.format import FORMAT
from tests.formats.office.handmade import odp_of, pptx_of
from tests.formats.office.rich_files import saved
from tests.formats.reading import is_unchanged


def fill(color):
    return f'<a:solidFill><a:srgbClr val="{color}"/></a:solidFill>'


def paragraph(text, look="", layout="", level=0):
    return f'<a:p><a:pPr lvl="{level}">{layout}</a:pPr><a:r><a:rPr>{look}</a:rPr><a:t>{text}</a:t></a:r></a:p>'


def shape(paragraphs, kind="", left=0, paint=""):
    role = f"<p:nvSpPr><p:cNvPr/><p:nvPr>{kind and f'<p:ph type={kind!r}/>'}</p:nvPr></p:nvSpPr>"
    place = f'<a:xfrm><a:off x="{left * 12700}" y="0"/><a:ext cx="1270000" cy="1270000"/></a:xfrm>'
    return f"<p:sp>{role}<p:spPr>{place}{paint}</p:spPr><p:txBody>{paragraphs}</p:txBody></p:sp>"


def pictured(words):
    equation = "<m:oMath><m:sSup><m:e><m:t>m</m:t></m:e><m:sup><m:t>3</m:t></m:sup></m:sSup></m:oMath>"
    box = shape(paragraph(words).replace("</a:p>", equation + "</a:p>"))
    fallback = shape(paragraph(" "), paint=fill("EEEEEE"))
    branches = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback>"
    return pptx_of(f"<mc:AlternateContent>{branches}</mc:AlternateContent>")


def with_chart(has_legend):
    deck, points = pptx.Presentation(), CategoryChartData()
    points.categories = ["a"]
    points.add_series("s", [1])
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 900000, 900000, points).chart.has_legend = has_legend
    return saved(deck)


def with_table(lines):
    cell = f"<a:tc><a:txBody>{paragraph('x')}</a:txBody><a:tcPr>{lines}</a:tcPr></a:tc>"
    table = f"<a:graphic><a:graphicData><a:tbl><a:tr>{cell * 2}</a:tr></a:tbl></a:graphicData></a:graphic>"
    return pptx_of(f"<p:graphicFrame><p:nvGraphicFramePr/>{table}</p:graphicFrame>")


def first_slide(data):
    return FORMAT.read(data)["slides"][0]


def visible_texts(data):
    return [each.get("text") for each in FORMAT.aspects["text"](FORMAT.read(data))["slides"][0]["shapes"]]


def test_numbers_run_on_within_a_level_until_something_else_comes():
    digits, letters = '<a:buAutoNum type="arabicPeriod" startAt="4"/>', '<a:buAutoNum type="alphaLcParenR"/>'
    items = [(digits, 0), (letters, 1), (letters, 1), (digits, 0), (letters, 1), ("", 0), (digits, 0)]
    data = pptx_of(shape("".join(paragraph("x", "", layout, level) for layout, level in items)))
    numbers = [each.get("number") for each in first_slide(data)["shapes"][0]["paragraphs"]]
    assert numbers == ["4.", "a)", "b)", "5.", "a)", None, "4."]


def test_numbers_in_open_document():
    style = """<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="I"
        style:num-suffix=")" text:start-value="3"/></text:list-style>"""
    items = "<text:list-item><text:p>x</text:p></text:list-item>" * 2
    box = f'<draw:frame><draw:text-box><text:list text:style-name="L">{items}</text:list></draw:text-box></draw:frame>'
    assert [each["number"] for each in first_slide(odp_of(box, style))["shapes"][0]["paragraphs"]] == ["III)", "IV)"]


def test_a_table_shows_its_lines():
    table = first_slide(with_table(f'<a:lnB w="25400">{fill("FF0000")}</a:lnB><a:lnT><a:noFill/></a:lnT>'))["tables"][0]
    assert (table["borders"], table["border_color"]) == ("bottom", "#ff0000")


def test_a_box_that_is_stored_as_a_picture_shows_what_it_says():
    assert visible_texts(pictured("500 ")) == ["500 m^{3}"]


@pytest.mark.parametrize(
    "make",
    [
        lambda changed: pictured("900" if changed else "500"),
        lambda changed: pptx_of(shape(paragraph("1", fill("FF0000") * changed), "sldNum")),
        with_chart,
        lambda changed: with_table(f"<a:lnB>{fill('FF0000')}</a:lnB>" * changed),
    ],
    ids=["pictured", "slide number", "legend", "border"],
)
def test_only_version_2_compares_these(tmp_path, make):
    assert is_unchanged(tmp_path / "1", "a.pptx", make(False), make(True), version=1)
    assert not is_unchanged(tmp_path / "2", "a.pptx", make(False), make(True))


def test_the_text_aspect_holds_what_can_be_seen():
    white = paragraph("white", fill("FFFFFF"))
    shapes = [shape(white), shape(paragraph("off"), left=-200), shape(white, left=200, paint=fill("000080"))]
    assert visible_texts(pptx_of("".join([*shapes, shape(white, left=250)]))) == ["", None, "white", "white"]


def test_white_text_shows_on_what_the_master_draws():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Title"
    slide.shapes.title.text_frame.paragraphs[0].runs[0].font.color.rgb = pptx.dml.color.RGBColor(255, 255, 255)
    assert visible_texts(saved(deck)) == [""]
    band = slide.shapes.add_shape(1, 0, 0, deck.slide_width, 1500000)
    deck.slide_master.shapes._spTree.append(band._element)
    assert visible_texts(saved(deck)) == ["Title"]


@pytest.mark.parametrize("keys", [("shapes", 0, "paragraphs", 0, "runs", 0, "text"), ("shapes", 0, "text"), ("title",)])
def test_an_edit_of_a_title_shows_wherever_it_is_repeated(keys):
    view, wanted = (FORMAT.read(pptx_of(shape(paragraph(text), "title"))) for text in ("old", "new"))
    edited = copy.deepcopy(FORMAT.meaning(view))
    holder = edited["slides"][0]
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = "new"
    assert FORMAT.view_of(edited, view) == wanted


def test_a_shadow_is_named_as_unread():
    plain, shadowed = (
        FORMAT.unread(pptx_of(shape(paragraph("x"), paint=f"<a:effectLst>{effect}</a:effectLst>")))
        for effect in ("", '<a:outerShdw dist="38100"/>')
    )
    assert shadowed.keys() - plain.keys() == {"the element a:outerShdw"}
