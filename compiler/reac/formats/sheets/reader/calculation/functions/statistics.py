"""Totals, counts and statistics. Sums are exact, since Python's own `sum` differs between versions."""

from __future__ import annotations

import bisect
import math
from typing import Any, Callable, Sequence

from reac.formats.sheets.reader.calculation.grids import Grid, SingleValue
from reac.formats.sheets.reader.calculation.values import (
    CellError,
    fifteen_digits,
    round_cell_number,
    to_cell_number,
    typed_cell_number,
)


def xl_numbers(grids: Sequence[Grid]) -> list[float]:
    numbers: list[float] = []
    for grid in grids:
        numbers += [to_cell_number(grid.at(0, 0))] if type(grid) is SingleValue else grid.numbers()
    return numbers


def xl_of_numbers(code: Callable[[list[float]], Any]) -> tuple[str, Any]:
    """The entry of a function of all the numbers in its arguments."""

    def work_out(grids: tuple[Grid, ...]) -> Any:
        numbers = xl_numbers(grids)
        grids[0].spend(0 if code is math.fsum else 2 * len(numbers))
        return code(numbers)

    def call(*grids: Grid) -> Any:
        return work_out(grids) if len(grids) > 1 else grids[0].remembered(code, lambda: work_out(grids))

    return "r*r", call


def xl_of_values(code: Callable[[list[float]], Any]) -> tuple[str, Any]:
    """The entry of a function such as MAXA, for which text is 0 and TRUE is 1."""

    def call(*grids: Grid) -> Any:
        values = [value for grid in grids for value in grid.cells() if value is not None]
        return code([0.0 if type(value) is str else to_cell_number(value) for value in values])

    return "r*r", call


def xl_count(*grids: Grid) -> int:
    count = 0
    for grid in grids:
        if type(grid) is not SingleValue:
            count += list(map(type, grid.cells())).count(float)
        elif type(grid.at(0, 0)) is str:
            count += typed_cell_number(grid.at(0, 0)) is not None
        else:
            count += type(grid.at(0, 0)) is not CellError
    return count


def xl_counta(*grids: Grid) -> int:
    return sum(1 if type(grid) is SingleValue else len(grid.cells()) - grid.cells().count(None) for grid in grids)


def xl_mean(numbers: list[float]) -> float:
    return math.fsum(numbers) / len(numbers)


def xl_max(numbers: list[float]) -> float:
    return max(numbers, default=0.0)


def xl_min(numbers: list[float]) -> float:
    return min(numbers, default=0.0)


def xl_product(numbers: list[float]) -> float:
    return math.prod(numbers) if numbers else 0.0


def xl_co_deviation(first: list[float], second: list[float]) -> float:
    first_mean, second_mean = xl_mean(first), xl_mean(second)
    return math.fsum((x - first_mean) * (y - second_mean) for x, y in zip(first, second))


def xl_variance(numbers: list[float]) -> float:
    return xl_co_deviation(numbers, numbers) / (len(numbers) - 1)


def xl_population_variance(numbers: list[float]) -> float:
    return xl_co_deviation(numbers, numbers) / len(numbers)


def xl_stdev(numbers: list[float]) -> float:
    return math.sqrt(xl_variance(numbers))


def xl_population_stdev(numbers: list[float]) -> float:
    return math.sqrt(xl_population_variance(numbers))


def xl_mean_deviation(numbers: list[float]) -> float:
    mean = xl_mean(numbers)
    return xl_mean([abs(number - mean) for number in numbers])


def xl_mode(numbers: list[float]) -> float:
    counts: dict[float, int] = {}
    for number in numbers:
        counts[number] = counts.get(number, 0) + 1
    if len(counts) == len(numbers):
        raise CellError("#N/A")
    return max(counts, key=counts.__getitem__)


def xl_ascending(grid: Grid) -> list[float]:
    numbers: list[float] = grid.remembered("ascending", lambda: sorted(xl_numbers([grid])))
    return numbers


def xl_interpolated(ascending: list[float], position: float) -> float:
    """The number at a position, from 0, that may lie between two."""
    position = fifteen_digits(position)
    if not 0 <= position <= len(ascending) - 1:
        raise CellError("#NUM!")
    below, above = ascending[math.floor(position)], ascending[math.ceil(position)]
    return below + (above - below) * (position % 1)


def xl_median(numbers: list[float]) -> float:
    return xl_interpolated(sorted(numbers), (len(numbers) - 1) / 2)


def xl_small(grid: Grid, rank: float) -> float:
    return xl_interpolated(xl_ascending(grid), float(math.floor(rank) - 1))


def xl_large(grid: Grid, rank: float) -> float:
    return xl_interpolated(xl_ascending(grid), float(len(xl_ascending(grid)) - math.ceil(rank)))


def xl_percentile(grid: Grid, share: float) -> float:
    if not 0 <= share <= 1:
        raise CellError("#NUM!")
    return xl_interpolated(xl_ascending(grid), share * (len(xl_ascending(grid)) - 1))


def xl_exclusive_percentile(grid: Grid, share: float) -> float:
    return xl_interpolated(xl_ascending(grid), share * (len(xl_ascending(grid)) + 1) - 1)


def xl_quartile(grid: Grid, quarter: float) -> float:
    return xl_percentile(grid, quarter // 1 / 4)


def xl_exclusive_quartile(grid: Grid, quarter: float) -> float:
    return xl_exclusive_percentile(grid, quarter // 1 / 4)


def xl_ranks(number: float, grid: Grid, ascending: bool = False) -> tuple[int, int]:
    """The first and the last rank among a number's ties."""
    numbers = xl_ascending(grid)
    below, through = bisect.bisect_left(numbers, number), bisect.bisect_right(numbers, number)
    if below == through:
        raise CellError("#N/A")
    return (below + 1, through) if ascending else (len(numbers) - through + 1, len(numbers) - below)


def xl_percentrank(grid: Grid, number: float, digits: int = 3) -> float:
    numbers = xl_ascending(grid)
    if not numbers or not numbers[0] <= number <= numbers[-1]:
        raise CellError("#N/A")
    at = bisect.bisect_left(numbers, number)
    short = 0 if numbers[at] == number else (numbers[at] - number) / (numbers[at] - numbers[at - 1])
    return round_cell_number((at - short) / (len(numbers) - 1), digits, 1) if len(numbers) > 1 else 1.0


def xl_frequency(grid: Grid, bins: Grid) -> Grid:
    numbers, bounds = xl_ascending(grid), bins.numbers()
    counts = {}
    counted = 0
    for bound in sorted(set(bounds)):
        counts[bound] = bisect.bisect_right(numbers, bound) - counted
        counted += counts[bound]
    return Grid([float(counts.pop(bound, 0)) for bound in bounds] + [float(len(numbers) - counted)])


def xl_trimmed_mean(grid: Grid, share: float) -> float:
    numbers = xl_ascending(grid)
    if not 0 <= share < 1:
        raise CellError("#NUM!")
    grid.spend(len(numbers))
    dropped = int(fifteen_digits(len(numbers) * share / 2))
    return xl_mean(numbers[dropped : len(numbers) - dropped])


STATISTICS_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "AVEDEV": xl_of_numbers(xl_mean_deviation),
    "AVERAGE": xl_of_numbers(xl_mean),
    "AVERAGEA": xl_of_values(xl_mean),
    "COUNT": ("r*r", xl_count),
    "COUNTA": ("r*r", xl_counta),
    "COUNTBLANK": ("r", lambda grid: grid.cells().count(None) + grid.cells().count("") + grid.left_out),
    "DEVSQ": xl_of_numbers(lambda numbers: xl_co_deviation(numbers, numbers)),
    "FREQUENCY": ("aa", xl_frequency),
    "GEOMEAN": xl_of_numbers(lambda numbers: math.exp(xl_mean(list(map(math.log, numbers))))),
    "HARMEAN": xl_of_numbers(lambda numbers: 1 / xl_mean([1 / each if each > 0 else math.nan for each in numbers])),
    "LARGE": ("rn", xl_large),
    "MAX": xl_of_numbers(xl_max),
    "MAXA": xl_of_values(xl_max),
    "MEDIAN": xl_of_numbers(xl_median),
    "MIN": xl_of_numbers(xl_min),
    "MINA": xl_of_values(xl_min),
    "MODE": xl_of_numbers(xl_mode),
    "PERCENTILE": ("rn", xl_percentile),
    "PERCENTILE.EXC": ("rn", xl_exclusive_percentile),
    "PERCENTRANK": ("rn|i", xl_percentrank),
    "PRODUCT": xl_of_numbers(xl_product),
    "QUARTILE": ("rn", xl_quartile),
    "QUARTILE.EXC": ("rn", xl_exclusive_quartile),
    "RANK": ("nr|b", lambda *arguments: xl_ranks(*arguments)[0]),
    "RANK.AVG": ("nr|b", lambda *arguments: sum(xl_ranks(*arguments)) / 2),
    "SMALL": ("rn", xl_small),
    "STDEV": xl_of_numbers(xl_stdev),
    "STDEVP": xl_of_numbers(xl_population_stdev),
    "SUM": xl_of_numbers(math.fsum),
    "SUMSQ": xl_of_numbers(lambda numbers: math.fsum(number * number for number in numbers)),
    "TRIMMEAN": ("rn", xl_trimmed_mean),
    "VAR": xl_of_numbers(xl_variance),
    "VARP": xl_of_numbers(xl_population_variance),
}
