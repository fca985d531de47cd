"""Key files (INI)."""

from reac.formats.format import Format
from reac.formats.keyfile.reader import keyfile_view
from reac.formats.keyfile.respellings import keyfile_spellings
from reac.formats.keyfile.writer import write_keyfile
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.respellings import text_respellings

_SHAPE = Shape(
    (
        Place("/groups", Role.MAPPING, "group"),
        Place("/groups/*", Role.MAPPING, "key"),
        Place("/groups/*/*/**", Role.DATA),
    ),
    top=("groups",),
)

FORMAT = Format(
    name="keyfile",
    since=1,
    shape=_SHAPE,
    read=keyfile_view,
    is_text=True,
    served_as="keyfile",
    write=write_keyfile,
    respellings=text_respellings(keyfile_spellings),
)
