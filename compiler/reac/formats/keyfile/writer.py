"""Writing a key file."""

from typing import Any

from reac.formats.text.writer import write_lines


def write_keyfile(view: Any) -> bytes:
    lines: list[str] = []
    # Keys of no group must come before the first heading.
    for name, keys in sorted(view["groups"].items(), key=lambda group: bool(group[0])):
        if name:
            lines.append(f"[{name}]")
        lines += [f"{key}={value}" for key, value in keys.items()]
        lines.append("")
    return write_lines(lines[:-1])
