"""Content lines, and the components that BEGIN and END make of them."""

from __future__ import annotations

import binascii
import hashlib
import re
import unicodedata
from typing import Any, BinaryIO, Iterator

from reac.formats.mime.reader import mime_base64, mime_text
from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.text import decoded_text
from reac.runtime.values import shown

CONTENT_LINE_HEAD = rb'(?:([\w-]+)\.)?([\w-]+)((?:;[^":]*(?:"[^"]*"[^":]*){0,200})?):'
CONTENT_ENCODINGS = ("quoted-printable", "base64", "8bit", "7bit")
CONTENT_CARETS = {"^n": "\n", "^'": '"', "^^": "^"}
COMPONENT_DEPTH_LIMIT = 20


class ContentLine:
    """Names are in lower case. `value` still has its backslashes."""

    __slots__ = ("group", "name", "parameters", "value")

    def __init__(self, group: str, name: str, parameters: dict[str, str], value: str) -> None:
        self.group, self.name, self.parameters, self.value = group, name, parameters, value

    def word(self, parameter: str) -> str:
        return self.parameters.get(parameter, "").lower()

    def text(self) -> str:
        return content_text(self.value)

    def parts(self, separator: str) -> list[str]:
        pieces = re.findall(rf"((?:[^\\{separator}]+|\\.?)*){separator}", self.value + " " + separator)
        return [content_text(piece) for piece in pieces]

    def file_digest(self) -> str | None:
        """The digest of the file that the line holds, if it does not just name one."""
        address = re.match(r"(?i)data:[^,]*base64\\?,", self.value)
        if not address and self.word("encoding") not in ("b", "base64"):
            return None
        return hashlib.sha256(mime_base64(self.value[address.end() if address else 0 :].encode())).hexdigest()


class Component:
    """Readers take the lines that they know, so that what is left can be shown as it is."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: dict[str, list[ContentLine]] = {}
        self.children: list[Component] = []

    def take(self, name: str) -> ContentLine | None:
        return self.lines[name].pop(0) if self.lines.get(name) else None

    def take_all(self, name: str) -> list[ContentLine]:
        return self.lines.pop(name, [])

    def take_text(self, name: str) -> str:
        line = self.take(name)
        return line.text() if line else ""

    def take_list(self, name: str) -> list[str]:
        return sorted({part for line in self.take_all(name) for part in line.parts(",") if part})

    def rest(self, bookkeeping: str) -> dict[str, list[str]]:
        """The values of the lines that nobody took, by name and parameters, less those whose name fits the pattern."""
        rest: dict[str, list[str]] = {}
        for name, lines in self.lines.items():
            if not lines or re.fullmatch(bookkeeping, name):
                continue
            for line in lines:
                parameters = sorted(line.parameters.items())
                key = name + "".join(f";{parameter}={value}" for parameter, value in parameters if parameter != "value")
                if line.text():
                    rest.setdefault(key, []).append(line.text())
        return {key: sorted(values) for key, values in rest.items()}


def content_text(value: str) -> str:
    if "\\" in value:
        value = re.sub(r"\\([\\;,:nN])", lambda escape: "\n" if escape[1] in "nN" else escape[1], value)
    return value.strip(" \t\n")


def filled_fields(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value}


def content_parameters(text: str) -> dict[str, str]:
    """A repeated parameter's values are joined by commas. In vCard 2.1, a type or an encoding may stand alone."""
    values: dict[str, list[str]] = {}
    for parameter in re.findall(r'(?:[^;"]+|"[^"]*")+', unicodedata.normalize("NFC", text)):
        name, has_value, value = parameter.partition("=")
        if not has_value:
            value = name
            name = "encoding" if value.lower() in CONTENT_ENCODINGS else "type"
        value = re.sub(r"\^[n'^]", lambda caret: CONTENT_CARETS[caret[0]], value.replace('"', ""))
        values.setdefault(name.strip().lower(), []).append(value)
    return {name: ",".join(listed) for name, listed in values.items()}


def content_lines(data: bytes, format: str) -> Iterator[ContentLine]:
    """Lines are unfolded as bytes, since some programs fold in the middle of a character."""
    data = re.sub(rb"\r\r?\n?", b"\n", data)
    if data.count(b"\n") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 lines")
    head_of = re.compile(CONTENT_LINE_HEAD).match
    folded = re.compile(rb"([^\n]*(?:\n+[ \t][^\n]*)*)\n*")
    at = len(data) - len(data.lstrip())
    while at < len(data):
        whole: Any = folded.match(data, at)
        raw = re.sub(rb"\n+[ \t]", b"", whole[1]) if b"\n" in whole[1] else whole[1]
        head = head_of(raw)
        if not head:
            number = data.count(b"\n", 0, at) + 1
            raise Fail("unreadable", f"is not valid {format}: line {number} is no NAME:value, and is not indented")
        group, name, parameter_text = head.groups(b"")
        parameters = content_parameters(mime_text(parameter_text)) if parameter_text else {}
        value, end = raw[head.end() :], whole.end()
        encoding = parameters.get("encoding", "").lower()
        if encoding == "quoted-printable":
            # Here a line goes on after a final `=`, and its indentation is text.
            whole = re.compile(rb"((?:[^\n]*=\n|[^\n]*\n(?=[ \t]))*[^\n]*)\n*").match(data, at)
            raw, end = re.sub(rb"=\n|\n[ \t]", b"", whole[1]), whole.end()
            value = binascii.a2b_qp((raw + b"=\n")[head.end() :]).replace(b"\r\n", b"\n")
            del parameters["encoding"]
        elif encoding == "base64":
            unindented: Any = re.compile(rb"(?:[A-Za-z0-9+/=]+\n+)*").match(data, end)
            value, end = value + unindented[0], unindented.end()
        text = mime_text(value, parameters.pop("charset", ""))
        yield ContentLine(group.decode().lower(), name.decode().lower(), parameters, text)
        at = end


def read_components(file: BinaryIO, outermost: str, format: str) -> list[Component]:
    data = whole_file(file)
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = decoded_text(data).encode()
    # Files that were joined have a byte-order mark before each, and Windows' `copy` ends them with Ctrl-Z.
    data = re.sub(rb"(?m)^\xef\xbb\xbf", b"", data).rstrip(b"\x1a")
    root = Component("")
    opened = [root]
    for line in content_lines(data, format):
        name = line.value.strip().lower() if line.name in ("begin", "end") else ""
        if len(opened) == 1 and (line.name, name) != ("begin", outermost):
            fault = f"it has a line outside BEGIN:{outermost.upper()} and its END"
            raise Fail("unreadable", f"is not valid {format}: {fault}")
        if line.name == "begin":
            if len(opened) > COMPONENT_DEPTH_LIMIT:
                raise Fail("limit", "is over the limit of 20 levels of components")
            opened[-1].children.append(Component(name))
            opened.append(opened[-1].children[-1])
        elif line.name != "end":
            opened[-1].lines.setdefault(line.name, []).append(line)
        elif name == opened[-1].name:
            opened.pop()
        else:
            break
    if len(opened) > 1:
        raise Fail("unreadable", f"is not valid {format}: its {shown(opened[-1].name)} has no END")
    return root.children
