"""A home that an app served in a `data/get` reply: bytes where it has them, else REA's views."""

from __future__ import annotations

import binascii
import io
import os
from typing import Any, BinaryIO, Callable, Mapping

from reac.runtime.failure import Fail
from reac.runtime.home import Home

PATH_METADATA = "urn:agentenv:data-objects/v1"


class ServedHome(Home):
    """A private folder of the files. One that has only a view is there as an empty file."""

    has_modes = False

    def __init__(self, files: Mapping[str, bytes], views: Mapping[str, Any], reply: str | None = None) -> None:
        import tempfile

        folder = tempfile.TemporaryDirectory()
        super().__init__(folder.name, reply)
        self.closers.append(folder.cleanup)
        self.views = {path: entry for path, entry in views.items() if path not in files}
        for path in [*files, *self.views]:
            if {"", ".", ".."} & set(path.split("/")):
                raise ValueError(f"the reply holds a path that is not under the home: {path}")
            real = os.path.join(self.root, path.encode(errors="surrogateescape"))
            os.makedirs(os.path.dirname(real), exist_ok=True)
            with open(real, "wb") as file:
                file.write(files.get(path, b""))

    def alias(self, name: str, path: str) -> None:
        super().alias(name, path)
        if path in self.views:
            self.views[name] = self.views[path]

    def lacks_bytes(self, path: str) -> bool:
        return path in self.views

    def open(self, path: str) -> BinaryIO | None:
        if path in self.views:
            raise Fail("unreadable", "was served without its bytes")
        return super().open(path)


def reply_contents(reply: Any) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files' bytes and views, from a whole `data/get` reply, its result, or just its `state` map."""
    if isinstance(reply, dict) and isinstance(reply.get("error"), dict) and "code" in reply["error"]:
        raise ValueError(f"data/get failed: {reply['error'].get('message')}")
    if isinstance(reply, dict) and isinstance(reply.get("result"), dict) and "parts" in reply["result"]:
        reply = reply["result"]
    has_parts = isinstance(reply, dict) and isinstance(reply.get("parts"), list)
    parts = reply["parts"] if has_parts else [{"data": {"state": reply}}]
    files = {}
    states = []
    for part in parts:
        path = ((part.get("metadata") or {}).get(PATH_METADATA) or {}).get("path")
        if path is not None and part.get("file") is not None:
            if "bytes" in part["file"]:
                files[path] = binascii.a2b_base64(part["file"]["bytes"])
            else:
                states.append((1, {path: {"format": None, "view": None, "error": "served by address"}}))
        elif isinstance(part.get("data"), dict) and isinstance(part["data"].get("state"), dict):
            states.append((0, part["data"]["state"]))
    if parts and not files and not states:
        raise ValueError("the reply holds neither files nor a state")
    main = next((state for rank, state in states if rank == 0), {})
    views = {**{path: entry for rank, state in states if rank for path, entry in state.items()}, **main}
    if not all(isinstance(entry, dict) and "format" in entry for entry in views.values()):
        raise ValueError("the state is not a map from each path to its format and view")
    return files, views


def served_entry(home: Any, path: str, formats: str) -> Any:
    entry = home.views[path]
    if entry.get("error") or entry["format"] in (None, "binary"):
        raise Fail("unreadable", f"was served without a view: {entry.get('error') or 'it is binary'}")
    if entry["format"] not in formats.split():
        raise Fail("format", f"was served as {entry['format']}, which this check cannot read")
    return entry


def is_cut(entry: Any, table: str | None = None) -> bool:
    """Whether a view leaves something out; of a database, something of `table` if one is named."""
    view = entry["view"]
    if entry["format"] != "sqlite":
        inner = entry["format"] in ("text", "xml", "zip") and view.get("truncated")
        # A zip is marked as cut when any entry is, and that is judged entry by entry.
        return bool(inner or (entry["format"] != "zip" and entry.get("truncated")))
    if table in view["tables"]:
        return bool(view["tables"][table].get("truncated"))
    tables = view["tables"].values() if table is None else ()
    return bool(view.get("tables_truncated")) or any(t.get("truncated") or t.get("error") for t in tables)


def cut_short() -> Fail:
    return Fail("truncated", "was served as a truncated view, which cannot decide this check")


def served_lines(home: Any, path: str) -> list[str]:
    lines = served_entry(home, path, "text")["view"]["lines"]
    return ["\n".join(lines)] if lines else []


def served_text_file(home: Any, path: str) -> BinaryIO | None:
    """A file in a format that REA does not know, from its bytes or else from the lines of its text view."""
    if not home.lacks_bytes(path):
        return home.open(path)  # type: ignore[no-any-return]
    if is_cut(served_entry(home, path, "text")):
        raise cut_short()
    return io.BytesIO("".join(block + "\n" for block in served_lines(home, path)).encode(errors="surrogatepass"))


def decided_on_views(path: str, formats: str, table: str | None, can_pass_if_cut: bool) -> Callable[[Any], Any]:
    """Fail a line or row check that a truncated view cannot decide. One that finds what it seeks may still pass."""

    def decorate(check: Callable[[Any], str]) -> Callable[[Any], str]:
        def guarded(home: Any) -> str:
            if not home.lacks_bytes(path):
                return check(home)
            entry = served_entry(home, path, formats)
            if table is not None and entry["view"]["tables"].get(table, {}).get("error"):
                raise Fail("unreadable", f"was served without a view of the table {table}")
            if not is_cut(entry, table):
                return check(home)
            try:
                if can_pass_if_cut:
                    return check(home)
            except Fail:
                pass
            raise cut_short()

        return guarded

    return decorate
