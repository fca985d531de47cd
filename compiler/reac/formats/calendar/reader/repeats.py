"""How an event repeats, in one form for all the rules that give the same days."""

from __future__ import annotations

import itertools
from datetime import date

from reac.formats.calendar.reader.rules import (
    CALENDAR_DAY_FREQUENCIES,
    CalendarBudget,
    CalendarRule,
    calendar_occurrences,
    calendar_rule,
)
from reac.formats.calendar.reader.times import CALENDAR_DAY, calendar_date, calendar_seconds
from reac.formats.calendar.reader.zones import CalendarTime

# A series that runs longer is not counted out.
CALENDAR_COUNTED_DAYS = 3660


def calendar_last_day(until: str, start: CalendarTime) -> int:
    """The last day on which the start's time of day is not past UNTIL."""
    seconds, sort = calendar_seconds(until)
    if sort == "date":
        return seconds // CALENDAR_DAY
    if sort == "utc":
        days_later = (seconds - start.seconds + CALENDAR_DAY // 2) // CALENDAR_DAY
        seconds += start.offset(days_later) or 0
    return (seconds - start.seconds % CALENDAR_DAY) // CALENDAR_DAY


def calendar_clock(start: CalendarTime, is_by_day: bool) -> list[int]:
    """The offsets, in minutes, of the zone whose clock a series follows. Empty where UTC would give the same."""
    offset = start.offset()
    if start.zone is None or offset is None:
        return []
    seasons = start.zone.seasons(calendar_date(start.seconds).year)
    is_same_day = (start.seconds - offset) // CALENDAR_DAY == start.seconds // CALENDAR_DAY
    is_as_utc = seasons == [offset, offset] and (offset == 0 or (is_same_day and is_by_day))
    return [] if is_as_utc else [season // 60 for season in seasons]


def calendar_repeat(text: str, start: CalendarTime, budget: CalendarBudget) -> CalendarRule:
    first = calendar_date(start.seconds)
    rule = calendar_rule(text, first)
    is_by_day = rule["frequency"] in CALENDAR_DAY_FREQUENCIES and not rule.keys() & {"hours", "minutes", "seconds"}
    clock = calendar_clock(start, is_by_day)
    if clock:
        rule["utc_offsets"] = clock
    if not is_by_day or rule.keys() & {"weeks", "scale"}:
        if "until" in rule:
            rule["until"] = CalendarTime(*calendar_seconds(rule["until"]), start.zone).text()
        return rule
    horizon = first.toordinal() + CALENDAR_COUNTED_DAYS
    last = horizon + 1
    if "until" in rule:
        last = calendar_last_day(rule["until"], start)
        rule["until"] = calendar_date(last * CALENDAR_DAY).isoformat()
    if last <= horizon or "count" in rule:
        occurrences = calendar_occurrences(rule, first, min(last, horizon), budget)
        days = list(itertools.islice(occurrences, rule.get("count")))
        if last <= horizon or len(days) == rule["count"]:
            rule.update(count=len(days), until=date.fromordinal(days[-1]).isoformat())
    return rule
