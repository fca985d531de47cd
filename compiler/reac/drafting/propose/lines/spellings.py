"""The ways to type one line that mean the same."""

import re
from collections.abc import Sequence
from typing import Any

from PIL import ImageColor

from reac.drafting.choices import Json
from reac.drafting.propose.lines.outline import Outline, indent
from reac.knowledge.applications import is_kind
from reac.reference.matching import fits
from reac.task.matchers import read_matcher
from reac.task.problems import Problems

BLANK = {"equals": "", "normalize_whitespace": True}

_SENTENCE = re.compile(r"((?:[-*+•] |\[.\] |\d+[.)] )*)([^\W\d_])([a-z]*(?: .*)?)")
_TICK = re.compile(r"^(?:[-*+] )?\[[xX]\] ")
_COMMENT = re.compile(r"\s*(#|;|//)[#;]*\s*(.*)")
_ASSIGNMENT = re.compile(r"""(\s*(?:(?:export|alias|local|readonly) +)?[\w.-]+=)(['"]?)([^'"\\`!]+)\2\s*""")
_OPTION = re.compile(r"\s*\w+\s+(\S.*)")
_COLOUR_DECLARATION = re.compile(
    r"(\s*(?:[\w-]*color|background|border[a-z-]*|outline|fill|stroke): ?(?:[\w.]+ )*)"
    r"(#(?:[0-9a-fA-F]{3}){1,2}|[A-Za-z]+)((?: !important)?;\s*)"
)
_SHEBANG = re.compile(r"#!(?:/usr/bin/env |/usr/bin/|/bin/)(sh|bash|zsh|perl|python3)")
_NEEDS_NO_QUOTES = re.compile(r"[\w./:@,+%${}-]+")


def as_typed(text: Outline, line: str) -> Any:
    """A matcher for the line as it may be capitalised in prose, quoted in the shell, or spaced in free-form code."""
    if not line.strip():
        return line
    if text.has_stanzas and (option := _OPTION.fullmatch(line)):
        tests = [{"equals": line, "ignore_case": True}, {"ends_with": option[1]}]
        return {"all_of": tests, "normalize_whitespace": True}
    if text.is_free_form:
        return _any_of(_colourings(line) if is_kind(text.path, "style_sheet") else [line], "normalize_whitespace")
    if text.is_prose and not indent(line):
        return _any_of(_capitalisations(line), "trim_lines")
    if text.is_shell and line not in text.lines_within_statements:
        return _any_of(_quotings(line), "normalize_whitespace")
    return line


def count_fitting(match: Any, lines: Sequence[str]) -> int:
    matcher = read_matcher(match, (), Problems.ignored())
    return sum(fits(line, matcher) for line in lines) if matcher else 0


def _any_of(ways: list[str], option: str) -> Json:
    return {"one_of": ways, option: True} if len(ways) > 1 else {"equals": ways[0], option: True}


def _capitalisations(line: str) -> list[str]:
    """With or without a capital at its start, and in its ticked box."""
    ways = [line]
    if found := _SENTENCE.fullmatch(line):
        bullet, initial, rest = found.groups()
        ways.append(bullet + initial.swapcase() + rest)
    return ways + [_TICK.sub(lambda tick: tick[0].swapcase(), way) for way in ways if _TICK.match(way)]


def _colourings(line: str) -> list[str]:
    """With the colour that ends a declaration by its name, or in three or six digits of either case."""
    found = _COLOUR_DECLARATION.fullmatch(line)
    if not found:
        return [line]
    start, colour, end = found.groups()
    if not colour.startswith("#") and colour.lower() not in ImageColor.colormap:
        return [line]
    rgb = ImageColor.getrgb(colour)
    six = "#" + bytes(rgb).hex()
    codes = [six, six[::2]] if six[1::2] == six[2::2] else [six]
    names = [name for name in list(ImageColor.colormap) if ImageColor.getrgb(name) == rgb]
    return list(dict.fromkeys([line, *(start + way + end for way in (*codes, *map(str.upper, codes), *names))]))


def _quotings(line: str) -> list[str]:
    found = _ASSIGNMENT.fullmatch(line)
    if not found:
        return [line]
    start, quote, value = found.groups()
    is_one_word = bool(_NEEDS_NO_QUOTES.fullmatch(value))
    # A bare value may expand a tilde or start a command, and only single quotes keep a dollar as it is.
    if (not quote and not is_one_word) or (quote == "'" and "$" in value):
        return [line]
    quotes = ['"'] if "$" in value else ['"', "'"]
    if is_one_word:
        quotes.append("")
    return list(dict.fromkeys([line, *(f"{start}{mark}{value}{mark}" for mark in quotes)]))


def shebangs(line: str) -> list[str]:
    """The first lines that start the same interpreter. There are none if it is no such line, or has options."""
    found = _SHEBANG.fullmatch(line)
    if not found:
        return []
    name = found[1]
    ways = [line, f"#!/usr/bin/env {name}", f"#!/usr/bin/{name}"]
    if name in ("sh", "bash"):
        ways.append(f"#!/bin/{name}")
    return list(dict.fromkeys(ways))


def as_comment(line: str) -> Json:
    """With or without a space after its mark, and with the mark doubled."""
    ways = [line]
    if found := _COMMENT.fullmatch(line):
        mark, words = found.groups()
        ways += [f"{marks}{gap}{words}" for marks in (mark, mark * 2) for gap in (" ", "")]
    return {"one_of": list(dict.fromkeys(ways)), "normalize_whitespace": True}


def as_table_row(row: str) -> Json:
    """Line checks read a row as it is written, and comparisons with one space around each cell."""
    return {"one_of": [row, re.sub(r" ?\| ?", "|", row)], "normalize_whitespace": True}
