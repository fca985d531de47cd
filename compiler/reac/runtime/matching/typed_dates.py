"""Dates and times, in the spellings that people type and spreadsheets save."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache
from typing import Any

from reac.runtime.matching.near_misses import plainly_typed

TYPED_MONTHS = "january february march april may june july august september october november december"
TYPED_CLOCK = r"(?:^|[ t])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.0+)?)? ?(?:([ap])m)?$"
TYPED_DAY = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"([0-9]{1,4}|[a-z]{3,9})[-./, ]{1,2}([0-9]{1,4}|[a-z]{3,9})(?:[-./, ]{1,2}([0-9]{1,4}))?"
)


def date_field(part: str, field: str) -> int | None:
    """The part as a year, a month or a day, if it can be one."""
    if part.isalpha():
        months = [number for number, name in enumerate(TYPED_MONTHS.split(), 1) if name.startswith(part)]
        return months[0] if months and field == "m" else None
    fits = len(part) in (2, 4) if field == "y" else len(part) < 3 and 0 < int(part) <= (12 if field == "m" else 31)
    return int(part) if fits else None


def date_readings(text: str) -> dict[str, dict[str, Any]]:
    """The year, month and day, by each order in which the text can be read."""
    match = re.fullmatch(TYPED_DAY, text)
    if not match:
        return {}
    parts = [part for part in match.groups() if part]
    if len(parts) == 2 and re.fullmatch("[0-9., ]+", text):
        return {}
    orders = ("mdy", "dmy", "ymd") if len(parts) == 3 else ("md", "dm", "my", "ym")
    # 20-Feb-26 never starts with its year.
    is_day_first = parts[1].isalpha() and len(parts[0]) < 4
    readings = {}
    for order in orders:
        day = dict(zip(order, map(date_field, parts, order)))
        if None not in day.values() and not (is_day_first and order[0] == "y"):
            readings[order] = day
    return readings


@lru_cache(maxsize=256)
def typed_moment(text: str) -> tuple[dict[str, dict[str, Any]], list[int], str] | None:
    """The date's readings, the time with or without seconds, and the date's text; None if it is no date or time."""
    text = plainly_typed(text).lower() if len(text) <= 60 else ""
    time = [0, 0, 0]
    clock = re.search(TYPED_CLOCK, text)
    if clock:
        time = [int(part) for part in clock.groups()[:3] if part]
        if clock[4]:
            time[0] = time[0] % 12 + (12 if clock[4] == "p" else 0)
        text = text[: clock.start()].rstrip(", ")
    readings = date_readings(text)
    return (readings, time, text) if readings or (clock and not text) else None


def is_same_day(found: dict[str, Any], wanted: dict[str, Any]) -> bool:
    """A year may be cut to two digits, or left out beside the day."""
    if "y" in found and "y" in wanted:
        a, b = sorted((found["y"], wanted["y"]))
        if a not in (b, b % 100):
            return False
    return found["m"] == wanted["m"] and found.get("d") == wanted.get("d")


def resembles_moment(cell: Any, wanted: str) -> bool:
    theirs = typed_moment(wanted)
    if theirs is None:
        return False
    days, time, text = theirs
    if re.fullmatch("[0-9]{5}", str(cell)):
        # A date that lost its format is a count of days.
        cell = date.fromordinal(693594 + int(cell)).isoformat()
    ours = typed_moment(str(cell))
    # Saving may drop the seconds.
    if ours is None or ours[1] != [*time, 0][: len(ours[1])]:
        return False
    found, _, written = ours
    if not (found and days):
        return found == days
    if re.search("[a-z]", text + written) is None:
        if min(map(len, found)) < 3 or min(map(len, days)) < 3:
            return False
        # Among dates written alike, 3/2/26 and 2/3/26 are two days.
        if re.search("[0-9]{4}.", text + "\n" + written) is None:
            return any(is_same_day(found[order], days[order]) for order in found if order in days)
    return any(is_same_day(a, b) for a in found.values() for b in days.values())
