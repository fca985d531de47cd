"""The tokens of a formula in Excel's syntax. Whatever looks into a formula starts from this one pattern."""

from __future__ import annotations

import re

from reac.runtime.reading.cell_address import split_range

# Excel allows 8,192 characters. A much longer formula is left as it is written.
FORMULA_LENGTH_LIMIT = 1 << 15
# \w would follow each Python's own Unicode tables.
FORMULA_LETTER = r"[^\x00-\-/:-@\[\]^`{-\x7f]"
FORMULA_TOKEN = (
    r"""(?P<text>(?:"[^"]*"?)+|\[(?:'.|[^\[\]'])*\]?)"""
    r"|(?P<range>\$?[A-Za-z]{1,3}\$?[0-9]{1,7}(?::\$?[A-Za-z]{1,3}\$?[0-9]{1,7})?"
    r"|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?[0-9]{1,7}:\$?[0-9]{1,7})(?![(!\[]|L)"
    r"|(?P<sheet>(?:'[^']*'?)+!?|L+(?::L+)?!)"
    r"|(?P<number>[0-9]+(?:\.[0-9]*)?(?:[Ee][-+]?[0-9]+)?|\.[0-9]+(?:[Ee][-+]?[0-9]+)?)(?!L)"
    r"|(?P<constant>(?i:true|false)(?:\(\))?(?!L)|#[A-Za-z/0]+[!?]?)"
    r"|(?P<name>L+\(?)"
    r"|(?P<space>[ \t\r\n]+)"
).replace("L", FORMULA_LETTER)


def formula_tokens(text: str) -> list[tuple[str, str]]:
    """Each token's kind and text. The kinds are the groups of FORMULA_TOKEN, and "operator"."""
    matches = re.finditer(FORMULA_TOKEN + r"|(?P<operator><[>=]|>=|[\s\S])", text)
    return [(match.lastgroup or "", match[0]) for match in matches]


def is_on_grid(token: str) -> bool:
    """Whether a "range" token is one. `YTD1` is a name, since the last column is XFD."""
    return split_range(token)[0] > 0


def sheet_in_prefix(prefix: str) -> str:
    """The name in `Data!` or `'My data'!`."""
    return prefix[1:-2].replace("''", "'") if prefix[0] == "'" else prefix[:-1]


def formula_reads(formula: str) -> list[tuple[str | None, tuple[int, int, int, int]]]:
    """The ranges that a formula spells out, each as its sheet (None for the formula's own) and its box."""
    reads = []
    sheet: str | None = None
    for kind, token in formula_tokens(formula):
        if kind == "range" and is_on_grid(token):
            reads.append((sheet, split_range(token)))
        sheet = sheet_in_prefix(token) if kind == "sheet" else None
    return reads
