"""What the prompt names and the states differ in, but no view shows, so that no check can."""

import io
import itertools
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from reac.drafting.blind_spots import BLIND_SPOTS, BlindSpot
from reac.drafting.noise import Noise
from reac.drafting.reading import chosen_format, is_app_state
from reac.formats.documents import gunzipped
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.states.state import State

PERMISSIONS = "permissions"

_OF_PERMISSIONS = r"\b(executable|runnable|permissions?|chmod|read-?only|writable|readable|private)\b"


def unseen_changes(seed: State, end: State, roots: Sequence[str], noise: Noise) -> Iterator[tuple[str, str]]:
    """Each file, with what differs in it. Most saves change some of these, so only the prompt's are told."""
    said = noise.prompt.without_files()
    clauses = re.split(r"[;\n]|\.\s", said)
    spots = [spot for spot in BLIND_SPOTS if any(re.search(rf"\b(?:{spot.said})\b", each) for each in clauses)]
    minds_modes = re.search(_OF_PERMISSIONS, said)
    paths = {path for root in roots or ("",) for path in end.files(root)} if spots or minds_modes else ()
    for path in sorted(paths):
        is_named = path.rpartition("/")[2].casefold() in noise.prompt.text
        if not end.is_regular(path) or noise.of_file(path):
            continue
        if minds_modes and _mode_differs(seed, end, path):
            yield path, PERMISSIONS
        # A setting may be about line endings or indents without having any.
        if spots and (is_named or not is_app_state(path)):
            with suppress(Fail):
                yield from ((path, name) for name in _differing(seed, end, path, spots))


def _mode_differs(seed: State, end: State, path: str) -> bool:
    with suppress(OSError):
        mode = os.stat(end.folder / path).st_mode & 0o777
        if seed.is_regular(path):
            return mode != os.stat(seed.folder / path).st_mode & 0o777
        return mode not in (0o644, 0o664, 0o666)
    return False


def _differing(seed: State, end: State, path: str, spots: Sequence[BlindSpot]) -> Iterator[str]:
    old, new = seed.data(path) if seed.is_regular(path) else None, end.data(path)
    if old == new or new is None:
        return
    format = chosen_format(path, [end])
    own = [spot for spot in spots if format in spot.formats]
    texts = [_source(data or b"") for data in (old, new)] if own else []
    for spot in own:
        # Repeats are dropped, so that one more line of the same kind is no difference.
        before, after = ([held for held, _ in itertools.groupby(re.findall(spot.held, text))] for text in texts)
        if before != after:
            yield spot.name


def _source(data: bytes) -> str:
    """A character for each byte of the file, or of the XML parts of a package."""
    if not data.startswith(b"PK\3\4"):
        return gunzipped(data).decode("latin-1")
    parts, room = [], FILE_LIMIT
    with (
        suppress(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError),
        zipfile.ZipFile(io.BytesIO(data)) as package,
    ):
        for name in sorted(name for name in package.namelist() if name.endswith(".xml")):
            with package.open(name) as part:
                parts.append(part.read(room))
            room -= len(parts[-1])
    return b"".join(parts).decode("latin-1")
