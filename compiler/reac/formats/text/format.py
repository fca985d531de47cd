"""How plain text files are read, compared and edited."""

from typing import Any, BinaryIO

from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.formats.text import SIGNATURE
from reac.formats.text.code_pages import text_arguments
from reac.formats.text.reader import text_meaning, text_view
from reac.formats.text.respellings import text_respellings
from reac.formats.text.writer import text_view_of, write_lines
from reac.runtime.reading.text import line_blocks


def _scanned(file: BinaryIO, table: str | None, *arguments: Any) -> Any:
    lines = []
    for block in line_blocks(file, *arguments):
        lines += block.split("\n")
    return text_view_of({"lines": lines}, None)


FORMAT = Format(
    name="text",
    signature=SIGNATURE,
    shape=Shape((Place("/lines", Role.SEQUENCE, "line"), Place("/lines/*", Role.CONTENT, "line")), top=("lines",)),
    read=text_view,
    read_scanned=_scanned,
    arguments=text_arguments,
    is_text=True,
    served_as="text",
    meaning=text_meaning,
    view_of=text_view_of,
    write=lambda view: write_lines(view["lines"]),
    respellings=text_respellings(),
)
