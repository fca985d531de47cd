"""Drafted verifiers on pictures, a PDF and lookup formulas, beside the field's own tools."""

import shutil

import xlsxwriter
from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

from tests.benchmarks.drafted import PYTHON, commands
from tests.benchmarks.homes import STATES
from tests.benchmarks.measure import at_most, cpu, usage

OPEN_PICTURE = "import sys; from PIL import Image; Image.open(sys.argv[1]).load()"
READ_PDF = "import sys, pypdf; [page.extract_text() for page in pypdf.PdfReader(sys.argv[1]).pages]"


def _photo(size):
    """Smooth shapes under fine grain, which packs about as a photograph does."""
    shapes = Image.effect_mandelbrot(size, (-2, -1.2, 1, 1.2), 60).filter(ImageFilter.GaussianBlur(3))
    channels = shapes, Image.linear_gradient("L").resize(size), Image.radial_gradient("L").resize(size)
    return Image.blend(Image.merge("RGB", channels), Image.effect_noise(size, 30).convert("RGB"), 0.15)


def _picture(folder, name, size):
    photo = _photo(size)
    photo.save(folder / "end" / name, quality=90, compress_level=6)
    photo.save(folder / "run" / name, quality=85, compress_level=3)
    return f"Export the photo as {name}.", [PYTHON, "-c", OPEN_PICTURE, folder / "run" / name]


def _pdf(folder, pages):
    for state in ("end", "run"):
        canvas = Canvas(str(folder / state / "report.pdf"))
        canvas.setAuthor(state)
        for page in range(pages):
            for line in range(45):
                canvas.drawString(
                    60, 780 - 16 * line, f"Line {line} of page {page} says how the harbour fared this year."
                )
            canvas.showPage()
        canvas.save()
    return "Export the report as report.pdf.", [PYTHON, "-c", READ_PDF, folder / "run" / "report.pdf"]


def _lookups(folder, count):
    formulas = {"end": "=VLOOKUP(A{0},Catalog!A:B,2,FALSE)", "run": "=INDEX(Catalog!B:B,MATCH(A{0},Catalog!A:A,0))"}
    for state in STATES:
        with xlsxwriter.Workbook(folder / state / "parts.xlsx") as book:
            requests, catalog = book.add_worksheet("Requests"), book.add_worksheet("Catalog")
            requests.write_row(0, 0, ["Part", "Price"])
            for row in range(1, count + 1):
                part = row * 7 % count + 1
                catalog.write_row(row - 1, 0, [f"P-{row}", row * 1.5])
                requests.write(row, 0, f"P-{part}")
                if state in formulas:
                    requests.write_formula(row, 1, formulas[state].format(row + 1), None, part * 1.5)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "csv", "--outdir", folder / "converted", folder / "run" / "parts.xlsx"]
    return "Use a lookup formula to fill in each part's price.", [shutil.which("soffice"), profile, *convert]


TASKS = [
    ("a 1920 by 1080 PNG by likeness, times Pillow opening it", 3, _picture, ("photo.png", (1920, 1080))),
    ("a 12-megapixel JPEG by likeness, times Pillow opening it", 10, _picture, ("photo.jpg", (4000, 3000))),
    ("the text of a 100-page PDF, times pypdf", 0.5, _pdf, (100,)),
    ("1,000 lookup formulas with probes, times LibreOffice loading and calculating them", 0.5, _lookups, (1000,)),
]


def rows(work, quick):
    for index, (what, limit, make, arguments) in enumerate(TASKS):
        folder = work / str(index)
        for state in STATES:
            (folder / state).mkdir(parents=True)
        prompt, beside = make(folder, *arguments)
        steps = commands(folder, prompt)
        usage(steps["draft"])
        usage(steps["compile"])
        base, verify = cpu(beside, steps["verify"], runs=1 if quick else 3)
        yield at_most(f"`verify`, {what}", limit, verify / base)
