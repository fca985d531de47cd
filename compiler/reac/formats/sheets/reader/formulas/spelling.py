"""Formulas in one spelling, that of Excel's formula bar, whichever program wrote them."""

from __future__ import annotations

import re

from reac.formats.sheets.reader.formulas.tokens import FORMULA_LENGTH_LIMIT, FORMULA_TOKEN, is_on_grid, sheet_in_prefix
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, column_number, split_address

# A sheet's name that needs no quotes: letters, digits and `_`, with no digit first.
BARE_SHEET_NAME = r"[^\x00-@\[-^`{-\x7f][^\x00-/:-@\[-^`{-\x7f]*"
# One end of an OpenDocument range: its sheet, which may be quoted or in another file, and its cell.
ODF_RANGE_END = r"\$?((?:'[^']*'?)+(?:#\$?(?:(?:'[^']*'?)+|[^.]*))?|[^.:']*)\.([^:]*)"


def formula_sheet_prefix(name: str) -> str:
    is_bare = all(re.fullmatch(BARE_SHEET_NAME, part) for part in name.split(":"))
    is_address = split_address(name)[0] > 0
    return name + "!" if is_bare and not is_address else "'" + name.replace("'", "''") + "'!"


def moved_range_end(end: str, rows: int, columns: int) -> tuple[str, str]:
    """The column and the row of one end of a range, each with its `$`. Either may be empty."""
    digits = end.lstrip("$ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    column = end[: len(end) - len(digits)]
    row = "$" + digits if digits and column.endswith("$") else digits
    column = column.rstrip("$")
    if rows and row.isdigit():
        row = str((int(row) + rows - 1) % LAST_ROW + 1)
    if columns and column.isalpha():
        column = column_letters((column_number(column) + columns - 1) % LAST_COLUMN + 1)
    return column, row


def moved_reference(text: str, rows: int, columns: int) -> str:
    """A range as it reads when its formula is copied so far down and right, whole rows and columns in short."""
    first, _, last = text.upper().partition(":")
    left, top = moved_range_end(first, rows, columns)
    if not last:
        return left + top
    right, bottom = moved_range_end(last, rows, columns)
    if top.lstrip("$") == "1" and bottom.lstrip("$") == "1048576":
        return left + ":" + right
    if left.lstrip("$") == "A" and right.lstrip("$") == "XFD" and top:
        return top + ":" + bottom
    return left + top + ":" + right + bottom


def spell_formula(text: str, rows: int = 0, columns: int = 0) -> str:
    """Respell a formula of Excel's syntax, moved by so many rows and columns. The result has no `=`."""

    def respell(match: re.Match[str]) -> str:
        kind, token = match.lastgroup, match[0]
        if kind == "range":
            is_moved = (rows or columns) and is_on_grid(token)
            return moved_reference(token, rows, columns) if is_moved else moved_reference(token, 0, 0)
        if kind == "name":
            name = re.sub(r"(?i)_xl(?:fn|ws|pm|udf|nm)\.", "", token) if token[0] == "_" else token
            return name.upper() if name.endswith("(") else name
        if kind == "number":
            return f"{float(token):.15G}"
        if kind == "sheet" and token[-1] == "!":
            return formula_sheet_prefix(sheet_in_prefix(token))
        if kind == "constant":
            return token.upper().replace("()", "")
        if kind == "space":
            # Between two ranges a space is an operator: their intersection.
            before, after = text[match.start() - 1], text[match.end()]
            ends_range, starts_range = before.isalnum() or before in ")]", after.isalnum() or after in "$'"
            return " " if ends_range and starts_range else ""
        return token

    text = text.strip()
    text = text[1:].lstrip() if text.startswith("=") else text
    return re.sub(FORMULA_TOKEN, respell, text) if len(text) <= FORMULA_LENGTH_LIMIT else text


def rename_sheets_in_formula(formula: str, names: dict[str, str]) -> str:
    """A formula, or a range with its sheet, once each sheet in `names` has its new name."""
    renamed = {old.lower(): new for old, new in names.items()}

    def rename(match: re.Match[str]) -> str:
        if match.lastgroup != "sheet" or match[0][-1] != "!":
            return match[0]
        ends = sheet_in_prefix(match[0]).split(":")
        return formula_sheet_prefix(":".join(renamed.get(end.lower(), end) for end in ends))

    return re.sub(FORMULA_TOKEN, rename, formula) if "!" in formula else formula


def without_anchors(formula: str) -> str:
    """A spelled formula without `$`, and with a range of one cell as that cell, which is how Gnumeric saves it."""
    quoted = r"""("[^"]*"?|'[^']*'?)|"""
    formula = re.sub(quoted + r"\$", r"\1", formula)
    return re.sub(quoted + r"\b([A-Z]{1,3}[0-9]{1,7}):\2\b", r"\1\2", formula) if ":" in formula else formula


def spell_chart_range(text: str) -> str:
    """A series' range without `$`, or the text that stands in its place."""
    spelled = spell_formula(text)
    return spelled[1:-1].replace('""', '"') if spelled[:1] == '"' else without_anchors(spelled)


def unquoted_sheet_name(name: str) -> str:
    is_quoted = name.startswith("'") and name.endswith("'")
    return name[1:-1].replace("''", "'") if is_quoted else name


def odf_reference(text: str) -> str:
    """`$Sheet1.A1:.B2`, the inside of an OpenDocument reference, in Excel's syntax."""
    ends = re.findall(ODF_RANGE_END, text[:1000])
    if not ends or "#REF!" in text:
        return "#REF!"
    sheets = [unquoted_sheet_name(name) for name, _ in ends if name]
    prefix = formula_sheet_prefix(":".join(dict.fromkeys(sheets))) if sheets else ""
    return prefix + ":".join(cell for _, cell in ends)


def spell_odf_formula(text: str) -> str:
    def translate(match: re.Match[str]) -> str:
        token = match[0]
        if token[0] == "[":
            return odf_reference(token[1:-1])
        return token if token[0] in '"#' else {";": ",", "|": ";", "~": ",", "!": " "}.get(token, "")

    syntax, _, body = text.partition("=")
    if syntax == "msoxl:" or len(body) > FORMULA_LENGTH_LIMIT:
        return spell_formula(body)
    foreign = r"\b(?:COM\.MICROSOFT|ORG\.(?:OPENOFFICE|LIBREOFFICE|GNUMERIC)|LEGACY)\."
    tokens = r"""(?:"[^"]*"?)+|#[A-Z/0]+!|\[(?:'[^']*'?|[^\]'])*\]?|[;|~!]|""" + foreign
    return spell_formula(re.sub(tokens, translate, body))


def spell_gnumeric_formula(text: str, rows: int = 0, columns: int = 0) -> str:
    def requote(match: re.Match[str]) -> str:
        quote = match[1]
        return quote + re.sub(r"(?s)\\(.)", r"\1", match[2]).replace(quote, quote * 2) + quote

    if "\\" in text and len(text) <= FORMULA_LENGTH_LIMIT:
        text = re.sub(r"""(?s)(["'])((?:\\.|(?!\1)[^\\])*)\1?""", requote, text)
    return spell_formula(text, rows, columns)
