"""Bytes for a view, in the formats that are text. A check that reads such a file in another way needs them."""

import csv
import io
import json
from collections.abc import Callable
from typing import Any
from xml.sax.saxutils import escape, quoteattr


def render(format: str, view: Any) -> bytes | None:
    writer = _WRITERS.get(format)
    return None if writer is None else writer(view).encode(errors="backslashreplace")


def _lines(lines: Any) -> str:
    return "".join(f"{line}\n" for line in lines)


def _json(view: Any) -> str:
    return json.dumps(view, indent=2, ensure_ascii=False) + "\n"


def _keyfile(view: Any) -> str:
    lines: list[str] = []
    # Keys of no group must come before the first heading.
    for name, keys in sorted(view["groups"].items(), key=lambda group: bool(group[0])):
        lines += [f"[{name}]"] * bool(name) + [f"{key}={value}" for key, value in keys.items()] + [""]
    return _lines(lines[:-1])


def _csv(view: Any) -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=view["separator"], lineterminator="\n")
    writer.writerows([*view["titles"], view["columns"], *view["rows"]])
    return out.getvalue()


def _toml(view: Any) -> str:
    import tomlkit  # Slow to import.

    return tomlkit.dumps(view)


def _element(node: Any) -> str:
    if isinstance(node, str):
        return escape(node)
    attributes = "".join(f" {name}={quoteattr(value)}" for name, value in node["attributes"].items())
    return f"<{node['name']}{attributes}>{''.join(map(_element, node['children']))}</{node['name']}>"


_WRITERS: dict[str, Callable[[Any], str]] = {
    "text": lambda view: _lines(view["lines"]),
    "json": _json,
    "jsonc": _json,
    "jsonl": lambda view: _lines(json.dumps(record, ensure_ascii=False) for record in view),
    "toml": _toml,
    "keyfile": _keyfile,
    "csv": _csv,
    "xml": lambda view: _element(view["root"]) + "\n",
}
TEXT_FORMATS = tuple(_WRITERS)
