"""A home as an app serves it in a `data/get` reply: REA's views, cut far sooner than REA cuts them."""

import base64
import json
from typing import Any

from reac.formats.detection import format_by_name
from reac.formats.documents import read_document
from reac.runtime.failure import Fail
from reac.task.model import Source
from tests.differential.dice import Dice
from tests.differential.subjects import Files


def data_get_reply(dice: Dice, files: Files, *, is_faithful: bool) -> Any:
    """A faithful one cuts no view, and has the bytes of each file whose view says little."""
    files = {path: data for path, data in files.items() if is_faithful or dice.chance(0.95)}
    state = {path: _entry(dice, path, files, 0 if is_faithful else 0.3) for path in files}
    if not is_faithful and dice.chance(0.35):
        return state
    share = dice.pick(0, 0.5, 1)
    needed = [path for path in files if is_faithful and (format_by_name(path, 1) or state[path]["view"] is None)]
    parts = [_file_part(path, data) for path, data in files.items() if path in needed or dice.chance(share)]
    result = {"parts": [*parts, {"kind": "data", "data": {"state": state}}]}
    return dice.pick(result, {"jsonrpc": "2.0", "id": 1, "result": result})


def _file_part(path: str, data: bytes) -> Any:
    metadata = {"urn:agentenv:data-objects/v1": {"path": path}}
    return {"kind": "file", "file": {"bytes": base64.b64encode(data).decode()}, "metadata": metadata}


def _entry(dice: Dice, path: str, files: Files, cut_rate: float) -> Any:
    logs = {suffix: files[path + suffix] for suffix in ("-wal", "-journal") if files.get(path + suffix)}
    try:
        document = read_document(files[path], Source(path, "auto", gzip=True), logs)
        view = json.loads(json.dumps(document.view, allow_nan=False))
    except (Fail, ValueError):
        failed = {"format": dice.pick(None, "json", "sqlite"), "view": None, "error": dice.awkward()}
        return dice.pick(failed, {"format": "binary", "view": None, "truncated": False})
    if document.format == "sqlite":
        del view["schema"]
        for table in view["tables"].values():
            table["rows"] = [[_tagged(cell) for cell in row] for row in table["rows"]]
    if document.format == "zip":
        view["entries"] = [{**entry, "view_error": None} for entry in view["entries"]]
    is_cut = dice.chance(cut_rate) and _cut(dice, document.format, view)
    return {"format": document.format, "view": view, "truncated": is_cut}


def _tagged(cell: Any) -> Any:
    return {"integer": str(cell)} if type(cell) is int and abs(cell) >= 2**53 else cell


def _cut(dice: Dice, format: str, view: Any) -> bool:
    if format == "sqlite" and view["tables"]:
        _cut_database(dice, view)
    elif format == "zip" and view["entries"] and dice.chance(0.6):
        entry = dice.choice(view["entries"])
        if dice.chance(0.7):
            return _cut(dice, entry["format"], entry["view"])
        entry.update(view=None, view_error="over the ratio")
        return False
    elif format in ("text", "xml", "zip"):
        members = view["root"]["children"] if format == "xml" else view["lines" if format == "text" else "entries"]
        del members[dice.randint(0, len(members)) :]
        view["truncated"] = True
    else:
        return False
    return True


def _cut_database(dice: Dice, view: Any) -> None:
    name = dice.choice(list(view["tables"]))
    table, how = view["tables"][name], dice.pick("rows", "rows", "tables", "error")
    if how == "rows":
        table.update(rows=table["rows"][: dice.randint(0, 3)], truncated=True)
    elif how == "tables":
        del view["tables"][name]
        view["tables_truncated"] = True
    else:
        table.update(rows=[], error="no such module")
