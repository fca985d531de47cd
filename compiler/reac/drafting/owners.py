"""`x`, `width` and `version` say little alone. What they belong to tells a window or a program from a setting."""

import re
from collections.abc import Sequence
from typing import Any

from reac.drafting import noise_names as known
from reac.drafting.prompt import words

_WINDOW = re.compile(r".*(window|dialog|chooser|sidebar|splitter).*|(main)?(win|wnd|dlg|frame|pane|gui)s?|bounds")
# Groups that stand for the program as a whole.
_GENERAL = frozenset(
    words(
        "about app application common config configuration core data db desktop entry file format general global info"
        " interface internal last main manifest meta metadata misc options pos position preferences prefs program"
        " properties saved schema session settings setup state ui version view"
    )
)
_CONTENT = frozenset(
    words("camera canvas crop export image label output paper print printer printing render scan video watermark")
)


def _is_general(owners: Sequence[str], file: str) -> bool:
    return all(word in _GENERAL or word in words(file) for owner in owners for word in words(owner))


def is_programs_version(names: Sequence[str], file: str) -> bool:
    """`app_version` is the program's wherever it stands, but `api/version` is a choice."""
    return known.squashed(names[-1]) not in ("version", "generator") or _is_general(names[-2:-1], file)


def is_windows_extent(names: Sequence[str], value: Any, beside: Any, file: str) -> bool:
    """`beside` is the object that holds the value."""
    parent, name = ["", *names][-2:]
    if not known.is_extent(parent, name, value):
        return False
    for part in reversed(names):
        if any(map(_WINDOW.fullmatch, words(part))):
            return True
        if _CONTENT.intersection(words(part)):
            return False
    if not re.fullmatch("[xy](pos)?|pos[xy]", known.squashed(name)):
        return True
    others = beside.items() if isinstance(beside, dict) else ()
    if any(known.squashed(key) in ("width", "height") and known.is_extent(parent, key, v) for key, v in others):
        return True
    return _is_general(names[:-1], file) and known.is_incidental(value)
