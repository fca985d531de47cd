"""Functions of text."""

from __future__ import annotations

import re
from typing import Any, Sequence

from reac.formats.sheets.reader.calculation.criteria import end_of_pieces, wildcard_pieces
from reac.formats.sheets.reader.calculation.grids import Grid, grid_of_rows
from reac.formats.sheets.reader.calculation.shown_text import text_in_format
from reac.formats.sheets.reader.calculation.values import (
    CELL_TEXT_LIMIT,
    CellError,
    round_cell_number,
    to_cell_integer,
    to_cell_number,
    to_cell_text,
    typed_cell_number,
)


def xl_check_length(length: int) -> None:
    """Refuse a text before it is built, if no cell could hold it."""
    if not 0 <= length <= CELL_TEXT_LIMIT:
        raise CellError


def xl_mid(text: str, start: int, count: int) -> str:
    if start < 1 or count < 0:
        raise CellError
    return text[start - 1 : start - 1 + count]


def xl_replace(text: str, start: int, count: int, new: str) -> str:
    return xl_mid(text, 1, start - 1) + new + text[start - 1 + len(xl_mid(text, start, count)) :]


def xl_find(wanted: str, text: str, start: int = 1) -> int:
    if not 1 <= start <= len(text) + 1 or wanted not in text[start - 1 :]:
        raise CellError
    return text.index(wanted, start - 1) + 1


def xl_search(wanted: str, text: str, start: int = 1) -> int:
    pieces, text = wildcard_pieces(wanted), text.lower()
    first = pieces[0][0].search(text, start - 1) if 1 <= start <= len(text) + 1 else None
    if not first or end_of_pieces(pieces[1:], text, first.end()) < 0:
        raise CellError
    return first.start() + 1


def xl_substitute(text: str, old: str, new: str, instance: int | None = None) -> str:
    if instance is not None and instance < 1:
        raise CellError
    parts = text.split(old) if old else [text]
    if instance is None:
        xl_check_length(len(text) + (len(new) - len(old)) * (len(parts) - 1))
        return new.join(parts)
    return old.join(parts[:instance]) + new + old.join(parts[instance:]) if instance < len(parts) else text


def xl_repeat(text: str, count: int) -> str:
    xl_check_length(len(text) * count)
    return text * count if text else ""


def xl_joined(separator: str, skips_empty: bool, grids: Sequence[Grid]) -> str:
    texts = []
    for grid in grids:
        grid.spend(5 * grid.height * grid.width)
        texts += [text for text in map(to_cell_text, grid.cells()) if text or not skips_empty]
    xl_check_length(sum(map(len, texts)) + len(separator) * max(len(texts) - 1, 0))
    return separator.join(texts)


def xl_proper(text: str) -> str:
    return "".join(now.lower() if before.isalpha() else now.upper() for before, now in zip(" " + text, text))


def xl_text(frame: Any, value: Any, code: str) -> str:
    frame.spend((10_000 if "?/" in code or "#/" in code else 300) + 50 * len(code))
    if type(value) is str and typed_cell_number(value) is not None:
        value = typed_cell_number(value)
    return text_in_format(0.0 if value is None else value, code)


def xl_fixed_format(places: int, grouped: bool) -> str:
    if places > 127:
        raise CellError
    return ("#,##0" if grouped else "0") + ("." + "0" * places if places > 0 else "")


def xl_fixed(number: float, places: int = 2, no_commas: bool = False) -> str:
    return text_in_format(round_cell_number(number, places), xl_fixed_format(places, not no_commas))


def xl_dollar(number: float, places: int = 2) -> str:
    digits = xl_fixed_format(places, True)
    return text_in_format(round_cell_number(number, places), f"${digits};(${digits})")


def xl_value(value: Any) -> float:
    if type(value) is bool:
        raise CellError
    return to_cell_number(value)


def xl_numbervalue(text: str, point: str = ".", separator: str = ",") -> float:
    whole, found, decimals = "".join(text.split()).partition(point[:1] or ".")
    return to_cell_number(whole.replace(separator[:1], "") + "." * len(found) + decimals or "0")


def xl_char(code: int) -> str:
    if not 1 <= code <= 255:
        raise CellError
    return bytes([code]).decode("cp1252", "ignore") or chr(code)


def xl_unichar(code: int) -> str:
    if not 1 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        raise CellError
    return chr(code)


def xl_roman(number: int) -> str:
    if not 0 <= number < 4000:
        raise CellError
    patterns = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
    places = zip(f"{number:04}", ("M--", "CDM", "XLC", "IVX"))
    return "".join(patterns[int(digit)].translate(str.maketrans("abc", letters)) for digit, letters in places)


def xl_delimiter_pattern(delimiters: Grid, ignores_case: bool) -> str:
    texts = [to_cell_text(value) for value in delimiters.cells()]
    xl_check_length(sum(map(len, texts)) + 100 * len(texts))
    return "(?i)" * ignores_case + "|".join(map(re.escape, texts))


def xl_text_beside(
    is_after: bool,
    text: str,
    delimiters: Grid,
    instance: Any = None,
    ignores_case: bool = False,
    matches_end: bool = False,
    fallback: Any = None,
) -> Any:
    """TEXTAFTER and TEXTBEFORE. A negative instance counts from the end."""
    count = 1 if instance is None else to_cell_integer(instance)
    if not count:
        raise CellError
    spans = [match.span() for match in re.finditer(xl_delimiter_pattern(delimiters, ignores_case), text)]
    if matches_end:
        spans = [*spans, (len(text), len(text))] if count > 0 else [(0, 0), *spans]
    if abs(count) > len(spans):
        return CellError("#N/A") if fallback is None else fallback
    start, end = spans[count - (count > 0)]
    return text[end:] if is_after else text[:start]


def xl_textsplit(
    text: str, across: Grid, down: Grid | None = None, skips_empty: bool = False, ignores_case: bool = False
) -> Grid:
    def split(whole: str, pattern: str) -> list[str]:
        parts = re.split(pattern, whole) if pattern not in ("", "(?i)") else [whole]
        return [part for part in parts if part or not skips_empty]

    between_columns = xl_delimiter_pattern(across, ignores_case)
    lines = split(text, xl_delimiter_pattern(down, ignores_case) if down else "")
    return grid_of_rows([split(line, between_columns) for line in lines])


TEXT_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "CHAR": ("i", xl_char),
    "CLEAN": ("t", lambda text: re.sub(r"[\x00-\x1f]", "", text)),
    "CODE": ("t", lambda text: text[0].encode("cp1252", "replace")[0] if text else CellError()),
    "CONCAT": ("r*r", lambda *grids: xl_joined("", True, grids)),
    "CONCATENATE": ("t*t", lambda *texts: "".join(texts)),
    "DOLLAR": ("n|i", xl_dollar),
    "EXACT": ("tt", lambda first, second: first == second),
    "FIND": ("tt|i", xl_find),
    "FIXED": ("n|ib", xl_fixed),
    "LEFT": ("t|i", lambda text, count=1: xl_mid(text, 1, count)),
    "LEN": ("t", len),
    "LOWER": ("t", str.lower),
    "MID": ("tii", xl_mid),
    "NUMBERVALUE": ("t|tt", xl_numbervalue),
    "PROPER": ("t", xl_proper),
    "REPLACE": ("tiit", xl_replace),
    "REPT": ("ti", xl_repeat),
    "RIGHT": ("t|i", lambda text, count=1: xl_mid(text, max(len(text) - count, 0) + 1, count)),
    "ROMAN": ("i", xl_roman),
    "SEARCH": ("tt|i", xl_search),
    "SUBSTITUTE": ("ttt|i", xl_substitute),
    "T": ("v", lambda value: value if type(value) is str else ""),
    "TEXT": ("@vt", xl_text),
    "TEXTAFTER": ("ta|vbbe", lambda *arguments: xl_text_beside(True, *arguments)),
    "TEXTBEFORE": ("ta|vbbe", lambda *arguments: xl_text_beside(False, *arguments)),
    "TEXTJOIN": ("tbr*r", lambda separator, skips_empty, *grids: xl_joined(separator, skips_empty, grids)),
    "TEXTSPLIT": ("ta|abb", xl_textsplit),
    "TRIM": ("t", lambda text: re.sub(" +", " ", text).strip(" ")),
    "UNICHAR": ("i", xl_unichar),
    "UNICODE": ("t", lambda text: ord(text[0]) if text else CellError()),
    "UPPER": ("t", str.upper),
    "VALUE": ("v", xl_value),
}
