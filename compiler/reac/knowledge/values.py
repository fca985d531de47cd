"""What a value looks like: a time stamp, a generated id, pixels. The rules of `names.toml` name these classes."""

import re
from collections.abc import Callable, Mapping
from typing import Any

_TIME = re.compile(r"\d{4}.*\d\d:\d\d|\d:\d\d:\d\d.*\d{4}|\d{8}T\d{6}|^1\d{9}(\d{3}|\d{6,9})?(\.\d+)?$")
_UUID = re.compile(r"(urn:uuid:)?\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?(@\S+)?", re.I)
_HEX = re.compile(r"(?=.*[a-f])(?=.*\d)[0-9a-f]{16,}", re.I)
_NUMBERS = re.compile(r"(u?int\d+ )?[-\d\s.,;:x+()\[\]'\"]+|\[[-\d\s,.TrueFals]+\]")
_QT_STATE = ("@ByteArray", "@Rect", "@Size", "@Point", "@Variant")
_SWITCHES = ("true", "false", "yes", "no", "on", "off")
# A smaller number is a choice, such as which side a pane is on.
_FEWEST_PIXELS = 40


def _spelled(value: Any) -> str:
    """A large float is spelled out, as a count of microseconds may be held in one."""
    return f"{value:.0f}" if isinstance(value, float) and value >= 1e15 else str(value).strip("'\"")


def _is_text_or_number(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


def is_number(value: Any) -> bool:
    """A boolean is none."""
    return type(value) in (int, float)


def is_switch(value: Any) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and _spelled(value).lower() in _SWITCHES)


def is_time(value: Any) -> bool:
    """A date with a time, or a count of seconds or finer since 1970 or 1601."""
    return _is_text_or_number(value) and len(_spelled(value)) <= 40 and bool(_TIME.search(_spelled(value)))


def second_of(value: Any) -> str | None:
    """The seconds of a time, with their fraction."""
    if not is_time(value):
        return None
    text = _spelled(value)
    if re.fullmatch(r"[\d.]+", text):
        return f"{int(text[:10]) % 60:02}{text[10:].rstrip('0.')}"
    found = re.search(r"(?:\d:\d\d:|T\d{4})(\d\d)(\.\d*[1-9])?", text)
    return found[1] + (found[2] or "") if found else "00"


def is_instant(value: Any) -> bool:
    """A time to the second, which a clock wrote and not a person."""
    return second_of(value) not in (None, "00")


def is_generated_id(value: Any) -> bool:
    return isinstance(value, str) and bool(_UUID.fullmatch(value) or _HEX.fullmatch(value))


def is_digest(value: Any) -> bool:
    """Hex, or base64 whose letters and digits are too mixed to be words or a path."""
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z0-9+/_-]{16,}={0,2}", value):
        return False
    runs = re.findall(r"[A-Z]+|[a-z]+|\d+", value)
    return len(runs) >= 0.45 * len(value) or bool(_HEX.fullmatch(value))


def _is_numeral(value: Any) -> bool:
    return _is_text_or_number(value) and bool(re.fullmatch(r"(u?int\d+ )?-?\d+(\.\d+)?", _spelled(value)))


def _are_pixels(value: Any) -> bool:
    text = _spelled(value)
    if isinstance(value, dict) or len(text) > 200 or not _NUMBERS.fullmatch(text):
        return False
    numbers = re.findall(r"(?<![.\w])\d{1,9}", text.replace("x", " "))
    return len(numbers) > 1 or any(int(number) >= _FEWEST_PIXELS for number in numbers)


def _are_paths(value: Any) -> bool:
    """Or the empty value that will hold some."""
    return isinstance(value, str) and not _is_numeral(value) and bool(re.search(r"^$|[/\\.@\[]", _spelled(value)))


VALUE_CLASSES: Mapping[str, Callable[[Any], bool]] = {
    "collection": lambda value: isinstance(value, dict | list),
    "digest": is_digest,
    "generated_id": is_generated_id,
    "instant": is_instant,
    "number": _is_numeral,
    "packed": lambda value: isinstance(value, str) and _spelled(value).startswith(_QT_STATE),
    "paths": _are_paths,
    "pixels": _are_pixels,
    "switch": lambda value: is_switch(value) or value in (0, 1, "0", "1"),
    "text": lambda value: _is_text_or_number(value) and not is_switch(value),
    "time": lambda value: is_time(value) or (_is_numeral(value) and len(_spelled(value)) >= 7),
}
