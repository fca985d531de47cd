"""How a format is recognised. This is all that is imported of a format until a file is read in it."""

from collections.abc import Callable
from typing import NamedTuple

LATEST_VERSION = 2


class Signature(NamedTuple):
    # A task of an earlier version reads a file in this format only where a check names it.
    since: int = LATEST_VERSION
    # Globs for the end of a path, in lower case: "*.ics", "dconf/user".
    names: tuple[str, ...] = ()
    # Those that speak for it only from version 2 on, in a format that version 1 has.
    later_names: tuple[str, ...] = ()
    # Whether a file whose name says nothing is in this format, by its first 4 KiB.
    sniff: Callable[[bytes], bool] | None = None
    # Suffixes of the files beside it that hold part of its content.
    logs: tuple[str, ...] = ()
