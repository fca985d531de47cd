"""Other ways to pack a zip or gzip file."""

import gzip
import io
import zipfile
from collections.abc import Iterator, Mapping

from reac.auditing.harmless.variation import Variation
from reac.formats.documents import gunzipped

ZIP_MAGIC, GZIP_MAGIC = b"PK\x03\x04", b"\x1f\x8b"
_SOME_TIME = (2001, 2, 3, 4, 5, 6)


def unzipped(data: bytes) -> dict[str, bytes]:
    """Empty if the archive is one that cannot be written again."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {entry.filename: archive.read(entry) for entry in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError):
        return {}


def zipped(parts: Mapping[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        # OpenDocument and EPUB want `mimetype` first, and stored.
        for name in sorted(parts, key=lambda name: name != "mimetype"):
            method = zipfile.ZIP_STORED if name == "mimetype" else compression
            archive.writestr(zipfile.ZipInfo(name, _SOME_TIME), parts[name], method, compresslevel=1)
    return out.getvalue()


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 1, mtime=981173106)


def repackings(data: bytes) -> Iterator[Variation]:
    if data.startswith(GZIP_MAGIC):
        yield Variation("repacked", "is compressed at another level and time", gzipped(gunzipped(data)))
    elif data.startswith(ZIP_MAGIC) and (parts := unzipped(data)):
        yield Variation("repacked", "is compressed at another level and time", zipped(parts))
        yield Variation("entry-order", "has its entries in another order", zipped(dict(reversed(parts.items()))))
