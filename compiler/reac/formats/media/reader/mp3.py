"""MPEG audio and bare AAC, whose frames are counted and not decoded."""

from __future__ import annotations

import functools
from collections import namedtuple

from reac.formats.media.reader.id3 import read_trailing_tags
from reac.formats.media.reader.recording import Recording, audio_stream, media_damage
from reac.runtime.failure import Fail

# In kbit/s, for MPEG-1's layers 1 to 3, then for the later versions' layer 1 and their other layers.
MPEG_BIT_RATES = (
    (32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448),
    (32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384),
    (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
    (32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256),
    (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160),
)
AAC_SAMPLE_RATES = (96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350)
# How far a player looks for the next frame.
MPEG_GAP = 1 << 16

# Its size in bytes, how many samples it holds, and what the stream is.
MpegFrame = namedtuple("MpegFrame", "size samples codec channels rate")


def mpeg_frame(header: bytes) -> MpegFrame | None:
    if len(header) < 7 or header[0] != 255 or header[1] < 0xE0:
        return None
    return aac_frame(header) if header[1] & 0xF6 == 0xF0 else mpeg_layer_frame(header[1], header[2], header[3] >> 6)


@functools.lru_cache(maxsize=None)
def mpeg_layer_frame(second: int, third: int, mode: int) -> MpegFrame | None:
    version, layer = second >> 3 & 3, 4 - (second >> 1 & 3)
    bit_rate_index, rate_index, padding = third >> 4, third >> 2 & 3, third >> 1 & 1
    if version == 1 or layer == 4 or bit_rate_index in (0, 15) or rate_index == 3:
        return None
    is_first_version = version == 3
    rate = (44100, 48000, 32000)[rate_index] >> (2, 0, 1, 0)[version]
    bit_rates = MPEG_BIT_RATES[layer - 1 if is_first_version else min(layer + 2, 4)]
    bit_rate = 1000 * bit_rates[bit_rate_index - 1]
    samples = {1: 384, 2: 1152, 3: 1152 if is_first_version else 576}[layer]
    slot = 4 if layer == 1 else 1
    size = (samples * bit_rate // (8 * slot * rate) + padding) * slot
    return MpegFrame(size, samples, f"mp{layer}", 1 if mode == 3 else 2, rate)


def aac_frame(header: bytes) -> MpegFrame | None:
    fields = int.from_bytes(header[2:7], "big")
    rate_index, channels, size = fields >> 34 & 15, fields >> 30 & 7, fields >> 13 & 0x1FFF
    if rate_index >= len(AAC_SAMPLE_RATES) or size < 8:
        return None
    samples = 1024 * (fields % 4 + 1)
    return MpegFrame(size, samples, "aac", 8 if channels == 7 else channels, AAC_SAMPLE_RATES[rate_index])


def starts_mpeg_frames(recording: Recording, at: int, end: int) -> bool:
    """Whether three like frames follow in a row, or fewer that end the file. One alone may be chance."""
    kinds = set()
    for _ in range(3):
        recording.count_part()
        frame = mpeg_frame(recording.peek(at, 7))
        if not frame:
            return False
        kinds.add((frame.codec, frame.rate))
        at += frame.size
        if at == end:
            break
    return len(kinds) == 1 and at <= end


def next_mpeg_frame(recording: Recording, start: int, end: int) -> int | None:
    gap = recording.peek(start, max(0, min(MPEG_GAP, end - start)))
    offset = gap.find(255)
    while offset >= 0:
        if starts_mpeg_frames(recording, start + offset, end):
            return start + offset
        offset = gap.find(255, offset + 1)
    return None


def mp3_summary(frame: bytes) -> tuple[int, int] | None:
    """From a first frame that holds no sound: how many frames follow, and how many samples the encoder added."""
    if frame[36:40] == b"VBRI":
        return 0, 0
    at = max(frame.find(name, 13, 42) for name in (b"Xing", b"Info"))
    if at < 0:
        return None
    flags = int.from_bytes(frame[at + 4 : at + 8], "big")
    count = int.from_bytes(frame[at + 8 : at + 12], "big") if flags & 1 else 0
    at += 8 + sum(size for bit, size in ((1, 4), (2, 4), (4, 100), (8, 4)) if flags & bit)
    added = int.from_bytes(frame[at + 21 : at + 24], "big") if frame.startswith((b"LAME", b"Lav"), at) else 0
    return count, (added >> 12) + (added & 0xFFF)


def read_mp3(recording: Recording, start: int) -> None:
    end = read_trailing_tags(recording)
    at = next_mpeg_frame(recording, start, end)
    first = None if at is None else mpeg_frame(recording.peek(at, 7))
    if at is None or first is None:
        raise Fail("unreadable", "is not a WAV, FLAC, MP3, AAC, Ogg, MP4 or Matroska file")
    summary = mp3_summary(recording.peek(at, first.size)) if first.codec == "mp3" else None
    promised, added = summary or (0, 0)
    count, seconds = count_mpeg_frames(recording, at + first.size if summary else at, end)
    if count < max(promised - 2, 1):
        raise media_damage("it is cut short")
    recording.type = first.codec
    recording.streams = [audio_stream(first.codec, first.channels, first.rate)]
    recording.duration = max(0, seconds - added / first.rate)


def count_mpeg_frames(recording: Recording, at: int, end: int) -> tuple[int, float]:
    """How many there are and how long they play. As a player does, this steps over what lies between them."""
    count, seconds = 0, 0.0
    while at < end:
        recording.count_part()
        frame = mpeg_frame(recording.peek(at, 7))
        if frame and at + frame.size <= end:
            recording.payload.update(recording.peek(at, frame.size))
            at += frame.size
            count += 1
            seconds += frame.samples / frame.rate
        else:
            at = next_mpeg_frame(recording, at + 1, end) or at + MPEG_GAP
    return count, seconds
