"""Unpacking and packing zip files, and the view of one whose entries were edited."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from reac.formats.rea.reader.members import UnviewedEntry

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


def zip_view_of(meaning: Any, like: Any) -> Any:
    """The `view` of each entry is one already."""
    originals = {entry["name"]: entry for entry in like["entries"]}
    entries = [edited_entry(entry, originals.get(entry["name"])) for entry in meaning["entries"]]
    return {**like, "entries": entries, "entry_count": len(entries)}


def edited_entry(entry: Any, original: Any) -> Any:
    if "view" not in entry:
        return UnviewedEntry({"size": original["size"] if original else 1, **entry, "format": "binary", "view": None})
    if original and entry["view"] == original["view"]:
        return {**original, **entry}
    data = json.dumps(entry["view"]).encode()
    return {**entry, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
