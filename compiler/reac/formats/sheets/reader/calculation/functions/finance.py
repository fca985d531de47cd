"""Loans, investments and depreciation. `early` means that payments fall at the start of each period."""

from __future__ import annotations

import math
from typing import Any, Callable

from reac.formats.sheets.reader.calculation.functions.distributions import xl_pairs
from reac.formats.sheets.reader.calculation.functions.statistics import xl_numbers
from reac.formats.sheets.reader.calculation.grids import Grid
from reac.formats.sheets.reader.calculation.values import CellError, round_cell_number


def xl_annuity(rate: float, periods: float, early: bool) -> float:
    """What payments of 1 have grown to at the end."""
    return (1 + rate * early) * (math.pow(1 + rate, periods) - 1) / rate if rate else periods


def xl_fv(rate: float, periods: float, payment: float, present: float = 0, early: bool = False) -> float:
    return -(present * math.pow(1 + rate, periods) + payment * xl_annuity(rate, periods, early))


def xl_pv(rate: float, periods: float, payment: float, future: float = 0, early: bool = False) -> float:
    return -(future + payment * xl_annuity(rate, periods, early)) / math.pow(1 + rate, periods)


def xl_pmt(rate: float, periods: float, present: float, future: float = 0, early: bool = False) -> float:
    if not periods:
        raise CellError("#NUM!")
    return -(future + present * math.pow(1 + rate, periods)) / xl_annuity(rate, periods, early)


def xl_nper(rate: float, payment: float, present: float, future: float = 0, early: bool = False) -> float:
    if not rate:
        return -(present + future) / payment
    perpetuity = payment * (1 + rate * early) / rate
    return math.log((perpetuity - future) / (perpetuity + present)) / math.log(1 + rate)


def xl_ipmt(
    rate: float, period: float, periods: float, present: float, future: float = 0, early: bool = False
) -> float:
    if not 1 <= period <= periods:
        raise CellError("#NUM!")
    if early and period == 1:
        return 0.0
    owed = xl_fv(rate, period - 1, xl_pmt(rate, periods, present, future, early), present, early)
    return owed * rate / (1 + rate * early)


def xl_ppmt(rate: float, period: float, *loan: Any) -> float:
    return xl_pmt(rate, *loan) - xl_ipmt(rate, period, *loan)


def xl_cumulative(part: Callable[..., float]) -> tuple[str, Any]:
    def call(frame: Any, rate: float, periods: float, present: float, first: int, last: int, early: bool) -> float:
        if min(rate, present) <= 0 or not 1 <= first <= last <= periods:
            raise CellError("#NUM!")
        frame.spend(40 * (last - first))
        return math.fsum(part(rate, period, periods, present, 0, early) for period in range(first, last + 1))

    return "@nnniib", call


def xl_rate_where_zero(balance: Callable[[float], float], guess: float) -> float:
    """Newton's method, which stays above a rate of -100%."""
    rate = guess or 0.1
    for _ in range(100):
        slope = (balance(rate + 1e-7) - balance(rate - 1e-7)) / 2e-7
        if not slope:
            break
        step = balance(rate) / slope
        rate = max(rate - step, (rate - 1) / 2)
        if abs(step) < 1e-12:
            return rate
    raise CellError("#NUM!")


def xl_rate(
    frame: Any, periods: float, payment: float, present: float, future: float = 0, early: bool = False, guess: float = 0
) -> float:
    frame.spend(2000)
    return xl_rate_where_zero(lambda rate: xl_pv(rate, periods, payment, future, early) - present, guess or 0.01)


def xl_discounted(rate: float, amounts: list[float], times: Any) -> float:
    return math.fsum(amount / math.pow(1 + rate, time) for amount, time in zip(amounts, times))


def xl_npv(rate: float, *grids: Grid) -> float:
    amounts = xl_numbers(grids)
    return xl_discounted(rate, amounts, range(1, len(amounts) + 1))


def xl_return_rate(frame: Any, amounts: list[float], times: Any, guess: float) -> float:
    if not min(amounts) < 0 < max(amounts):
        raise CellError("#NUM!")

    def balance(rate: float) -> float:
        frame.spend(4 * len(amounts))
        return xl_discounted(rate, amounts, times)

    return xl_rate_where_zero(balance, guess)


def xl_irr(frame: Any, grid: Grid, guess: float = 0) -> float:
    return xl_return_rate(frame, grid.numbers(), range(len(grid.numbers())), guess)


def xl_mirr(grid: Grid, finance_rate: float, reinvestment_rate: float) -> float:
    amounts = grid.numbers()
    times = range(len(amounts))
    paid = xl_discounted(finance_rate, [min(amount, 0) for amount in amounts], times)
    earned = xl_discounted(reinvestment_rate, [max(amount, 0) for amount in amounts], times)
    return math.pow(-earned / paid, 1 / (len(amounts) - 1)) * (1 + reinvestment_rate) - 1


def xl_dated_amounts(amounts: Grid, dates: Grid) -> tuple[list[float], list[float]]:
    """The amounts, and how many years after the first each falls."""
    numbers, days = xl_pairs(amounts, dates)
    return numbers, [(int(day) - int(days[0])) / 365 for day in days]


def xl_xirr(frame: Any, amounts: Grid, dates: Grid, guess: float = 0) -> float:
    return xl_return_rate(frame, *xl_dated_amounts(amounts, dates), guess)


def xl_ddb(cost: float, salvage: float, life: float, period: float, factor: float = 2) -> float:
    if min(cost, salvage) < 0 or factor <= 0 or not 0 < period <= life:
        raise CellError("#NUM!")
    rate = min(factor / life, 1)
    value = cost * math.pow(1 - rate, period - 1)
    return max(min(value * rate, value - salvage), 0.0)


def xl_db(cost: float, salvage: float, life: float, period: int, months: int = 12) -> float:
    """The first year has so many months, and the year after the last has the rest."""
    if not (0 < period <= life + 1 and 0 < months <= 12):
        raise CellError("#NUM!")
    rate = round_cell_number(1 - math.pow(salvage / cost, 1 / life), 3)
    first = cost * rate * months / 12
    if period == 1:
        return first
    whole_year = (cost - first) * math.pow(1 - rate, period - 2) * rate
    return whole_year * (12 - months) / 12 if period > life else whole_year


def xl_syd(cost: float, salvage: float, life: float, period: float) -> float:
    if not 0 < period <= life:
        raise CellError("#NUM!")
    return (cost - salvage) * (life - period + 1) * 2 / (life * (life + 1))


def xl_effect(rate: float, periods: int) -> float:
    if rate <= 0 or periods < 1:
        raise CellError("#NUM!")
    return math.pow(1 + rate / periods, periods) - 1


def xl_nominal(rate: float, periods: int) -> float:
    if rate <= 0 or periods < 1:
        raise CellError("#NUM!")
    return periods * (math.pow(1 + rate, 1 / periods) - 1)


FINANCE_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "CUMIPMT": xl_cumulative(xl_ipmt),
    "CUMPRINC": xl_cumulative(xl_ppmt),
    "DB": ("nnni|i", xl_db),
    "DDB": ("nnnn|n", xl_ddb),
    "EFFECT": ("ni", xl_effect),
    "FV": ("nnn|nb", xl_fv),
    "IPMT": ("nnnn|nb", xl_ipmt),
    "IRR": ("@a|n", xl_irr),
    "MIRR": ("ann", xl_mirr),
    "NOMINAL": ("ni", xl_nominal),
    "NPER": ("nnn|nb", xl_nper),
    "NPV": ("nr*r", xl_npv),
    "PMT": ("nnn|nb", xl_pmt),
    "PPMT": ("nnnn|nb", xl_ppmt),
    "PV": ("nnn|nb", xl_pv),
    "RATE": ("@nnn|nbn", xl_rate),
    "RRI": ("nnn", lambda periods, present, future: math.pow(future / present, 1 / periods) - 1),
    "SLN": ("nnn", lambda cost, salvage, life: (cost - salvage) / life),
    "SYD": ("nnnn", xl_syd),
    "XIRR": ("@aa|n", xl_xirr),
    "XNPV": ("naa", lambda rate, amounts, dates: xl_discounted(rate, *xl_dated_amounts(amounts, dates))),
}
