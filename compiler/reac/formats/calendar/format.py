"""How iCalendar files are read, compared and edited."""

from reac.formats.calendar import SIGNATURE
from reac.formats.calendar.reader.view import calendar_meaning, calendar_view
from reac.formats.calendar.respellings import calendar_spellings
from reac.formats.calendar.shape import SHAPE
from reac.formats.calendar.writer import write_calendar
from reac.formats.content_lines.respellings import refoldings
from reac.formats.format import Format
from reac.formats.text.respellings import text_respellings

FORMAT = Format(
    name="calendar",
    signature=SIGNATURE,
    shape=SHAPE,
    read=calendar_view,
    is_text=True,
    meaning=calendar_meaning,
    write=write_calendar,
    respellings=text_respellings(refoldings, calendar_spellings),
)
