"""FLAC. All its frames are found and counted, and those that the fingerprint needs are decoded."""

from __future__ import annotations

import bisect
import re
from typing import Any, Iterator

from reac.formats.media.reader.flac_frames import FLAC_HEADER_LIMIT, FlacFrame, FlacHeader
from reac.formats.media.reader.id3 import read_trailing_tags
from reac.formats.media.reader.recording import MEDIA_PIECE, Recording, audio_stream, media_damage
from reac.formats.media.reader.sound import SOUND_RATE_LIMIT, sound_fingerprint
from reac.formats.media.reader.tags import read_flac_picture, read_vorbis_comments

FLAC_COMMENTS, FLAC_PICTURE = 4, 6
# No frame of 65,535 samples in eight channels is larger.
FLAC_FRAME_LIMIT = 3 << 20


def flac_stream(block: bytes) -> tuple[dict[str, Any], int]:
    """From STREAMINFO: the stream, and how many samples it has, or 0 if that is not stated."""
    fields = int.from_bytes(block[10:18], "big")
    rate, channels, bits = fields >> 44, (fields >> 41 & 7) + 1, (fields >> 36 & 31) + 1
    if len(block) < 34 or not 0 < rate <= SOUND_RATE_LIMIT:
        raise media_damage("its header is mangled")
    stream = {**audio_stream("flac", channels, rate), "bits": bits}
    return stream, fields % (1 << 36)


def read_flac(recording: Recording, start: int) -> None:
    stream, promised = flac_stream(recording.read(start + 8, start + 42))
    at = start + 4
    is_last = False
    while not is_last:
        recording.count_tag()
        header = recording.read(at, at + 4)
        is_last, kind = header[0] > 127, header[0] & 127
        first, at = at + 4, at + 4 + int.from_bytes(header[1:], "big")
        if kind == FLAC_COMMENTS:
            read_vorbis_comments(recording, recording.read(first, at))
        elif kind == FLAC_PICTURE:
            read_flac_picture(recording, recording.read(first, at))
    end = read_trailing_tags(recording)
    sound = FlacSound(recording, at, end, stream)
    count = sound.first_samples[-1]
    if count < promised or at > end:
        raise media_damage("it is cut short, or a frame is mangled")
    recording.type, recording.streams = "flac", [stream]
    recording.duration = count / stream["sample_rate"]
    recording.add_payload(at, end)
    recording.sound = sound_fingerprint(sound.read, count, stream["sample_rate"])


class FlacSound:
    """`offsets` and `first_samples` have an entry for each frame, and one for the end."""

    def __init__(self, recording: Recording, start: int, end: int, stream: dict[str, Any]) -> None:
        self.recording, self.stream = recording, stream
        self.offsets: list[int] = []
        self.first_samples = [0]
        self.decoded: dict[int, list[list[int]]] = {}
        # A stream that was cut out of another does not count from zero.
        expected = None
        for offset, header in self.headers(start, end):
            if expected in (None, header.number):
                expected = header.number + (header.sample_count if header.counts_samples else 1)
                self.offsets.append(offset)
                self.first_samples.append(self.first_samples[-1] + header.sample_count)
        self.offsets.append(end)

    def headers(self, start: int, end: int) -> Iterator[tuple[int, FlacHeader]]:
        """All that looks like a frame's header, some of it by chance."""
        for at in range(start, end, MEDIA_PIECE):
            piece = self.recording.read(at, min(at + MEDIA_PIECE + FLAC_HEADER_LIMIT, end))
            for sync in re.finditer(rb"\xff[\xf8\xf9]", piece[: MEDIA_PIECE + 1]):
                self.recording.count_part()
                try:
                    yield at + sync.start(), FlacHeader(piece[sync.start() : sync.start() + FLAC_HEADER_LIMIT])
                except ValueError:
                    pass

    def frame(self, index: int) -> list[list[int]]:
        if index not in self.decoded:
            start, end = self.offsets[index : index + 2]
            data = self.recording.read(start, min(end, start + FLAC_FRAME_LIMIT))
            self.decoded = {known: frame for known, frame in self.decoded.items() if known > index - 8}
            self.decoded[index] = FlacFrame(data).channels(self.stream["bits"])
        return self.decoded[index]

    def read(self, first: int, count: int) -> list[list[float]]:
        channels: list[list[float]] = [[] for _ in range(self.stream["channels"])]
        scale = 1 << self.stream["bits"] - 1
        index = bisect.bisect_right(self.first_samples, first) - 1
        while self.first_samples[index] < first + count:
            start = first - self.first_samples[index]
            for channel, samples in zip(channels, self.frame(index)):
                channel += [sample / scale for sample in samples[max(start, 0) : start + count]]
            index += 1
        return channels
