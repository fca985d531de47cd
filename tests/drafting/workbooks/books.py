"""Small workbooks, each made by some edits of one table of sales."""

import openpyxl
from openpyxl.styles import Font, PatternFill

from tests.drafting.scoring import in_file, score

PATH = "Documents/sales.xlsx"
ROWS = [
    ["Item", "Region", "Units", "Price"],
    ["Lamp", "North", 4, 20.5],
    ["Desk", "South", 12, 110],
    ["Chair", "North", 7, 45],
    ["Shelf", "East", 12, 60],
    ["Stool", "South", 3, 18.25],
    ["Rug", "East", 9, 75],
]
DATA_ROWS = range(2, len(ROWS) + 1)


def book(*edits, rows=ROWS):
    """What writes the workbook. Each edit takes its first sheet."""

    def write(path):
        workbook = openpyxl.Workbook()
        sheet = workbook.active
        sheet.title = "Sales"
        for row in rows:
            sheet.append(row)
        for edit in edits:
            edit(sheet)
        workbook.save(path)

    return write


def put(**cells):
    def edit(sheet):
        for address, value in cells.items():
            sheet[address] = value

    return edit


def column(letter, heading, entry):
    """`entry` is a formula with {} for the row, or gives the value for a row of ROWS."""
    entries = {
        f"{letter}{n}": entry(ROWS[n - 1]) if callable(entry) else entry.replace("{}", str(n)) for n in DATA_ROWS
    }
    return put(**{f"{letter}1": heading}, **entries)


def style(ranges, **look):
    def edit(sheet):
        for cells in ranges.split():
            for row in sheet[cells if ":" in cells else f"{cells}:{cells}"]:
                for cell in row:
                    for key, value in look.items():
                        setattr(cell, key, value)

    return edit


def paint(colour):
    return PatternFill("solid", start_color=colour, end_color=colour)


def fill(ranges, colour):
    return style(ranges, fill=paint(colour))


def font(ranges, **traits):
    return style(ranges, font=Font(**{"name": "Calibri", "size": 11, **traits}))


def setting(path, value):
    def edit(sheet):
        *owners, name = path.split(".")
        for owner in owners:
            sheet = sheet[owner] if owner.isupper() else getattr(sheet, owner)
        setattr(sheet, name, value)

    return edit


def on_new_sheet(name, *edits, rows=(), index=None):
    def edit(sheet):
        added = sheet.parent.create_sheet(name, index)
        for row in rows:
            added.append(row)
        for each in edits:
            each(added)

    return edit


def grade(folder, prompt, end, *, passes=(), fails=(), seed=None, path=PATH):
    """Draft from the seed and the end state, and see that it is right about the others."""
    return score(in_file(path, prompt, seed or book(), end, passes, fails), folder)


def asked(draft):
    return {question.id: question.chosen for question in draft.questions}
