"""Arithmetic, rounding, trigonometry and random numbers. A ValueError from `math` becomes #NUM!."""

from __future__ import annotations

import math
import zlib
from typing import Any

from reac.formats.sheets.reader.calculation.functions.statistics import xl_of_numbers
from reac.formats.sheets.reader.calculation.operators import xl_power
from reac.formats.sheets.reader.calculation.values import CellError, fifteen_digits, round_cell_number, to_cell_number


def xl_floor_of(number: float) -> int:
    return math.floor(fifteen_digits(number))


def xl_mod(number: float, divisor: float) -> float:
    rest = number - divisor * xl_floor_of(number / divisor)
    return rest if abs(rest) > abs(number) * 1e-15 else 0.0


def xl_floor(number: float, step: float) -> float:
    if number > 0 > step:
        raise CellError("#NUM!")
    return fifteen_digits(xl_floor_of(number / step) * step) if number else 0.0


def xl_ceiling(number: float, step: float) -> float:
    if number > 0 > step:
        raise CellError("#NUM!")
    return fifteen_digits(-xl_floor_of(-number / step) * step) if step else 0.0


def xl_to_step(upwards: bool, number: float, step: Any = None, is_reversed: bool = False) -> float:
    """CEILING.MATH and FLOOR.MATH, which can reverse the direction for negative numbers."""
    step = 1.0 if step is None else abs(to_cell_number(step))
    if not step:
        return 0.0
    return xl_ceiling(number, step) if upwards != (is_reversed and number < 0) else xl_floor(number, step)


def xl_mround(number: float, step: float) -> float:
    if number * step < 0:
        raise CellError("#NUM!")
    return fifteen_digits(round_cell_number(number / step) * step) if step else 0.0


def xl_away_to_parity(number: float, parity: int) -> float:
    whole = round_cell_number(abs(number), 0, 0)
    whole += (whole + parity) % 2
    return -whole if number < 0 else whole


def xl_factorial(number: int) -> int:
    if number > 170:
        raise CellError("#NUM!")
    return math.factorial(number)


def xl_selections(count: int, chosen: int, ordered: bool) -> int:
    factors = chosen if ordered else min(chosen, count - chosen)
    # With more factors, the result is past the largest float.
    if not 0 <= chosen <= count or factors > 520 or count > 2**31:
        raise CellError("#NUM!")
    return math.perm(count, chosen) if ordered else math.comb(count, chosen)


def xl_common(numbers: list[float], multiple: bool) -> int:
    """The least common multiple, or the greatest common divisor."""
    result = int(multiple)
    for number in map(int, numbers):
        if not 0 <= number < 2**53 or result >= 2**53:
            raise CellError("#NUM!")
        divisor = math.gcd(result, number)
        result = result * number // (divisor or 1) if multiple else divisor
    return result


def xl_rand(frame: Any) -> float:
    """It depends only on the probe, the cell and the draws before it there, so like formulas draw alike."""
    frame.is_volatile = True
    frame.draws += 1
    digest = zlib.crc32(f"{frame.calculator.random} {frame.row} {frame.column} {frame.draws}".encode())
    return (digest * 2654435761 % 2**32 + 0.5) / 2**32


def xl_randbetween(frame: Any, low: float, high: float) -> int:
    if low > high:
        raise CellError("#NUM!")
    return math.ceil(low) + int(xl_rand(frame) * (math.floor(high) - math.ceil(low) + 1))


MATHS_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "ABS": ("n", abs),
    "ACOS": ("n", math.acos),
    "ACOSH": ("n", math.acosh),
    "ASIN": ("n", math.asin),
    "ASINH": ("n", math.asinh),
    "ATAN": ("n", math.atan),
    "ATAN2": ("nn", lambda x, y: math.atan2(y, x) if x or y else CellError("#DIV/0!")),
    "ATANH": ("n", math.atanh),
    "CEILING": ("nn", xl_ceiling),
    "CEILING.MATH": ("n|vb", lambda *arguments: xl_to_step(True, *arguments)),
    "COMBIN": ("ii", lambda count, chosen: xl_selections(count, chosen, False)),
    "COS": ("n", math.cos),
    "COSH": ("n", math.cosh),
    "DEGREES": ("n", math.degrees),
    "EVEN": ("n", lambda number: xl_away_to_parity(number, 0)),
    "EXP": ("n", math.exp),
    "FACT": ("i", xl_factorial),
    "FLOOR": ("nn", xl_floor),
    "FLOOR.MATH": ("n|vb", lambda *arguments: xl_to_step(False, *arguments)),
    "GCD": xl_of_numbers(lambda numbers: xl_common(numbers, False)),
    "INT": ("n", xl_floor_of),
    "LCM": xl_of_numbers(lambda numbers: xl_common(numbers, True)),
    "LN": ("n", math.log),
    "LOG": ("n|n", lambda number, base=10.0: math.log10(number) / math.log10(base)),
    "LOG10": ("n", math.log10),
    "MOD": ("nn", xl_mod),
    "MROUND": ("nn", xl_mround),
    "ODD": ("n", lambda number: xl_away_to_parity(number, 1)),
    "PERMUT": ("ii", lambda count, chosen: xl_selections(count, chosen, True)),
    "PI": ("", lambda: math.pi),
    "POWER": ("nn", xl_power),
    "QUOTIENT": ("nn", lambda number, divisor: int(fifteen_digits(number / divisor))),
    "RADIANS": ("n", math.radians),
    "RAND": ("@", xl_rand),
    "RANDBETWEEN": ("@nn", xl_randbetween),
    "ROUND": ("ni", round_cell_number),
    "ROUNDDOWN": ("ni", lambda number, places: round_cell_number(number, places, 1)),
    "ROUNDUP": ("ni", lambda number, places: round_cell_number(number, places, 0)),
    "SIGN": ("n", lambda number: (number > 0) - (number < 0)),
    "SIN": ("n", math.sin),
    "SINH": ("n", math.sinh),
    "SQRT": ("n", math.sqrt),
    "TAN": ("n", math.tan),
    "TANH": ("n", math.tanh),
    "TRUNC": ("n|i", lambda number, places=0: round_cell_number(number, places, 1)),
}
