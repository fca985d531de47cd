"""Working on a column of filled-down formulas once, and not again in every row."""

from __future__ import annotations

import re
from typing import Callable

from reac.formats.sheets.reader.formulas.tokens import FORMULA_TOKEN, is_on_grid
from reac.runtime.reading.cell_address import LAST_ROW

# While a formula is rewritten, row numbers from this one on stand in for its own, so that they can be found again.
FIRST_STAND_IN_ROW = 1_040_000
STAND_IN_ROW = "(?<![0-9])1040([0-9]{3})(?![0-9])"
# So a formula cannot have more than the 1,000 stand-ins.
LONGEST_PATTERN = 2000


def with_stand_in_rows(formula: str) -> tuple[str, list[int]]:
    """The formula with a stand-in for each row that moves when it is filled down, and those rows."""
    rows: list[int] = []

    def stand_in(digits: re.Match[str]) -> str:
        if int(digits[0]) not in rows:
            rows.append(int(digits[0]))
        return str(FIRST_STAND_IN_ROW + rows.index(int(digits[0])))

    def in_token(token: re.Match[str]) -> str:
        is_range = token.lastgroup == "range" and is_on_grid(token[0])
        return re.sub("(?<![$0-9])[0-9]+", stand_in, token[0]) if is_range else token[0]

    return re.sub(FORMULA_TOKEN, in_token, formula), rows


def row_template(text: str) -> str:
    """A text with stand-in rows, as a format string that takes the rows."""
    return re.sub(STAND_IN_ROW, r"{\1}", text.replace("{", "{{").replace("}", "}}"))


class FormulaPattern:
    """A formula and what `rewrite` makes of it, each with blanks for the rows that move.

    `rewrite` may do nothing with a row's number but copy it, or see that it is the first row, the last row, or
    another number of the formula. Where one of these is so, the pattern gives no answer.
    """

    def __init__(self, formula: str, rewrite: Callable[[str], str]) -> None:
        self.rows: list[int] = []
        self.written = self.rewritten = ""
        self.shifts = range(0)
        self.odd_shifts: set[int] = set()
        if len(formula) <= LONGEST_PATTERN and not re.search(STAND_IN_ROW, formula + " " + rewrite(formula)):
            self.learn(formula, rewrite)

    def learn(self, formula: str, rewrite: Callable[[str], str]) -> None:
        marked, self.rows = with_stand_in_rows(formula)
        self.written, self.rewritten = row_template(marked), row_template(rewrite(marked))
        if self.written.format(*self.rows) != formula:
            # A row is written with a zero before it.
            return
        self.shifts = range(2 - min(self.rows, default=LAST_ROW), LAST_ROW - max(self.rows, default=0))
        numbers = {int(digits) for digits in re.findall(r"\$([0-9]{1,7})", formula)}
        self.odd_shifts = {number - row for number in numbers for row in self.rows}

    def filled(self, shift: int, expected: str | None = None) -> str | None:
        """The rewritten formula so many rows down; None if that is unsure, or the formula there is not `expected`."""
        if shift not in self.shifts or shift in self.odd_shifts:
            return None
        rows = [row + shift for row in self.rows]
        if expected is None:
            return self.rewritten.format(*rows)
        if self.written.format(*rows) != expected:
            return None
        return expected if self.rewritten == self.written else self.rewritten.format(*rows)


class FilledColumns:
    """Applies `rewrite` to the formulas of a sheet, quickly where each is the one above it, filled down."""

    def __init__(self, rewrite: Callable[[str], str]) -> None:
        self.rewrite = rewrite
        # By column: the last pattern with the row that it is from, and how many formulas have fitted none.
        self.patterns: dict[str, tuple[FormulaPattern, int]] = {}
        self.misses: dict[str, int] = {}
        # Most formulas move only their own row. Their patterns are also kept as the text round that, which is quicker.
        self.pieces: dict[str, tuple[list[str], list[str], set[str]]] = {}

    def rewritten(self, formula: str, address: str) -> str:
        result = self.predicted(formula, address)
        return self.rewrite(formula) if result is None else result

    def predicted(self, formula: str, address: str) -> str | None:
        """The rewritten formula, if its column's pattern gives it."""
        column = address.rstrip("0123456789")
        digits = address[len(column) :]
        if column in self.pieces:
            written, rewritten, odd_rows = self.pieces[column]
            if digits.join(written) == formula and digits not in odd_rows:
                return formula if written is rewritten else digits.join(rewritten)
        if column in self.patterns:
            pattern, first_row = self.patterns[column]
            result = pattern.filled(int(digits) - first_row, formula)
            if result is not None:
                return result
        self.misses[column] = self.misses.get(column, 0) + 1
        if is_time_for_pattern(self.misses[column]):
            self.learn(FormulaPattern(formula, self.rewrite), column, int(digits))
        return None

    def learn(self, pattern: FormulaPattern, column: str, row: int) -> None:
        self.patterns[column] = pattern, row
        if pattern.shifts and pattern.rows == [row] and not re.search("{{|}}", pattern.written + pattern.rewritten):
            written, rewritten = pattern.written.split("{000}"), pattern.rewritten.split("{000}")
            odd_rows = {"1", str(LAST_ROW), *(str(row + shift) for shift in pattern.odd_shifts)}
            self.pieces[column] = written, written if written == rewritten else rewritten, odd_rows


def is_time_for_pattern(misses: int) -> bool:
    """A pattern costs as much as several formulas, so a column of unlike formulas is tried only now and then."""
    return misses % 16 == 3
