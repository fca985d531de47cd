"""Files that are mangled, or made to exhaust a reader."""

import functools
import gzip
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.document.reader.view import read_document
from reac.formats.slides.reader.view import read_slides
from reac.runtime.failure import Fail
from tests.formats.office.handmade import abw_of, docx_of, odp_of, odt_of, pptx_of, unzipped, word_paragraph, zipped
from tests.formats.office.mangling import checked_outcome, mangled
from tests.formats.office.rich_files import rich_document, rich_presentation, saved

CASES = Path(__file__).parents[2] / "corpus" / "cases"
BILLION = 10**9
READ_WITHIN_A_GIGABYTE = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
from reac.runtime.failure import Fail
from reac.formats.document.reader import view as document
from reac.formats.office.reader import budget as allowance
from reac.formats.slides.reader import view as slides
allowance.VALUE_LIMIT //= int(sys.argv[2])
try:
    {"document": document.read_document, "slides": slides.read_slides}[sys.argv[1]](sys.stdin.buffer.read())
except Fail as failure:
    print(failure.reason)
"""


def nested(opening, closing, depth, inside=""):
    return opening * depth + inside + closing * depth


def repeated_table(rows, columns):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>a</text:p></table:table-cell>'
    return f'<table:table><table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row></table:table>'


def note_chain():
    def paragraph(number):
        reference = f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'
        return "<w:p>" + nested("<w:hyperlink>", "</w:hyperlink>", 25, reference) + "</w:p>"

    return docx_of(
        paragraph(0), footnotes="".join(f'<w:footnote w:id="{n}">{paragraph(n + 1)}</w:footnote>' for n in range(99))
    )


HOSTILE_DOCUMENTS = {
    "spaces": lambda: odt_of(f'<text:p><text:s text:c="{BILLION}"/></text:p>'),
    "rows": lambda: odt_of(repeated_table(BILLION, 1)),
    "columns": lambda: odt_of(repeated_table(1, BILLION)),
    "span": lambda: docx_of(
        f'<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="{BILLION}"/></w:tcPr></w:tc></w:tr></w:tbl>'
    ),
    "attached cell": lambda: abw_of(f'<table><cell props="right-attach:{BILLION}"/></table>'),
    "tables in tables": lambda: docx_of(nested("<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>", 60)),
    "spans in spans": lambda: odt_of(nested("<text:span>", "</text:span>", 5000)),
    "notes in notes": note_chain,
    "open fields": lambda: docx_of("<w:p><w:r>" + '<w:fldChar w:fldCharType="begin"/>' * 5000 + "</w:r></w:p>"),
    "one header often": lambda: docx_of(
        "<w:sectPr>" + '<w:headerReference r:id="header"/>' * 50_000 + "</w:sectPr>", header="<w:x/>" * 5000
    ),
    "elements": lambda: docx_of('<w:x a="" b="" c="" d="" e="" f="" g=""/>' * 300_000),
    "names": lambda: docx_of("".join(f"<w:x{n}/>" for n in range(70_000))),
    "namespace": lambda: abw_of(f'<p xmlns:x="{"a" * 10**7}" ' + " ".join(f'x:a{n}=""' for n in range(999)) + "/>"),
    "wide text": lambda: gzip.compress(abw_of("<p>" + "a" * (63 << 20) + "😀</p>"), 1),
}
HOSTILE_SLIDES = {
    "table rows": lambda: odp_of(f"<draw:frame>{repeated_table(BILLION, 9)}</draw:frame>"),
    "one slide often": lambda: pptx_of("", copies=100_000),
    "groups in groups": lambda: pptx_of(nested("<p:grpSp><p:nvGrpSpPr/>", "</p:grpSp>", 150)),
}


@pytest.mark.parametrize("name", [*HOSTILE_DOCUMENTS, *HOSTILE_SLIDES])
def test_a_hostile_file_meets_a_limit_within_a_gigabyte(name):
    command = [sys.executable, "-c", READ_WITHIN_A_GIGABYTE, "slides" if name in HOSTILE_SLIDES else "document"]
    # Using up the whole allowance takes seconds, so most files that do so get only a tenth.
    command.append("10" if name in ("columns", "span", "attached cell", "one header often", *HOSTILE_SLIDES) else "1")
    data = {**HOSTILE_DOCUMENTS, **HOSTILE_SLIDES}[name]()
    result = subprocess.run(command, input=data, capture_output=True, timeout=120)
    assert (result.stdout, result.stderr) == (b"limit\n", b"")


def test_a_long_chain_of_styles_that_loops_is_resolved():
    style = '<w:style w:styleId="{}"><w:basedOn w:val="{}"/><w:rPr>{}</w:rPr></w:style>'
    styles = "".join(style.format(n, (n + 1) % 5000, "<w:b/>" if n == 4999 else "") for n in range(5000))
    body = word_paragraph("a").replace("<w:p>", '<w:p><w:pPr><w:pStyle w:val="0"/></w:pPr>')
    assert read_document(docx_of(body, styles=styles))["paragraphs"][0]["runs"][0]["bold"] is True


def test_an_encrypted_file_says_so():
    locked = zipped({**unzipped(odt_of("")), "META-INF/manifest.xml": "<encryption-data/>"})
    for reader in (read_document, read_slides):
        for data in (locked, b"\xd0\xcf\x11\xe0" + bytes(600)):
            with pytest.raises(Fail, match="is encrypted"):
                reader(data)


@functools.cache
def sample(name):
    if name in ("odt", "abw", "docx"):
        return next(CASES.glob(f"{name}-*/end/Documents/*.{name}")).read_bytes()
    return saved(rich_document() if name == "rich docx" else rich_presentation())


@given(st.sampled_from(["odt", "abw", "docx", "rich docx", "pptx"]), st.integers(0, 2**32))
def test_a_mangled_file_gives_a_plain_view_or_a_failure(name, seed):
    data = mangled(sample(name), random.Random(seed))
    assert checked_outcome(read_slides if name == "pptx" else read_document, data)
