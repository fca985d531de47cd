"""One report and one deck, and the edits that people make to them."""

import io
from functools import cache

import docx
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.util import Pt

from reac.drafting.mending import audit
from tests.drafting.scoring import Case, score

OPENING = "The fair opens on 3 May at the old mill."


def picture(colour="blue"):
    data = io.BytesIO()
    Image.new("RGB", (40, 20), colour).save(data, "PNG")
    return io.BytesIO(data.getvalue())


@cache
def template():
    """python-docx's, less the hundreds of styles that make it slow to read."""
    made, data = docx.Document(), io.BytesIO()
    for style in list(made.styles):
        if style.name not in ("Normal", "Heading 1", "List Bullet", "Header", "Footer"):
            style.delete()
    made.styles.element.remove(made.styles.latent_styles.element)
    made.save(data)
    return data.getvalue()


def report(*edits):
    def write(path):
        made = docx.Document(io.BytesIO(template()))
        made.add_heading("Plan", 1)
        made.add_paragraph(OPENING)
        for item in ("Tents", "Chairs", "Lights"):
            made.add_paragraph(item, "List Bullet")
        made.add_heading("Costs", 1)
        made.add_paragraph("Prices are fixed.")
        table = made.add_table(2, 2)
        for cell, text in zip(table._cells, ("Item", "Price", "Tent", "40"), strict=True):
            cell.text = text
        made.add_paragraph("Thank you.")
        for edit in edits:
            edit(made)
        made.save(str(path))

    write.file = "report.docx"
    return write


def deck(*edits):
    """Of 720 by 540 points. The first slide has a title, a list and a picture."""

    def write(path):
        made = pptx.Presentation()
        slide("Plan", "Tents\nChairs\nLights")(made)
        slide("Costs", "Prices are fixed")(made)
        made.slides[0].shapes.add_picture(picture(), Pt(260), Pt(220), Pt(200), Pt(100))
        for edit in edits:
            edit(made)
        made.save(str(path))

    write.file = "deck.pptx"
    return write


def slide(title, body=None, layout=1):
    def edit(made):
        new = made.slides.add_slide(made.slide_layouts[layout])
        new.shapes.title.text = title
        if body and layout == 5:
            new.shapes.add_textbox(Pt(50), Pt(150), Pt(500), Pt(200)).text_frame.text = body
        elif body:
            new.placeholders[1].text = body

    return edit


def setting(find, **values):
    def edit(made):
        for name, value in values.items():
            setattr(find(made), name, value)

    return edit


def placed(**points):
    return setting(lambda made: made.slides[0].shapes[2], **{key: Pt(value) for key, value in points.items()})


def background(colour, *slides):
    def edit(made):
        for index in slides:
            made.slides[index].background.fill.solid()
            made.slides[index].background.fill.fore_color.rgb = RGBColor.from_string(colour)

    return edit


def transition(effect, index=0):
    markup = f"<p:transition {pptx.oxml.ns.nsdecls('p')}><p:{effect}/></p:transition>"
    return lambda made: made.slides[index]._element.append(pptx.oxml.parse_xml(markup))


def word(text, colour=None, **font):
    """Formats some words of the report's opening."""

    def edit(made):
        paragraph = made.paragraphs[1]
        before, _, after = paragraph.text.partition(text)
        paragraph.text = before
        run = paragraph.add_run(text)
        setting(lambda _: run.font, **font)(made)
        if colour:
            run.font.color.rgb = docx.shared.RGBColor.from_string(colour)
        paragraph.add_run(after)

    return edit


def inserted(at, text, style=None):
    return lambda made: made.paragraphs[at].insert_paragraph_before(text, style)


def footer(text="", field=None, alignment=None, part="footer"):
    def edit(made):
        paragraph = getattr(made.sections[0], part).paragraphs[0]
        paragraph.text, paragraph.alignment = text, alignment
        if field:
            markup = f'<w:fldSimple {nsdecls("w")} w:instr="{field}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
            paragraph._p.append(parse_xml(markup))

    return edit


def check_verdicts(folder, prompt, seed, end, passes, fails):
    """The draft is right about every outcome, and where it leaves something open, it audits clean."""
    others = ([{end.file: file} for file in each] for each in (passes, fails))
    result = score(Case(prompt, {end.file: seed}, {end.file: end}, *others), folder)
    if passes:
        found = audit(folder / "task")
        assert (found.survivors, found.false_fails) == ((), ()), result.text
