"""How a file's own properties are read, compared and edited."""

from reac.formats.file import SIGNATURE
from reac.formats.file.reader.view import file_properties
from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape

_SHAPE = Shape(
    (
        Place("/size", Role.MEASURE, "size"),
        Place("/link", Role.CONTENT, "link"),
        Place("/leads_to", Role.DERIVED),
        Place("/fault", Role.DERIVED),
        Place("/encoding", Role.SETTING, "encoding", choices=("utf-8", "utf-16", "legacy")),
        Place("/line_ends", Role.SETTING, "line ends", choices=("lf", "crlf", "cr", "mixed", "none")),
    ),
    top=(
        *("link", "leads_to", "executable", "size", "type", "is_as_named", "fault"),
        *("encoding", "bom", "line_ends", "final_newline"),
    ),
    is_typed=True,
)

FORMAT = Format(name="file", signature=SIGNATURE, shape=_SHAPE, read=file_properties, takes="path")
