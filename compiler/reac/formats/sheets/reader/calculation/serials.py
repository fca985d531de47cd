"""Dates and times as Excel counts them: days since 1899-12-31, with a 29 February 1900 that never was."""

from __future__ import annotations

import re
from datetime import date

SERIAL_MONTHS = "January February March April May June July August September October November December"
SERIAL_WEEKDAYS = "Saturday Sunday Monday Tuesday Wednesday Thursday Friday"
LAST_SERIAL = 2_958_465
SERIAL_ORDINAL = 693_594
TYPED_SERIAL_CLOCK = r"(?:^|[ t])([0-9]{1,4})(?=:| ?[ap]m)(?::([0-9]{1,2}))?(?::([0-9]{1,2}(?:\.[0-9]+)?))? ?([ap]m)?$"


def date_serial(year: int, month: int, day: int) -> int:
    """Months and days past their ends run on. A year off the calendar is a ValueError."""
    years, month = divmod(month - 1, 12)
    first = date(year + years, month + 1, 1).toordinal() - SERIAL_ORDINAL
    return first + day - 1 - (first < 61)


def serial_date(serial: float) -> tuple[int, int, int]:
    """The year, month and day. A number that is no date is a ValueError."""
    days = serial_seconds(serial) // 86400
    if not 0 <= days <= LAST_SERIAL:
        raise ValueError
    if days in (0, 60):
        return (1900, 2, 29) if days else (1900, 1, 0)
    found = date.fromordinal(days + SERIAL_ORDINAL + (days < 60))
    return found.year, found.month, found.day


def serial_seconds(serial: float) -> int:
    return int((serial * 86400 + 0.5) // 1)


def days_in_month(year: int, month: int) -> int:
    return date_serial(year, month + 1, 1) - date_serial(year, month, 1)


def typed_month(word: str) -> int:
    """The month that a word or its first three or more letters name; 0 if none."""
    months = SERIAL_MONTHS.lower().split()
    return next((number for number, name in enumerate(months, 1) if len(word) > 2 and name.startswith(word)), 0)


def typed_day_serial(text: str) -> int | None:
    """A day as American Excel reads it: 2024-03-05, 3/5/2024, 5-Mar-24, March 5, 2024 or Mar 2024."""
    match = re.fullmatch(r"([0-9]{1,4}|[a-z]+)[-/ ]+([0-9]{1,4}|[a-z]+)(?:[-/, ]+([0-9]{1,4}))?", text)
    if not match:
        return None
    first, second, third = match.groups()
    if third is None:
        year, month, day = (first, second, "1") if len(first) == 4 and first.isdigit() else (second, first, "1")
        if len(year) != 4:
            return None
    elif len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif second.isalpha():
        year, month, day = third, second, first
    else:
        year, month, day = third, first, second
    if not (year.isdigit() and day.isdigit()) or (month.isdigit() and " " in text):
        return None
    full_year = int(year) if len(year) > 2 else int(year) + (2000 if int(year) < 30 else 1900)
    month_number = int(month) if month.isdigit() else typed_month(month)
    if not (1900 <= full_year < 9999 and 1 <= month_number <= 12):
        return None
    if not 1 <= int(day) <= days_in_month(full_year, month_number):
        return None
    return date_serial(full_year, month_number, int(day))


def typed_serial(text: str) -> float | None:
    """The serial number of a date, a time or both, as a person types them."""
    text = text.strip().lower()
    clock = re.search(TYPED_SERIAL_CLOCK, text)
    if not clock:
        day = typed_day_serial(text)
        return None if day is None else float(day)
    hours, minutes, seconds = (float(part or 0) for part in clock.groups()[:3])
    if minutes >= 60 or seconds >= 60 or (clock[4] and hours > 12):
        return None
    if clock[4]:
        hours = hours % 12 + (12 if clock[4] == "pm" else 0)
    day = typed_day_serial(text[: clock.start()].strip()) if clock.start() else 0
    return None if day is None else day + (hours * 3600 + minutes * 60 + seconds) / 86400
