"""The preferences of Firefox, Thunderbird and their kin."""

import re

from reac.formats.signature import Signature

# Many programs have a user.js or a prefs.js, so the name counts only in a profile's folder.
_PROFILES = ("firefox/*", "firefox-esr/*", ".thunderbird/*", ".librewolf/*", "*.default", "*.default-*")
_NAMES = tuple(f"{profile}/{name}" for profile in _PROFILES for name in ("prefs.js", "user.js"))
_HEADINGS = (b"// Mozilla User Preferences", b"# Mozilla User Preferences")
# White space and comments, then the first preference.
_OPENING = re.compile(rb"""(?:\xef\xbb\xbf)?(?:\s|(?://|#).*+|(?>/\*[\s\S]*?\*/))*+user_pref\s*\(\s*["']""")


def _sniff(head: bytes) -> bool:
    return head.startswith(_HEADINGS) or bool(_OPENING.match(head))


SIGNATURE = Signature(names=_NAMES, sniff=_sniff)
