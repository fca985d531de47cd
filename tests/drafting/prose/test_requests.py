"""Requests that leave something open: each is the prompt, the example, other right outcomes, and wrong ones."""

import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.enum.text import WD_COLOR_INDEX as Marker
from docx.shared import Pt
from pptx.dml.color import RGBColor

from tests.drafting.prose.files import (
    background,
    check_verdicts,
    deck,
    footer,
    inserted,
    picture,
    placed,
    report,
    setting,
    slide,
    transition,
    word,
)


def comment(text, author="Ann", at=1):
    return lambda made: made.add_comment(made.paragraphs[at].runs, text, author)


def notes(text, index=0):
    return setting(lambda made: made.slides[index].notes_slide.notes_text_frame, text=text)


def spaced(**values):
    return setting(lambda made: made.paragraphs[1].paragraph_format, **values)


def margins(points):
    return setting(lambda made: made.sections[0], left_margin=Pt(points), right_margin=Pt(points))


def opening(text):
    return setting(lambda made: made.paragraphs[1], text=text)


def points(text):
    return setting(lambda made: made.slides[0].placeholders[1], text=text)


def logo(colour="blue", width=100):
    return lambda made: made.add_picture(picture(colour), Pt(width))


def row(*texts):
    def edit(made):
        for cell, text in zip(made.tables[0].add_row().cells, texts, strict=True):
            cell.text = text

    return edit


def styled(at, style, **font):
    def edit(made):
        made.paragraphs[at].style = style
        setting(lambda _: made.styles[style].font, **font)(made)

    return edit


def table(*texts, width=2):
    def edit(made):
        for cell, text in zip(made.add_table(len(texts) // width, width)._cells, texts, strict=True):
            cell.text = text

    return edit


def turned(made):
    section = made.sections[0]
    section.page_width, section.page_height = section.page_height, section.page_width


def both(*edits):
    return lambda made: [edit(made) for edit in edits]


def box(text, left=50):
    def edit(made):
        shapes = made.slides[0].shapes
        shape = shapes.add_textbox(Pt(left), Pt(480), Pt(150), Pt(40))
        shape.text_frame.text = text

    return edit


def reordered(*order):
    def edit(made):
        slides = made.slides._sldIdLst
        slides[:] = [slides[index] for index in order]

    return edit


def upright(scales):
    def edit(made):
        made.slide_width, made.slide_height = made.slide_height, made.slide_width
        if scales:
            placed(left=195, top=293, width=150, height=133)(made)

    return edit


def title(text, colour=None):
    def edit(made):
        made.slides[1].shapes.title.text = text
        if colour:
            made.slides[1].shapes.title.text_frame.paragraphs[0].runs[0].font.color.rgb = RGBColor.from_string(colour)

    return edit


DOCUMENTS = {
    "a heading's style": (
        "Make the last line a heading.",
        styled(7, "Heading 1"),
        [],
        [styled(6, "Heading 1"), styled(7, "List Bullet")],
    ),
    "a table": ("Add a table with A, B over 1, 2 at the end.", table(*"AB12"), [], [table(*"A1B2"), table(*"AB")]),
    "landscape": ("Turn the pages to landscape.", turned, [], [both(turned, margins(10))]),
    "a footer with a number": (
        'Put "Fair" and the page number in the footer.',
        footer("Fair ", "PAGE"),
        [footer("Fair - ", "PAGE"), footer("Fair\tPage ", "PAGE", Align.CENTER)],
        [footer("Fair 1"), footer("", "PAGE"), footer("Fair ", "PAGE", part="header")],
    ),
    "a footer that is spelled out": (
        'The footer must read "Fair | " and then the page number.',
        footer("Fair | ", "PAGE"),
        [],
        [footer("Fair ", "PAGE")],
    ),
    "bold page numbers": (
        "Add page numbers in bold.",
        both(footer("", "PAGE"), setting(lambda made: made.styles["Footer"].font, bold=True)),
        [],
        [footer("", "PAGE")],
    ),
    "left page numbers": ("Number the pages, bottom left.", footer("", "PAGE"), [], [footer("", "PAGE", Align.RIGHT)]),
    "a line that is not centred": (
        'Add a left-aligned line "Welcome" before the opening.',
        inserted(1, "Welcome"),
        [],
        [lambda made: setattr(inserted(1, "Welcome")(made), "alignment", Align.CENTER)],
    ),
    "a line that is no heading": (
        'Add the sentence "Bring cash" before the prices.',
        inserted(6, "Bring cash"),
        [],
        [inserted(6, "Bring cash", "Heading 1"), both(inserted(6, "Bring cash"), inserted(6, "Bring cash"))],
    ),
    "any highlight": (
        "Highlight the date in the opening.",
        word("3 May", highlight_color=Marker.YELLOW),
        [word("3 May", highlight_color=Marker.BRIGHT_GREEN)],
        [word("3 May", highlight_color=Marker.WHITE), word("mill", highlight_color=Marker.YELLOW), word("3 May")],
    ),
    "a named highlight": (
        "Highlight the date in yellow.",
        word("3 May", highlight_color=Marker.YELLOW),
        [],
        [word("3 May", highlight_color=Marker.BRIGHT_GREEN)],
    ),
    "any colour": (
        "Give the date a different colour.",
        word("3 May", "FF0000"),
        [word("3 May", "0000FF")],
        [word("3 May", "FFFFFF"), word("3 May", "000000")],
    ),
    "a red word": (
        "Make the date red.",
        word("3 May", "FF0000"),
        [word("3 May", "C9211E")],
        [word("3 May", "0000FF"), word("3 May at", "FF0000")],
    ),
    "more spacing": (
        "Increase the line spacing of the opening.",
        spaced(line_spacing=1.5),
        [spaced(line_spacing=2.0)],
        [spaced(line_spacing=1.0)],
    ),
    "a given spacing": ("Increase the line spacing to 1.5.", spaced(line_spacing=1.5), [], [spaced(line_spacing=2.0)]),
    "an indent": (
        "Indent the opening paragraph.",
        spaced(left_indent=Pt(36)),
        [spaced(left_indent=Pt(20))],
        [spaced(left_indent=Pt(-20)), spaced(left_indent=Pt(500))],
    ),
    "a given indent": ("Indent it half an inch.", spaced(left_indent=Pt(36)), [], [spaced(left_indent=Pt(20))]),
    "narrower margins": ("Make the side margins narrower.", margins(36), [margins(50)], [margins(100), margins(0)]),
    "a comment": (
        'Add the comment "Check the date" to the opening.',
        comment("Check the date"),
        [comment("Check the date", "Bo")],
        [comment("Fine"), comment("Check the date", at=6)],
    ),
    "a comment's author": (
        'As Ann, add the comment "Check the date".',
        comment("Check the date"),
        [],
        [comment("Check the date", "Bo")],
    ),
    "a comment in own words": (
        "Leave a short note as a comment on the opening, saying that Otto must confirm.",
        comment("Otto still has to confirm this."),
        [comment("Waiting for Otto", "Bo")],
        [comment("Fine"), comment("")],
    ),
    "a rewording": (
        "Rephrase the opening sentence, and keep the date.",
        opening("Join us at the old mill on 3 May for the fair."),
        [opening("On 3 May the old mill hosts our fair.")],
        [opening(""), opening("The fair opens soon."), word("3 May", bold=True)],
    ),
    "a replacement": (
        "Change old mill to town hall.",
        opening("The fair opens on 3 May at the town hall."),
        [],
        [opening("The fair opens on 3 May at the hall."), opening("On 3 May the fair opens at the town hall.")],
    ),
    "an item of a list": (
        "Add Tables to the bullet list.",
        inserted(5, "Tables", "List Bullet"),
        [inserted(2, "Tables", "List Bullet"), inserted(3, "Tables", "List Bullet")],
        [inserted(7, "Tables", "List Bullet"), inserted(5, "Tables"), inserted(3, "Stools", "List Bullet")],
    ),
    "an item stays an item": (
        "Add Tables after Lights.",
        inserted(5, "Tables", "List Bullet"),
        [],
        [inserted(2, "Tables", "List Bullet"), inserted(5, "Tables")],
    ),
    "a header": (
        'Put "Draft" in the header.',
        footer("Draft", part="header"),
        [footer("Draft", alignment=Align.CENTER, part="header")],
        [footer("Draft"), footer("Final", part="header")],
    ),
    "a header's side": (
        'Put "Draft" at the top right of each page.',
        footer("Draft", alignment=Align.RIGHT, part="header"),
        [],
        [footer("Draft", part="header")],
    ),
    "a centred line": (
        'Add a centred line "Welcome" before the opening.',
        lambda made: setattr(inserted(1, "Welcome")(made), "alignment", Align.CENTER),
        [],
        [inserted(1, "Welcome")],
    ),
    "centred page numbers": (
        "Add page numbers at the bottom centre.",
        footer("", "PAGE", Align.CENTER),
        [footer("Page ", "PAGE", Align.CENTER)],
        [footer("", "PAGE"), footer("1", None, Align.CENTER)],
    ),
    "a picture": ("Add the logo at the end.", logo(), [logo(width=200)], [logo("red"), logo(width=1)]),
    "a row": ("Add a row Chair, 5 at the end.", row("Chair", "5"), [], [row("5", "Chair"), row("Chair", "")]),
}

SLIDES = {
    "a box": (
        'Add a text box "Draft" to slide 1.',
        box("Draft"),
        [box("Draft", 400)],
        [both(box("Draft"), box("Draft"))],
    ),
    "an order": ("Swap the two slides.", reordered(1, 0), [], [reordered(1)]),
    "a removal": ("Delete the first slide.", reordered(1), [], [reordered(0), reordered(1, 0)]),
    "upright": ("Set my slides upright.", upright(True), [upright(False)], [placed(left=195)]),
    "a new title in red": (
        'Retitle slide 2 "Budget", in red.',
        title("Budget", "FF0000"),
        [title("Budget", "C9211E")],
        [title("Budget"), title("Costs", "FF0000"), title("Budget", "0000FF")],
    ),
    "a new title": ('Retitle slide 2 "Budget".', title("Budget"), [], [title("Budget", "FFFFFF"), title("Budgets")]),
    "to a side": (
        "Move the picture on slide 1 to the right side.",
        placed(left=500),
        [placed(left=450), placed(left=520, top=200)],
        [placed(left=10), placed(left=280), placed(left=700), placed(left=500, top=600), placed(left=500, width=20)],
    ),
    "to the top": (
        "Move the picture to the top of the slide.",
        placed(top=0, left=250),
        [placed(top=30)],
        [placed(top=400), placed(top=200), placed(top=-90)],
    ),
    "to the middle": (
        "Move the picture to the middle of the slide.",
        placed(left=260, top=120),
        [placed(left=270, top=130)],
        [placed(left=400, top=120), placed(top=210)],
    ),
    "to a measure": ("Move the picture to 2 cm from the top.", placed(top=57), [], [placed(top=30)]),
    "in line with another": (
        "Move the picture to the right, to line up with the title's edge.",
        placed(left=484),
        [],
        [placed(left=450)],
    ),
    "a bigger picture": (
        "Make the picture bigger.",
        placed(width=300, height=150),
        [placed(width=400, height=200, left=160, top=170)],
        [placed(width=100, height=50), placed(width=2000, height=1000), placed(width=300, height=150, left=800)],
    ),
    "a given height": (
        "Make the picture 5.3 cm high.",
        placed(width=300, height=150),
        [placed(height=150)],
        [placed(width=400, height=200), placed(width=300)],
    ),
    "a background": (
        "Make the background of all slides yellow.",
        background("FFFF00", 0, 1),
        [background("FFF200", 0, 1)],
        [background("FFFF00", 0), background("00FF00", 0, 1)],
    ),
    "any transition": ("Give slide 1 a transition.", transition("fade"), [transition("wipe")], [transition("fade", 1)]),
    "a named transition": ('Give slide 1 the transition "dissolve".', transition("dissolve"), [], [transition("wipe")]),
    "notes": (
        'Add the note "Greet Otto" to slide 1.',
        notes("Greet Otto"),
        [],
        [notes("Greet Ann"), notes("Greet Otto", 1)],
    ),
    "notes in own words": (
        "Add speaker notes to slide 1 that mention Otto.",
        notes("Remember to thank Otto for the tents."),
        [notes("Otto lent us these.")],
        [notes("Say hello."), notes("Otto lent us these.", 1)],
    ),
    "a point": (
        "Add Tables to the list on slide 1.",
        points("Tents\nChairs\nLights\nTables"),
        [points("Tables\nTents\nChairs\nLights")],
        [points("Tents\nChairs\nTables"), points("Chairs\nTents\nLights\nTables")],
    ),
    "a slide's layout": (
        'Add a last slide titled "Thanks" that says "See you".',
        slide("Thanks", "See you"),
        [slide("Thanks", "See you", 0), slide("Thanks", "See you", 5)],
        [slide("Thanks"), slide("See you", "Thanks")],
    ),
}


def check(folder, file, prompt, end, passes, fails):
    check_verdicts(folder, prompt, file(), file(end), [*map(file, passes)], [*map(file, fails)])


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents(name, tmp_path):
    check(tmp_path, report, *DOCUMENTS[name])


@pytest.mark.parametrize("name", SLIDES)
def test_slides(name, tmp_path):
    check(tmp_path, deck, *SLIDES[name])


def test_a_typed_placeholder_is_no_page_number(tmp_path):
    end = report(footer("Page {page}"))
    check_verdicts(tmp_path, 'Put "Page {page}" in the footer.', report(), end, [], [report(footer("Page"))])


def listed(style):
    """Makes the last paragraph an item, with the numbering of the report's bullets."""

    def edit(made):
        paragraph = made.paragraphs[-1]
        paragraph.style = style
        number = made.styles["List Bullet"].element.pPr.numPr.numId.val
        paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = number

    return edit


@pytest.mark.parametrize(("example", "other"), [("List Bullet", "Normal"), ("Normal", "List Bullet")])
def test_a_list_may_be_made_with_a_style_or_without(tmp_path, example, other):
    passes, fails = [report(listed(other))], [report(listed("Heading 1"))]
    check_verdicts(tmp_path, "Make the last line a bullet.", report(), report(listed(example)), passes, fails)


def test_the_wording_may_be_left_open_by_a_prompt_that_holds_the_examples(tmp_path):
    prompt = "Under Costs, say that parking costs 6 euros a day. Word it however you like."
    end, other, wrong = (
        report(inserted(6, text))
        for text in ("Parking costs 6 euros a day.", "Drivers pay 6 euros daily.", "Parking costs 8 euros a day.")
    )
    check_verdicts(tmp_path, prompt, report(), end, [other], [wrong])
