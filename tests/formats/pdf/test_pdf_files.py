"""How a PDF is stored, what it holds besides text, and files that cannot be read."""

import base64
import io
import json
import random
import re
import zlib
from contextlib import suppress
from pathlib import Path

import pypdf
import pytest
from pypdf._codecs._codecs import LzwCodec
from reportlab.pdfgen.canvas import Canvas

from reac.formats.pdf.format import FORMAT
from reac.runtime.failure import Fail
from tests.formats.pdf.handmade import line, page_of, pdf_of, stream, view_of
from tests.formats.reading import is_unchanged, survives_mutation

SAMPLES = Path(__file__).parent / "samples"
HELLO = line(b"(Hello) Tj")
LONG = b"".join(b"%d 0 m\n" % (n * n) for n in range(1500)) + HELLO


def rows_above_subtracted(data):
    rows = [data[at : at + 4].ljust(4) for at in range(0, len(data), 4)]
    pairs = zip(rows, [bytes(4), *rows], strict=False)
    return b"".join(b"\2" + bytes((a - b) % 256 for a, b in zip(row, above, strict=True)) for row, above in pairs)


@pytest.mark.parametrize(
    ("filters", "pack"),
    [
        (b"/FlateDecode", lambda data: zlib.compress(data)[:-4]),
        (b"[/ASCII85Decode/FlateDecode]", lambda data: base64.a85encode(zlib.compress(data), wrapcol=60) + b"~>"),
        (b"/ASCIIHexDecode", lambda data: data.hex(" ").encode() + b">"),
        (b"/LZWDecode", lambda data: LzwCodec().encode(data)),
        (b"/RunLengthDecode", lambda data: b"\xfd " + b"".join(b"\0%c" % byte for byte in data) + b"\x80"),
        (b"/Fl/DecodeParms<</Predictor 12/Columns 4>>", lambda data: zlib.compress(rows_above_subtracted(data))),
    ],
)
def test_filters(filters, pack):
    assert page_of(pack(LONG), filters=b"/Filter" + filters)["text"] == "Hello"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.replace(b"2 0 obj", b"% moved\n\n2 0 obj"),
        lambda data: re.sub(rb"startxref\n\d+", b"startxref\n7", data),
        lambda data: data.replace(b"/Length 3", b"/Length 1"),
        lambda data: b"HTTP/1.1 200 OK\n\n" + data + b"\0" * 2000,
    ],
)
def test_what_viewers_mend_is_read(spoil):
    data = pdf_of(HELLO)
    assert spoil(data) != data
    assert view_of(spoil(data)) == view_of(data)


def form():
    out = io.BytesIO()
    canvas = Canvas(out)
    canvas.acroForm.textfield(name="name", value="")
    canvas.acroForm.checkbox(name="agrees", checked=True)
    canvas.acroForm.checkbox(name="post")
    canvas.acroForm.choice(name="meal", value="Fish", options=["Fish", "Soup"])
    for size in "SML":
        canvas.acroForm.radio(name="size", value=size, selected=size == "M")
    canvas.showPage()
    canvas.save()
    return out


def test_the_last_update_of_a_form_counts():
    writer = pypdf.PdfWriter(form(), incremental=True)
    writer.update_page_form_field_values(writer.pages[0], {"name": "Zoë", "agrees": "/Off"})
    out = io.BytesIO()
    writer.write(out)
    assert out.getvalue().count(b"%%EOF") == 2
    assert view_of(form().getvalue())["fields"]["agrees"] is True
    wanted = {"name": "Zoë", "agrees": False, "post": False, "meal": "Fish", "size": "M"}
    assert view_of(out.getvalue())["fields"] == wanted


def test_annotations_outline_and_properties():
    annotations = b"""/Annots[<</Subtype/Highlight/C[1 1 0]/QuadPoints[69 710 88 710 69 698 88 698]>>
        <</Subtype/Text/Contents<FEFF00E9>>> <</Subtype/Text/F 2>> <</Subtype/Link/A<</URI(https://example.org)>>>>]"""
    data = pdf_of(
        line(b"(one two three) Tj"),
        b"<</Title(Start)/Dest[3 0 R/Fit]/First<</Title(Inner)/Next 6 0 R>>>>",
        page=annotations,
        root=b"/Outlines<</First 6 0 R>>",
        trailer=b"/Info<</Title(A \x84 B)>>",
    )
    view = view_of(data)
    highlight = {"kind": "highlight", "covers": "two", "color": "#ffff00"}
    assert view["pages"][0]["annotations"] == [highlight, {"kind": "note", "text": "é"}]
    assert view["outline"] == [{"text": "Start", "page": 1}, {"text": "Inner", "level": 1}]
    assert view["title"] == "A — B"
    assert set(FORMAT.unread(data)) == {"the title", "the outline", "links"}


def test_a_drawing_is_reported_as_unread():
    box, clip = (FORMAT.unread(pdf_of(HELLO + b"1 1 5 5 re " + end)) for end in (b"f", b"W n"))
    assert (list(box), clip) == (["lines and shapes drawn on the pages"], {})


@pytest.mark.parametrize(
    ("after", "is_same"),
    [
        (pdf_of(line(b"[(He) -300 (llo)] TJ"), page=b"/MediaBox[0 0 601 800]", trailer=b"/Info<</Title(T)>>"), True),
        (pdf_of(line(b"(Hallo) Tj")), False),
        (pdf_of(HELLO, page=b"/Rotate 180"), False),
        (pdf_of(HELLO, page=b"/CropBox[0 400 600 800]"), False),
        (b"Hello", False),
    ],
    ids=range(5),
)
def test_comparing(tmp_path, after, is_same):
    assert is_unchanged(tmp_path, "a.pdf", pdf_of(HELLO), after) is is_same


def nested_forms(depth, copies):
    forms = [stream(b"/X%d Do " % (n + 1) * copies, b"/Subtype/Form") for n in range(depth)]
    names = b"".join(b"/X%d %d 0 R" % (n, n + 6) for n in range(depth))
    return pdf_of(b"/X0 Do", *forms, resources=b"/XObject<<%s>>" % names)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"plain text", "is not a PDF"),
        (lambda: pdf_of(HELLO, trailer=b"/Encrypt<</Filter/Standard>>"), "is encrypted"),
        (lambda: pdf_of(HELLO)[:-200], "cut short"),
        (lambda: pdf_of(HELLO).replace(b"[3 0 R]", b"[9 0 R]"), "a page is missing"),
        (lambda: pdf_of(HELLO).replace(b"[3 0 R]", b"[2 0 R]"), "a page is missing"),
        (lambda: pdf_of(HELLO).replace(b"Contents 4", b"Contents 9"), "content is missing"),
        (lambda: pdf_of(b"", b"6 0 R", page=b"/Rotate 6 0 R"), "in a circle"),
        (lambda: pdf_of(b"(never closed"), "does not end"),
        (lambda: pdf_of(b"junk", filters=b"/Filter/FlateDecode"), "does not unpack"),
        (lambda: pdf_of(b"", filters=b"/Filter/JBIG2Decode"), "JBIG2Decode"),
        (lambda: pdf_of(b"", page=b"/A" + b"[" * 300), "200 levels"),
        (lambda: pdf_of(zlib.compress(bytes(70 << 20), 1), filters=b"/Filter/FlateDecode"), "64 MiB"),
        (lambda: nested_forms(40, 1), "holds itself"),
        (lambda: nested_forms(12, 10), "12,000,000"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, cause):
    with pytest.raises(Fail) as failure:
        view_of(make())
    assert cause in failure.value.description


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_mutated_bytes_give_a_view_or_a_verdict(sample):
    assert 0 < survives_mutation(sample, "pdf", 60) < 60


def test_values_of_the_wrong_type_give_a_view_or_a_verdict():
    data = (SAMPLES / "form.pdf").read_bytes()
    tokens = list(re.finditer(rb"\d+ 0 R|/\w+|-?[\d.]+|\([^()]*\)", data))
    others = [b"null", b"-1", b"9" * 60, b"1.5", b"/A", b"(a)", b"[]", b"[[1] /B (c)]", b"<</Kids 1>>", b"1 0 R"]
    generator = random.Random(0)
    for _ in range(200):
        mutated = data
        for token in sorted(generator.sample(tokens, 6), key=lambda token: -token.start()):
            mutated = mutated[: token.start()] + b" %s " % generator.choice(others) + mutated[token.end() :]
        with suppress(Fail):
            json.dumps(view_of(mutated), allow_nan=False, ensure_ascii=False).encode()
