"""Other files that hold the same recording, and files that do not."""

import io
import struct
import wave
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.media.reader.recording import Recording
from reac.formats.media.reader.wav import riff_chunks


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    padded = _padded(data, view["type"])
    if padded:
        yield Rewrite("padded", "has room left for more tags", padded)


def sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    # A part of an MP3 is a shorter MP3, and a very short one is within the leeway of its duration.
    if view["duration"] > 1:
        yield Rewrite("cut-short", "is cut short", data[: len(data) // 2])
    if view["type"] != "wav":
        yield Rewrite("wrong-type", "is really a silent WAV file", _silence(min(view["duration"], 60)))
    elif "sound" in view:
        chunks = riff_chunks(Recording(io.BytesIO(data)), 12, len(data))
        start, end = next((start, end) for name, start, end in chunks if name.lower() == b"data")
        silent = (b"\x80" if view["streams"][0]["bits"] == 8 else b"\0") * (end - start)
        if data[start:end] != silent:
            yield Rewrite("silenced", "is silent", data[:start] + silent + data[end:])


def _padded(data: bytes, kind: str) -> bytes | None:
    if kind == "mp3":
        return b"ID3\4\0\0\0\0\0\x10" + bytes(16) + data
    if kind == "wav" and data.startswith(b"RIFF"):
        return b"RIFF" + struct.pack("<I", len(data) + 16) + b"WAVEJUNK\x10\0\0\0" + bytes(16) + data[12:]
    # After STREAMINFO, unless that is marked as the last block.
    if data.startswith(b"fLaC\0"):
        return data[:42] + b"\1\0\0\x10" + bytes(16) + data[42:]
    return None


def _silence(seconds: float) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * round(8000 * seconds)))
    return file.getvalue()
