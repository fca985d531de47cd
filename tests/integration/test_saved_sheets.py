"""A workbook means the same after LibreOffice or Gnumeric has saved it, in any format."""

import subprocess

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH

from reac.formats.sheets.format import FORMAT
from reac.formats.sheets.reader.released_meaning import sheets_meaning
from reac.formats.sheets.reader.workbook import read_sheets, sheet_cell
from tests.formats.sheets.featured import featured_workbook
from tests.formats.sheets.measure_resaves import differences
from tests.formats.sheets.pivoted import pivot_workbook
from tests.formats.sheets.workbooks import rich_book

pytestmark = pytest.mark.integration
# The shades in Excel's colour picker.
TINTS = [0.7999816888943144, 0.5999938962981048, 0.3999755851924192, -0.249977111117893, -0.499984740745262]


def palette_book():
    """Every built-in number format and theme colour, in the 1904 epoch."""
    book = openpyxl.Workbook()
    book.epoch = MAC_EPOCH
    for number, code in BUILTIN_FORMATS.items():
        book.active.cell(number + 1, 1, 45000.5).number_format = code
    for theme in range(10):
        for column, tint in enumerate(TINTS, 2):
            book.active.cell(theme + 1, column).fill = PatternFill("solid", fgColor=Color(theme=theme, tint=tint))
    return book


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The originals, and in a folder named for each format what LibreOffice made of them."""
    folder = tmp_path_factory.mktemp("sheets")
    rich_book().save(folder / "rich.xlsx")
    palette_book().save(folder / "palette.xlsx")
    (folder / "featured.xlsx").write_bytes(featured_workbook())
    (folder / "pivot.xlsx").write_bytes(pivot_workbook())
    shares = 'fld="2" subtotal="average" showDataAs="percentOfTotal" baseField="0" baseItem="0"'
    choices = {"hidden": [1], "order": 'sortType="descending"', "page": 2, "settings": 'colGrandTotals="0"'}
    (folder / "shares.xlsx").write_bytes(pivot_workbook(shares, 3, **choices))
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    for source, extension, target in [(".", "xlsx", "xlsx"), (".", "ods", "ods"), ("ods", "xlsx", "back")]:
        files = sorted((folder / source).glob("*.*"))
        subprocess.run([*office, extension, "--outdir", folder / target, *files], check=True, timeout=180)
    return folder


def meaning(file):
    return sheets_meaning(read_sheets(file.read_bytes()))


def by_gnumeric(file, name):
    subprocess.run(["ssconvert", file, file.with_name(name)], check=True, capture_output=True, timeout=60)
    return file.with_name(name)


@pytest.mark.parametrize("name", ["rich", "palette"])
@pytest.mark.parametrize("path", ["xlsx/{}.xlsx", "ods/{}.ods", "back/{}.xlsx"])
def test_libreoffice_keeps_the_meaning(folder, name, path):
    assert meaning(folder / path.format(name)) == meaning(folder / f"{name}.xlsx")


@pytest.mark.parametrize("name", ["rich", "palette"])
def test_gnumeric_keeps_the_meaning(folder, name):
    # From LibreOffice's copy: Gnumeric drops openpyxl's charts and gets tints wrong.
    once = by_gnumeric(folder / "xlsx" / f"{name}.xlsx", "once.gnumeric")
    wanted = meaning(folder / f"{name}.xlsx")
    # It does not read the validation in an .xlsx file.
    wanted["sheets"][0].pop("validated", None)
    assert meaning(once) == meaning(by_gnumeric(once, "twice.gnumeric")) == wanted
    # It also shows hidden sheets again when it saves an .xlsx file, so only the first sheet is compared.
    assert meaning(by_gnumeric(once, "gnumeric.xlsx"))["sheets"][0] == wanted["sheets"][0]


def test_gnumeric_keeps_validation_from_an_ods_file(folder):
    saved = by_gnumeric(folder / "ods" / "rich.ods", "rich.gnumeric")
    assert meaning(saved)["sheets"][0]["validated"] == ["H1:H3", "I3"]


def test_openpyxl_keeps_the_meaning_of_cells(folder):
    openpyxl.load_workbook(folder / "xlsx" / "rich.xlsx").save(folder / "again.xlsx")
    assert meaning(folder / "again.xlsx")["sheets"][0]["cells"] == meaning(folder / "rich.xlsx")["sheets"][0]["cells"]


@pytest.mark.parametrize("path", ["xlsx/rich.xlsx", "ods/rich.ods"])
def test_stored_results_are_read(folder, path):
    view = read_sheets((folder / path).read_bytes())
    assert [sheet_cell(view, "My data", address)["value"] for address in ("B9", "D6")] == [-0.07, 5]


def changed_keys(file, original):
    """The keys of sheets at which the meanings of version 2 differ."""
    meanings = [FORMAT.meaning(FORMAT.read(each.read_bytes())) for each in (file, original)]
    return {keys[2] for keys, _, _ in differences(*meanings)}


@pytest.mark.parametrize("name", ["featured", "pivot", "rich"])
@pytest.mark.parametrize("path", ["xlsx/{}.xlsx", "ods/{}.ods", "back/{}.xlsx"])
def test_libreoffice_keeps_rules_pivots_charts_and_settings(folder, name, path):
    # Without a window it keeps no window settings. A width in an .ods file depends on the fonts at hand.
    lost = {"frozen", "zoom", "no_gridlines"} | ({"column_widths"} if path.startswith("ods") else set())
    if (name, path) == ("featured", "back/{}.xlsx"):
        # From an .ods file, it straightens the line of a combined chart.
        lost.add("charts")
    assert changed_keys(folder / path.format(name), folder / f"{name}.xlsx") <= lost


def test_a_pivot_has_one_definition_in_both_formats(folder):
    ods, xlsx = (read_sheets((folder / path).read_bytes()) for path in ("ods/shares.ods", "shares.xlsx"))
    assert {**ods["sheets"][1]["pivots"][0], "range": ""} == {**xlsx["sheets"][1]["pivots"][0], "range": ""}


def test_gnumeric_keeps_names_layout_and_rules(folder):
    view = read_sheets(by_gnumeric(folder / "featured.xlsx", "featured.gnumeric").read_bytes())
    rules, _, layout, *_ = view["sheets"]
    assert (view["names"], layout["zoom"], layout["print"]["area"]) == ({"Rate": "=Rules!$D$2"}, 85, "A1:D6")
    assert layout["column_widths"] == {"B": pytest.approx(30.71, abs=0.5)}
    assert {'=$B2="Desk"', "=C2>10"} <= {rule["formula"] for rule in rules["conditional_rules"]}
