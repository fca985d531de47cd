"""Mozilla's prefs.js and user.js, by the grammar of Firefox's own parser. They are not run as JavaScript."""

from __future__ import annotations

import re
from typing import Any, Iterator

from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT

# A gap, or a token. An unclosed comment or string runs to the end, which keeps the search linear.
PREFS_TOKEN = (
    r"\s+|(?://|#)[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)"
    r"""|("[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'[^'\\]*(?:\\[\s\S][^'\\]*)*'?|\w+|[\s\S])"""
)
PREFS_ESCAPE = r"(?:\\x[0-9a-fA-F]{2})+|(?:\\u[0-9a-fA-F]{4})+|\\[\s\S]"
PREFS_ESCAPED = {'"': '"', "'": "'", "\\": "\\", "n": "\n", "r": "\r"}
PREFS_FUNCTIONS = {"user_pref": "prefs", "pref": "defaults", "sticky_pref": "defaults"}


def prefs_view(data: bytes) -> dict[str, Any]:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in data:
        raise Fail("unreadable", "is not a preferences file: it is binary, or in UTF-16")
    if data.count(b";") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 preferences")
    text = data.decode("utf-8-sig", "replace")
    view: dict[str, Any] = {"prefs": {}}
    for start, tokens in prefs_statements(text):
        try:
            section, name, value = prefs_setting(tokens)
        except ValueError:
            line = text.count("\n", 0, start) + 1
            fault = f'line {line} is not user_pref("name", value);'
            raise Fail("unreadable", "is not a preferences file: " + fault) from None
        view.setdefault(section, {})[name] = value
    return view


def prefs_statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """Where each statement starts, and its tokens. One that grows longer than any can be is cut there."""
    tokens: list[str] = []
    start = 0
    for match in re.finditer(PREFS_TOKEN, text, re.ASCII):
        if not match[1]:
            continue
        if not tokens:
            start = match.start()
        tokens.append(match[1])
        if match[1] == ";" or len(tokens) > 12:
            yield start, tokens
            tokens = []
    if tokens:
        yield start, tokens


def prefs_setting(tokens: list[str]) -> tuple[str, str, Any]:
    function, opening, name, comma, *value, closing, end = tokens
    if function not in PREFS_FUNCTIONS or (opening, comma, closing, end) != ("(", ",", ")", ";"):
        raise ValueError
    while function != "user_pref" and value[-2:] in ([",", "sticky"], [",", "locked"]):
        del value[-2:]
    return PREFS_FUNCTIONS[function], prefs_string(name), prefs_value(value)


def prefs_value(tokens: list[str]) -> Any:
    if tokens in (["true"], ["false"]):
        return tokens == ["true"]
    if re.fullmatch(r"([+-] )?[0-9]{1,20}", " ".join(tokens)):
        number = int("".join(tokens))
        if not -(1 << 31) <= number < 1 << 31:
            raise ValueError
        return number
    (token,) = tokens
    return prefs_string(token)


def prefs_string(token: str) -> str:
    if token[0] not in "\"'":
        raise ValueError
    return re.sub(PREFS_ESCAPE, prefs_unescaped, token[1:-1])


def prefs_unescaped(match: re.Match[str]) -> str:
    """A run of \\x escapes spells UTF-8, and a run of \\u escapes UTF-16."""
    escapes = match[0]
    letter = escapes[1]
    if letter in PREFS_ESCAPED:
        return PREFS_ESCAPED[letter]
    if len(escapes) == 2:
        raise ValueError
    raw = bytes.fromhex(escapes.replace("\\" + letter, ""))
    text = raw.decode(errors="replace") if letter == "x" else raw.decode("utf-16-be")
    if "\0" in text:
        raise ValueError
    return text
