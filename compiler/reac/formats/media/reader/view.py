"""The view of a sound or video file, whose type is told by its content."""

from __future__ import annotations

import struct
import zlib
from typing import Any, BinaryIO

from reac.formats.media.reader.flac import read_flac
from reac.formats.media.reader.id3 import read_id3v2
from reac.formats.media.reader.matroska import read_matroska
from reac.formats.media.reader.mp3 import read_mp3
from reac.formats.media.reader.mp4 import read_mp4
from reac.formats.media.reader.ogg import read_ogg
from reac.formats.media.reader.recording import Recording, media_damage
from reac.formats.media.reader.signatures import EBML_SIGNATURE, UNSUPPORTED_MEDIA
from reac.formats.media.reader.wav import read_wav
from reac.runtime.failure import Fail


def read_recording(recording: Recording) -> None:
    head = recording.peek(0, 12)
    if head.startswith((b"RIFF", b"RF64")) and head[8:] == b"WAVE":
        read_wav(recording)
    elif head.startswith(b"OggS"):
        read_ogg(recording)
    elif head.startswith(EBML_SIGNATURE):
        read_matroska(recording)
    elif head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide"):
        read_mp4(recording)
    else:
        start = read_id3v2(recording, 0)
        for signature, name in UNSUPPORTED_MEDIA:
            if recording.peek(start, len(signature)) == signature:
                raise Fail("unreadable", f"is in the {name} format, which is not supported")
        if recording.peek(start, 4) == b"fLaC":
            read_flac(recording, start)
        else:
            read_mp3(recording, start)


def media_view(file: BinaryIO) -> dict[str, Any]:
    recording = Recording(file)
    try:
        read_recording(recording)
    except (struct.error, zlib.error, ValueError, OverflowError):
        raise media_damage("a part of it is mangled or cut short") from None
    if not recording.streams or not 0 <= recording.duration < 1e9:
        raise media_damage("it has no sound and no video")
    view = {
        "type": recording.type,
        "duration": round(recording.duration, 3),
        # Programs order a file's tracks as they please, but a player takes the first of each kind.
        "streams": sorted(recording.streams, key=lambda stream: (stream["kind"] != "video", stream["kind"])),
        "tags": {name: "; ".join(values) for name, values in sorted(recording.tags.items())},
        "covers": recording.covers,
        "sound": recording.sound,
        "data": recording.payload.hexdigest(),
    }
    return {key: value for key, value in view.items() if value or key not in ("covers", "sound")}


def media_values(view: Any) -> Any:
    return {key: value for key, value in view.items() if key not in ("sound", "data")}


def media_look(view: Any) -> Any:
    """Without what each program sets as it likes when it converts a recording."""
    free = ("channels", "sample_rate", "bits", "data")
    look = {key: value for key, value in view.items() if key not in free}
    look["streams"] = [{key: stream[key] for key in stream if key not in free} for stream in view["streams"]]
    return look


def media_text(view: Any) -> Any:
    return {"tags": view["tags"]}
