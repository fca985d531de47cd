"""From a page's content to its text."""

import io

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from reac.formats.pdf.reader.meaning import is_same_pdf_text
from tests.formats.pdf.handmade import line, page_of, stream, view_of

WORDS = st.lists(st.text("abcxyzABC0123éüß€()\\%/<>", min_size=1, max_size=8), min_size=1, max_size=5).map(" ".join)
FONTS = st.sampled_from(["Helvetica", "Times-Bold", "Courier"])
COMPOSITE = b"<</Subtype/Type0/Encoding/%s/ToUnicode 6 0 R/DescendantFonts[<</DW 500/W[1[400 600] 3 9 500]>>]>>"
TO_UNICODE = stream(
    b"2 beginbfchar <0001> <0066 0069> <0002> <D83DDE00> endbfchar "
    b"3 beginbfrange <0003> <0005> <0061> <0006> <0007> [<0058> <0059>] <0010> <0012> <05D0> endbfrange"
)


@given(st.lists(st.lists(st.tuples(FONTS, WORDS), max_size=4), min_size=1, max_size=3), st.booleans())
def test_generated_pages_read_as_pypdf_reads_them(pages, is_packed):
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=(500, 700), pageCompression=is_packed)
    for lines in pages:
        for at, (font, text) in enumerate(lines):
            canvas.setFont(font, 9)
            canvas.drawString(20, 600 - 14 * at, text)
        canvas.showPage()
    canvas.save()
    found = [page["text"] for page in view_of(out.getvalue())["pages"]]
    assert found == [" ".join(text for _, text in lines) for lines in pages]
    assert found == [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(out).pages]


@pytest.mark.parametrize(
    ("operations", "text"),
    [
        (b"[(Ker) 30 (ning) -280 (parts) -20 (.)] TJ", "Kerning parts."),
        (b"(He) Tj 12.8 0 Td (llo) Tj 14 0 Td (there) Tj", "Hello there"),
        (rb"(a (nested \) one) \101\n) Tj <2042 4> Tj", "a (nested ) one) A B@"),
        (b"12 TL (one) Tj (two) ' 0 0 (three) \" T* (four) Tj", "one two three four"),
        (b"(well-) Tj 0 -12 Td (known -) Tj 0 -12 Td (dash) Tj", "well-known - dash"),
        (b"(bold) Tj 0.3 0 Td (bold) Tj", "bold"),
        (b"(of) Tj /Span <</ActualText (fi) /A true>> BDC (XY) Tj (Z) Tj EMC (ce) Tj", "office"),
        (b"% (not shown) Tj\n(shown) Tj", "shown"),
        (b"(firs) Tj 3 Tc (ts) Tj", "first s"),
    ],
)
def test_text_operators(operations, text):
    assert page_of(line(operations))["text"] == text


@pytest.mark.parametrize(
    ("font", "string", "text"),
    [
        (b"<</BaseFont/Times-Roman>>", b"<27AEE8>", "’fiŁ"),
        (b"<</Encoding/MacRomanEncoding>>", b"<8EA5>", "é•"),
        (b"<</BaseFont/Symbol>>", b"(abp)", "αβπ"),
        (b"<</Encoding<</Differences[1/Zcaron/f_f.alt/uni20AC 9/alpha/afii10017]>>>>", b"<010203090A>", "Žff€αА"),
        (b"<</Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/Encoding<</Differences[72/a72/a73]>>>>", b"(HI)", "HI"),
        (COMPOSITE % b"Identity-H", b"<00010002000400060007>", "fi😀bXY"),
        (COMPOSITE % b"Identity-H", b"<001200110010>", "אבג"),
        (b"<</Subtype/Type0/Encoding/90ms-RKSJ-H>>", b"<93FA967B41>", "日本A"),
    ],
)
def test_fonts(font, string, text):
    assert page_of(line(string + b" Tj"), TO_UNICODE, font=font)["text"] == text


def test_glyphs_without_text_still_tell_pages_apart():
    first, second = (page_of(line(s), TO_UNICODE, font=COMPOSITE % b"Identity-H") for s in (b"<0100>Tj", b"<0101>Tj"))
    assert first["text"] == second["text"] == "\ufffd"
    assert first["unmapped_glyphs"] != second["unmapped_glyphs"]


def test_a_header_and_a_footer_have_their_places_whenever_they_are_drawn():
    header, footer = line(b"(head) Tj", y=780), line(b"(foot) Tj", y=20)
    columns = line(b"(a) Tj 0 -12 Td (b) Tj") + line(b"(c) Tj 0 -12 Td (d) Tj", x=300)
    for content in (header + footer + columns, columns + header + footer, footer + header + columns):
        assert page_of(content)["text"] == "head a b c d foot"


@pytest.mark.parametrize("hiding", [b"3 Tr", b"1 1 1 rg", b"/F 0.5 Tf", b"900 0 Td", b"/Clear gs", b"/OC /Off BDC"])
def test_text_that_does_not_show_is_kept_apart(hiding):
    page = page_of(
        line(b"(seen) Tj") + line(hiding + b" (unseen) Tj", y=600),
        b"<</Type/OCG>>",
        resources=b"/ExtGState<</Clear<</ca 0>>>>/Properties<</Off 6 0 R>>",
        root=b"/OCProperties<</D<</OFF[6 0 R]>>>>",
    )
    assert (page["text"], page["hidden_text"]) == ("seen", "unseen")


def test_white_text_shows_on_a_fill():
    assert page_of(b"0 0 1 rg 0 0 600 800 re f 1 g " + line(b"(seen) Tj"))["text"] == "seen"


def test_forms_and_pictures_are_followed():
    form = stream(line(b"(inner) Tj") + b"/Picture Do", b"/Subtype/Form/Matrix[1 0 0 1 0 -100]")
    content = line(b"(outer) Tj") + b"/Form Do BI /W 1 /H 1 ID (\0 EI \xff\xfe EI " + line(b"(last) Tj", y=500)
    objects = b"/XObject<</Form 6 0 R/Picture 7 0 R>>"
    page = page_of(content, form, stream(b"", b"/Subtype/Image"), resources=objects)
    assert (page["text"], page["pictures"]) == ("outer inner last", 2)


@pytest.mark.parametrize(
    ("matrix", "turn", "shown"),
    [
        (b"1 0 0 1 0 0", 360, (None, "portrait")),
        (b"1 0 0 1 0 0", -90, (270, "landscape")),
        (b"-1 0 0 -1 600 800", 0, (180, "portrait")),
        (b"-1 0 0 -1 600 800", 180, (None, "portrait")),
        (b"0 1 -1 0 600 0", 90, (None, "landscape")),
    ],
)
def test_rotation_is_as_displayed(matrix, turn, shown):
    page = page_of(matrix + b" cm " + line(b"(text) Tj", y=300), page=b"/Rotate %d" % turn)
    assert (page.get("rotation"), page["orientation"]) == shown


def test_texts_compare_without_what_programs_decide():
    assert is_same_pdf_text("To tal: x² hyphen-ated.......3", "Total:x2 hyphenated....3")
    assert not is_same_pdf_text("12 3", "1 23")
    assert not is_same_pdf_text("-5", "5")
