"""Times as ISO 8601 and RFC 2822 spell them. The standard library's parsers differ between Pythons."""

from __future__ import annotations

import re
from datetime import date
from typing import Any

from reac.runtime.matching.normalising import Steps

INSTANT_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
INSTANT_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
INSTANT_DAYS = (
    r"(?P<year>[0-9]{4})(-?)(?P<month>[0-9]{2})\2(?P<day>[0-9]{2})",
    rf"(?:[a-z]{{3}}, ?)?(?P<day>[0-9]{{1,2}}) (?P<month>{'|'.join(INSTANT_MONTHS)}) (?P<year>[0-9]{{4}})",
)
INSTANT_CLOCK = (
    r"(?:[t ](?P<hour>[01][0-9]|2[0-3]):?(?P<minute>[0-5][0-9])(?::?(?P<second>[0-5][0-9])(?:[.,](?P<part>[0-9]+))?)?"
    r" ?(?P<zone>z|utc?|gmt|[ecmp][sd]t|[-+](?:[01][0-9]|2[0-3])(?::?[0-5][0-9])?)?(?: \([^()]*\))?)?"
)


def zone_minutes(zone: str) -> int:
    if zone[0] not in "+-":
        return 60 * INSTANT_ZONES.get(zone, 0)
    digits = zone[1:].replace(":", "")
    minutes = 60 * int(digits[:2]) + int(digits[2:] or 0)
    return -minutes if zone[0] == "-" else minutes


def instant_of(value: Any) -> tuple[str, int, str] | None:
    """Its sort (a day, a local time or a time in UTC), its seconds, and the digits of their fraction."""
    text = " ".join(value.lower().split()) if isinstance(value, str) and len(value) <= 100 else ""
    found = re.fullmatch(INSTANT_DAYS[0] + INSTANT_CLOCK, text) or re.fullmatch(INSTANT_DAYS[1] + INSTANT_CLOCK, text)
    if not found:
        return None
    month = int(found["month"]) if found["month"].isdigit() else INSTANT_MONTHS.index(found["month"]) + 1
    try:
        days = date(int(found["year"]), month, int(found["day"])).toordinal()
    except ValueError:
        return None
    if not found["hour"]:
        return "day", days * 86400, ""
    minutes = days * 1440 + int(found["hour"]) * 60 + int(found["minute"]) - zone_minutes(found["zone"] or "z")
    seconds = minutes * 60 + int(found["second"] or 0)
    return "utc" if found["zone"] else "local", seconds, (found["part"] or "").rstrip("0")


def as_instant(found: Any, wanted: Any, steps: Steps) -> bool | None:
    ours, theirs = instant_of(found), instant_of(wanted)
    return ours == theirs if ours and theirs else None
