"""Documents and presentations that use most of what the views show, made by python-docx and python-pptx."""

import copy
import io

import docx
import pptx
from docx.enum.section import WD_ORIENT, WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_BREAK, WD_COLOR_INDEX, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor as SlideColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches


def png(color="red"):
    stream = io.BytesIO()
    Image.new("RGB", (8, 6), color).save(stream, "PNG")
    stream.seek(0)
    return stream


def saved(file):
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


def add_formatted_text(document):
    document.add_heading("Harvest report", 0)
    document.add_heading("Yields", 1)
    paragraph = document.add_paragraph("Plain,  two spaces,\ta tab\nand a break: ")
    for name in ("bold", "italic", "underline", "strike", "superscript", "subscript"):
        setattr(paragraph.add_run(name).font, name, True)
    font = paragraph.add_run(" café <&> 日本").font
    font.name, font.size, font.color.rgb = "Liberation Mono", Pt(10.5), RGBColor(0x12, 0x34, 0x56)
    paragraph.add_run("marked").font.highlight_color = WD_COLOR_INDEX.YELLOW
    paragraph.add_run("secret").font.hidden = True
    document.add_paragraph()
    for alignment in (WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT, WD_ALIGN_PARAGRAPH.JUSTIFY):
        document.add_paragraph(alignment.name).alignment = alignment
    layout = document.add_paragraph("Spaced").paragraph_format
    layout.line_spacing, layout.space_before, layout.space_after = 2, Pt(7), Pt(3)
    layout.left_indent, layout.right_indent, layout.first_line_indent = Pt(36), Pt(18), Pt(-9)
    layout.tab_stops.add_tab_stop(Pt(300), WD_TAB_ALIGNMENT.RIGHT)


def text_document():
    """Only text and its formatting."""
    document = docx.Document()
    add_formatted_text(document)
    return document


def add_tables(document):
    table = document.add_table(3, 3, "Light Shading Accent 1")
    for number, cell in enumerate(table._cells):
        cell.text = f"cell {number}"
    document.add_paragraph("Between")
    table = document.add_table(3, 3, "Table Grid")
    table.cell(0, 0).merge(table.cell(1, 1)).text = "merged"
    table.cell(2, 0).text = "below"
    table.cell(2, 2).add_table(1, 2).cell(0, 1).text = "nested"


def rich_document():
    document = text_document()
    for style in ("List Bullet", "List Bullet 2", "List Number", "Quote", "Caption"):
        document.add_paragraph("In " + style, style)
    document.add_picture(png(), width=Pt(80))
    document.add_comment(document.add_paragraph("Remarked").runs, "Check this", "Reviewer")
    document.add_page_break()
    document.add_paragraph("Second page").add_run().add_break(WD_BREAK.PAGE)
    run = document.add_paragraph("Third page").add_run()
    run.add_break(WD_BREAK.PAGE)
    run.add_text("Fourth page")
    run = document.add_paragraph().add_run()
    run.add_break(WD_BREAK.PAGE)
    run.add_text("Fifth page")
    document.add_paragraph("Sixth page").paragraph_format.page_break_before = True
    section = document.sections[0]
    section.header.paragraphs[0].text = "Running head"
    field = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>9</w:t></w:r></w:fldSimple>'
    section.footer.paragraphs[0]._p.append(parse_xml(field))
    section.different_first_page_header_footer = True
    section.first_page_header.paragraphs[0].text = "First head"
    section = document.add_section(WD_SECTION.NEW_PAGE)
    section.different_first_page_header_footer = False
    section.orientation, section.page_width, section.page_height = WD_ORIENT.LANDSCAPE, Pt(792), Pt(612)
    document.add_paragraph("Sideways")
    add_tables(document)
    return document


def add_drawings(slide):
    shapes = slide.shapes
    shapes.add_picture(png(), Inches(1), Inches(2), Inches(2))
    shapes.add_textbox(Inches(4), Inches(2), Inches(3), Inches(1)).text = "Loose words"
    frame = shapes.add_textbox(Inches(4), Inches(3), Inches(3), Inches(1)).text_frame
    frame.text, frame.word_wrap, frame.vertical_anchor = "Wrapped words", True, MSO_ANCHOR.MIDDLE
    oval = shapes.add_shape(MSO_SHAPE.OVAL, Inches(1), Inches(5), Inches(2), Inches(1))
    oval.text, oval.rotation = "Turned", 30
    oval.fill.solid()
    oval.fill.fore_color.theme_color, oval.fill.fore_color.brightness = MSO_THEME_COLOR.ACCENT_2, 0.4
    group = shapes.add_group_shape()
    for left in (5, 7):
        group.shapes.add_shape(MSO_SHAPE.RECTANGLE, Inches(left), Inches(5), Inches(1), Inches(1))
    group.width = Inches(4)
    shapes.add_connector(MSO_CONNECTOR.STRAIGHT, Inches(1), Inches(7), Inches(4), Inches(6.5))


def add_figures(slide):
    table = slide.shapes.add_table(3, 3, Inches(1), Inches(1.5), Inches(6), Inches(1)).table
    table.cell(1, 0).merge(table.cell(2, 1))
    for row, column in ((0, 0), (0, 1), (0, 2), (1, 0), (2, 2)):
        table.cell(row, column).text = f"cell {row}{column}"
    data = CategoryChartData()
    data.categories = ["Spring", "Autumn"]
    data.add_series("Apples", (1, 2.5))
    data.add_series("Pears", (3, 4))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Inches(1), Inches(4), Inches(6), Inches(3), data)


def add_footers(slide):
    date, footer, number = (copy.deepcopy(shape._element) for shape in list(slide.slide_layout.placeholders)[-3:])
    for element in (date, footer, number):
        slide.shapes._spTree.append(element)
    slide.shapes[-2].text = "Orchard trust"


def add_motion(slide):
    """A fade into the slide, and one click that makes its title appear."""
    start = '<p:stCondLst><p:cond delay="0"/></p:stCondLst>'
    target = f'<p:tgtEl><p:spTgt spid="{slide.shapes.title.shape_id}"/></p:tgtEl>'
    names = "<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>"
    node = f'<p:set><p:cBhvr><p:cTn dur="1"/>{target}{names}</p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>'
    effect = 'presetID="1" presetClass="entr" nodeType="clickEffect"'
    for tag, role in (
        ("par", effect),
        ("par", ""),
        ("par", ""),
        ("seq", 'nodeType="mainSeq"'),
        ("par", 'nodeType="tmRoot"'),
    ):
        node = f"<p:{tag}><p:cTn {role}>{start}<p:childTnLst>{node}</p:childTnLst></p:cTn></p:{tag}>"
    namespace = f'xmlns:p="{slide._element.nsmap["p"]}"'
    slide._element.append(parse_xml(f"<p:transition {namespace}><p:fade/></p:transition>"))
    slide._element.append(parse_xml(f"<p:timing {namespace}><p:tnLst>{node}</p:tnLst></p:timing>"))


def rich_presentation():
    presentation = pptx.Presentation()
    slides = [presentation.slides.add_slide(presentation.slide_layouts[layout]) for layout in (0, 1, 5, 5, 3)]
    for slide, title in zip(slides, ("Harvest", "Plan", "Drawings", "Figures", "Spare"), strict=True):
        slide.shapes.title.text = title
    slides[0].placeholders[1].text = "A year\vin the orchard"
    slides[0].background.fill.solid()
    slides[0].background.fill.fore_color.rgb = SlideColor(0, 0x80, 0xFF)
    frame = slides[1].placeholders[1].text_frame
    frame.text = "Prune\n\nPick\nPress"
    frame.paragraphs[2].level, frame.paragraphs[3].alignment = 1, PP_ALIGN.RIGHT
    run = frame.paragraphs[0].add_run()
    run.text, run.font.bold, run.font.size, run.font.color.rgb = " early", True, Pt(20), SlideColor(0xFF, 0, 0)
    run = frame.paragraphs[3].add_run()
    run.text, run.hyperlink.address = " guide", "https://example.org"
    slides[1].notes_slide.notes_text_frame.text = "Speak slowly\nThen pause"
    add_motion(slides[0])
    add_footers(slides[1])
    add_drawings(slides[2])
    add_figures(slides[3])
    slides[4].placeholders[2].text = "Right column"
    slides[4]._element.set("show", "0")
    return presentation
