"""Formatting is required as precisely as the prompt gives it."""

import docx
import pytest
from docx.shared import Pt, RGBColor

from tests.drafting.scoring import in_file, score


def letter(colour=None, size=11, spacing=None, font="Cambria", bold=False):
    def write(path):
        document = docx.Document()
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.line_spacing = spacing
        run = paragraph.add_run("Closed today")
        run.font.size, run.font.name, run.bold = Pt(size), font, bold
        run.font.color.rgb = colour and RGBColor.from_string(colour)
        document.save(path)

    return write


RED, BRICK, GREEN = letter("FF0000"), letter("C9211E"), letter("00A000")
CASES = {
    "Make it red.": (RED, [BRICK], [GREEN]),
    "Make it #ff0000.": (RED, [], [BRICK]),
    "Make it dark red 2.": (letter("C9211E"), [], [letter("8D281E")]),
    "Give it some colour.": (RED, [GREEN], [letter("FFFFFF")]),
    "Make it bigger.": (letter(size=20), [letter(size=14)], [letter(size=9)]),
    "Make it bigger by 9.": (letter(size=20), [], [letter(size=14)]),
    "Put more space between the lines.": (letter(spacing=2), [letter(spacing=1.5)], [letter(spacing=1)]),
    "Make it bold.": (letter(bold=True, font="Caladea"), [letter(bold=True)], [letter(bold=True, font="Impact")]),
}


@pytest.mark.parametrize("prompt", CASES)
def test_verdicts(prompt, tmp_path):
    score(in_file("a.docx", prompt, letter(), *CASES[prompt]), tmp_path)
