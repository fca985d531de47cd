"""How Markdown files are read, compared and edited."""

from reac.formats.format import Format, Tables
from reac.formats.markdown import SIGNATURE
from reac.formats.markdown.reader.view import markdown_meaning, markdown_table, markdown_table_names, markdown_view
from reac.formats.markdown.unread import markdown_unread
from reac.formats.markdown.writer import padded_tables, view_of_lines, write_markdown
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.code_pages import text_arguments
from reac.formats.text.respellings import text_respellings

_SHAPE = Shape(
    (Place("/lines", Role.SEQUENCE, "line"), Place("/lines/*", Role.CONTENT, "line")),
    top=("lines", "line_count", "truncated", "tables"),
)

FORMAT = Format(
    name="markdown",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=markdown_view,
    arguments=text_arguments,
    is_text=True,
    meaning=markdown_meaning,
    tables=Tables(markdown_table, "table", markdown_table_names, has_header=True, is_typed_by_hand=True),
    unread=markdown_unread,
    view_of=view_of_lines,
    write=write_markdown,
    respellings=text_respellings(padded_tables),
)
