"""Matching a home's paths against globs. verify.py has a matcher of its own, in `runtime/listing.py`."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from reac.runtime.listing import glob_pieces


def glob_fits(path: str, glob: str) -> bool:
    return path.startswith(_plain_start(glob)) and _names_fit(path.split("/"), glob.split("/"))


def under_any(globs: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a path, or a folder above it, fits one of the globs."""
    widened = [f"{glob}/**" for glob in globs]
    starts = tuple(map(_plain_start, widened))
    return lambda path: path.startswith(starts) and any(glob_fits(path, glob) for glob in widened)


def star_fits(name: str, pieces: Sequence[str]) -> bool:
    """`pieces` are what lies between the stars."""
    return bool(_star_pattern(tuple(pieces)).match(name))


@lru_cache(maxsize=4096)
def _star_pattern(pieces: tuple[str, ...]) -> re.Pattern[str]:
    escaped = [re.sub(r"([*?\[])", r"[\1]", piece) for piece in pieces]
    return re.compile(fnmatch.translate("*".join(escaped)))


@lru_cache(maxsize=4096)
def _plain_start(glob: str) -> str:
    """What every path that fits starts with."""
    return glob.partition("*")[0].partition("\0")[0].rstrip("/")


def _names_fit(names: list[str], patterns: list[str]) -> bool:
    if not patterns:
        return not names
    if patterns[0] == "**":
        return any(_names_fit(names[start:], patterns[1:]) for start in range(len(names) + 1))
    return bool(names) and star_fits(names[0], glob_pieces(patterns[0])) and _names_fit(names[1:], patterns[1:])
