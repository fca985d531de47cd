"""All the functions that can be calculated, and how each takes its arguments."""

from __future__ import annotations

from typing import Any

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
ARGUMENT_CONVERSIONS = {
    "n": to_cell_number,
    "i": to_cell_integer,
    "t": to_cell_text,
    "b": to_cell_truth,
    "v": without_error,
    "e": lambda value: value,
}
CELL_FUNCTION_CALLS: dict[tuple[str, int], tuple[bool, str, list[Any], Any]] = {}


def cell_function_steps(name: str) -> int:
    """About what one call costs, apart from its ranges and texts."""
    name = CELL_FUNCTION_ALIASES.get(name, name)
    if name in ("NORMINV", "NORMSINV", "COMBIN", "PERMUT", "FIXED", "DOLLAR", "SEARCH", "INDIRECT"):
        return 600
    return 200 if name in DATE_FUNCTIONS or name in FINANCE_FUNCTIONS else 40


def is_cell_function(name: str) -> bool:
    return name in CELL_FUNCTIONS or name in LAZY_CELL_FUNCTIONS or name in CELL_FUNCTION_ALIASES


def cell_function(name: str, count: int) -> tuple[bool, str, list[Any], Any]:
    """For a call with so many arguments: whether it takes the frame, their letters and conversions, and its code."""
    if (name, count) not in CELL_FUNCTION_CALLS:
        if not is_cell_function(name):
            raise Uncalculable(f"uses {name[:40]}, which reac cannot calculate")
        signature, code = CELL_FUNCTIONS[CELL_FUNCTION_ALIASES.get(name, name)]
        fixed, _, repeated = signature.lstrip("@").partition("*")
        required, _, optional = fixed.partition("|")
        letters = (required + optional + repeated * 255)[: min(count, 255)]
        if not len(required) <= count <= len(letters) or (count - len(required)) % (len(repeated) or 1):
            raise Uncalculable(f"gives {name} the wrong number of arguments")
        conversions = [ARGUMENT_CONVERSIONS.get(letter) for letter in letters]
        CELL_FUNCTION_CALLS[name, count] = signature.startswith("@"), letters, conversions, code
    return CELL_FUNCTION_CALLS[name, count]
