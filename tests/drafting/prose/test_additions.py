"""The look and the place of new paragraphs and shapes, and page breaks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import docx
import pptx
import pytest
from docx.shared import RGBColor
from pptx.util import Pt

import reac
from reac.drafting.mending import audit
from tests.drafting.scoring import Case, drafted, in_file, score

Writer = Callable[[Path], None]


def deck(*place: int, wraps: bool = False, bold: bool = False, shape: int = 0) -> Writer:
    def write(path: Path) -> None:
        made = pptx.Presentation()
        slide = made.slides.add_slide(made.slide_layouts[5])
        slide.shapes.title.text = "Plan"
        if place:
            box = [*map(Pt, place), Pt(150), Pt(40)]
            frame = (slide.shapes.add_shape(shape, *box) if shape else slide.shapes.add_textbox(*box)).text_frame
            frame.text, frame.word_wrap = "Draft", wraps
            frame.paragraphs[0].runs[0].font.bold = bold or None
        made.save(str(path))

    return write


def document(*texts: str, **font: Any) -> Writer:
    """`|` is a typed page break, `^` starts a paragraph on a new page, and the last paragraph takes the font."""

    def write(path: Path) -> None:
        made = docx.Document()
        for text in texts:
            paragraph = made.add_page_break() if text == "|" else made.add_paragraph(text.lstrip("^"))
            paragraph.paragraph_format.page_break_before = text.startswith("^") or None
        if font:
            paragraph.runs[0].font.name = font["name"]
            paragraph.runs[0].font.color.rgb = RGBColor.from_string(font.get("color", "000000"))
        made.save(str(path))

    return write


CASES: dict[str, tuple[str, str, Writer, Writer, list[Writer], list[Writer]]] = {
    "a corner": (
        "d.pptx",
        "Add a text box Draft at the bottom left.",
        deck(),
        deck(24, 470),
        [deck(50, 440), deck(0, 490, wraps=True)],
        [deck(470, 0), deck(470, 470), deck(24, 200), deck(24, 600), deck(-300, 470)],
    ),
    "an edge": ("d.pptx", "Add Draft at the bottom.", deck(), deck(24, 470), [deck(400, 480)], [deck(24, 100)]),
    "no place": ("d.pptx", "Add a text box Draft.", deck(), deck(24, 470), [deck(400, 0)], [deck(900, 100)]),
    "a quoted word of place": ("d.pptx", 'Add Draft, for "Top ten".', deck(), deck(24, 470), [deck(400, 0)], []),
    "a measure": ("d.pptx", "Add Draft 2 cm from the left.", deck(), deck(57, 470), [deck(56, 470)], [deck(90, 470)]),
    "a slide in a file": ("d.pptx", "Add Draft to slide 1 in d.pptx.", deck(), deck(24, 470), [deck(400, 0)], []),
    "a size alone": (
        "d.pptx",
        "Add Draft, 5.3 cm wide.",
        deck(),
        deck(24, 470, wraps=True),
        [deck(400, 0, wraps=True)],
        [],
    ),
    "a look and a corner": (
        "d.pptx",
        "Add Draft in bold at the bottom left.",
        deck(),
        deck(24, 470, bold=True),
        [deck(40, 450, bold=True)],
        [deck(24, 470), deck(470, 0, bold=True)],
    ),
    "an outline": (
        "d.pptx",
        "Add an oval that says Draft.",
        deck(),
        deck(24, 470, shape=9),
        [deck(200, 200, shape=9)],
        [deck(24, 470, shape=1)],
    ),
    "a font": (
        "r.docx",
        "Add a closing line Thanks in Georgia.",
        document("A"),
        document("A", "Thanks", name="Georgia"),
        [],
        [document("A", "Thanks"), document("A", "Thanks", name="Georgia", color="FFFFFF")],
    ),
    "a font's name as text": (
        "r.docx",
        "Add the line Visit Georgia.",
        document("A"),
        document("A", "Visit Georgia", name="Georgia"),
        [document("A", "Visit Georgia")],
        [document("A", "^Visit Georgia")],
    ),
    "the font of new wording": (
        "r.docx",
        "Change Bye to Thanks, in Georgia.",
        document("A", "Bye"),
        document("A", "Thanks", name="Georgia"),
        [],
        [document("A", "Thanks")],
    ),
    "the font of a new file": (
        "r.docx",
        "Write Thanks in r.docx, in Georgia.",
        None,
        document("Thanks", name="Georgia"),
        [],
        [document("Thanks")],
    ),
    "a break as a property": (
        "r.docx",
        "Add Annex on a new page.",
        document("A", "Z"),
        document("A", "^Annex", "Z"),
        [document("A", "|", "Annex", "Z")],
        [document("A", "Annex", "Z"), document("A", "", "Annex", "Z"), document("A", "Z", "|", "Annex")],
    ),
    "a typed break": (
        "r.docx",
        "Add Annex on a new page.",
        document("A"),
        document("A", "|", "Annex"),
        [document("A", "^Annex")],
        [document("A", "Annex"), document("A", "|", "|", "Annex")],
    ),
    "two breaks as properties": (
        "r.docx",
        "Start B and C on new pages.",
        document("A", "B", "C"),
        document("A", "^B", "^C"),
        [document("A", "|", "B", "|", "C")],
        [document("A", "|", "B", "C"), document("", "A", "^B", "^C")],
    ),
    "a break before old text": (
        "r.docx",
        "Start Annex on a new page.",
        document("A", "Annex", "Z"),
        document("A", "^Annex", "Z"),
        [document("A", "|", "Annex", "Z")],
        [document("A", "Annex", "|", "Z")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    path, prompt, seed, end, passes, fails = CASES[name]
    others = ([{path: file} for file in each] for each in (passes, fails))
    score(Case(prompt, {path: seed} if seed else {}, {path: end}, *others), tmp_path)
    # The audit reads no words, so it takes any value that the prompt spells for one that is asked for.
    if name != "a font's name as text":
        report = audit(tmp_path / "task")
        assert (report.survivors, report.false_fails) == ((), ())


def test_the_empty_paragraphs_of_typed_breaks_are_not_required(tmp_path: Path) -> None:
    seed, end = document("A", "B", "C"), document("A", "|", "B", "|", "C")
    fails = [document("A", "^B", "C"), document("A", "B", "|", "C", "|")]
    score(in_file("r.docx", "Start B and C on new pages.", seed, end, [document("A", "^B", "^C")], fails), tmp_path)
    assert reac.audit(tmp_path / "task").survivors == ()


def test_what_is_not_checked_is_listed(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Add Draft at the bottom.", seed={"d.pptx": deck()}, end={"d.pptx": deck(24, 470)})
    assert [left.pointer for left in result.left_out if left.changed] == ["/slides/[title=Plan]/shapes/[text=Draft]"]
