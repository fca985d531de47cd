"""Recurrence rules: their parts, and the days that they pick."""

from __future__ import annotations

import re
from datetime import date
from typing import Any, Dict, Iterator

from reac.formats.calendar.reader.times import CALENDAR_LAST_DAY, invalid_calendar
from reac.runtime.failure import Fail

CalendarRule = Dict[str, Any]

CALENDAR_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
CALENDAR_DAY_FREQUENCIES = ("daily", "weekly", "monthly", "yearly")
CALENDAR_RULE_PARTS = {
    "FREQ": "frequency",
    "INTERVAL": "interval",
    "COUNT": "count",
    "UNTIL": "until",
    "WKST": "week_start",
    "BYDAY": "weekdays",
    "BYMONTHDAY": "month_days",
    "BYYEARDAY": "year_days",
    "BYWEEKNO": "weeks",
    "BYMONTH": "months",
    "BYSETPOS": "positions",
    "BYHOUR": "hours",
    "BYMINUTE": "minutes",
    "BYSECOND": "seconds",
    "RSCALE": "scale",
    "SKIP": "skip",
}


class CalendarBudget:
    """Bounds the work on one file's rules and zones."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > 10_000_000:
            raise Fail("limit", "is over the limit of 10,000,000 steps through recurrence rules and time zones")


def calendar_rule_part(name: str, value: str) -> Any:
    """None if the value does not fit the part."""
    members = set(value.replace(" ", "").replace("+", "").split(","))
    if name == "FREQ":
        return value.lower() if re.fullmatch("(?:SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY", value) else None
    if name in ("INTERVAL", "COUNT"):
        return int(value) if re.fullmatch("0*[1-9][0-9]{0,8}", value[:20]) else None
    if name == "WKST":
        return value if value in CALENDAR_WEEKDAYS else None
    if name == "BYDAY":
        if not all(re.fullmatch("(?:-?[1-9][0-9]?)?(?:MO|TU|WE|TH|FR|SA|SU)", day) for day in members):
            return None
        return sorted(members, key=lambda day: (CALENDAR_WEEKDAYS.index(day[-2:]), day))
    if name == "BYMONTH" and "L" in value:
        # A leap month of another calendar.
        return sorted(members)
    if name.startswith("BY"):
        are_numbers = all(re.fullmatch("-?[0-9]{1,3}", member) for member in members)
        return sorted(set(map(int, members))) if are_numbers else None
    return value


def calendar_rule(text: str, start: date) -> CalendarRule:
    """With what the rule leaves to the start filled in, and in one spelling where there are several."""
    rule: CalendarRule = {}
    for part in filter(None, text.strip().upper().split(";")):
        name, _, value = part.partition("=")
        if name.startswith("X-"):
            continue
        key, parsed = CALENDAR_RULE_PARTS.get(name), calendar_rule_part(name, value)
        if key is None or key in rule or parsed is None:
            raise invalid_calendar("part of a recurrence rule", part)
        rule[key] = parsed
    if "frequency" not in rule:
        raise invalid_calendar("recurrence rule", text)
    for key, default in (("interval", 1), ("week_start", "MO"), ("scale", "GREGORIAN")):
        if rule.get(key) == default:
            del rule[key]
    if not rule.keys() & {"weekdays", "month_days", "year_days", "weeks"}:
        if rule["frequency"] == "weekly":
            rule["weekdays"] = [CALENDAR_WEEKDAYS[start.weekday()]]
        elif rule["frequency"] in ("monthly", "yearly"):
            rule["month_days"] = [start.day]
        if rule["frequency"] == "yearly":
            rule.setdefault("months", [start.month])
    return calendar_simplest_rule(rule, start)


def calendar_simplest_rule(rule: CalendarRule, start: date) -> CalendarRule:
    parts = rule.keys() - {"frequency", "count", "until", "week_start"}
    weekdays = rule.get("weekdays", [])
    if rule["frequency"] in ("daily", "weekly") and parts == {"weekdays"}:
        rule["frequency"] = "weekly"
        if weekdays == list(CALENDAR_WEEKDAYS):
            rule["frequency"] = "daily"
            del rule["weekdays"]
    is_by_month = rule["frequency"] == "monthly" or (rule["frequency"] == "yearly" and len(rule.get("months", [])) == 1)
    if is_by_month and parts - {"interval", "months"} == {"weekdays", "positions"}:
        is_one_weekday = len(weekdays) == 1 and weekdays[0] in CALENDAR_WEEKDAYS
        if is_one_weekday and len(rule["positions"]) == 1 and 0 < abs(rule["positions"][0]) <= 5:
            rule["weekdays"] = [str(rule.pop("positions")[0]) + weekdays[0]]
    has_other_days = weekdays != [CALENDAR_WEEKDAYS[start.weekday()]]
    counts_weeks = rule["frequency"] == "weekly" and parts & {"interval", "positions"} and has_other_days
    if not counts_weeks and "weeks" not in rule:
        rule.pop("week_start", None)
    return rule


def calendar_month_start(months: int) -> int:
    """The first day of a month, counted from January of year 0."""
    year, month = divmod(months, 12)
    return date(year, month + 1, 1).toordinal() if year < 10000 else CALENDAR_LAST_DAY + 1


def calendar_picks_day(rule: CalendarRule, number: int) -> bool:
    day = date.fromordinal(number)
    if day.month not in rule.get("months", [day.month]):
        return False

    def places(first_month: int, months: int) -> tuple[int, int]:
        """The day's place from the start of those months, from 1, and from their end, from -1."""
        return number - calendar_month_start(first_month) + 1, number - calendar_month_start(first_month + months)

    month, year = (day.year * 12 + day.month - 1, 1), (day.year * 12, 12)
    for key, span in (("month_days", month), ("year_days", year)):
        if key in rule and not any(place in rule[key] for place in places(*span)):
            return False
    weekday = CALENDAR_WEEKDAYS[day.weekday()]
    if weekday in rule.get("weekdays", [weekday]):
        return True
    if rule["frequency"] in ("daily", "weekly"):
        return False
    forward, backward = places(*(month if rule["frequency"] == "monthly" or "months" in rule else year))
    return any(f"{week}{weekday}" in rule["weekdays"] for week in ((forward + 6) // 7, backward // 7))


def calendar_period_days(rule: CalendarRule, start: date, period: int) -> range:
    """The days of the day, week, month or year that lies so many after the start's."""
    if rule["frequency"] in ("monthly", "yearly"):
        length = 1 if rule["frequency"] == "monthly" else 12
        month = start.year * 12 + (start.month - 1 + period if length == 1 else period * 12)
        return range(calendar_month_start(month), calendar_month_start(month + length))
    length = 1 if rule["frequency"] == "daily" else 7
    days_into_week = start.weekday() - CALENDAR_WEEKDAYS.index(rule.get("week_start", "MO"))
    first = start.toordinal() - days_into_week % length + period * length
    return range(max(first, 1), min(first + length, CALENDAR_LAST_DAY + 1))


def calendar_picked_days(rule: CalendarRule, days: range, budget: CalendarBudget) -> list[int]:
    budget.spend(len(days) + 3 + sum(len(part) for part in rule.values() if isinstance(part, list)))
    picked = [day for day in days if calendar_picks_day(rule, day)]
    if "positions" not in rule:
        return picked
    positions = rule["positions"]
    return [day for index, day in enumerate(picked) if index + 1 in positions or index - len(picked) in positions]


def calendar_occurrences(rule: CalendarRule, start: date, last: int, budget: CalendarBudget) -> Iterator[int]:
    """The days up to `last` on which it happens. The start is always the first."""
    first = start.toordinal()
    yield first
    period = 0
    days = calendar_period_days(rule, start, period)
    while days and days[0] <= last:
        yield from (day for day in calendar_picked_days(rule, days, budget) if first < day <= last)
        period += rule.get("interval", 1)
        days = calendar_period_days(rule, start, period)
