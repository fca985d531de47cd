"""The names and values by which applications' own bookkeeping is known."""

import functools
import re
from typing import Any

from reac.drafting.prompt import words

TIME = "a time that the application stamps"
GENERATED = "a generated id"
COUNTER = "a counter"
CHECKSUM = "a checksum"
VERSION = "the version of the program that saved it"
GEOMETRY = "window geometry"
RECENT = "recently used files"
SESSION = "session and view state"
CACHE = "a cache"
LOG = "a log"
USAGE = "usage statistics"

_WINDOW = "(window|win|wnd|dialog|dlg|frame|paned?|sidebar|sidepanel?|treeview|splitter|divider|chooser|column|gui)s?"
_EXTENT = "(width|height|sizes?|pos|position|location|[xy]pos|pos(ition)?[xy]|[xywh]|left|top|right|bottom|rect|bounds)"
_PLACE = "(dir|directory|folder|file|filename|path|uri|url|location|document|doc|project|tab|page|search|item)s?"
_TOUCHED = (
    "(modified|modification|updated?|changed?|edited|saved?|written|accessed|access|opened|used|synced|sync|seen)"
)
# Each is matched against a whole name, in lower case and with only its letters.
_STAMP = re.compile(
    rf".*(last|date|time){_TOUCHED}.*|.*{_TOUCHED}(at|on|time|date|ts|utc|ms|timestamp)|{_TOUCHED}|[ma]time|mod"
    r"|.*last(run|launch|start|check|exit|quit|close|login|visit|backup|active|played).*|last[a-z]+time(stamp)?"
)
_BIRTH = re.compile(r".*(creat(ed|ion)|added|inserted|stamp|visited).*|ctime|ts|.*(done|completed|deleted)(at|on)?")
_PLANNED = re.compile("due|deadline|^(dt)?(start|end)|begin|expir|remind|alarm|birth|schedul|taken|until|depart|arriv")
_COUNTER = re.compile(
    r".*(launch|run|start|startup|save|use|usage|open|change|edit|sync|session)e?s?(count|counter)|launches|usn"
    r"|(num|times)(launche|run|start|open|save)[a-z]*|rev|revision|editingcycles|(next|last|max)id|(row|sync)version"
)
_CHECKSUM = re.compile(r".*(checksum|etag|crc)|(content|url)?hash")
_VERSION = re.compile(r"(last|app|application|program|saved|config|lastrun|lastseen|build)*(version|buildid)|generator")
_GEOMETRY = re.compile(
    r".*(geometry|geom|maximi[sz]ed|windowplacement|(window|splitter|dock|header)state|sashpos|windowattributes).*"
)
_SIZED = re.compile(rf".*{_WINDOW}(last|saved)?{_EXTENT}|(last|saved)(width|height|size|pos|position|[xy])")
_RECENT = re.compile(
    r".*(recent(?!er)|mru|picklist|histories|(search|find|replace|file|command|url|dir|path)history).*"
    rf"|.*(last|previous)(used|opened|open|saved?|visited|working|export|import)?{_PLACE}(name|path|dir|opened|used)?"
    r"|last(opened|used|open)"
)
_SESSION = re.compile(
    r".*(current|active|selected|last)(tab|page|sheet|layer|row|index|pane)(index)?|open(ed)?(file|tab|document)s"
    r"|(current|active)(file|document|dir|directory|folder)|(last|saved)session|session(id|files?|data)|pid"
    r"|.*(cursor|caret|scroll)(pos|position|line|offset|top|[xy])|(ui|view|session|workspace)state"
    r"|(sidebar|notebook)(page|tab)|(is)?first(run|start|launch)|remembered.*|filedialog.*|.*filechooser.*"
)
_SWITCHES = frozenset(
    words(
        "allow auto clear disable enable enabled format hide interval keep length limit load max maximum menu min"
        " minimum num number remember reopen restore show start startup store track use"
    )
)
_PIXELS = frozenset(words("width widths height pos position pane paned hpaned vpaned split splitter sash divider"))
_PACKED = frozenset(words("state layout header geometry splitter columns sizes"))
# Sizes of these are the user's choice.
_CONTENT = re.compile(
    "image|export|page|paper|canvas|print|video|render|output|new|default|thumb|resolution|grid|icon|line|wrap|text"
    "|margin|font|cover|preview|screen|monitor|panel$|dpi"
)
_PARTS = {
    **dict.fromkeys(("session", "sessions", "state", "history", "histories", "workspace", "activity"), SESSION),
    **dict.fromkeys(("cache", "caches", "cached", "thumbnails"), CACHE),
    **dict.fromkeys(("log", "logs", "changelog", "audit", "undo", "telemetry"), LOG),
}
_FILES = {
    LOG: r"(^|/)(logs?|crash(es| reports|pad)?)/|\.log(\.\w+)?$|(^|/)\.xsession-errors|[./_-]log(\.txt)?$",
    CACHE: r"cache|\.(tmp|old|pyc|bak|backup)$|(^|/)(te?mp|backups?|autosaves?|thumbnails|gvfs-metadata)/",
    RECENT: r"recent|(^|[/._-])(history|mru)[^/]*$|(^|/)\.(viminfo|lesshst)$",
    SESSION: r"^\.local/state/|(?<!x)session|(^|[/._-])(state|staterc|geometry|lock|pid)(\.\w+)?$|staterc$|socket"
    r"|^\.(dbus|Xauthority|ICEauthority)|^\.config/pulse/",
}


def _written(value: Any) -> str:
    """A large float is spelled out, as a count of microseconds may be held in one."""
    return f"{value:.0f}" if isinstance(value, float) and value >= 1e15 else str(value).strip("'\"")


def is_time(value: Any) -> bool:
    """A date with a time, or a count of seconds or finer since 1970 or 1601."""
    text = _written(value)
    return bool(re.search(r"\d{4}.*\d\d:\d\d|\d:\d\d:\d\d.*\d{4}|\d{8}T\d{6}|^1\d{9}(\d{3}|\d{6,9})?(\.\d+)?$", text))


def is_instant(value: Any) -> bool:
    """A time to the second, which a clock wrote and not a person."""
    text = _written(value)
    if not is_time(text):
        return False
    if re.fullmatch(r"[\d.]+", text):
        return int(text[:10]) % 60 != 0
    return bool(re.search(r"(\d:\d\d:|T\d{4})(?!00(?!\.\d*[1-9]))\d\d", text))


def is_random(value: Any) -> bool:
    pattern = r"(urn:uuid:)?\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?(@\S+)?|(?=.*[a-f])(?=.*\d)[0-9a-f]{16,}"
    return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.I))


def is_digest(value: Any) -> bool:
    """Hex, or base64 whose letters and digits are too mixed to be words or a path."""
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z0-9+/_-]{24,}={0,2}", value):
        return False
    runs = re.findall(r"[A-Z]+|[a-z]+|\d+", value)
    is_mixed = len(runs) >= 0.45 * len(value) and all(re.search(kind, value) for kind in ("[A-Z]", "[a-z]", r"\d"))
    return is_mixed or bool(re.fullmatch(r"(?=.*[a-f])(?=.*\d)[0-9a-f]+", value, re.I))


def is_secret(name: str) -> bool:
    """A digest under such a name stands for something that the user chose."""
    return bool(
        re.search("pass(w|phrase|code)|pwd|secret|token|credential|auth|cert|(key|pin|pass)(hash)?$", name, re.I)
    )


def is_switch(value: Any) -> bool:
    text = value.strip("'\"").lower() if isinstance(value, str) else ""
    return isinstance(value, bool) or text in ("true", "false", "yes", "no", "on", "off")


@functools.lru_cache(4096)
def squashed(name: str) -> str:
    return "".join(words(name.rpartition(":")[2] if re.fullmatch(r"\w+:[\w-]+", name) else name))


def may_be_time(value: Any, *, with_days: bool = True) -> bool:
    """Under a name that says so, also a count of days or seconds in another epoch, or a day."""
    pattern = r"\d{7,}(\.\d+)?" + (r"|\d{4}-\d\d-\d\d" if with_days else "")
    return is_time(value) or bool(re.fullmatch(pattern, str(value)))


def is_amount(name: str) -> bool:
    return bool(re.search("size|count|items|entries|files|days", squashed(name)))


def is_bumped(name: str, before: Any, after: Any) -> bool:
    """Whether a count of writes went up by one."""
    is_count = re.fullmatch(
        "version|seq|sequence|generation|.*counter|mod(ification)?count|edits|saves", squashed(name)
    )
    return bool(is_count) and str(before).isdecimal() and str(after).isdecimal() and int(after) == int(before) + 1


def is_about_recent(name: str, value: Any) -> bool:
    """`recent_sort=name` says how recent things are shown, and is not one of them."""
    is_list = re.search(r"(s|list|history|ed|\d)$", name, re.I) or re.search(r"[/\\.@\[]", str(value))
    return "recent" in name.lower() and isinstance(value, str) and bool(value.strip("'\"")) and not is_list


def is_state_flag(name: str) -> bool:
    return bool(re.search("maximi|first(run|start|launch)|cleanexit|exitedcleanly", squashed(name)))


def is_incidental(value: Any) -> bool:
    """Whether a value looks like pixels, a place on disk or a packed state, and not like a choice."""
    text = "" if isinstance(value, dict) else str(value).strip("'\"")
    if re.fullmatch(r"[-\d\s.,;:x+()\[\]]+", text):
        return any(int(digits[:9]) >= 40 for digits in re.findall(r"(?<![.\d])\d+", text))
    return text.startswith(("/", "file:", "@ByteArray", "@Rect", "@Size", "@Point", "@Variant"))


def is_birth(name: str, value: Any) -> bool:
    """Whether this says when a record was made."""
    return bool(_BIRTH.fullmatch(squashed(name))) and may_be_time(value)


def is_clocked(name: str, before: Any, after: Any) -> bool:
    """Whether a time was read from the clock. One that moved by whole minutes, or that is a plan, was chosen."""
    if is_birth(name, after) and not before and is_time(after):
        return True
    if not is_instant(after) or _PLANNED.search(squashed(name)) or (before and not is_time(before)):
        return False
    if re.fullmatch(r"\d+", _written(after)) and not re.search("time|date|stamp|last|at$|on$|ms$|ts$", squashed(name)):
        return False
    if re.fullmatch(r"\d+ \d+", f"{before} {after}"):
        return bool((int(after) - int(before)) % (60 * 10 ** (len(str(after)) - 10)))
    return re.findall(r":\d\d:\d\d", str(before)) != re.findall(r":\d\d:\d\d", str(after)) or not before


def is_option(name: str) -> bool:
    """`remember_geometry` and `max_recent` are settings about the application's state, not that state."""
    parts = words(name.rpartition("/")[2] if "/" in name.strip("/") else name)
    if len(parts) == 1 and re.match("remember|restore|save(?!d)|max(?!imi)|show|enable|disable", parts[0]):
        return True  # Its words run together, as in `savewindowgeometry`.
    return bool(_SWITCHES.intersection(parts)) or ("save" in parts and "last" not in parts)


@functools.lru_cache(4096)
def bookkeeping(name: str) -> str | None:
    """What a name stands for in any file that an application keeps."""
    found = ((_COUNTER, COUNTER), (_CHECKSUM, CHECKSUM), (_STAMP, TIME))
    return next((reason for pattern, reason in found if pattern.fullmatch(squashed(name))), None)


@functools.lru_cache(4096)
def interface_state(name: str) -> str | None:
    """What a name stands for among settings."""
    if is_option(name):
        return None
    found = ((_GEOMETRY, GEOMETRY), (_RECENT, RECENT), (_SESSION, SESSION), (_VERSION, VERSION))
    return next((reason for pattern, reason in found if pattern.fullmatch(squashed(name))), None)


def is_extent(parent: str, name: str, value: Any) -> bool:
    """Whether a number is a window's size or place. A small one is a choice, such as which side a pane is on."""
    parts, text = set(words(name)), str(value)
    if _SWITCHES & parts or {"default", "initial"} & parts:
        return False
    if text.startswith(("@Rect", "@Point", "@Size")) or (text.lstrip('"').startswith("@ByteArray") and parts & _PACKED):
        return not _CONTENT.search(squashed(name))
    if not re.fullmatch(r"(u?int\d+ )?[-\d\s.,;:x+()\[\]'\"]+", text) or not (
        numbers := re.findall(r"(?<![.\w])\d+", text)
    ):
        return False
    own, largest = squashed(name), max(int(number[:9]) for number in numbers)
    if _SIZED.fullmatch(own) or (re.fullmatch(_EXTENT, own) and _SIZED.fullmatch(squashed(parent) + own)):
        return len(numbers) > 1 or largest >= 40 or bool(re.search("([xy]|[xy]pos|left|top)$", own))
    if _CONTENT.search(own) or _CONTENT.search(squashed(parent)):
        return False
    is_pair = len(numbers) > 1 and bool(parts & {"size", "sizes"})
    return bool(re.fullmatch("[xy](pos)?|pos[xy]", own)) or (largest >= 140 and (is_pair or bool(parts & _PIXELS)))


def part_reason(word: str) -> str | None:
    """What a group or table called `history` or the like may be; but a user's own data can be called so too."""
    return _PARTS.get(word)


def file_reason(path: str) -> str | None:
    return next((reason for reason, pattern in _FILES.items() if re.search(pattern, path, re.I)), None)
