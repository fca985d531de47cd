"""Statistics of two variables, and of the shape of a distribution."""

from __future__ import annotations

import math
from typing import Any

from reac.formats.sheets.reader.calculation.functions.statistics import (
    xl_co_deviation,
    xl_mean,
    xl_of_numbers,
    xl_stdev,
)
from reac.formats.sheets.reader.calculation.grids import Grid, numbers_among
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable, checked_cell_value, to_cell_number


def xl_pairs(first: Grid, second: Grid) -> tuple[list[float], list[float]]:
    """The numbers at the positions where both grids have one."""
    if len(first.cells()) != len(second.cells()):
        raise CellError("#N/A")
    # For the error that it raises, if there is one.
    numbers_among(first.cells() + second.cells())
    first.spend(10 * len(first.cells()))
    pairs = [(x, y) for x, y in zip(first.cells(), second.cells()) if type(x) is float and type(y) is float]
    return [x for x, _ in pairs], [y for _, y in pairs]


def xl_correlation(first: Grid, second: Grid) -> float:
    xs, ys = xl_pairs(first, second)
    return xl_co_deviation(xs, ys) / math.sqrt(xl_co_deviation(xs, xs) * xl_co_deviation(ys, ys))


def xl_covariance(first: Grid, second: Grid, lost: int = 0) -> float:
    xs, ys = xl_pairs(first, second)
    return xl_co_deviation(xs, ys) / (len(xs) - lost)


def xl_slope(known_ys: Grid, known_xs: Grid) -> float:
    ys, xs = xl_pairs(known_ys, known_xs)
    return xl_co_deviation(xs, ys) / xl_co_deviation(xs, xs)


def xl_forecast(x: float, known_ys: Grid, known_xs: Grid) -> float:
    ys, xs = xl_pairs(known_ys, known_xs)
    return xl_mean(ys) + xl_slope(known_ys, known_xs) * (x - xl_mean(xs))


def xl_normal(x: float, mean: float, deviation: float, cumulative: bool) -> float:
    if deviation <= 0:
        raise CellError("#NUM!")
    z = (x - mean) / deviation
    return math.erfc(-z / math.sqrt(2)) / 2 if cumulative else math.exp(-z * z / 2) / math.sqrt(math.tau) / deviation


def xl_inverse_normal(share: float, mean: float = 0, deviation: float = 1) -> float:
    if not 0 < share < 1 or deviation <= 0:
        raise CellError("#NUM!")
    low, high = -40.0, 40.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if xl_normal(middle, 0, 1, True) < share else (low, middle)
    return mean + deviation * round(high, 14)


def xl_trend(known_ys: Grid, known_xs: Grid, new_xs: Grid | None = None) -> Grid:
    if len(known_xs.cells()) != len(known_ys.cells()):
        raise Uncalculable("uses TREND with several variables, which reac cannot calculate")
    slope, intercept = xl_slope(known_ys, known_xs), xl_forecast(0, known_ys, known_xs)
    xs = new_xs or known_xs
    return Grid([checked_cell_value(intercept + slope * to_cell_number(x)) for x in xs.cells()], xs.width)


def xl_moment(numbers: list[float], power: int) -> float:
    mean, deviation = xl_mean(numbers), xl_stdev(numbers)
    return math.fsum(((number - mean) / deviation) ** power for number in numbers)


def xl_skew(numbers: list[float]) -> float:
    count = len(numbers)
    return xl_moment(numbers, 3) * count / ((count - 1) * (count - 2))


def xl_kurtosis(numbers: list[float]) -> float:
    count = len(numbers)
    excess = xl_moment(numbers, 4) * count * (count + 1) / (count - 1) - 3 * (count - 1) ** 2
    return excess / ((count - 2) * (count - 3))


DISTRIBUTION_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "CORREL": ("aa", xl_correlation),
    "COVAR": ("aa", xl_covariance),
    "COVARIANCE.S": ("aa", lambda first, second: xl_covariance(first, second, 1)),
    "FORECAST": ("naa", xl_forecast),
    "INTERCEPT": ("aa", lambda ys, xs: xl_forecast(0, ys, xs)),
    "KURT": xl_of_numbers(xl_kurtosis),
    "NORM.S.DIST": ("nb", lambda z, cumulative: xl_normal(z, 0, 1, cumulative)),
    "NORMDIST": ("nnnb", xl_normal),
    "NORMINV": ("nnn", xl_inverse_normal),
    "NORMSDIST": ("n", lambda z: xl_normal(z, 0, 1, True)),
    "NORMSINV": ("n", xl_inverse_normal),
    "RSQ": ("aa", lambda first, second: xl_correlation(first, second) ** 2),
    "SKEW": xl_of_numbers(xl_skew),
    "SLOPE": ("aa", xl_slope),
    "STANDARDIZE": ("nnn", lambda x, mean, deviation: (x - mean) / deviation if deviation > 0 else math.nan),
    "TREND": ("aa|a", xl_trend),
}
