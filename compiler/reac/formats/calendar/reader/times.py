"""Times and durations as numbers: days and seconds from the start of year 1, on whichever clock."""

from __future__ import annotations

import re
from datetime import date, datetime, timedelta

from reac.runtime.failure import Fail
from reac.runtime.values import shown

CALENDAR_DAY = 86400
CALENDAR_LAST_DAY = 3652059


def invalid_calendar(what: str, text: str) -> Fail:
    return Fail("unreadable", f"is not valid iCalendar: {shown(text)} is no {what}")


def calendar_seconds(text: str) -> tuple[int, str]:
    """A time, and its sort: "date", "local" or "utc"."""
    match = re.fullmatch(r"(?a)(\d{4})(\d\d)(\d\d)(?:T([01]\d|2[0-3])([0-5]\d)([0-5]\d|60)(Z?))?", text.strip().upper())
    if not match:
        raise invalid_calendar("date or time", text)
    year, month, day, hour, minute, second = (int(digits or 0) for digits in match.groups()[:6])
    try:
        days = date(year, month, day).toordinal()
    except ValueError:
        raise invalid_calendar("day of the year", text) from None
    seconds = days * CALENDAR_DAY + hour * 3600 + minute * 60 + second
    if "T" not in match[0]:
        return seconds, "date"
    return seconds, "utc" if match[0].endswith("Z") else "local"


def calendar_date(seconds: int) -> date:
    return date.fromordinal(min(max(seconds // CALENDAR_DAY, 1), CALENDAR_LAST_DAY))


def calendar_iso(seconds: int) -> str:
    midnight = datetime.fromordinal(calendar_date(seconds).toordinal())
    return (midnight + timedelta(seconds=seconds % CALENDAR_DAY)).isoformat()


def calendar_duration(text: str) -> tuple[int, int]:
    """Days, which follow the clock on the wall, and seconds, which do not."""
    pattern = r"(?a)([+-]?)P(?=.)(?:(\d{1,9})W)?(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})S)?)?"
    match = re.fullmatch(pattern, text.strip().upper())
    if not match:
        raise invalid_calendar("duration", text)
    sign, *counts = match.groups("0")
    weeks, days, hours, minutes, seconds = (int(sign + count) for count in counts)
    return weeks * 7 + days, hours * 3600 + minutes * 60 + seconds


def calendar_offset(text: str) -> int:
    match = re.fullmatch(r"(?a)([+-])(\d\d):?(\d\d)(\d\d)?", text)
    if not match:
        raise invalid_calendar("offset from UTC", text)
    sign, hours, minutes, seconds = match.groups("0")
    offset = int(hours) * 3600 + int(minutes) * 60 + int(seconds)
    return -offset if sign == "-" else offset
