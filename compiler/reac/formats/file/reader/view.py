"""A file's own properties, whatever it holds."""

from __future__ import annotations

import codecs
import os
import re
import stat
from typing import Any, BinaryIO

from reac.formats.file.reader.content_type import named_type, signed_type
from reac.formats.file.reader.soundness import check_whole, check_zip_entries, whole_zip, zip_package_type
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.values import ABSENT


def file_line_ends(file: BinaryIO, codec: str) -> dict[str, Any]:
    """Raises UnicodeError if the file is not in this encoding."""
    file.seek(0)
    decoder = codecs.getincrementaldecoder(codec)()
    counts = {"lf": 0, "cr": 0, "crlf": 0}
    last = ""
    for block in iter(lambda: file.read(1 << 20), b""):
        text = decoder.decode(block)
        counts["lf"] += text.count("\n")
        counts["cr"] += text.count("\r")
        counts["crlf"] += (last + text).count("\r\n")
        last = text[-1:] or last
    decoder.decode(b"", True)
    counts["lf"] -= counts["crlf"]
    counts["cr"] -= counts["crlf"]
    used = [name for name, count in counts.items() if count] or ["none"]
    return {"line_ends": used[0] if len(used) == 1 else "mixed", "final_newline": last in ("\n", "\r")}


def file_text_properties(file: BinaryIO, head: bytes) -> dict[str, Any] | None:
    """None if the file is not text."""
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    has_bom = is_wide or head.startswith(codecs.BOM_UTF8)
    if b"\0" in head and not is_wide:
        return None
    encoding = "utf-16" if is_wide else "utf-8"
    try:
        return {"encoding": encoding, "bom": has_bom, **file_line_ends(file, encoding)}
    except UnicodeError:
        if is_wide or re.search(rb"[\x01-\x06\x0e-\x19\x1c-\x1f]", head):
            return None
        return {"encoding": "legacy", "bom": has_bom, **file_line_ends(file, "latin-1")}


def file_content_properties(file: BinaryIO, path: str) -> dict[str, Any]:
    head = file.read(8192)
    kind, wanted = signed_type(head), named_type(path)
    text = None if kind else file_text_properties(file, head)
    view: dict[str, Any] = {"size": file.seek(0, 2), "type": kind or "binary"}
    if text:
        view.update(type="text", **text)
    fault = None
    try:
        if kind == "zip":
            archive = whole_zip(file)
            view["type"], parts = zip_package_type(archive)
            if wanted:
                check_zip_entries(archive, parts)
        elif kind and kind == wanted:
            check_whole(file, kind, path)
    except Fail as failure:
        if failure.reason == "limit":
            raise
        fault = failure.description
    if wanted:
        if wanted not in (kind, view["type"]):
            fault = fault or f"is {view['type']}, not {wanted}"
        view["is_as_named"] = not fault
        if fault:
            view["fault"] = fault
    return view


def file_link_target(home: Home, path: str) -> str | bool:
    folder, _, name = path.rpartition("/")
    real_folder, _ = home.locate(folder)
    place = os.path.join(real_folder, name.encode(errors="surrogateescape"))
    return os.path.islink(place) and os.readlink(place).decode(errors="replace")


def file_properties(home: Home, path: str) -> Any:
    link = file_link_target(home, path)
    try:
        real, kind = home.locate(path)
    except Fail:
        if not link:
            raise
        # It is broken or leaves the home, so it is not followed.
        return {"link": link, "type": "link"}
    if not kind:
        return ABSENT
    view: dict[str, Any] = {"link": link} if home.has_modes else {}
    if link:
        view["leads_to"] = real[len(home.root) :].decode(errors="replace")
    if kind != stat.S_IFREG:
        return {**view, "type": "folder" if kind == stat.S_IFDIR else "special"}
    if home.has_modes:
        view["executable"] = bool(os.stat(real).st_mode & stat.S_IXUSR)
    file: Any = home.open(path)
    return {**view, **file_content_properties(file, path)}
