"""A view as an iCalendar file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from reac.formats.calendar.reader.rules import CALENDAR_RULE_PARTS, CalendarBudget
from reac.formats.calendar.reader.times import calendar_date, calendar_iso, calendar_seconds
from reac.formats.calendar.reader.view import CALENDAR_LISTS, CALENDAR_STAMPS, CALENDAR_TEXTS
from reac.formats.calendar.reader.zones import CalendarZone, calendar_table
from reac.formats.content_lines.writer import component_lines, content_line, folded, other_lines, text_lines
from reac.runtime.failure import Fail

_TEXTS = {
    **{key: key for key in (*CALENDAR_TEXTS, "status", "priority", "categories")},
    "privacy": "class",
    "percent_complete": "percent-complete",
}
_TIMES = {
    "end": "dtend",
    "due": "due",
    "completed": "completed",
    "also_on": "rdate",
    "except_on": "exdate",
    **CALENDAR_STAMPS,
}
_PERSON = {"name": "cn", "role": "role", "status": "partstat", "type": "cutype"}


def _compact(time: Any) -> str:
    return re.sub("[-:]", "", str(time))


def _time_line(name: str, time: Any, **parameters: str | None) -> str:
    text, _, zone = str(time).removesuffix("]").partition("[")
    sort = None if "T" in text else "DATE"
    if "/" in text:
        sort = "PERIOD"
    return content_line(name, _compact(text), {"value": sort, "tzid": zone or None, **parameters})


@cache
def _zones_with(offsets: tuple[int, ...], year: int) -> list[CalendarZone]:
    zones = (CalendarZone(names[-1], None, CalendarBudget()) for _, names in calendar_table())
    return [zone for zone in zones if zone.seasons(year) == [offset * 60 for offset in offsets]]


def _start_line(record: Any) -> str | None:
    """A series starts on the clock of some zone that has its offsets. None if the table has no such zone."""
    offsets = record.get("repeat", {}).get("utc_offsets")
    if not offsets or not str(record["start"]).endswith("Z"):
        return _time_line("dtstart", record["start"])
    try:
        instant, _ = calendar_seconds(_compact(record["start"]))
    except Fail:
        return None
    for zone in _zones_with(tuple(offsets), calendar_date(instant).year):
        for offset in offsets:
            if zone.offset(instant + offset * 60) == offset * 60:
                return _time_line("dtstart", f"{calendar_iso(instant + offset * 60)}[{zone.name}]")
    return None


def _rule_line(rule: Any) -> str:
    parts = []
    for name, key in CALENDAR_RULE_PARTS.items():
        if key in rule and not (key == "until" and "count" in rule):
            value = _compact(rule[key]) if key == "until" else rule[key]
            members = value if isinstance(value, list) else [value]
            parts.append(name + "=" + ",".join(map(str, members)))
    return content_line("rrule", ";".join(parts).upper())


def _person_line(name: str, person: Any) -> str:
    parameters = {parameter: person.get(key) for key, parameter in _PERSON.items()}
    return content_line(name, f"mailto:{person.get('email', '')}", parameters)


def _duration(minutes: float) -> str:
    return f"{'-' if minutes < 0 else ''}PT{round(abs(minutes) * 60)}S"


def _alarm_lines(alarm: Any) -> Iterator[str]:
    yield content_line("action", alarm.get("action", "display").upper())
    yield from text_lines(alarm, {key: key for key in ("summary", "description", "repeat")})
    yield from (_person_line("attendee", person) for person in alarm.get("attendees", ()))
    if "minutes_apart" in alarm:
        yield content_line("duration", _duration(alarm["minutes_apart"]))
    if "at" in alarm:
        yield _time_line("trigger", alarm["at"], value="DATE-TIME")
    for key, related in (("minutes_before", None), ("minutes_before_end", "END")):
        if key in alarm:
            yield content_line("trigger", _duration(-alarm[key]), {"related": related})


def _remaining_lines(record: Any) -> Iterator[str]:
    yield from other_lines(record)
    for component in record.get("components", ()):
        yield from component_lines(component.get("type", ""), _remaining_lines(component))


def _record_lines(record: Any) -> Iterator[str]:
    yield from text_lines(record, _TEXTS)
    for key, name in _TIMES.items():
        times = record.get(key, [])
        yield from (_time_line(name, time) for time in (times if isinstance(times, list) else [times]))
    if "replaces" in record:
        reach = "THISANDFUTURE" if record.get("replaces_later") else None
        yield _time_line("recurrence-id", record["replaces"], range=reach)
    if "repeat" in record:
        yield _rule_line(record["repeat"])
    if record.get("free"):
        yield content_line("transp", "TRANSPARENT")
    if "organizer" in record:
        yield _person_line("organizer", record["organizer"])
    yield from (_person_line("attendee", person) for person in record.get("attendees", ()))
    for attachment in record.get("attachments", ()):
        yield content_line("attach", attachment.get("url", ""), {"filename": attachment.get("name")})
    yield from _remaining_lines(record)
    for alarm in record.get("alarms", ()):
        yield from component_lines("valarm", _alarm_lines(alarm))


def write_calendar(view: Any) -> bytes | None:
    """None if it needs what the view lacks: an attachment's bytes, or the rules of a zone."""
    lines = ["VERSION:2.0", "PRODID:-//reac//EN", *text_lines(view, {"name": "x-wr-calname"}), *_remaining_lines(view)]
    for name, key in CALENDAR_LISTS.items():
        for record in view[key]:
            start = _start_line(record) if "start" in record else ""
            if start is None or any("sha256" in attachment for attachment in record.get("attachments", ())):
                return None
            lines += component_lines(name, filter(None, [start, *_record_lines(record)]))
    return folded(component_lines("vcalendar", lines))
