"""Workbooks, documents and slides: things inserted, deleted, moved and formatted."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import docx
import openpyxl
import pptx
import pytest
from openpyxl.styles import Font

from tests.drafting.scoring import in_file, score

Writer = Callable[[Path], None]


def workbook(*rows: list[Any], bold: str = "", title: str = "Stock", other: Any = 1) -> Writer:
    def write(path: Path) -> None:
        book = openpyxl.Workbook()
        sheet = book.worksheets[0]
        sheet.title = title
        for row in [["Item", "Price"], *rows]:
            sheet.append(row)
        for address in bold.split():
            sheet[address].font = Font(bold=True)
        if other:
            book.create_sheet("Other")["A1"] = other
        book.save(path)

    return write


def document(*texts: str, rows: str = "") -> Writer:
    """`#` starts a heading, and stars stand round bold words."""

    def write(path: Path) -> None:
        made = docx.Document()
        for text in texts:
            paragraph = made.add_paragraph(style="Heading 1" if text.startswith("#") else None)
            for number, piece in enumerate(text.lstrip("#").split("*")):
                paragraph.add_run(piece).bold = bool(number % 2) or None
        table = made.add_table(0, 2)
        for row in (rows or "a,1").split():
            for cell, text in zip(table.add_row().cells, row.split(","), strict=True):
                cell.text = text
        made.save(str(path))

    return write


def deck(*slides: str, notes: str = "") -> Writer:
    def write(path: Path) -> None:
        made = pptx.Presentation()
        for text in slides:
            slide = made.slides.add_slide(made.slide_layouts[1])
            slide.shapes.title.text, _, slide.placeholders[1].text = text.partition(":")
        if notes:
            slide.notes_slide.notes_text_frame.text = notes
        made.save(str(path))

    return write


TEA, JAM, OIL, RYE = ["tea", 2.5], ["jam", 3.1], ["oil", 7], ["rye", 1.2]
A, B, C = "Aims:one\ntwo", "Budget:three", "Close:four"

CASES = {
    "row inserted": in_file(
        "a.xlsx",
        "Insert rye at 1.2 above jam.",
        workbook(TEA, JAM, OIL),
        workbook(TEA, RYE, JAM, OIL),
        [workbook(TEA, RYE, JAM, OIL, bold="A3")],
        [workbook(TEA, RYE, OIL), workbook(TEA, JAM, OIL, RYE), workbook(TEA, RYE, JAM, OIL, other=2)],
    ),
    "row appended": in_file(
        "a.xlsx",
        "Add rye at 1.2.",
        workbook(TEA),
        workbook(TEA, RYE),
        [],
        [workbook(TEA, RYE, RYE), workbook(RYE)],
    ),
    "row deleted": in_file(
        "a.xlsx",
        "Delete the tea row.",
        workbook(TEA, JAM, OIL),
        workbook(JAM, OIL),
        [],
        [workbook(TEA, OIL), workbook([], JAM, OIL), workbook(JAM)],
    ),
    "rows sorted": in_file(
        "a.xlsx",
        "Sort by item.",
        workbook(TEA, JAM, OIL),
        workbook(JAM, OIL, TEA),
        [],
        [workbook(["jam", 2.5], ["oil", 3.1], ["tea", 7])],
    ),
    "header in bold": in_file(
        "a.xlsx",
        "Make the header bold.",
        workbook(TEA),
        workbook(TEA, bold="A1 B1"),
        [],
        [workbook(TEA, bold="A1"), workbook(TEA, bold="A1 B1 A2")],
    ),
    "sheet renamed": in_file(
        "a.xlsx",
        "Rename Stock to Pantry.",
        workbook(TEA),
        workbook(TEA, title="Pantry"),
        [],
        [workbook(JAM, title="Pantry"), workbook(TEA, title="Pantry2")],
    ),
    "sheet deleted": in_file(
        "a.xlsx", "Delete Other.", workbook(TEA), workbook(TEA, other=None), [], [workbook(other=None)]
    ),
    "paragraph inserted": in_file(
        "a.docx",
        "Add the heading Costs before Two.",
        document("One", "Two"),
        document("One", "#Costs", "Two"),
        [],
        [document("One", "Costs", "Two"), document("#Costs", "One", "Two"), document("One", "#Costs", "#Costs", "Two")],
    ),
    "paragraph deleted, another edited": in_file(
        "a.docx",
        "Delete the first line and change red to green.",
        document("One", "Two", "The red door is shut"),
        document("Two", "The green door is shut"),
        [],
        [document("One", "The green door is shut"), document("Two", "The *green* door is shut")],
    ),
    "paragraph moved": in_file(
        "a.docx",
        "Move Three to the top.",
        document("One", "Two", "Three"),
        document("Three", "One", "Two"),
        [],
        [document("Three", "One", "Two", "Three"), document("One", "Three", "Two")],
    ),
    "word in bold": in_file(
        "a.docx",
        "Make red bold.",
        document("The red door"),
        document("The *red* door"),
        [],
        [document("The *red door*")],
    ),
    "table row added, cell filled": in_file(
        "a.docx",
        "Fill in 2 for b, and add a row c, 3.",
        document("One", rows="a,1 b,"),
        document("One", rows="a,1 b,2 c,3"),
        [],
        [document("One", rows="a,1 b, c,3"), document("One", rows="a,1 b,2 c,4"), document("One", rows="b,2 c,3")],
    ),
    "slide inserted": in_file(
        "a.pptx",
        "Add a slide Budget that says three, after Aims.",
        deck(A, C),
        deck(A, B, C),
        [],
        [deck(A, C, B), deck(A, B, B, C), deck(A, "Budget:", C), deck(A, B)],
    ),
    "slide deleted": in_file("a.pptx", "Delete Budget.", deck(A, B, C), deck(A, C), [], [deck(A, B), deck(A)]),
    "slide moved": in_file("a.pptx", "Move Close to the front.", deck(A, B, C), deck(C, A, B), [], [deck(C, B, A)]),
    "bullet added": in_file(
        "a.pptx",
        "Add the bullet five to Aims.",
        deck(A, B),
        deck(A + "\nfive", B),
        [],
        [deck(A, B + "\nfive"), deck("Aims:one\nfive", B), deck(A + "\nfive\nfive", B)],
    ),
    "notes written": in_file(
        "a.pptx",
        "Note Smile on Budget.",
        deck(A, B),
        deck(A, B, notes="Smile"),
        [],
        [deck(A, B, notes="Wave")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)
