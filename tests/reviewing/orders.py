"""A task on a workbook and a picture, which is too strict about the one and too loose about the other."""

import json

import openpyxl
from openpyxl.styles import Font
from PIL import Image, ImageDraw

BOOK, LOGO = "Documents/orders.xlsx", "Pictures/logo.png"
ITEMS = [
    ("Stapler", 4, 7.5),
    ("Desk lamp", 2, 24.9),
    ("Notebook", 25, 2.35),
    ("Marker set", 6, 5.8),
    ("Cable tidy", 12, 1.15),
    ("Mouse pad", 3, 6.4),
    ("Paper, A4", 10, 4.2),
    ("Whiteboard", 1, 58),
]
PROMPT = "In Documents/orders.xlsx, fill the Total column with formulas: quantity times price."
CHECKS = [
    {"id": "totals", "kind": "same_as", "file": BOOK, "only": ["/sheets/[name=Orders]/cells/D2:D9"]},
    {"id": "rest-of-orders", "kind": "unchanged", "file": BOOK, "except": ["/sheets/[name=Orders]/cells/D2:D9"]},
]


def write_home(home, total="=B{row}*C{row}", cells=(), logo="teal"):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Orders"
    for values in [("Item", "Quantity", "Price", "Total"), *ITEMS]:
        sheet.append(values)
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    for row in range(2, 10) if total else ():
        sheet[f"D{row}"] = total.format(row=row)
    for address, value in dict(cells).items():
        sheet[address] = value
    picture = Image.new("RGB", (240, 120), "white")
    ImageDraw.Draw(picture).ellipse((70, 10, 170, 110), logo)
    for path, file in ((BOOK, book), (LOGO, picture)):
        (home / path).parent.mkdir(parents=True)
        file.save(home / path)
    return home


def write_task(folder):
    write_home(folder / "seed", total=None)
    write_home(folder / "end")
    task = {"version": 2, "name": "order-totals", "prompt": PROMPT, "checks": CHECKS}
    (folder / "task.json").write_text(json.dumps(task, indent=2))
    return folder
