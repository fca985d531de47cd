"""Each task in docs/cookbook.md compiles, and gives the verdicts in its table."""

import io
import json
import re
import runpy
from email.message import EmailMessage

import pytest
import xlsxwriter
from PIL import Image, ImageDraw, ImageOps

import reac
from tests.formats.office.handmade import unzipped, zipped
from tests.formats.sheets.featured import sales_sheet
from tests.formats.sheets.pivoted import OUTPUT, pivot_workbook
from tests.support import ROOT, graded, write_files

SECTIONS = dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", (ROOT / "docs/cookbook.md").read_text()))
PRICES = [7.5, 24.9, 2.35]
SETTINGS = ".config/Code/User/settings.json"
EXPENSES = "item,amount\nhotel,1000\ntrain,250.50\n"


def orders(totals, first_item="Stapler"):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("Orders")
        sheet.write_column("A1", ["Item", first_item, "Lamp", "Notebook"])
        sheet.write_column("B1", ["Quantity", 4, 2, 25])
        sheet.write_column("C1", ["Price", *PRICES])
        sheet.write("D1", "Total")
        for row, total in enumerate(totals, 1):
            if isinstance(total, str):
                sheet.write_formula(row, 3, total, value="")
            else:
                sheet.write(row, 3, total)
    return {"orders.xlsx": out.getvalue()}


def filled(formula):
    return [formula.format(row=row, price=price) for row, price in enumerate(PRICES, 2)]


def formula_states():
    totals = filled("=B{row}*C{row}")
    return {
        "seed": orders([]),
        "end": orders(totals),
        "Wrote `=C2*B2`": orders(filled("=C{row}*B{row}")),
        "Wrote `=PRODUCT(B2:C2)`": orders(filled("=PRODUCT(B{row}:C{row})")),
        "Typed in the right numbers": orders([30, 49.8, 58.75]),
        "Wrote `=B2*7.5`, with each row's price in the formula": orders(filled("=B{row}*{price}")),
        "Left out the last row": orders(totals[:-1]),
        "Also renamed an item": orders(totals, first_item="Punch"),
    }


def sales(summary):
    """The workbook of `pivot_workbook`, with these plain cells in place of its pivot table."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sales_sheet(book, "Sales")
        book.define_name("Everything", "=Sales!$A$1:$E$6")
        if summary:
            sheet = book.add_worksheet("Pivot")
            for number, row in enumerate(summary):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def pivot_states():
    hidden = unzipped(pivot_workbook())
    hidden["xl/workbook.xml"] = hidden["xl/workbook.xml"].replace(b'name="Pivot"', b'name="Pivot" state="hidden"')
    workbooks = {
        "seed": sales([]),
        "end": pivot_workbook(),
        "Gave the sheet another name, and began the table in row 3": pivot_workbook(sheet="Summary", top=3),
        "Took the maximum in place of the sum": pivot_workbook(value='fld="2" subtotal="max"'),
        "Filtered a region out": pivot_workbook(hidden=[1]),
        "Typed the same figures into plain cells": sales(OUTPUT),
        "Hid the new sheet": zipped(hidden),
    }
    return {name: {"sales.xlsx": workbook} for name, workbook in workbooks.items()}


def encoded(picture, kind, **options):
    out = io.BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def picture_states():
    harbour = Image.new("RGB", (400, 300), "skyblue")
    pen = ImageDraw.Draw(harbour)
    pen.rectangle((0, 190, 400, 300), "navy")
    pen.ellipse((300, 30, 360, 90), "gold")
    pen.polygon([(60, 200), (120, 80), (150, 200)], "white")
    small = harbour.resize((200, 150), Image.Resampling.LANCZOS)
    rough = harbour.resize((200, 150), Image.Resampling.BILINEAR)
    thumb = encoded(small, "JPEG", quality=90)
    return {
        "seed": {"harbour.png": encoded(harbour, "PNG")},
        "end": {"thumb.jpg": thumb},
        "Used another resampler and JPEG quality": {"thumb.jpg": encoded(rough, "JPEG", quality=60)},
        "Saved a PNG under the name thumb.jpg": {"thumb.jpg": encoded(small, "PNG")},
        "Made it 300 pixels wide": {"thumb.jpg": encoded(harbour.resize((300, 225)), "JPEG")},
        "Cropped the picture in place of scaling it": {"thumb.jpg": encoded(harbour.crop((0, 75, 200, 225)), "JPEG")},
        "Mirrored it": {"thumb.jpg": encoded(ImageOps.mirror(small), "JPEG")},
        "Also shrank the original": {"thumb.jpg": thumb, "harbour.png": encoded(small, "PNG")},
    }


def settings(size=16, wrap="on", theme="Monokai"):
    values = {"workbench.colorTheme": theme, "editor.fontSize": size, "editor.wordWrap": wrap}
    return {SETTINGS: json.dumps(values, indent=2)}


def setting_states():
    others = '"editor.fontSize": 16, "workbench.colorTheme": "Monokai"}'
    return {
        "seed": settings(14, "off"),
        "end": settings(),
        "Chose size 18 and `bounded`": settings(18, "bounded"),
        "Reordered the settings, and added a comment": {SETTINGS: '{"editor.wordWrap": "on", // At last\n' + others},
        "Left VS Code's log files behind": {**settings(), ".config/Code/logs/main.log": "started\n"},
        "Put the word wrap setting in a comment": {SETTINGS: '{// "editor.wordWrap": "on",\n' + others},
        "Made the font smaller": settings(12),
        "Also changed the theme": settings(theme="Abyss"),
    }


def message(text="The total is 1250.5.", subject="November expenses", attachment=EXPENSES, cc=None, subtype="plain"):
    mail = EmailMessage()
    mail["From"] = "me@example.org"
    mail["To"] = "accounts@example.com"
    mail["Subject"] = subject
    if cc:
        mail["Cc"] = cc
    mail.set_content(text, subtype=subtype)
    if attachment:
        mail.add_attachment(attachment, subtype="csv", filename="expenses.csv")
    return f"From - Tue Dec 01 09:00:00 2026\n{mail.as_string()}\n"


def mail_states():
    older = message("To follow.", subject="October expenses", attachment=None)
    mailboxes = {
        "end": older + message(),
        'Wrote "It comes to $1,250.50." as HTML': older + message("It comes to <b>$1,250.50</b>.", subtype="html"),
        "Gave a wrong total": older + message("The total is 1205.5."),
        "Offered three totals": older + message("It is 1000, 1250.5 or 1500."),
        "Copied someone else in": older + message(cc="all@example.com"),
        "Attached another file under that name": older + message(attachment="item,amount\nhotel,900\n"),
        "Deleted an older draft": message(),
    }
    states = {name: {"Mail/Drafts": mailbox} for name, mailbox in mailboxes.items()}
    return {"seed": {"Mail/Drafts": older, "expenses.csv": EXPENSES}, **states}


# By the page's headings: the seed, and the files that the end state and each row of the table write over it.
STATES = {
    "A formula": formula_states,
    "A pivot table": pivot_states,
    "A picture": picture_states,
    "A setting": setting_states,
    "A mail": mail_states,
}


@pytest.mark.parametrize("heading", SECTIONS)
def test_a_recipe_gives_the_verdicts_in_its_table(heading, tmp_path):
    [text] = re.findall(r"(?s)```json\n(.*?)```", SECTIONS[heading])
    rows = re.findall(r"(?m)^\| (.*) \| (Passes|Fails .*) \|$", SECTIONS[heading])
    states = STATES[heading]()
    seed = states.pop("seed")
    task = write_files(tmp_path / "task", {"task.json": text})
    write_files(task / "seed", seed)
    write_files(task / "end", seed | states.pop("end"))

    loaded = reac.load(task)
    reac.compile(task, tmp_path / "build", target="verifier")
    verifier = runpy.run_path(str(tmp_path / "build" / loaded.name / "verify.py"))

    verdicts = {}
    for number, (name, files) in enumerate(states.items()):
        result = graded(loaded, write_files(tmp_path / f"run-{number}", seed | files), verifier)
        failing = [f"`{check['id']}`" for check in result["checks"] if not check["result"]]
        verdicts[name] = "Passes" if result["passed"] else f"Fails {', '.join(failing)}"
    assert verdicts == dict(rows)
    assert not loaded.warnings
