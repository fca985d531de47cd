"""The text of plain, quoted and block scalars."""

from __future__ import annotations

import re

from reac.formats.yaml.reader.cursor import YAML_MARKER, YamlCursor

YAML_PLAIN_LINE = r"(?:[ \t]*(?:[^ \t\n:#]+|:(?=[^ \t\n])|(?<![ \t\n])#))+"
YAML_PLAIN_LINE_IN_FLOW = r"(?:[ \t]*(?:[^ \t\n:#,\[\]{}]+|:(?=[^ \t\n,\[\]{}])|(?<![ \t\n])#))+"
YAML_ESCAPES = dict(zip('0abt\tnvfre "/\\N_LP', '\0\a\b\t\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029'))


def yaml_folded_break(blank: str) -> str:
    """One line break reads as a space, and each further one as itself."""
    breaks = blank.count("\n")
    if not breaks:
        return blank
    return " " if breaks == 1 else "\n" * (breaks - 1)


def yaml_plain_scalar(cursor: YamlCursor, least_indent: int, in_flow: bool) -> str:
    """It is empty where the next token is no scalar."""
    first = cursor.peek()
    if first in "-?:" and cursor.sees(first, " \t\n,[]{}" if in_flow else " \t\n"):
        return ""
    if first in "#&*!|>%@`" or (first in ",]}" and not in_flow):
        raise cursor.invalid(f"a value that starts with {first} and is not quoted")
    pattern = YAML_PLAIN_LINE_IN_FLOW if in_flow else YAML_PLAIN_LINE
    pieces = []
    line = cursor.take(pattern)
    while line:
        pieces.append(line[0])
        end = cursor.at
        gap = cursor.take(r"[ \t]*\n(?:[ \t]*\n)*( *)[ \t]*")
        if not gap:
            break
        is_continued = len(gap[1]) >= least_indent and not cursor.marker(cursor.text, gap.start(1))
        line = cursor.take(pattern) if is_continued else None
        if line:
            pieces.append(yaml_folded_break(gap[0]))
        else:
            cursor.at = end
    return "".join(pieces)


def yaml_quoted_scalar(cursor: YamlCursor, least_indent: int) -> str:
    def unescaped(match: re.Match[str]) -> str:
        token = match[0]
        if token[0] != "\\":
            return yaml_folded_break(token)
        if token[1] == "\n":
            return "\n" * (token.count("\n") - 1)
        if len(token) > 2 and int(token[2:], 16) <= 0x10FFFF:
            return chr(int(token[2:], 16))
        if token[1] not in YAML_ESCAPES:
            raise cursor.invalid("an unknown escape between double quotes")
        return YAML_ESCAPES[token[1]]

    is_single = cursor.peek() == "'"
    quoted = cursor.take(r"'[^']*(?:''[^']*)*'" if is_single else r'"[^"\\]*(?:\\[\s\S][^"\\]*)*"')
    if not quoted:
        raise cursor.invalid("a quote that is never closed")
    for line in quoted[0].split("\n")[1:]:
        is_outdented = line.strip(" \t") and not line.startswith(" " * least_indent)
        if is_outdented or re.match(YAML_MARKER, line + "\n"):
            cursor.at = quoted.start()
            raise cursor.invalid("a quote that is not closed within its block")
    body = quoted[0][1:-1]
    if "\n" not in body and "\\" not in body:
        return body.replace("''", "'") if is_single else body
    if is_single:
        return re.sub(r"[ \t\n]+", unescaped, body).replace("''", "'")
    text = re.sub(r"(?a)[ \t\n]+|\\(?:\n[ \t\n]*|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)", unescaped, body)
    # As in JSON, two escapes may spell one character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def yaml_detected_indent(cursor: YamlCursor, parent_indent: int) -> int:
    """A block scalar is indented as its first line of text is."""
    start = cursor.at
    opening = cursor.take("[ \n]*")
    *blanks, indent = map(len, opening[0].split("\n") if opening else [""])
    is_empty = indent <= parent_indent or not cursor.peek() or cursor.marker(cursor.text, cursor.at - indent)
    if not is_empty and max(blanks, default=0) > indent:
        raise cursor.invalid("less indentation than a blank line above it")
    cursor.at = start
    return max(parent_indent + 1, indent, *blanks)


def yaml_folded_lines(lines: list[str]) -> str:
    """Lines that start with white space keep the breaks around them."""
    pieces = []
    previous = ""
    breaks = 0
    for line in lines:
        if line:
            is_folded = previous[:1] not in " \t" and line[0] not in " \t"
            pieces += [yaml_folded_break("\n" * breaks) if is_folded else "\n" * breaks, line]
            previous, breaks = line, 0
        breaks += 1
    return "".join(pieces)


def yaml_block_scalar(cursor: YamlCursor, parent_indent: int) -> str:
    header = cursor.take(r"([|>])([1-9][+-]?|[+-][1-9]?|)(?:[ \t]+(?:#[^\n]*)?)?\n")
    if not header:
        raise cursor.invalid("text after the | or > of a block")
    style, indicators = header.groups()
    digit = indicators.strip("+-")
    indent = max(parent_indent, 0) + int(digit) if digit else yaml_detected_indent(cursor, parent_indent)
    text, margin = cursor.text, " " * indent
    lines = []
    while cursor.at < len(text) and not cursor.marker(text, cursor.at):
        line = text[cursor.at : text.index("\n", cursor.at)]
        if not line.startswith(margin) and line.strip(" "):
            if not line.strip(" \t"):
                raise cursor.invalid("a tab in its indentation")
            break
        lines.append(line[indent:])
        cursor.at += len(line) + 1
    literal = "".join(line + "\n" for line in lines)
    if cursor.at == len(text) and not cursor.ends_in_break and lines and lines[-1].strip(" "):
        literal = literal[:-1]
    body = literal.rstrip("\n")
    ending = literal[len(body) :]
    if "+" not in indicators:
        ending = ending[:1] if body and "-" not in indicators else ""
    return (yaml_folded_lines(lines) if style == ">" else body) + ending
