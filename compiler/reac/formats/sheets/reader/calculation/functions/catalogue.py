"""All the functions that can be calculated, and how each takes its arguments."""

from __future__ import annotations

import functools
from typing import Any, Callable

from reac.formats.sheets.reader.calculation.functions.aggregates import AGGREGATE_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.arrays import ARRAY_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.databases import DATABASE_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.dates import DATE_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.distributions import DISTRIBUTION_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.finance import FINANCE_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.lambdas import LAMBDA_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.logic import LAZY_LOGIC_FUNCTIONS, LOGIC_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.lookup import LAZY_LOOKUP_FUNCTIONS, LOOKUP_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.maths import MATHS_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.statistics import STATISTICS_FUNCTIONS
from reac.formats.sheets.reader.calculation.functions.text import TEXT_FUNCTIONS
from reac.formats.sheets.reader.calculation.values import (
    Uncalculable,
    to_cell_integer,
    to_cell_number,
    to_cell_text,
    to_cell_truth,
    without_error,
)

CELL_FUNCTIONS = {
    **AGGREGATE_FUNCTIONS,
    **ARRAY_FUNCTIONS,
    **DATABASE_FUNCTIONS,
    **DISTRIBUTION_FUNCTIONS,
    **DATE_FUNCTIONS,
    **FINANCE_FUNCTIONS,
    **LOGIC_FUNCTIONS,
    **LOOKUP_FUNCTIONS,
    **MATHS_FUNCTIONS,
    **STATISTICS_FUNCTIONS,
    **TEXT_FUNCTIONS,
}
LAZY_CELL_FUNCTIONS = {**LAMBDA_FUNCTIONS, **LAZY_LOGIC_FUNCTIONS, **LAZY_LOOKUP_FUNCTIONS}
CELL_FUNCTION_ALIASES = {
    "CEILING.PRECISE": "CEILING.MATH",
    "COVARIANCE.P": "COVAR",
    "FLOOR.PRECISE": "FLOOR.MATH",
    "FORECAST.LINEAR": "FORECAST",
    "MODE.SNGL": "MODE",
    "NORM.DIST": "NORMDIST",
    "NORM.INV": "NORMINV",
    "NORM.S.INV": "NORMSINV",
    "PEARSON": "CORREL",
    "PERCENTILE.INC": "PERCENTILE",
    "PERCENTRANK.INC": "PERCENTRANK",
    "QUARTILE.INC": "QUARTILE",
    "RANK.EQ": "RANK",
    "STDEV.P": "STDEVP",
    "STDEV.S": "STDEV",
    "VAR.P": "VARP",
    "VAR.S": "VAR",
}
ARGUMENT_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "n": to_cell_number,
    "i": to_cell_integer,
    "t": to_cell_text,
    "b": to_cell_truth,
    "v": without_error,
    "e": lambda value: value,
}


def cell_function_steps(name: str) -> int:
    """About what one call costs, apart from its ranges and texts."""
    name = CELL_FUNCTION_ALIASES.get(name, name)
    if name in ("NORMINV", "NORMSINV", "COMBIN", "PERMUT", "FIXED", "DOLLAR", "SEARCH", "INDIRECT"):
        return 600
    return 200 if name in DATE_FUNCTIONS or name in FINANCE_FUNCTIONS else 40


def is_cell_function(name: str) -> bool:
    return name in CELL_FUNCTIONS or name in LAZY_CELL_FUNCTIONS or name in CELL_FUNCTION_ALIASES


class CellFunction:
    """A function, as it is called with so many arguments."""

    def __init__(self, name: str, count: int) -> None:
        if not is_cell_function(name):
            raise Uncalculable(f"uses {name[:40]}, which reac cannot calculate")
        signature, self.code = CELL_FUNCTIONS[CELL_FUNCTION_ALIASES.get(name, name)]
        fixed, _, repeated = signature.lstrip("@").partition("*")
        required, _, optional = fixed.partition("|")
        self.letters = (required + optional + repeated * 255)[: min(count, 255)]
        if not len(required) <= count <= len(self.letters) or (count - len(required)) % (len(repeated) or 1):
            raise Uncalculable(f"gives {name} the wrong number of arguments")
        self.takes_frame, self.steps = signature.startswith("@"), cell_function_steps(name)
        # The position and the conversion of each argument that is one value.
        self.singles = [
            (position, ARGUMENT_CONVERSIONS[letter])
            for position, letter in enumerate(self.letters)
            if letter in ARGUMENT_CONVERSIONS
        ]


@functools.lru_cache(maxsize=None)
def cell_function(name: str, count: int) -> CellFunction:
    return CellFunction(name, count)
