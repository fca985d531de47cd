"""How key files are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.keyfile import SIGNATURE
from reac.formats.keyfile.dialects import keyfile_arguments
from reac.formats.keyfile.reader import keyfile_view
from reac.formats.keyfile.respellings import keyfile_spellings
from reac.formats.keyfile.writer import keyfile_view_of, write_keyfile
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
    signature=SIGNATURE,
    shape=_SHAPE,
    read=keyfile_view,
    arguments=keyfile_arguments,
    is_text=True,
    served_as="keyfile",
    view_of=keyfile_view_of,
    write=write_keyfile,
    respellings=text_respellings(keyfile_spellings),
)
