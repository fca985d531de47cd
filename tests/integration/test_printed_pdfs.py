"""A PDF means the same whichever program wrote or rewrote it, and reads as poppler reads it."""

import io
import subprocess
from collections import Counter

import docx
import pytest

from reac.formats.pdf.reader.meaning import pdf_letters
from reac.formats.pdf.reader.view import read_pdf

pytestmark = pytest.mark.integration

SENTENCE = "The office’s fine staff filed 2,310 well-known “Zürich” affidavits in 2024, for €18.50 each. "


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, timeout=180).stdout.decode()


def pages_of(file):
    return read_pdf(io.BytesIO(file.read_bytes()))["pages"]


def essentials(file):
    return [(pdf_letters(page["text"]), page["orientation"], page.get("rotation")) for page in pages_of(file)]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Annual report"
    document.sections[0].footer.paragraphs[0].text = "Not for sale"
    document.add_heading("Filing")
    document.add_paragraph(SENTENCE * 9)
    for cell, text in zip(document.add_table(1, 3).rows[0].cells, ["12", "3", SENTENCE], strict=True):
        cell.text = text
    document.add_paragraph("Second page").paragraph_format.page_break_before = True
    document.save(folder / "report.docx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for extension in ("odt", "pdf"):
        run("soffice", profile, "--headless", "--convert-to", extension, "--outdir", folder, folder / "report.docx")
    return folder / "report.pdf"


def test_the_words_are_those_that_poppler_finds(exported):
    first, second = (page["text"] for page in pages_of(exported))
    assert first == f"Annual report Filing {SENTENCE * 9}12 3 {SENTENCE}Not for sale"
    theirs = run("pdftotext", "-raw", exported, "-").replace("-\n", "-")
    assert Counter(f"{first} {second}".split()) == Counter(theirs.split())


def test_abiword_prints_the_same_pages(exported):
    other = exported.with_name("abiword.pdf")
    run("abiword", "--to=pdf", f"--to-name={other}", exported.with_suffix(".odt"))
    assert essentials(other) == essentials(exported)


@pytest.mark.parametrize(
    "command",
    ["qpdf --object-streams=generate", "qpdf --linearize", "qpdf --qdf", "pdftocairo -pdf", "pdfunite"],
)
def test_rewriting_keeps_the_pages(exported, tmp_path, command):
    run(*command.split(), exported, tmp_path / "other.pdf")
    assert essentials(tmp_path / "other.pdf") == essentials(exported)


def test_a_page_stays_upside_down_when_it_is_printed_again(exported, tmp_path):
    run("qpdf", "--rotate=+180:2", exported, tmp_path / "turned.pdf")
    run("pdftocairo", "-pdf", tmp_path / "turned.pdf", tmp_path / "printed.pdf")
    for name in ("turned.pdf", "printed.pdf"):
        assert [page.get("rotation") for page in pages_of(tmp_path / name)] == [None, 180]
