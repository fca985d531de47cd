"""The smallest PDF files that hold some given content."""

import io

from reac.formats.pdf.reader.view import read_pdf

HELVETICA = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


def stream(data, entries=b""):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(data), data)


def file_of(objects, trailer=b""):
    data = b"%PDF-1.7\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = b"trailer\n<</Root 1 0 R/Size %d%s>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, trailer, len(data))
    return data + table + ending


def pdf_of(content, *extra, font=HELVETICA, page=b"", resources=b"", root=b"", filters=b"", trailer=b""):
    """One page, whose font is /F."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % root,
        b"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 600 800]>>",
        b"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>%s>>%s>>" % (resources, page),
        stream(content, filters),
        font,
    ]
    return file_of([*objects, *extra], trailer)


def line(operations, x=50, y=700):
    return b"BT /F 10 Tf %d %d Td %s ET\n" % (x, y, operations)


def view_of(data):
    return read_pdf(io.BytesIO(data))


def page_of(*arguments, **options):
    return view_of(pdf_of(*arguments, **options))["pages"][0]
