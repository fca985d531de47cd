"""Each translated function passes right work, and fails wrong work and the seed."""

import io
import zipfile

import docx
import openpyxl
import pptx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.shared import Pt, RGBColor
from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image
from pypdf import PdfWriter

from tests.importers.osworld import GOLD, document, grader, saved

BOTH = {"sheet_idx0": "RI0", "sheet_idx1": "EI0"}


def rule(**rules):
    return {"type": "rule", "rules": rules}


def assert_grades(folder, file, evaluator, seed, right, wrong, gold=None):
    if gold is not None:
        evaluator = {**evaluator, "expected": GOLD}
    passes = grader(folder, file, evaluator, seed, {} if gold is None else {"gold": gold})
    assert [passes(data) for data in right] == [True] * len(right)
    assert [passes(data) for data in (seed, None, *wrong)] == [False] * (len(wrong) + 2)


def picture(colour, size=(40, 30)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def with_text_replaced(package, part, old, new):
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as source, zipfile.ZipFile(written, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old.encode(), new.encode()) if name == part else data)
    return written.getvalue()


# Workbooks


def book(*edits):
    made = openpyxl.Workbook()
    for row in (["Name", "Mark", "Town"], ["Ann", 1, "Rome"], ["Bo", 2, "Oslo"], ["Cy", 3, "Lima"]):
        made.active.append(row)
    for edit in edits:
        edit(made.active)
    return saved(made)


def put(cell, **properties):
    def edit(sheet):
        for name, value in properties.items():
            setattr(sheet[cell], name, value)

    return edit


def choices(cells, items="Pass,Fail"):
    return lambda sheet: sheet.add_data_validation(DataValidation("list", f'"{items}"', sqref=cells))


def filtered(name, *hidden):
    def edit(sheet):
        sheet.auto_filter.ref = "A1:C4"
        sheet.auto_filter.add_filter_column(0, [name])
        for row in hidden:
            sheet.row_dimensions[row].hidden = True

    return edit


def chart(kind, column, title="Marks"):
    def edit(sheet):
        made = kind()
        made.title = title
        made.add_data(Reference(sheet, column, 1, column, 4), titles_from_data=True)
        sheet.add_chart(made, "F2")

    return edit


def zoom(percent):
    return lambda sheet: setattr(sheet.sheet_view, "zoomScale", percent)


def hide(column):
    return lambda sheet: setattr(sheet.column_dimensions[column], "hidden", True)


def with_sparkline(data, cell):
    extension = (
        '<extLst><ext uri="{05C60535-1F16-4fd2-B633-F4F36F0B64E0}" '
        'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">'
        '<x14:sparklineGroups xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main"><x14:sparklineGroup>'
        f"<x14:sparklines><x14:sparkline><xm:f>Sheet!{data}</xm:f><xm:sqref>{cell}</xm:sqref></x14:sparkline>"
        "</x14:sparklines></x14:sparklineGroup></x14:sparklineGroups></ext></extLst></worksheet>"
    )
    return with_text_replaced(book(), "xl/worksheets/sheet1.xml", "</worksheet>", extension)


def table(*rules):
    return {"func": "compare_table", "options": {"rules": list(rules)}}


DAMAGE = put("A2", value="Zed")


@pytest.mark.parametrize("last", [20, 1048576])
def test_validation_covers_the_least_range_and_stays_within_the_most(last, tmp_path):
    wanted = {
        "ranges": {"method": "spreadsheet_range", "ref": ["D2:D4", f"D2:D{last}"]},
        "type": {"method": "eq", "ref": "list"},
        "formula1": {"method": "str_set_eq", "ref": ["Pass", "Fail"]},
    }
    evaluator = table({"type": "data_validation", "sheet_idx": 0, "dv_props": [wanted]})
    right = [book(choices("D2:D4", "Fail,Pass")), book(choices("D2:D12")), book(choices(f"D2:D{last}"))]
    wrong = [book(choices(cells)) for cells in ("D2:D3", "D1:D4", "D2:E4", "D2:D4 E9")]
    wrong += [
        book(choices("D2:D4", "Pass")),
        book(choices("D2:D4"), DAMAGE),
        book(choices("D2:D4"), choices("A2", "x")),
    ]
    assert_grades(tmp_path, "a.xlsx", evaluator, book(), right, wrong)


def test_sparklines(tmp_path):
    gold = with_sparkline("B2:B4", "B5")
    wrong = [with_sparkline("B2:B3", "B5"), with_sparkline("B2:B4", "C5")]
    assert_grades(tmp_path, "a.xlsx", table({"type": "sparkline", **BOTH}), book(), [gold], wrong, gold)


def test_a_filter(tmp_path):
    gold = book(filtered("Ann", 3, 4))
    wrong = [book(filtered("Bo", 2, 4)), book(filtered("Ann", 3, 4), DAMAGE)]
    assert_grades(tmp_path, "a.xlsx", table({"type": "filter", **BOTH}), book(), [gold], wrong, gold)


def test_hidden_columns(tmp_path):
    evaluator = table({"type": "col_props", "props": ["hidden"], **BOTH})
    gold = book(hide("B"))
    assert_grades(tmp_path, "a.xlsx", evaluator, book(), [gold], [book(hide("C"))], gold)


def test_a_chart_is_compared_by_the_properties_named(tmp_path):
    evaluator = table({"type": "chart", "chart_props": ["type"], **BOTH})
    right = [book(chart(BarChart, 2, "Mine"))]
    wrong = [book(chart(LineChart, 2)), book(chart(BarChart, 3))]
    assert_grades(tmp_path, "a.xlsx", evaluator, book(), right, wrong, book(chart(BarChart, 2)))


@pytest.mark.parametrize(("method", "ref"), [("lt", 200), ("range.ee", [80, 120]), ("approx:20", 110)])
def test_a_zoom_may_be_the_default(method, ref, tmp_path):
    evaluator = table({"type": "zoom", "sheet_idx": 0, "method": method, "ref": ref})
    assert_grades(tmp_path, "a.xlsx", evaluator, book(zoom(260)), [book(), book(zoom(95))], [book(zoom(200))])


def test_a_rule_on_the_look_of_a_cell_does_not_free_its_value(tmp_path):
    wanted = {"font_bold": {"method": "eq", "ref": True}, "bgcolor": {"method": "eq", "ref": "FFFFFF00"}}
    evaluator = table({"type": "check_cell", "sheet_idx": 0, "coordinate": "A2", "props": wanted})
    marked = put("A2", font=Font(bold=True), fill=PatternFill("solid", "FFFF00"))
    wrong = [book(put("A2", font=Font(bold=True))), book(marked, DAMAGE)]
    assert_grades(tmp_path, "a.xlsx", evaluator, book(), [book(marked)], wrong)


@pytest.mark.parametrize("cells", ["D2:D3", ["D2:D3"], "D2 D3"])
def test_cells_that_include_the_gold_text(cells, tmp_path):
    def filled(first, second):
        return book(put("D2", value=first), put("D3", value=second))

    parts = [{"type": "includes", "range": cells, "ignore_case": True}]
    evaluator = table({"type": "sheet_fuzzy", "rules": parts, **BOTH})
    right, wrong = [filled("in ITALY", "Norway")], [filled("Italy", "Peru")]
    assert_grades(tmp_path, "a.xlsx", evaluator, book(), right, wrong, filled("Italy", "Norway"))


# Documents


def text(*edits):
    made = docx.Document()
    for words in (("First ", "part"), ("Second ", "part"), ("Last ", "part")):
        paragraph = made.add_paragraph()
        for word in words:
            paragraph.add_run(word)
    for edit in edits:
        edit(made)
    return saved(made)


def font(number, **properties):
    def edit(made):
        for run in made.paragraphs[number].runs:
            for name, value in properties.items():
                setattr(run.font, name, value)

    return edit


def layout(number, **properties):
    def edit(made):
        for name, value in properties.items():
            setattr(made.paragraphs[number].paragraph_format, name, value)

    return edit


def reword(made):
    made.paragraphs[0].runs[0].text = "Other "


def with_picture(colour):
    return lambda made: made.add_picture(io.BytesIO(picture(colour)))


def with_equation(notation, number=2):
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/math"
    equation = f'<m:oMath xmlns:m="{namespace}"><m:r><m:t>{notation}</m:t></m:r></m:oMath>'
    return lambda made: made.paragraphs[number]._p.append(parse_xml(equation))


def with_table(*colours):
    def edit(made):
        cells = made.add_table(1, 2).rows[0].cells
        for cell, word, colour in zip(cells, ("apple", "pear"), colours, strict=True):
            cell.paragraphs[0].add_run(word).font.color.rgb = RGBColor.from_string(colour)

    return edit


def test_a_struck_paragraph(tmp_path):
    gold = text(font(2, strike=True))
    wrong = [text(font(1, strike=True)), text(font(2, strike=True), font(0, bold=True))]
    assert_grades(tmp_path, "a.docx", {"func": "evaluate_strike_through_last_paragraph"}, text(), [gold], wrong, gold)


def test_highlighted_text(tmp_path):
    gold = text(font(1, highlight_color=WD_COLOR_INDEX.YELLOW))
    wrong = [text(font(0, highlight_color=WD_COLOR_INDEX.YELLOW))]
    assert_grades(tmp_path, "a.docx", {"func": "compare_highlighted_text"}, text(), [gold], wrong, gold)


def test_coloured_words_in_a_table(tmp_path):
    seed, gold = text(with_table("000000", "000000")), text(with_table("FF0000", "0000FF"))
    wrong = [text(with_table("0000FF", "FF0000")), text(with_table("FF0000", "000000"))]
    assert_grades(tmp_path, "a.docx", {"func": "evaluate_colored_words_in_tables"}, seed, [gold], wrong, gold)


def test_a_centred_first_line(tmp_path):
    first, second = (layout(number, alignment=WD_ALIGN_PARAGRAPH.CENTER) for number in (0, 1))
    wrong = [text(second), text(first, second), text(first, reword)]
    assert_grades(tmp_path, "a.docx", {"func": "is_first_line_centered"}, text(), [text(first)], wrong)


def test_three_line_spacings(tmp_path):
    def spaced(*spacings):
        return text(*(layout(number, line_spacing=spacing) for number, spacing in enumerate(spacings)))

    wrong = [spaced(1, 1.5, 2), spaced(1.15, 2, 1.5), spaced(Pt(40), 2, 1.5)]
    assert_grades(tmp_path, "a.docx", {"func": "evaluate_spacing"}, text(), [spaced(1, 2, 1.5)], wrong)


@pytest.mark.parametrize("function", ["compare_docx_images", "compare_contains_image"])
def test_an_inserted_picture(function, tmp_path):
    gold = text(with_picture("red"))
    wrong = [text(with_picture("blue")), text(with_picture("red"), reword)]
    assert_grades(tmp_path, "a.docx", {"func": function}, text(), [gold], wrong, gold)


def test_an_inserted_equation(tmp_path):
    gold = text(with_equation("x=1"))
    right, wrong = [gold], [text(with_equation("x=2")), text(with_equation("x=1", 1))]
    assert_grades(tmp_path, "a.docx", {"func": "compare_insert_equation"}, text(), right, wrong, gold)


@pytest.mark.parametrize("function", ["compare_docx_lines", "compare_unique_train_records"])
def test_lines_in_any_order(function, tmp_path):
    right, wrong = [document("b", "", "a")], [document("a"), document("a", "b", "c")]
    assert_grades(tmp_path, "a.docx", {"func": function}, document("a", "b", "c", "d"), right, wrong, document(*"ab"))


def test_the_first_lines(tmp_path):
    gold = document("a", "b")
    assert_grades(tmp_path, "a.docx", {"func": "compare_init_lines"}, document("a"), [gold], [document(*"ac")], gold)


# Slides


def slides(*edits):
    made = pptx.Presentation()
    for number in range(3):
        slide = made.slides.add_slide(made.slide_layouts[5])
        slide.shapes.title.text = f"Slide {number}"
        slide.shapes.add_picture(io.BytesIO(picture("red")), Pt(200), Pt(200), Pt(80), Pt(60))
        slide.shapes.add_table(1, 1, Pt(20), Pt(150), Pt(100), Pt(30))
    for edit in edits:
        edit(made.slides)
    return saved(made)


def placed(slide, shape, *box):
    def edit(all_slides):
        found = all_slides[slide].shapes[shape]
        found.left, found.top, found.width, found.height = map(Pt, box)

    return edit


def background(colour, *numbers):
    def edit(all_slides):
        for number in numbers or range(3):
            all_slides[number].background.fill.solid()
            all_slides[number].background.fill.fore_color.rgb = pptx.dml.color.RGBColor.from_string(colour)

    return edit


def retitle(all_slides):
    all_slides[2].shapes.title.text = "Other"


def test_a_transition(tmp_path):
    def with_transition(number, kind):
        transition = f"<p:transition><p:{kind}/></p:transition></p:sld>"
        return with_text_replaced(slides(), f"ppt/slides/slide{number}.xml", "</p:sld>", transition)

    evaluator = {"func": "check_transition", "expected": rule(slide_idx=0, transition_type="dissolve")}
    wrong = [with_transition(1, "fade"), with_transition(2, "dissolve")]
    assert_grades(tmp_path, "a.pptx", evaluator, slides(), [with_transition(1, "dissolve")], wrong)


@pytest.mark.parametrize("colour", ["0000FF", "FFFFFF"])
def test_a_background_on_every_slide(colour, tmp_path):
    evaluator = {"func": "evaluate_presentation_fill_to_rgb_distance", "expected": rule(rgb=[*bytes.fromhex(colour)])}
    green = background("00FF00")
    wrong = [slides(green, background(colour, 0, 1)), slides(background(colour), retitle)]
    assert_grades(tmp_path, "a.pptx", evaluator, slides(green), [slides(background(colour))], wrong)


def test_a_picture_stretched_over_its_slide(tmp_path):
    right = [slides(placed(0, 1, 0, 0, 720, 540)), slides(placed(0, 1, -10, 10, 730, 520))]
    wrong = [slides(placed(0, 1, 0, 0, 360, 540)), slides(placed(0, 1, 90, 0, 720, 540))]
    assert_grades(tmp_path, "a.pptx", {"func": "check_image_stretch_and_center"}, slides(), right, wrong, slides())


@pytest.mark.parametrize(
    ("option", "right", "short"),
    [
        ("examine_title_bottom_position", (0, 0, 36, 400, 648, 90), (0, 0, 36, 100, 648, 90)),
        ("examine_table_bottom_position", (2, 2, 20, 400, 100, 30), (2, 2, 20, 200, 100, 30)),
        ("examine_right_position", (1, 1, 600, 200, 80, 60), (1, 1, 250, 200, 80, 60)),
        ("examine_top_position", (1, 1, 200, 0, 80, 60), (1, 1, 200, 180, 80, 60)),
    ],
)
def test_a_moved_shape(option, right, short, tmp_path):
    evaluator = {"func": "compare_pptx_files", "options": {option: True}}
    wrong = [slides(placed(*short)), slides(placed(*right), retitle)]
    assert_grades(tmp_path, "a.pptx", evaluator, slides(), [slides(placed(*right))], wrong, slides())


# Other files


@pytest.mark.parametrize(("relation", "right", "wrong"), [("eq", 2, 3), ("lt", 1, 2), ("gt", 3, 2)])
def test_the_number_of_pages(relation, right, wrong, tmp_path):
    def pages(count):
        writer, file = PdfWriter(), io.BytesIO()
        for _ in range(count):
            writer.add_blank_page(100, 100)
        writer.write(file)
        return file.getvalue()

    evaluator = {"func": "check_pdf_pages", "expected": rule(relation=relation, ref_value=2)}
    assert_grades(tmp_path, "a.pdf", evaluator, None, [pages(right)], [pages(wrong)])


def test_a_setting_in_a_comment_is_not_set(tmp_path):
    evaluator = {"func": "check_config_status", "expected": rule(key="undo", value="9")}
    wrong = [b"# (undo 9)\n(undo 5)\n", b"(undo-levels 9)\n"]
    assert_grades(tmp_path, "gimprc", evaluator, None, [b"(view\n    (undo 9))\n"], wrong)


@pytest.mark.parametrize(
    ("function", "file", "unexpected", "seed", "right"),
    [
        ("check_csv", "a.csv", [{"a": "x"}], b"a,b\nx,1\ny,2\n", [b"a,b\ny,2\n"]),
        (
            "check_json",
            "a.json",
            [{"key": ["a", "b"], "method": "eq", "ref": 1}],
            b'{"a": {"b": 1}}',
            [b'{"a": {"b": 2}}', b'{"a": {}}', b"{}"],
        ),
        ("check_thunderbird_prefs", "prefs.js", {"a": {"method": "eq", "ref": 1}}, b'user_pref("a", 1);', [b"// \n"]),
    ],
)
def test_deleting_the_file_does_not_remove_what_is_unexpected(function, file, unexpected, seed, right, tmp_path):
    assert_grades(tmp_path, file, {"func": function, "expected": rule(unexpect=unexpected)}, seed, right, [])
