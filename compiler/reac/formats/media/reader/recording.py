"""A sound or video file that is read a piece at a time, and what is found in it."""

from __future__ import annotations

import hashlib
from typing import Any, BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT

MEDIA_PIECE = 1 << 20
# Frames, pages, boxes or elements: two days of MP3.
MEDIA_PART_LIMIT = 8_000_000
MEDIA_TAG_LIMIT = 10_000


def media_damage(what: str) -> Fail:
    return Fail("unreadable", "is a damaged sound or video file: " + what)


def audio_stream(codec: str, channels: int, sample_rate: float) -> dict[str, Any]:
    return {"kind": "audio", "codec": codec, "channels": channels, "sample_rate": round(sample_rate)}


def video_stream(codec: str, width: int, height: int) -> dict[str, Any]:
    return {"kind": "video", "codec": codec, "width": width, "height": height}


class Recording:
    """`payload` digests the coded sound and frames, and no tag. `sound` is a fingerprint, if the sound is decoded."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.size = file.seek(0, 2)
        self.type = self.sound = ""
        self.duration = 0.0
        self.streams: list[dict[str, Any]] = []
        self.tags: dict[str, list[str]] = {}
        self.covers: list[str] = []
        self.payload = hashlib.sha256()
        self.part_count = self.tag_count = 0

    def peek(self, start: int, size: int) -> bytes:
        self.file.seek(min(max(start, 0), self.size))
        return self.file.read(size)

    def read(self, start: int, end: int) -> bytes:
        if not 0 <= start <= end <= self.size:
            raise media_damage("it is cut short")
        if end - start > FILE_LIMIT:
            raise Fail("limit", "has a header or tag over the limit of 64 MiB")
        return self.peek(start, end - start)

    def pieces(self, start: int, end: int) -> Iterator[bytes]:
        for at in range(start, end, MEDIA_PIECE):
            yield self.read(at, min(at + MEDIA_PIECE, end))

    def add_payload(self, start: int, end: int) -> None:
        for piece in self.pieces(start, end):
            self.payload.update(piece)

    def count_part(self) -> None:
        self.part_count += 1
        if self.part_count > MEDIA_PART_LIMIT:
            raise Fail("limit", "is over the limit of 8,000,000 frames and other parts")

    def count_tag(self) -> None:
        self.tag_count += 1
        if self.tag_count > MEDIA_TAG_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 tags")

    def add_cover(self, picture: bytes) -> None:
        self.count_tag()
        self.covers.append(hashlib.sha256(picture).hexdigest())
