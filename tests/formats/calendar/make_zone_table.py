"""Writes the calendar reader's table of zones, from the tzdata package. Run it with `python -m`."""

import re
import textwrap
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from zoneinfo import ZoneInfo

import tzdata

from reac.formats.calendar.reader import zone_table
from reac.formats.calendar.reader.rules import CalendarBudget
from reac.formats.calendar.reader.zones import CalendarZone

# Few first years make few rows.
FIRST_YEARS = (1997, 2008, 2017, 2020, *range(2023, 2031))
HEAD = '''"""Today's rule of each zone, from release {release} of the IANA database.

tests/formats/calendar/make_zone_table.py writes this file.
"""

# A row opens with the year from which it holds, and the offset in minutes. With summer time, the summer's offset
# follows, then its start and end as month.week.weekday.minute, where week 5 is the last and weekday 0 is Sunday.
# Then come the names, each after its area.
CALENDAR_ZONE_TABLE = """
'''


def minutes(text):
    hours, _, rest = text.lstrip("+-").partition(":")
    return (int(hours) * 60 + int(rest or 0)) * (-1 if text[0] == "-" else 1)


def rule_of(footer):
    zones, *changes = footer.split(",")
    _, standard, *summer = re.split(r"<[^>]*>|[A-Za-z]+", zones)
    rule = [-minutes(standard)]
    if changes:
        rule.append(-minutes(summer[0]) if summer[0] else rule[0] + 60)
        for change in changes:
            day, _, time = change[1:].partition("/")
            rule.append(f"{day}.{minutes(time or '2')}")
    return [str(part) for part in rule]


def holds_in(year, ours, theirs):
    noons = (datetime(year, 1, 1, 12) + timedelta(days) for days in range(365))
    return all(
        ours.offset(noon.toordinal() * 86400 + 43200) == theirs.utcoffset(noon).total_seconds() for noon in noons
    )


def row_of(name):
    path = files("tzdata.zoneinfo").joinpath(name)
    rule = rule_of(path.read_bytes().split(b"\n")[-2].decode())
    ours = CalendarZone(name, None, CalendarBudget())
    ours.row = ["1", *rule]
    with path.open("rb") as file:
        theirs = ZoneInfo.from_file(file)
    last_wrong = next((year for year in range(2037, 1996, -1) if not holds_in(year, ours, theirs)), 0)
    return next((" ".join([str(year), *rule]) for year in FIRST_YEARS if year > last_wrong), None)


def main():
    rows = {}
    for name in files("tzdata").joinpath("zones").read_text().split():
        if name != "Factory" and (row := row_of(name)):
            rows.setdefault(row, []).append(name.rpartition("/")[::2])
    texts = []
    for row, names in sorted(rows.items()):
        areas = groupby(sorted(names), key=lambda name: name[0])
        words = " ".join(f"{area}/ " + " ".join(city for _, city in cities) for area, cities in areas)
        texts.append(textwrap.fill(f"{row}: {words};", 116, subsequent_indent="    ", break_on_hyphens=False))
    Path(zone_table.__file__).write_text(
        HEAD.format(release=tzdata.IANA_VERSION) + textwrap.indent("\n".join([*texts, '"""\n']), "    ")
    )


if __name__ == "__main__":
    main()
