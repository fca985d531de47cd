"""Other ways in which programs write the same calendar."""

import io
import re
from collections.abc import Iterator
from typing import Any

from reac.formats.calendar.reader.times import calendar_seconds
from reac.formats.calendar.reader.view import CalendarReader
from reac.formats.calendar.reader.zones import CalendarTime
from reac.formats.content_lines.reader import read_components
from reac.formats.content_lines.respellings import reordered, unfolded
from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text

_EVENT = r"(?ms)^BEGIN:VEVENT\n.*?^END:VEVENT\n"


def _in_utc(event: str, reader: CalendarReader) -> str:
    """A series keeps its zone, whose clock it follows."""

    def converted(line: re.Match[str]) -> str:
        time = CalendarTime(*calendar_seconds(line[3]), reader.zone(line[2])).text()
        return f"{line[1]}:{re.sub('[-:]', '', time)}" if time.endswith("Z") else line[0]

    if re.search(r"(?m)^(?:RRULE|DURATION)\b", event):
        return event
    return re.sub(r'(?m)^(DTSTART|DTEND);TZID=([^";:\n]+):([0-9]{8}T[0-9]{6})$', converted, event)


def _with_duration(event: str) -> str:
    start = re.search(r"(?m)^DTSTART:([0-9]{8}T[0-9]{6}Z)$", event)
    end = re.search(r"(?m)^DTEND:([0-9]{8}T[0-9]{6}Z)$", event)
    if not start or not end or end[1] < start[1] or "\nDURATION" in event:
        return event
    start_seconds, _ = calendar_seconds(start[1])
    end_seconds, _ = calendar_seconds(end[1])
    return event.replace(end[0], f"DURATION:PT{end_seconds - start_seconds}S")


def calendar_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    text = unfolded(source)
    calendars = read_components(io.BytesIO(source.encode(source.text)), "vcalendar", "iCalendar")
    reader = CalendarReader([component for calendar in calendars for component in calendar.children])
    in_utc = re.sub(_EVENT, lambda event: _in_utc(event[0], reader), text)
    with_durations = re.sub(_EVENT, lambda event: _with_duration(event[0]), in_utc)
    restamped = re.sub(r"(?m)^(DTSTAMP|LAST-MODIFIED):.*", r"\1:20010203T040506Z", text)
    for name, description, before, after in (
        ("utc", "has its times in UTC", text, in_utc),
        ("durations", "has durations in place of end times", in_utc, with_durations),
        ("restamped", "is saved at another time", text, restamped),
        ("event-order", "has its events in another order", text, reordered(text, _EVENT)),
    ):
        if after != before:
            yield Rewrite(name, description, source.encode(after))
