import hashlib
import io

import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Pt

from reac.formats.slides.reader.view import SLIDES_TOLERANCE, read_odp, read_pptx, read_slides
from reac.runtime.failure import Fail
from tests.formats.office.generated_text import looks_by_character, paragraph_runs, shown_by_character, words
from tests.formats.office.handmade import docx_of, odp_of, odt_of, pptx_of, strict_with_other_prefixes
from tests.formats.office.rich_files import png, rich_presentation, saved

SIDES = ("left", "top", "width", "height")
boxes = st.tuples(*[st.integers(0, 500)] * 4)


def add_text_box(slide, box, runs):
    frame = slide.shapes.add_textbox(*map(Pt, box)).text_frame
    frame.auto_size, frame.text = MSO_AUTO_SIZE.NONE, "First"
    paragraph = frame.add_paragraph()
    for text, look in runs:
        run = paragraph.add_run()
        run.text, font = text, run.font
        font.bold, font.italic, font.underline = (look.get(key) for key in ("bold", "italic", "underline"))
        font.name, font.size = look.get("font"), Pt(look["size"]) if "size" in look else None
        if "color" in look:
            font.color.rgb = RGBColor.from_string(look["color"][1:])


@given(
    st.lists(st.tuples(st.sampled_from([0, 1, 2, 5, 7]), words.filter(bool), words, boxes, paragraph_runs), max_size=3)
)
def test_agrees_with_python_pptx(slides):
    presentation = pptx.Presentation()
    for layout, title, notes, box, runs in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
        slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = title, notes
        add_text_box(slide, box, runs)
    # Show order now differs from the order of the parts' names.
    presentation.slides._sldIdLst[:] = reversed(presentation.slides._sldIdLst)
    data = saved(presentation)
    reopened = pptx.Presentation(io.BytesIO(data)).slides
    for shown, slide, made in zip(read_pptx(data)["slides"], reopened, reversed(slides), strict=True):
        assert (shown["title"], shown.get("notes", "")) == (slide.shapes.title.text, made[2])
        for seen, shape in zip(shown["shapes"], [shape for shape in slide.shapes if shape.text], strict=True):
            assert seen["text"] == shape.text
            assert [seen[side] for side in SIDES] == pytest.approx(
                [getattr(shape, side).pt for side in SIDES], abs=0.65
            )
        expected = looks_by_character(made[4], {"font": "Calibri", "size": 18})
        assert shown_by_character(shown["shapes"][1]["paragraphs"][1]) == expected


def test_shows_a_rich_presentation():
    cover, plan, drawings, figures, spare = read_slides(saved(rich_presentation()))["slides"]
    assert (cover["background"], cover["shapes"][1]["text"]) == ("#0080ff", "A year\nin the orchard")
    assert cover["shapes"][0]["paragraphs"][0]["runs"] == [{"text": "Harvest", "font": "Calibri", "size": 44}]
    assert (cover["transition"], cover["animations"], cover["shapes"][0]["vertical_alignment"]) == ("fade", 1, "middle")
    prune, _, pick, press = plan["shapes"][1]["paragraphs"]
    assert (prune["list"], prune["runs"][0]["size"], pick["level"], pick["runs"][0]["size"]) == ("bullet", 32, 1, 28)
    assert (press["alignment"], press["runs"][1]["link"]) == ("right", "https://example.org")
    assert (plan["notes"], plan["footer"], plan["slide_number"]) == ("Speak slowly\nThen pause", "Orchard trust", True)
    _, picture, loose, _, oval, first, second, line = drawings["shapes"]
    assert picture["sha256"] == hashlib.sha256(png().read()).hexdigest()
    assert (loose["center"], loose["top"], "width" in loose) == (396, 144, False)
    assert (oval["geometry"], oval["fill"], oval["rotation"], line["geometry"]) == ("ellipse", "#d99694", 30, "line")
    assert [(shape["left"], shape["width"]) for shape in (first, second)] == [(360, 96), (552, 96)]
    rows = figures["tables"][0]["rows"]
    assert [[cell.get("merged", cell["text"]) for cell in row] for row in rows[1:]] == [
        ["cell 10", "left", ""],
        ["up", "left", "cell 22"],
    ]
    assert [series["values"] for series in figures["shapes"][2]["chart"]["series"]] == [[1, 2.5], [3, 4]]
    assert (spare["hidden"], spare["shapes"][1]["left"]) == (True, 366)


def test_a_chart_of_one_series_is_titled_by_it():
    presentation, data = pptx.Presentation(), CategoryChartData()
    data.categories = ["Spring"]
    data.add_series("Apples", [1])
    shapes = presentation.slides.add_slide(presentation.slide_layouts[6]).shapes
    for has_title in (True, False):
        shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, Pt(9), Pt(9), data).chart.has_title = has_title
    shown = read_pptx(saved(presentation))["slides"][0]["shapes"]
    assert [shape["chart"].get("title") for shape in shown] == ["Apples", None]


def test_strict_namespaces_and_prefixes_do_not_matter():
    data = saved(rich_presentation())
    assert read_pptx(strict_with_other_prefixes(data)) == read_pptx(data)


@pytest.mark.parametrize("side", ["left", "top"])
def test_a_small_drag_of_any_shape_is_past_the_tolerance(side):
    presentation = rich_presentation()
    before = read_pptx(saved(presentation))["slides"][2]["shapes"]
    for shape in list(presentation.slides[2].shapes)[1:-1]:
        setattr(shape, side, getattr(shape, side) + Pt(3))
    after = read_pptx(saved(presentation))["slides"][2]["shapes"]
    for old, new in zip(before[1:-1], after[1:-1], strict=True):
        assert any(abs(old[key] - new[key]) > SLIDES_TOLERANCE[key] for key in old if key in SLIDES_TOLERANCE)


def test_a_turned_group_carries_its_members_round():
    frame = '<a:off x="0" y="0"/><a:ext cx="1270000" cy="1270000"/>'
    corner = '<a:xfrm><a:off x="0" y="0"/><a:ext cx="1" cy="1"/></a:xfrm>'
    member = f"<p:sp><p:nvSpPr/><p:spPr>{corner}<a:pattFill/></p:spPr></p:sp>"
    turned = f'<a:xfrm rot="5400000">{frame}<a:chOff x="0" y="0"/><a:chExt cx="10" cy="10"/></a:xfrm>'
    (shape,) = read_pptx(pptx_of(f"<p:grpSp><p:grpSpPr>{turned}</p:grpSpPr>{member}</p:grpSp>"))["slides"][0]["shapes"]
    assert [shape[key] for key in (*SIDES, "rotation")] == [90, 0, 10, 10, 90]


@pytest.mark.parametrize("reader", [read_pptx, read_odp])
def test_a_reader_refuses_every_other_format(reader):
    files = {read_pptx: pptx_of(""), read_odp: odp_of("")}
    assert reader(files.pop(reader))["slides"] == [{"shapes": []}]
    for data in [*files.values(), docx_of(""), odt_of(""), b"", b"text"]:
        with pytest.raises(Fail) as caught:
            reader(data)
        assert caught.value.reason == "unreadable"
