"""How tar archives are read, compared and edited."""

import io
from collections.abc import Iterator

from reac.formats.format import Format, Samples
from reac.formats.shape import Place, Role, Shape
from reac.formats.tar import COMPRESSIONS, SIGNATURE
from reac.formats.tar.reader.headers import tar_listing
from reac.formats.tar.reader.stream import TarStream, tar_compression
from reac.formats.tar.reader.view import tar_files, tar_meaning, tar_view, tar_viewed_names
from reac.formats.tar.respellings import mispackings, repackings
from reac.formats.tar.writer import tar_view_of

_SHAPE = Shape(
    (
        Place("/entries", Role.RECORDS, "entry", key=("name",)),
        Place("/entries/*/name", Role.CONTENT, "name"),
        Place("/entries/*/link", Role.CONTENT, "link"),
        Place("/entries/*/executable", Role.SETTING, "executable bit", choices=(True,)),
        Place("/entries/*/format", Role.DERIVED),
        Place("/entries/*/sha256", Role.DIGEST),
        Place("/entries/*/view", Role.EMBEDDED),
    ),
    top=("entries", "entry_count", "compression", "empty_folders"),
)


def _arguments(samples: Samples) -> tuple[str | None]:
    """The compression that the name promises. A bare .tar promises none, unless the end state's is compressed."""
    promised = next((name for suffix, name in COMPRESSIONS.items() if samples.path.lower().endswith(suffix)), None)
    if promised == "none" and samples.files and tar_compression(samples.files[0]) != "none":
        return (None,)
    return (promised,)


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    file = io.BytesIO(data)
    members = tar_listing(TarStream(file))
    for names, chunks in tar_files(file, {name: members[name] for name in sorted(tar_viewed_names(members))}):
        content = b"".join(chunks)
        yield from ((name, content) for name in names)


FORMAT = Format(
    name="tar",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=tar_view,
    arguments=_arguments,
    members=_members,
    meaning=tar_meaning,
    view_of=tar_view_of,
    respellings=repackings,
    sabotage=mispackings,
)
