"""Writing content lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

_WIDTH = 72


def escaped(text: Any) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", str(text)).replace("\n", "\\n")


def content_line(name: str, value: str, parameters: Mapping[str, Any] | None = None) -> str:
    """A parameter that is None is left out."""
    head = name.upper()
    for parameter, given in (parameters or {}).items():
        if given is not None:
            text = str(given).replace("^", "^^").replace("\n", "^n").replace('"', "^'")
            quote = '"' if re.search("[;:]", text) or (parameter == "cn" and "," in text) else ""
            head += f";{parameter.upper()}={quote}{text}{quote}"
    return f"{head}:{value}"


def text_lines(record: Mapping[str, Any], names: Mapping[str, str]) -> Iterator[str]:
    """`names` gives the property of each key. A list gets a line for each member."""
    for key, name in names.items():
        value = record.get(key, [])
        for member in value if isinstance(value, list) else [value]:
            yield content_line(name, escaped(member))


def other_lines(record: Mapping[str, Any]) -> Iterator[str]:
    for key, values in record.get("other", {}).items():
        name, *parameters = re.split(r";(?=[\w-]+=)", key)
        for value in values:
            yield content_line(name, escaped(value), dict(parameter.split("=", 1) for parameter in parameters))


def component_lines(name: str, lines: Iterable[str]) -> list[str]:
    return [f"BEGIN:{name.upper()}", *lines, f"END:{name.upper()}"]


def folded(lines: Iterable[str]) -> bytes:
    text = []
    for line in lines:
        pieces = [line[at : at + _WIDTH] for at in range(0, len(line), _WIDTH)]
        text.append("\r\n ".join(pieces) + "\r\n")
    return "".join(text).encode(errors="replace")
