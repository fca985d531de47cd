"""Cells that a person would read as the value wanted, though they do not equal it.

Leaving such a row out of a count would pass `row_absent` on a row that is plainly there.
"""

from __future__ import annotations

import re
import unicodedata
from typing import Any, Sequence

from reac.runtime.failure import Fail
from reac.runtime.values import as_number, equal, shown

# As people type an amount: $1,200.50, (7.75), 7.75-, 1 234,5 €. A code such as 007 is none.
TYPED_AMOUNT = re.compile(r"(?!0[0-9])[-+(\u2212$€£¥ ]{0,4}[0-9][0-9.,' ]{0,40}[-)%$€£¥ ]{0,3}").fullmatch


def plainly_typed(cell: str) -> str:
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).strip()


def is_unread_amount(cell: Any) -> bool:
    """Whether it looks like an amount, and is not read as a number."""
    return isinstance(cell, str) and as_number(cell) is None and TYPED_AMOUNT(plainly_typed(cell)) is not None


def figures(text: str) -> str:
    return re.sub("[^0-9]", "", text).strip("0")


def resembles_number(cell: Any, wanted: float) -> bool:
    text = plainly_typed(cell) if type(cell) is str else ""
    if not TYPED_AMOUNT(text):
        return False
    number = as_number(text)
    return figures(text) == figures(str(wanted)) if number is None else number == wanted


def resembles_text(cell: Any, wanted: str) -> bool:
    if not isinstance(cell, str):
        return type(cell) in (int, float) and str(cell) == wanted
    return plainly_typed(cell) == (wanted if wanted.isascii() else unicodedata.normalize("NFKC", wanted))


def resembles_truth(cell: Any, wanted: str) -> bool:
    """A spreadsheet reads `true` in any case as a boolean, and saves it as `TRUE`."""
    return plainly_typed(str(cell)).lower() == wanted


def resembles(cell: Any, wanted: Any) -> bool:
    """Equal, or so but for padding, Unicode composition, or how a number is typed."""
    if equal(cell, wanted):
        return True
    if isinstance(wanted, str):
        return resembles_text(cell, wanted)
    return type(wanted) in (int, float) and resembles_number(cell, wanted)


def confirm_near_row(fits: bool, row: Any, columns: Sequence[str]) -> bool:
    """A row that resembles those wanted is one of them, or leaves the count in doubt."""
    if not fits:
        cells = shown({column: row.get(column) for column in columns})
        raise Fail("ambiguous", f"has a row with {cells}, which may be one of those counted, typed in another way")
    return True
