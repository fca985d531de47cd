"""A digest of REA's view of a file, which guards it where an app serves no bytes."""

from __future__ import annotations

import hashlib
from typing import Any

from reac.formats.xml.reader import xml_meaning
from reac.runtime.serving.reply import cut_short, is_cut, served_entry


def with_plain_numbers(value: Any) -> Any:
    """REA's JSON has one kind of number."""
    if isinstance(value, dict):
        return {key: with_plain_numbers(member) for key, member in value.items()}
    if isinstance(value, list):
        return [with_plain_numbers(member) for member in value]
    return float(value) if type(value) is int and abs(value) < 1e300 else value


def digested_part(format: str, view: Any) -> Any:
    if format == "zip":
        return sorted([entry["name"], entry["sha256"]] for entry in view["entries"])
    if format == "xml":
        return xml_meaning(view)
    return view["groups"] if format == "keyfile" else view


def view_digest(format: str, view: Any) -> str:
    import json

    if format == "text":
        # Most files of a home are text, which needs no JSON. The count tells no line from an empty one.
        written = "\n".join([str(len(view["lines"])), *view["lines"]])
    else:
        written = json.dumps(with_plain_numbers(digested_part(format, view)), sort_keys=True)
    return hashlib.sha256(written.encode(errors="surrogatepass")).hexdigest()[:32]


def served_digest(home: Any, path: str) -> str | None:
    """None for a binary file, of which an app shows only that it is there."""
    if home.views[path]["format"] == "binary":
        return None
    entry = served_entry(home, path, "text json keyfile xml zip")
    if is_cut(entry):
        raise cut_short()
    return view_digest(entry["format"], entry["view"])
