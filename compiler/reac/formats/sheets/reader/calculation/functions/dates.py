"""Functions of dates and times. A number that is no date raises ValueError, which becomes #NUM!."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.calculation.grids import Grid
from reac.formats.sheets.reader.calculation.serials import (
    date_serial,
    days_in_month,
    serial_date,
    serial_seconds,
    typed_serial,
)
from reac.formats.sheets.reader.calculation.values import CellError, to_cell_integer, to_cell_number


def xl_day_number(serial: float) -> int:
    serial_date(serial)
    return int(serial)


def xl_date(year: int, month: int, day: int) -> int:
    if year < 0:
        raise CellError("#NUM!")
    return xl_day_number(date_serial(year + 1900 if year < 1900 else year, month, day))


def xl_time(hours: int, minutes: int, seconds: int) -> float:
    total = hours * 3600 + minutes * 60 + seconds
    if total < 0:
        raise CellError("#NUM!")
    return total % 86400 / 86400


def xl_second_of_day(serial: float) -> int:
    serial_date(serial)
    return serial_seconds(serial) % 86400


def xl_typed_moment(value: Any) -> float:
    serial = typed_serial(value[:100]) if type(value) is str else None
    if serial is None:
        raise CellError
    return serial


def xl_days_into_week(day: int, numbering: int) -> int:
    """Numberings 1 and 17 start the week on Sunday; 2, 3 and 11 on Monday; 12 to 16 on Tuesday to Saturday."""
    if numbering not in (1, 2, 3) and not 11 <= numbering <= 17:
        raise CellError("#NUM!")
    return (day - {1: 1, 2: 2, 3: 2}.get(numbering, numbering - 9)) % 7


def xl_weekday(serial: float, numbering: int = 1) -> int:
    return xl_days_into_week(xl_day_number(serial), numbering) + (numbering != 3)


def xl_isoweeknum(serial: float) -> int:
    thursday = xl_day_number(serial) - xl_days_into_week(int(serial), 2) + 3
    return (thursday - date_serial(serial_date(thursday)[0], 1, 1)) // 7 + 1


def xl_weeknum(serial: float, numbering: int = 1) -> int:
    if numbering == 21:
        return xl_isoweeknum(serial)
    new_year = date_serial(serial_date(serial)[0], 1, 1)
    return (int(serial) - new_year + xl_days_into_week(new_year, numbering)) // 7 + 1


def xl_edate(serial: float, months: int) -> int:
    year, month, day = serial_date(serial)
    return xl_day_number(date_serial(year, month + months, min(day, days_in_month(year, month + months))))


def xl_eomonth(serial: float, months: int) -> int:
    year, month, _ = serial_date(serial)
    return xl_day_number(date_serial(year, month + months + 1, 0))


def xl_datedif(start: float, end: float, unit: str) -> int:
    year, month, day = serial_date(start)
    last_year, last_month, last_day = serial_date(end)
    months = (last_year - year) * 12 + last_month - month - (last_day < day)
    spans = {
        "D": int(end) - int(start),
        "M": months,
        "Y": months // 12,
        "YM": months % 12,
        "MD": int(end) - date_serial(year, month + months, day),
        "YD": int(end) - date_serial(year + months // 12, month, day),
    }
    if int(start) > int(end) or unit.upper() not in spans:
        raise CellError("#NUM!")
    return spans[unit.upper()]


def xl_ends_february(serial: float) -> bool:
    year, month, day = serial_date(serial)
    return month == 2 and day == days_in_month(year, 2)


def xl_days360(start: float, end: float, european: bool = False) -> int:
    year, month, day = serial_date(start)
    last_year, last_month, last_day = serial_date(end)
    day = 30 if xl_ends_february(start) and not european else min(day, 30)
    if european or day == 30:
        last_day = min(last_day, 30)
    return (last_year - year) * 360 + (last_month - month) * 30 + last_day - day


def xl_year_length(start: int, end: int) -> float:
    """The year by which YEARFRAC divides the actual days of a period."""
    first_year, month, day = serial_date(start)
    last_year, _, _ = serial_date(end)
    years = range(first_year, last_year + 1)
    if len(years) == 1 or serial_date(end) > (first_year + 1, month, day):
        return (date_serial(last_year + 1, 1, 1) - date_serial(first_year, 1, 1)) / len(years)
    leap_days = [date_serial(year, 2, 29) for year in years if days_in_month(year, 2) == 29]
    return 366 if any(start <= leap_day <= end for leap_day in leap_days) else 365


def xl_yearfrac(start: float, end: float, basis: int = 0) -> float:
    start, end = sorted((xl_day_number(start), xl_day_number(end)))
    if basis == 0:
        days = xl_days360(start, end)
        _, _, last_day = serial_date(end)
        # Unlike DAYS360 in how a period that starts at the end of February ends.
        if xl_ends_february(start) and (xl_ends_february(end) or last_day == 31):
            days += 1 if last_day == 31 else 30 - last_day
        return days / 360
    if basis == 4:
        return xl_days360(start, end, True) / 360
    if basis == 1:
        return (end - start) / xl_year_length(start, end)
    if basis not in (2, 3):
        raise CellError("#NUM!")
    return (end - start) / (360 if basis == 2 else 365)


def xl_weekend(weekend: Any) -> set[int]:
    """The days off, as serial numbers modulo 7, from a code or from seven digits that start with Monday."""
    if type(weekend) is str:
        if len(weekend) != 7 or weekend.strip("01") or "0" not in weekend:
            raise CellError
        return {(position + 2) % 7 for position, digit in enumerate(weekend) if digit == "1"}
    code = 1 if weekend is None else to_cell_integer(weekend)
    if not (1 <= code <= 7 or 11 <= code <= 17):
        raise CellError("#NUM!")
    return {code - 1, code % 7} if code <= 7 else {(code - 10) % 7}


def xl_holidays(holidays: Grid | None) -> set[int]:
    return {int(to_cell_number(value)) for value in holidays.cells() if value is not None} if holidays else set()


def xl_networkdays(start: float, end: float, weekend: Any = None, holidays: Grid | None = None) -> int:
    first, last = sorted((xl_day_number(start), xl_day_number(end)))
    off = xl_weekend(weekend)
    count = sum(len(range(day, last + 1, 7)) for day in range(first, first + 7) if day % 7 not in off)
    count -= sum(first <= day <= last and day % 7 not in off for day in xl_holidays(holidays))
    return count if int(start) <= int(end) else -count


def xl_workday(frame: Any, start: float, count: int, weekend: Any = None, holidays: Grid | None = None) -> int:
    day, off, closed = xl_day_number(start), xl_weekend(weekend), xl_holidays(holidays)
    xl_day_number(day + count)
    frame.spend(7 * abs(count))
    step = 1 if count > 0 else -1
    while count:
        day += step
        if day % 7 not in off and day not in closed:
            count -= step
    return xl_day_number(day)


DATE_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "DATE": ("iii", xl_date),
    "DATEDIF": ("nnt", xl_datedif),
    "DATEVALUE": ("v", lambda text: int(xl_typed_moment(text))),
    "DAY": ("n", lambda serial: serial_date(serial)[2]),
    "DAYS": ("nn", lambda end, start: xl_day_number(end) - xl_day_number(start)),
    "DAYS360": ("nn|b", xl_days360),
    "EDATE": ("ni", xl_edate),
    "EOMONTH": ("ni", xl_eomonth),
    "HOUR": ("n", lambda serial: xl_second_of_day(serial) // 3600),
    "ISOWEEKNUM": ("n", xl_isoweeknum),
    "MINUTE": ("n", lambda serial: xl_second_of_day(serial) // 60 % 60),
    "MONTH": ("n", lambda serial: serial_date(serial)[1]),
    "NETWORKDAYS": ("nn|a", lambda start, end, holidays=None: xl_networkdays(start, end, None, holidays)),
    "NETWORKDAYS.INTL": ("nn|va", xl_networkdays),
    "NOW": ("@", lambda frame: frame.moment()),
    "SECOND": ("n", lambda serial: xl_second_of_day(serial) % 60),
    "TIME": ("iii", xl_time),
    "TIMEVALUE": ("v", lambda text: xl_typed_moment(text) % 1),
    "TODAY": ("@", lambda frame: int(frame.moment())),
    "WEEKDAY": ("n|i", xl_weekday),
    "WEEKNUM": ("n|i", xl_weeknum),
    "WORKDAY": ("@ni|a", lambda frame, start, count, holidays=None: xl_workday(frame, start, count, None, holidays)),
    "WORKDAY.INTL": ("@ni|va", xl_workday),
    "YEAR": ("n", lambda serial: serial_date(serial)[0]),
    "YEARFRAC": ("nn|i", xl_yearfrac),
}
