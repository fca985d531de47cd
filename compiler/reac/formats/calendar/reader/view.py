"""A calendar's events, to-dos and journal entries, as records."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.formats.calendar.reader.repeats import calendar_repeat
from reac.formats.calendar.reader.rules import CalendarBudget
from reac.formats.calendar.reader.times import CALENDAR_DAY, calendar_duration, calendar_seconds
from reac.formats.calendar.reader.zones import CalendarTime, calendar_zone_finder
from reac.formats.content_lines.reader import Component, ContentLine, filled_fields, read_components
from reac.runtime.failure import Fail

CALENDAR_LISTS = {"vevent": "events", "vtodo": "todos", "vjournal": "journals"}
CALENDAR_TEXTS = ("summary", "location", "description", "url", "color", "uid")
CALENDAR_STAMPS = {"created": "created", "modified": "last-modified", "stamp": "dtstamp"}
CALENDAR_BOOKKEEPING = (
    "prodid|version|calscale|method|sequence|acknowledged|x-wr-(?:timezone|relcalid)|x-lic-.*|x-evolution-.*"
    "|x-moz-(?:generation|lastack|snooze-time.*|send-invitations.*|received-.*)|x-apple-(?:travel-advisory.*|creator.*)"
    "|x-microsoft-(?!cdo-busystatus).*|x-ms-olk-.*"
)


def calendar_word(text: str, *defaults: str) -> str:
    return "" if text.lower() in defaults else text.lower()


def calendar_number(text: str) -> Any:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text


def calendar_minutes(duration: str, sign: int = 1) -> float:
    days, seconds = calendar_duration(duration)
    seconds = sign * (seconds + days * CALENDAR_DAY)
    return seconds / 60 if seconds % 60 else seconds // 60


def calendar_person(line: ContentLine) -> dict[str, Any]:
    email = re.sub("^mailto:", "", line.text().lower())
    name = line.parameters.get("cn", "")
    person = {
        "email": email,
        "name": "" if name.lower() == email else name,
        "role": calendar_word(line.word("role"), "req-participant"),
        "status": calendar_word(line.word("partstat"), "needs-action"),
        "type": calendar_word(line.word("cutype"), "individual"),
    }
    return filled_fields(person)


def calendar_people(component: Component) -> list[dict[str, Any]]:
    return sorted(map(calendar_person, component.take_all("attendee")), key=lambda person: person.get("email", ""))


def calendar_attachment(line: ContentLine) -> dict[str, Any]:
    digest = line.file_digest()
    name = line.parameters.get("filename") or line.parameters.get("x-filename")
    return filled_fields({"name": name, "sha256": digest, "url": None if digest else line.text()})


def calendar_other_component(component: Component) -> dict[str, Any]:
    children = [calendar_other_component(child) for child in component.children]
    return filled_fields({"type": component.name, "other": component.rest("dtstamp"), "components": children})


class CalendarReader:
    def __init__(self, components: list[Component]) -> None:
        self.budget = CalendarBudget()
        self.zone = calendar_zone_finder(components, self.budget)

    def time(self, text: str, line: ContentLine) -> CalendarTime:
        name = line.parameters.get("tzid")
        return CalendarTime(*calendar_seconds(text), self.zone(name) if name else None)

    def take_time(self, component: Component, name: str) -> CalendarTime | None:
        line = component.take(name)
        return self.time(line.value, line) if line and line.value else None

    def listed_time(self, text: str, line: ContentLine) -> str:
        """A time or a period. Programs pass over one that they cannot read, so it is shown as written."""
        first, _, second = text.partition("/")
        try:
            start = self.time(first, line)
            if not second:
                return start.text()
            end = start.text(*calendar_duration(second)) if "P" in second else self.time(second, line).text()
            return f"{start.text()}/{end}"
        except Fail as failure:
            if failure.reason == "limit":
                raise
            return text

    def take_times(self, component: Component, name: str) -> list[str]:
        lines = component.take_all(name)
        return sorted({self.listed_time(text, line) for line in lines for text in line.parts(",") if text})

    def schedule(self, component: Component) -> dict[str, Any]:
        start = self.take_time(component, "dtstart")
        end_key, end_name = ("due", "due") if component.name == "vtodo" else ("end", "dtend")
        end = self.take_time(component, end_name)
        fields: dict[str, Any] = {"start": start and start.text(), end_key: end and end.text()}
        if start and not end:
            duration = component.take_text("duration")
            if duration:
                fields[end_key] = start.text(*calendar_duration(duration))
            elif component.name == "vevent":
                fields[end_key] = start.text(1 if start.sort == "date" else 0)
        elif start and end and start.sort == "date" and fields["start"] == fields.get("end"):
            # A day's event should end on the next day, but some programs write the same.
            fields["end"] = start.text(1)
        first = start or end
        rule = component.take_text("rrule") if first else ""
        if first and rule:
            fields["repeat"] = calendar_repeat(rule, first, self.budget)
        return fields

    def exceptions(self, component: Component) -> dict[str, Any]:
        """The dates that are added to a series or skipped, and the one of another series that this replaces."""
        fields: dict[str, Any] = {}
        fields["also_on"] = self.take_times(component, "rdate")
        fields["except_on"] = self.take_times(component, "exdate")
        replaced = component.take("recurrence-id")
        if replaced:
            fields["replaces"] = self.listed_time(replaced.value, replaced)
            fields["replaces_later"] = replaced.word("range") == "thisandfuture"
        return fields

    def alarm(self, component: Component) -> dict[str, Any]:
        """Only a mail has words of its own: a program fills those of other alarms with a stock phrase."""
        action = calendar_word(component.take_text("action"), "display")
        alarm: dict[str, Any] = {"action": action, "repeat": calendar_number(component.take_text("repeat"))}
        if alarm["repeat"]:
            alarm["minutes_apart"] = calendar_minutes(component.take_text("duration") or "PT0S")
        if action == "email":
            alarm.update({key: component.take_text(key) for key in ("summary", "description")})
            alarm["attendees"] = calendar_people(component)
        alarm = filled_fields(alarm)
        trigger = component.take("trigger")
        if trigger and "P" in trigger.value.upper():
            key = "minutes_before_end" if trigger.word("related") == "end" else "minutes_before"
            alarm[key] = calendar_minutes(trigger.value, -1)
        elif trigger:
            alarm["at"] = self.listed_time(trigger.value, trigger)
        return alarm

    def record(self, component: Component) -> dict[str, Any]:
        record: dict[str, Any] = {key: component.take_text(key) for key in CALENDAR_TEXTS}
        record.update(self.schedule(component))
        record.update(self.exceptions(component))
        organizer = component.take("organizer")
        alarms = [self.alarm(child) for child in component.children if child.name == "valarm"]
        record.update(
            status=calendar_word(component.take_text("status"), "confirmed", "needs-action"),
            privacy=calendar_word(component.take_text("class"), "public"),
            free=component.take_text("transp").lower() == "transparent",
            priority=calendar_number(component.take_text("priority")),
            percent_complete=calendar_number(component.take_text("percent-complete")),
            categories=component.take_list("categories"),
            organizer=organizer and calendar_person(organizer),
            attendees=calendar_people(component),
            alarms=[alarm for alarm in alarms if alarm.get("action") != "none"],
            attachments=[calendar_attachment(line) for line in component.take_all("attach")],
            components=[calendar_other_component(child) for child in component.children if child.name != "valarm"],
        )
        for key, name in {"completed": "completed", **CALENDAR_STAMPS}.items():
            line = component.take(name)
            record[key] = line and self.listed_time(line.value, line)
        record["other"] = component.rest(CALENDAR_BOOKKEEPING)
        return filled_fields(record)


def calendar_view(file: BinaryIO) -> dict[str, Any]:
    """Calendars that follow each other in one file read as one."""
    whole = Component("vcalendar")
    for calendar in read_components(file, "vcalendar", "iCalendar"):
        if calendar.take_text("version") == "1.0":
            raise Fail("unreadable", "is vCalendar 1.0, which is not supported")
        whole.children += calendar.children
        for name, lines in calendar.lines.items():
            whole.lines.setdefault(name, []).extend(lines)
    reader = CalendarReader(whole.children)
    view: dict[str, Any] = {key: [] for key in CALENDAR_LISTS.values()}
    others = []
    for component in whole.children:
        if component.name in CALENDAR_LISTS:
            view[CALENDAR_LISTS[component.name]].append(reader.record(component))
        elif component.name != "vtimezone":
            others.append(calendar_other_component(component))
    name = whole.take_text("x-wr-calname") or whole.take_text("name")
    return {**view, **filled_fields({"name": name, "components": others, "other": whole.rest(CALENDAR_BOOKKEEPING)})}


def calendar_record_meaning(record: Any) -> Any:
    meaning = {key: value for key, value in record.items() if key not in CALENDAR_STAMPS}
    if "count" in record.get("repeat", ()):
        meaning["repeat"] = {key: value for key, value in record["repeat"].items() if key != "until"}
    return meaning


def calendar_meaning(view: Any) -> Any:
    """Less the times of saving, and the last day of a series, which follows from its count."""
    lists = {key: [calendar_record_meaning(record) for record in view[key]] for key in CALENDAR_LISTS.values()}
    return {**view, **lists}
