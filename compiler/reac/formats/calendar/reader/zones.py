"""Time zones, by a file's own VTIMEZONE or by the table that the verifier carries, and never by the machine's."""

from __future__ import annotations

import bisect
from datetime import date
from typing import Callable, Iterator, Tuple

from reac.formats.calendar.reader.rules import (
    CalendarBudget,
    calendar_month_start,
    calendar_period_days,
    calendar_picked_days,
    calendar_rule,
)
from reac.formats.calendar.reader.times import (
    CALENDAR_DAY,
    calendar_date,
    calendar_iso,
    calendar_offset,
    calendar_seconds,
)
from reac.formats.calendar.reader.zone_table import CALENDAR_ZONE_TABLE
from reac.formats.content_lines.reader import Component
from reac.runtime.failure import Fail

# When clocks change, by the clock before the change, and the offsets before and after it.
CalendarChange = Tuple[int, int, int]


class CalendarObservance:
    """A STANDARD or DAYLIGHT: one change of offset, and the times at which it is made."""

    def __init__(self, component: Component, budget: CalendarBudget) -> None:
        self.budget = budget
        self.before = calendar_offset(component.take_text("tzoffsetfrom"))
        self.after = calendar_offset(component.take_text("tzoffsetto"))
        self.start = self.wall_time(component.take_text("dtstart"))
        self.onsets = [self.start, *(self.wall_time(text.split("/")[0]) for text in component.take_list("rdate"))]
        self.last_year = calendar_date(max(self.onsets)).year
        text = component.take_text("rrule")
        self.rule = calendar_rule(text, calendar_date(self.start)) if text else None
        if self.rule:
            is_yearly = self.rule["frequency"] == "yearly" and not self.rule.keys() & {"interval", "weeks", "scale"}
            if not is_yearly or component.take("rrule"):
                fault = "has a time zone that does not change by one yearly rule, which is not supported"
                raise Fail("unreadable", fault)
            last_year = min(calendar_date(self.start).year + self.rule.get("count", 9999) - 1, 9999)
            self.until = self.wall_time(self.rule.get("until", f"{last_year:04}1231T235959"))
            self.last_year = max(self.last_year, calendar_date(self.until).year)

    def wall_time(self, text: str) -> int:
        seconds, sort = calendar_seconds(text)
        return seconds + self.before if sort == "utc" else seconds

    def changes(self, year: int) -> Iterator[CalendarChange]:
        """Enough of them to find the latest before any time in that year."""
        self.budget.spend(10 * len(self.onsets))
        yield from ((onset, self.before, self.after) for onset in self.onsets)
        if self.rule:
            start = calendar_date(self.start)
            last = min(year, calendar_date(self.until).year) - start.year
            for period in range(max(last - 1, 0), last + 1):
                for day in calendar_picked_days(self.rule, calendar_period_days(self.rule, start, period), self.budget):
                    onset = day * CALENDAR_DAY + self.start % CALENDAR_DAY
                    if self.start < onset <= self.until:
                        yield onset, self.before, self.after


def calendar_table() -> Iterator[tuple[list[str], list[str]]]:
    """Each row's rule, and the names of the zones that follow it."""
    for row in CALENDAR_ZONE_TABLE.split(";")[:-1]:
        rule, _, words = row.partition(":")
        area = ""
        names = []
        for word in words.split():
            if word.endswith("/"):
                area = word.lstrip("/")
            else:
                names.append(area + word)
        yield rule.split(), names


def calendar_table_row(name: str) -> list[str] | None:
    """Programs put prefixes of their own before a zone's name, as in /mozilla.org/20070129_1/Europe/Berlin."""
    segments = name.lower().replace(" ", "_").split("/")
    candidates = {"/".join(segments[-length:]) for length in (2, 3)}
    for rule, names in calendar_table():
        if candidates.intersection(map(str.lower, names)):
            return rule
    return None


def calendar_table_changes(rule: list[str], year: int) -> list[CalendarChange]:
    """`rule` is a row of the table, after its year."""
    standard = int(rule[0]) * 60
    if len(rule) == 1:
        return [(0, standard, standard)]
    summer = int(rule[1]) * 60
    changes = []
    for when, before, after in ((rule[2], standard, summer), (rule[3], summer, standard)):
        month, week, weekday, minutes = map(int, when.split("."))
        days = range(calendar_month_start(year * 12 + month - 1), calendar_month_start(year * 12 + month))
        weekdays = [day for day in days if day % 7 == weekday]
        day = weekdays[min(week, len(weekdays)) - 1]
        changes.append((day * CALENDAR_DAY + minutes * 60, before, after))
    return changes


class CalendarZone:
    def __init__(self, name: str, definition: Component | None, budget: CalendarBudget) -> None:
        budget.spend(1000)
        self.name = name
        self.row = calendar_table_row(name)
        parts = [part for part in definition.children if part.name in ("standard", "daylight")] if definition else []
        self.observances = [CalendarObservance(part, budget) for part in parts]
        self.years: dict[int, list[CalendarChange]] = {}
        self.budget = budget

    def changes(self, year: int) -> list[CalendarChange]:
        """Some programs define a zone only for the years of the events so far. The table goes on from there."""
        self.budget.spend(30 + len(self.observances))
        is_defined = any(year <= observance.last_year for observance in self.observances)
        if not is_defined and self.row and year >= int(self.row[0]):
            return calendar_table_changes(self.row[1:], year)
        return [change for observance in self.observances for change in observance.changes(year)]

    def offset(self, wall_time: int) -> int | None:
        """A time that is skipped or repeated has the offset from before the change. None if the zone is not known."""
        year = calendar_date(wall_time).year
        if year not in self.years:
            changes = self.changes(year)
            self.years[year] = sorted((at + max(after - before, 0), before, after) for at, before, after in changes)
        changes = self.years[year]
        if not changes:
            return None
        passed = bisect.bisect_left(changes, (wall_time + 1,))
        _, before, after = changes[max(passed - 1, 0)]
        return after if passed else before

    def seasons(self, year: int) -> list[int]:
        """Its offsets in January and in July."""
        days = (date(year, month, 15).toordinal() for month in (1, 7))
        return [self.offset(day * CALENDAR_DAY) or 0 for day in days]


def calendar_zone_finder(components: list[Component], budget: CalendarBudget) -> Callable[[str], CalendarZone]:
    """A zone's definition is read only if some time names it."""
    definitions = {part.take_text("tzid"): part for part in components if part.name == "vtimezone"}
    zones: dict[str, CalendarZone] = {}

    def find(name: str) -> CalendarZone:
        if name not in zones:
            zones[name] = CalendarZone(name, definitions.get(name), budget)
        return zones[name]

    return find


class CalendarTime:
    """A date, a floating time, a time in UTC, or a time on the wall in some zone."""

    def __init__(self, seconds: int, sort: str, zone: CalendarZone | None) -> None:
        self.seconds, self.sort = seconds, sort
        self.zone = zone if sort == "local" else None

    def offset(self, days_later: int = 0) -> int | None:
        if self.zone:
            return self.zone.offset(self.seconds + days_later * CALENDAR_DAY)
        return 0 if self.sort == "utc" else None

    def text(self, days_later: int = 0, seconds_later: int = 0) -> str:
        seconds = self.seconds + days_later * CALENDAR_DAY + seconds_later
        offset = self.offset(days_later)
        if offset is not None:
            return calendar_iso(seconds - offset) + "Z"
        if self.sort == "date" and seconds % CALENDAR_DAY == 0:
            return calendar_date(seconds).isoformat()
        return calendar_iso(seconds) + (f"[{self.zone.name}]" if self.zone else "")
