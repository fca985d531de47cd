"""What each place of a calendar is. The first `*` of a pattern is `events`, `todos` or `journals`."""

from reac.formats.shape import Place, Role, Shape

_TIMES = ("start", "end", "due", "completed", "replaces", "also_on/*", "except_on/*", "alarms/*/at", "repeat/until")
_TEXTS = ("summary", "location", "description", "url", "categories/*")
_NUMBERS = ("priority", "percent_complete", "repeat/count", "repeat/interval")
_ALARM_NUMBERS = ("minutes_before", "minutes_before_end", "minutes_apart", "repeat")

SHAPE = Shape(
    (
        Place("/events", Role.RECORDS, "event", key=("summary",)),
        Place("/todos", Role.RECORDS, "to-do", key=("summary",)),
        Place("/journals", Role.RECORDS, "journal entry", key=("summary",)),
        Place("/name", Role.CONTENT, "name"),
        Place("/**/other", Role.MAPPING, "property"),
        Place("/**/other/*", Role.RECORDS, "value"),
        Place("/**/other/*/*", Role.CONTENT, "value"),
        Place("/**/components", Role.RECORDS, "component"),
        Place("/*/*", Role.MAPPING, "field"),
        Place("/*/*/uid", Role.ID, "id"),
        *(Place(f"/*/*/{key}", Role.TIME, "time of saving") for key in ("created", "modified", "stamp")),
        *(Place(f"/*/*/{key}", Role.TIME, "time") for key in _TIMES),
        *(Place(f"/*/*/{key}", Role.CONTENT, key.removesuffix("/*")) for key in _TEXTS),
        *(Place(f"/*/*/{key}", Role.CONTENT, "number") for key in _NUMBERS),
        *(Place(f"/*/*/alarms/*/{key}", Role.CONTENT, "number") for key in _ALARM_NUMBERS),
        Place("/*/*/color", Role.COLOUR, "colour", is_look=True),
        Place("/*/*/status", Role.SETTING, "status", choices=("tentative", "cancelled", "completed", "in-process")),
        Place("/*/*/free", Role.SETTING, "free time", choices=(True,)),
        Place("/*/*/privacy", Role.SETTING, "privacy", choices=("private", "confidential")),
        Place("/*/*/repeat/frequency", Role.SETTING, "frequency", choices=("daily", "weekly", "monthly", "yearly")),
        Place("/*/*/repeat/weekdays", Role.RECORDS, "weekday"),
        Place("/*/*/repeat/weekdays/*", Role.SETTING, "weekday", choices=("MO", "TU", "WE", "TH", "FR", "SA", "SU")),
        Place("/*/*/categories", Role.RECORDS, "category"),
        Place("/*/*/also_on", Role.RECORDS, "extra date"),
        Place("/*/*/except_on", Role.RECORDS, "skipped date"),
        Place("/*/*/alarms", Role.RECORDS, "alarm"),
        Place("/*/*/alarms/*/action", Role.SETTING, "action", choices=("audio", "email")),
        Place("/*/*/attachments", Role.RECORDS, "attachment"),
        Place("/*/*/attachments/*/sha256", Role.DIGEST),
        Place("/*/*/attachments/*/*", Role.CONTENT, "name"),
        Place("/**/attendees", Role.RECORDS, "attendee", key=("email",)),
        Place("/**/attendees/*/role", Role.SETTING, "role", choices=("chair", "opt-participant", "non-participant")),
        Place("/**/attendees/*/status", Role.SETTING, "answer", choices=("accepted", "declined", "tentative")),
        Place("/**/email", Role.CONTENT, "address"),
        Place("/**/name", Role.CONTENT, "name"),
    ),
    top=("events", "todos", "journals", "name", "components", "other"),
)
