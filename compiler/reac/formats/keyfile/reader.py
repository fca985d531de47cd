"""Key files: REA's plain INI, and the dialects of version 2. configparser is not used: it differs between Pythons."""

from __future__ import annotations

import re
from typing import Any, BinaryIO, Callable, Iterator, Optional, Sequence, Tuple

from reac.formats.text.reader import text_view
from reac.runtime.failure import Fail

# A group, a key and its value. A heading has no key, and a bare key no value.
KeyfileEntry = Tuple[str, Optional[str], Optional[str]]

INI_BARE_KEY = r"[\w.-]+"
INI_COMMENT = r"""("[^"]*")|(?<=\s)(?:;|#(?=\s|\Z)).*"""
GIT_HEADING = r'\[([-.A-Za-z0-9]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]'
GIT_ENTRY = r"([A-Za-z][-A-Za-z0-9]*)[ \t]*(?:(?P<equals>=)|(?=[\n#;]))"
GIT_VALUE_PIECE = r'(?s)\\.|[^"\\\n#; \t]+|.'
GIT_ESCAPES = {"\n": "", "n": "\n", "t": "\t", "b": "\b", '"': '"', "\\": "\\"}
PROPERTY_ENTRY = r"((?:[^\\=: \t\f]|\\.)*)[ \t\f]*[=:]?[ \t\f]*(.*)"
PROPERTY_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f"}


class KeyfileView(dict):  # type: ignore[type-arg]
    """It knows its dialect, so that it can be written in that again."""

    syntax: Any = None
    features: Sequence[str] = ()


def not_a_key_file(number: int, fault: str = "is neither a group nor a key") -> Fail:
    return Fail("unreadable", f"is not a key file: line {number} {fault}")


def without_inline_comment(text: str) -> str:
    return re.sub(INI_COMMENT, r"\1", text).rstrip()


def is_ini_heading(text: str) -> bool:
    return text.startswith("[") and text.find("]") == len(text) - 1


def ini_lines(lines: Sequence[str], features: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The number, indent and text of each line that is no comment."""
    held: list[str] = []
    for number, line in enumerate([*lines, ""], 1):
        text = line.strip()
        if "\r" in text:
            raise not_a_key_file(number, "holds a bare carriage return")
        if text.startswith(("#", ";")):
            continue
        if "inline comments" in features:
            text = without_inline_comment(text)
        if "backslash continuation" in features and text.endswith("\\"):
            held.append(text[:-1].rstrip())
        else:
            indent = len(line) - len(line.lstrip())
            yield number, indent, " ".join([*held, text]).strip()
            held = []


def ini_entries(lines: Sequence[str], features: Sequence[str]) -> Iterator[KeyfileEntry]:
    separator = re.compile("[=:]" if "colons" in features else "=")
    group, key, key_indent = "", "", 0
    value: list[str] = []
    for number, indent, text in ini_lines(lines, features):
        if not text or (value and indent > key_indent and "indented continuation" in features):
            if value:
                value.append(text)
            continue
        if value:
            yield group, key, "\n".join(value).rstrip()
        key, *value = map(str.strip, separator.split(text, 1))
        key_indent = indent
        if is_ini_heading(text):
            group, value = text[1:-1], []
            yield group, None, None
        elif "bare keys" in features and re.fullmatch(INI_BARE_KEY, text):
            yield group, key, None
        elif not (key and value):
            raise not_a_key_file(number)
    if value:
        yield group, key, "\n".join(value).rstrip()


def untrimmed_entries(lines: Sequence[str], features: Sequence[str]) -> Iterator[KeyfileEntry]:
    """Plain INI as REA and GLib read it, in which the spaces that end a value are part of it."""
    values = (line.partition("=")[2].lstrip(" \t") for line in lines if is_ini_entry(line.strip()))
    for group, key, value in ini_entries(lines, ()):
        yield group, key, value if key is None else next(values, value)


def is_ini_entry(text: str) -> bool:
    return text[:1] not in ("", "#", ";") and not is_ini_heading(text)


def git_value(text: str, start: int) -> tuple[str | None, int]:
    """The value that starts there, or None if git refuses it, and where it ends."""
    value: list[str] = []
    gap: list[str] = []
    is_quoted = False
    for found in re.compile(GIT_VALUE_PIECE).finditer(text, start):
        piece = found[0]
        if piece == "\n" or (piece in "#;" and not is_quoted):
            return None if is_quoted else "".join(value), found.start()
        if piece in " \t" and not is_quoted:
            if value:
                gap.append(piece)
            continue
        value += gap
        gap = []
        if piece == '"':
            is_quoted = not is_quoted
        elif piece[0] != "\\":
            value.append(piece)
        elif piece[1] in GIT_ESCAPES:
            value += GIT_ESCAPES[piece[1]]
        else:
            break
    return None, start


def git_entries(lines: Sequence[str], features: Sequence[str]) -> Iterator[KeyfileEntry]:
    """As `git config` names them: `[remote "origin"]` is the group `remote.origin`. Only a subsection has a case."""
    text = "\n".join(lines) + "\n\n"
    statement = re.compile(rf"[ \t\r\n]+|[#;].*|{GIT_HEADING}|{GIT_ENTRY}")
    group, at = "", 0
    while at < len(text):
        found = statement.match(text, at)
        # A key that stands alone is true.
        value: str | None = "true"
        end = found.end() if found else at
        if found and found["equals"]:
            value, end = git_value(text, end)
        if not found or value is None:
            raise not_a_key_file(text.count("\n", 0, at) + 1, "is not one that git reads")
        section, subsection, key, _ = found.groups()
        if section:
            group = section.lower()
            if subsection is not None:
                group += "." + re.sub(r"\\(.)", r"\1", subsection)
        elif key:
            yield group, key.lower(), value
        at = end


def property_text(escaped: str, number: int) -> str:
    def character(escape: re.Match[str]) -> str:
        letter, digits = escape[1][0], escape[1][1:]
        if letter != "u":
            return PROPERTY_ESCAPES.get(letter, letter)
        if not digits:
            raise not_a_key_file(number, "has a \\u without four hexadecimal digits")
        return chr(int(digits, 16))

    text = re.sub(r"\\(u[0-9a-fA-F]{4}|.)", character, escaped)
    # A character past U+FFFF is written as two escapes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def property_entries(lines: Sequence[str], features: Sequence[str]) -> Iterator[KeyfileEntry]:
    """As Java's Properties.load reads them."""
    held: list[str] = []
    for number, line in enumerate(re.split("[\r\n]", "\n".join([*lines, ""])), 1):
        text = line.lstrip(" \t\f")
        if not held and text[:1] in "#!":
            continue
        is_continued = (len(text) - len(text.rstrip("\\"))) % 2
        held.append(text[:-1] if is_continued else text)
        if not is_continued:
            entry: Any = re.match(PROPERTY_ENTRY, "".join(held))
            if entry[0]:
                yield "", property_text(entry[1], number), property_text(entry[2], number)
            held = []


def keyfile_view(
    file: BinaryIO,
    syntax: Callable[[Sequence[str], Sequence[str]], Iterator[KeyfileEntry]] | None = None,
    features: Sequence[str] = (),
    listed: Sequence[str] = (),
    encoding: str = "utf-8",
) -> KeyfileView:
    """Of two equal keys the last wins, unless the key, or `*`, is `listed`: then its values make an array."""
    groups: dict[str, dict[str, Any]] = {}
    for group, key, value in (syntax or ini_entries)(text_view(file, encoding)["lines"], features):
        keys = groups.setdefault(group, {})
        if key in keys and (key in listed or "*" in listed):
            if not isinstance(keys[key], list):
                keys[key] = [keys[key]]
            keys[key].append(value)
        elif key is not None:
            keys[key] = value
    # With no dialect, this is also how the format is told.
    if not groups and not syntax:
        raise Fail("unreadable", "is not a key file: it has no group and no key")
    view = KeyfileView(groups=groups)
    view.syntax, view.features = syntax, features
    return view
