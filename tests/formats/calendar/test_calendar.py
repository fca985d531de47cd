import io
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

import icalendar
import pytest
from dateutil.rrule import rrulestr
from hypothesis import assume, given
from hypothesis import strategies as st

from reac.formats.calendar.format import FORMAT
from reac.runtime.failure import Fail

SAMPLE = (Path(__file__).parent / "samples/week.ics").read_text()
ZONES = ["Europe/Berlin", "Europe/Dublin", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "Pacific/Chatham"]
BERLIN = "DTSTART;TZID=Europe/Berlin:20260303T190000"


def read(data):
    return FORMAT.read(io.BytesIO(data if isinstance(data, bytes) else data.encode()))


def calendar(*lines, head=""):
    return "\r\n".join(["BEGIN:VCALENDAR", head, "BEGIN:VEVENT", *lines, "END:VEVENT", "END:VCALENDAR"])


def event(*lines, head=""):
    return FORMAT.meaning(read(calendar(*lines, head=head)))["events"][0]


def utc(time):
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def test_the_sample():
    view = read(SAMPLE)
    choir, review, trip = view["events"]
    assert (choir["start"], choir["end"]) == ("2026-03-03T18:00:00Z", "2026-03-03T19:30:00Z")
    assert choir["repeat"] == {
        "frequency": "weekly",
        "weekdays": ["TU"],
        "count": 8,
        "until": "2026-04-21",
        "utc_offsets": [60, 120],
    }
    assert choir["except_on"] == ["2026-04-07T17:00:00Z"]
    assert (review["start"], review["location"]) == ("2026-04-15T13:30:00Z", "Café Süd, upstairs")
    assert review["attendees"][1] == {"email": "sales@example.org", "name": "Sales, North", "status": "accepted"}
    assert review["alarms"] == [{"minutes_before": 15}]
    assert (trip["start"], trip["end"], trip["other"]) == ("2026-05-01", "2026-05-04", {"x-packed": ["no"]})
    assert view["todos"] == [
        {"summary": "Tax return", "uid": "tax@example.org", "due": "2026-07-31T17:00:00", "priority": 1}
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding):
    assert read(SAMPLE.replace("\n", "\r\n").encode(encoding)) == read(SAMPLE)


def test_a_fold_may_split_a_character():
    assert read(SAMPLE.encode().replace("é".encode(), b"\xc3\r\n \xa9")) == read(SAMPLE)


@given(
    st.text('ab ,;:"é😀\n', min_size=1, max_size=120).map(str.strip).filter(bool),
    st.datetimes(datetime(2009, 1, 1), datetime(2025, 12, 1)).map(lambda time: time.replace(microsecond=0, fold=0)),
    st.sampled_from(ZONES),
)
def test_reads_what_icalendar_writes(summary, time, zone):
    start = time.replace(tzinfo=ZoneInfo(zone))
    written = icalendar.Calendar()
    written.add_component(icalendar.Event.new(summary=summary, start=start))
    [found] = read(written.to_ical())["events"]
    assert (found["summary"], found["start"]) == (summary, utc(start))


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Sao_Paulo"])
def test_a_zone_is_read_from_the_file(zone):
    definition = icalendar.Timezone.from_tzid(zone, first_date=date(2015, 1, 1), last_date=date(2021, 1, 1))
    head = definition.to_ical().decode().replace(zone, "Own")
    for days in range(5, 2000, 61):
        start = datetime(2015, 1, 1, 12, tzinfo=ZoneInfo(zone)) + timedelta(days)
        assert event(f"DTSTART;TZID=Own:{start:%Y%m%dT%H%M%S}", head=head)["start"] == utc(start)


@pytest.mark.parametrize(
    ("time", "instant"),
    [
        ("Europe/Berlin:20260329T023000", "2026-03-29T01:30:00Z"),
        ("Europe/Berlin:20260329T030000", "2026-03-29T01:00:00Z"),
        ("Europe/Berlin:20261025T023000", "2026-10-25T00:30:00Z"),
        ("Europe/Berlin:20261025T030000", "2026-10-25T02:00:00Z"),
        ("/mozilla.org/20070129_1/Europe/Berlin:20260701T120000", "2026-07-01T10:00:00Z"),
        ("UTC:20260701T120000", "2026-07-01T12:00:00Z"),
        ("America/New_York:20050320T120000", "2005-03-20T12:00:00[America/New_York]"),
        ("Berlin:20260701T120000", "2026-07-01T12:00:00[Berlin]"),
    ],
)
def test_a_zone_that_the_file_does_not_define(time, instant):
    assert event(f"DTSTART;TZID={time}")["start"] == instant


RULES = st.tuples(
    st.sampled_from(
        [
            *("DAILY", "DAILY;BYDAY=MO,FR", "WEEKLY", "WEEKLY;BYDAY=SU,TU", "WEEKLY;BYDAY=SU,TU;WKST=SU", "MONTHLY"),
            *("MONTHLY;BYDAY=-1FR", "MONTHLY;BYMONTHDAY=1,-2", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"),
            *("MONTHLY;BYDAY=WE;BYSETPOS=2", "YEARLY", "YEARLY;BYMONTH=5;BYDAY=2SU", "YEARLY;BYYEARDAY=100,-1"),
            "YEARLY;BYDAY=20MO",
        ]
    ),
    st.integers(1, 3),
).map(lambda parts: "FREQ={};INTERVAL={}".format(*parts))


@given(RULES, st.dates(date(2020, 1, 1), date(2030, 1, 1)), st.integers(1, 4))
def test_a_series_ends_where_dateutil_says(rule, day, count):
    start = rrulestr(rule, dtstart=datetime(day.year, day.month, day.day, 9))[0]
    last = list(islice(rrulestr(rule, dtstart=start), count))[-1]
    assume((last - start).days < 3660)
    line = f"DTSTART:{start:%Y%m%dT%H%M%S}"
    [counted] = read(calendar(line, f"RRULE:{rule};COUNT={count}"))["events"]
    assert counted["repeat"]["until"] == last.date().isoformat()
    assert [counted] == read(calendar(line, f"RRULE:{rule};UNTIL={last:%Y%m%d}T235959"))["events"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([BERLIN, "DURATION:PT45M"], ["DTSTART:20260303T180000Z", "DTEND:20260303T184500Z"]),
        ([BERLIN, "DURATION:P4W"], [BERLIN, "DTEND;TZID=Europe/Berlin:20260331T190000"]),
        (["DTSTART;VALUE=DATE:20260303"], ["DTSTART:20260303", "DTEND;VALUE=DATE:20260304"]),
        ([BERLIN, "RRULE:FREQ=WEEKLY"], [BERLIN, "RRULE:BYDAY=TU;WKST=SU;INTERVAL=1;FREQ=WEEKLY"]),
        ([BERLIN, "RRULE:FREQ=DAILY;BYDAY=TU,MO"], [BERLIN, "RRULE:FREQ=WEEKLY;BYDAY=MO,TU"]),
        ([BERLIN, "RRULE:FREQ=MONTHLY;BYDAY=TU;BYSETPOS=1"], [BERLIN, "RRULE:FREQ=MONTHLY;BYDAY=+1TU"]),
        ([BERLIN, "RRULE:FREQ=WEEKLY;UNTIL=20260331T170000Z"], [BERLIN, "RRULE:FREQ=WEEKLY;COUNT=5"]),
        ([BERLIN, "RRULE:FREQ=WEEKLY;UNTIL=20260331T165959Z"], [BERLIN, "RRULE:FREQ=WEEKLY;COUNT=4"]),
        (["STATUS:CONFIRMED", "TRANSP:OPAQUE", "SEQUENCE:3", "X-MOZ-GENERATION:2", "LOCATION:", "PRIORITY:0"], []),
        (["CATEGORIES:b,a"], ["CATEGORIES:a", "CATEGORIES:b"]),
    ],
)
def test_spellings_of_one_event(one, other):
    assert event(*one) == event(*other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([BERLIN, "RRULE:FREQ=WEEKLY"], ["DTSTART:20260303T180000Z", "RRULE:FREQ=WEEKLY"]),
        ([BERLIN, "DURATION:P4W"], [BERLIN, "DURATION:PT672H"]),
        (["DTSTART:20260303T180000"], ["DTSTART:20260303T180000Z"]),
        (["DTSTART:20260303"], ["DTSTART:20260303T000000", "DTEND:20260304T000000"]),
        (["SUMMARY:a", "SUMMARY:b"], ["SUMMARY:a"]),
        (["CATEGORIES:a\\,b"], ["CATEGORIES:a,b"]),
        (["BEGIN:VLOCATION", "NAME:a", "END:VLOCATION"], ["BEGIN:VLOCATION", "NAME:b", "END:VLOCATION"]),
    ],
)
def test_events_that_differ(one, other):
    assert event(*one) != event(*other)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:-14], "has no END"),
        (SAMPLE + "BEGIN:VEVENT\nEND:VEVENT\n", "outside BEGIN:VCALENDAR"),
        (SAMPLE.replace("\n nd of", "\nnd of"), "line 36 is no NAME:value"),
        (SAMPLE.replace("VERSION:2.0", "VERSION:1.0"), "vCalendar 1.0"),
        (SAMPLE.replace("YEARLY", "MONTHLY"), "one yearly rule"),
        (calendar("DTSTART:20260230"), "no day of the year"),
        (calendar("DTSTART:2026-03-03 09:00"), "no date or time"),
        (calendar(BERLIN, "DURATION:45M"), "no duration"),
        (calendar(BERLIN, "RRULE:FREQ=WEEKLY;BYDAY=TUE"), "no part of a recurrence rule"),
        (calendar(*["BEGIN:X"] * 30), "20 levels"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(text, cause):
    with pytest.raises(Fail, match=cause):
        read(text)


def test_what_is_written_reads_the_same_here_and_in_icalendar():
    view = read(SAMPLE)
    written = FORMAT.write(view)
    assert read(written) == view
    choir = icalendar.Calendar.from_ical(written).events[0]
    assert (choir.start.hour, utc(choir.start)) == (19, view["events"][0]["start"])
