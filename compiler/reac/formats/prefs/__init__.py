"""The preferences of Firefox, Thunderbird and their kin."""

import re
from typing import Any

from reac.formats.format import Format
from reac.formats.prefs.reader import prefs_view
from reac.formats.prefs.writer import respellings, sabotage, write
from reac.formats.shape import Place, Role, Shape
from reac.runtime.failure import Fail
from reac.runtime.values import equal

# Many programs have a user.js or a prefs.js, so the name counts only in a profile's folder.
_PROFILES = ("firefox/*", "firefox-esr/*", ".thunderbird/*", ".librewolf/*", "*.default", "*.default-*")
_OPENING = re.compile(rb"""(?:\xef\xbb\xbf)?(?:\s|(?://|#).*+|(?>/\*[\s\S]*?\*/))*+user_pref\s*\(\s*["']""")


def _sniff(head: bytes) -> bool:
    return head.startswith((b"// Mozilla User Preferences", b"# Mozilla User Preferences")) or bool(
        _OPENING.match(head)
    )


def _can_hold(data: bytes, meaning: Any, edited: Any) -> bool:
    """A preference is a string, a boolean or an integer of 32 bits."""
    try:
        return equal(prefs_view(write(edited)), edited)
    except Fail:
        return False


FORMAT = Format(
    name="prefs",
    shape=Shape(
        (Place("/*", Role.MAPPING, "preference"), Place("/*/*", Role.CONTENT, "preference")),
        top=("prefs", "defaults"),
        is_typed=True,
    ),
    names=tuple(f"{profile}/{name}" for profile in _PROFILES for name in ("prefs.js", "user.js")),
    sniff=_sniff,
    read=prefs_view,
    takes="bytes",
    is_text=True,
    can_hold=_can_hold,
    write=write,
    respellings=respellings,
    sabotage=sabotage,
)
