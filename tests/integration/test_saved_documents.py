"""A document or presentation keeps its view when LibreOffice or AbiWord saves or converts it."""

import random
import subprocess
from pathlib import Path

import docx
import pytest

from reac.formats.document.reader.meaning import document_meaning
from reac.formats.document.reader.view import read_document
from reac.formats.slides.reader.meaning import slides_meaning
from reac.formats.slides.reader.view import SLIDES_TOLERANCE, read_slides
from tests.formats.office.mangling import checked_outcome, mangled
from tests.formats.office.rich_files import rich_document, rich_presentation

pytestmark = pytest.mark.integration

FEATURES = Path(__file__).parents[1] / "formats" / "office" / "features.fodt"


def reader_of(file):
    return read_slides if file.suffix in (".pptx", ".odp") else read_document


def view_of(file):
    return reader_of(file)(file.read_bytes())


def within_tolerance(value, key=None):
    if isinstance(value, dict):
        return {name: within_tolerance(member, name) for name, member in value.items()}
    if isinstance(value, list):
        return [within_tolerance(member) for member in value]
    return pytest.approx(value, abs=SLIDES_TOLERANCE[key]) if key in SLIDES_TOLERANCE else value


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    rich_document().save(folder / "rich.docx")
    rich_presentation().save(folder / "rich.pptx")
    return folder


@pytest.fixture(scope="module")
def libreoffice(folder):
    def save_as(file, extension):
        target = (folder if file == FEATURES else file.parent) / extension / f"{file.stem}.{extension}"
        if not target.exists():
            profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
            command = ["soffice", profile, "--headless", "--convert-to", extension, "--outdir", target.parent, file]
            subprocess.run(command, check=True, capture_output=True, timeout=180)
        return target

    return save_as


def abiword(file, extension):
    target = file.with_name(f"{file.name}.{extension}")
    subprocess.run(
        ["abiword", f"--to={extension}", f"--to-name={target}", file], check=True, capture_output=True, timeout=180
    )
    return target


@pytest.mark.parametrize("extension", ["docx", "odt"])
def test_libreoffice_keeps_a_documents_view_over_two_saves(folder, libreoffice, extension):
    file = folder / "rich.docx"
    original = document_meaning(view_of(file))
    for _ in range(2):
        file = libreoffice(file, extension)
        assert document_meaning(view_of(file)) == original


@pytest.mark.parametrize("extension", ["pptx", "odp"])
def test_libreoffice_keeps_a_presentations_view_over_two_saves(folder, libreoffice, extension):
    file = folder / "rich.pptx"
    original = within_tolerance(slides_meaning(view_of(file)))
    for _ in range(2):
        file = libreoffice(file, extension)
        assert slides_meaning(view_of(file)) == original


def test_writer_features_read_the_same_as_odt_and_docx(libreoffice):
    file = libreoffice(FEATURES, "odt")
    view = view_of(file)
    assert view_of(libreoffice(file, "docx")) == view
    linked, noted, boxed, outer, inner = view["paragraphs"][:5]
    assert (linked["text"], linked["runs"][-1]["link"]) == ("A loud link", "https://example.org/a#b")
    assert [run.get("holds") for run in noted["runs"]] == [None, "footnote", None, "endnote"]
    assert (boxed["tab_stops"], boxed["fill"]) == ([{"left": 170, "alignment": "center"}], "#eeeeee")
    assert (outer["numbering"], inner["list"], inner["level"]) == ("I", "bullet", 1)
    firsts = [view[key][0]["text"] for key in ("footnotes", "endnotes", "comments", "text_boxes", "footers")]
    assert firsts == ["At the foot", "At the end", "Really?", "Aside", "{page} of {pages} on {date}"]
    assert (view["pictures"][0]["left"], view["shapes"][0]["width"], view["background"]) == (340, 57, "#fafae0")


def test_list_numbers_are_those_that_libreoffice_shows(folder, libreoffice):
    document = docx.Document()
    numbering = document.part.numbering_part.element
    first = document.styles["List Number"].element.pPr.numPr.numId.val
    restarted = numbering.add_num(numbering.num_having_numId(first).abstractNumId.val)
    restarted.add_lvlOverride(0).add_startOverride(7)
    for list_id in (first, first, None, first, restarted.numId, restarted.numId, first):
        paragraph = document.add_paragraph("item", "List Number" if list_id else None)
        if list_id:
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = list_id
    document.save(folder / "lists.docx")
    lines = libreoffice(folder / "lists.docx", "txt").read_text(encoding="utf-8-sig").splitlines()
    shown = [line.removesuffix("item").strip() for line in lines]
    assert shown[:6] == ["1.", "2.", "", "3.", "7.", "8."]
    for file in (folder / "lists.docx", libreoffice(folder / "lists.docx", "odt")):
        assert [paragraph.get("number", "") for paragraph in view_of(file)["paragraphs"]] == shown


@pytest.mark.parametrize("extension", ["abw", "zabw"])
def test_abiword_keeps_the_view_of_its_own_file(folder, libreoffice, extension):
    file = abiword(libreoffice(folder / "rich.docx", "odt"), "abw")
    assert view_of(abiword(file, extension)) == view_of(file)


def test_abiword_imports_the_same_words_and_emphasis(folder, libreoffice):
    """Its import loses default fonts, list styles and sections, so the views cannot be equal."""

    def essentials(view):
        keys = ("bold", "italic", "underline", "strike", "superscript", "subscript", "color", "highlight")
        paragraphs = [
            (p["text"], p.get("alignment"), p.get("page_break"), [[run.get(key) for key in keys] for run in p["runs"]])
            for p in view["paragraphs"]
        ]
        cells = [
            [cell.get("merged", cell["text"]) for cell in row] for table in view["tables"] for row in table["rows"]
        ]
        return paragraphs, cells, view["pictures"], view["comments"]

    file = libreoffice(folder / "rich.docx", "odt")
    assert essentials(view_of(abiword(file, "abw"))) == essentials(view_of(file))


def test_mangled_saves_give_a_plain_view_or_a_failure(folder, libreoffice):
    text = libreoffice(folder / "rich.docx", "odt")
    for file in (libreoffice(FEATURES, "odt"), text, abiword(text, "abw"), libreoffice(folder / "rich.pptx", "odp")):
        outcomes = {checked_outcome(reader_of(file), mangled(file.read_bytes(), random.Random(n))) for n in range(40)}
        assert len(outcomes) > 3
