"""iCalendar files."""

from reac.formats.content_lines import opens_with
from reac.formats.signature import Signature

SIGNATURE = Signature(
    names=("*.ics", "*.ical", "*.icalendar", "*.ifb"), sniff=lambda head: opens_with(head, "vcalendar")
)
