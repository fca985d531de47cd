"""How zip archives are read, compared and edited."""

from collections.abc import Iterator

from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.formats.zip import SIGNATURE
from reac.formats.zip.reader import zip_meaning, zip_view
from reac.formats.zip.respellings import repackings
from reac.formats.zip.writer import zip_view_of
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.reading.archive import Archive

_SHAPE = Shape(
    (
        Place("/entries", Role.RECORDS, "entry", key=("name",)),
        Place("/entries/*/name", Role.CONTENT, "name"),
        Place("/entries/*/format", Role.DERIVED),
        Place("/entries/*/sha256", Role.DIGEST),
        Place("/entries/*/view", Role.EMBEDDED),
    ),
    top=("entries", "entry_count", "truncated"),
)


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    archive = Archive(data)
    return ((name, archive.read(name)) for name, size in archive.sizes.items() if size <= FILE_LIMIT)


FORMAT = Format(
    name="zip",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=zip_view,
    members=_members,
    served_as="zip",
    meaning=zip_meaning,
    view_of=zip_view_of,
    respellings=repackings,
)
