"""WAV."""

from __future__ import annotations

import struct
from typing import Iterator

from reac.formats.media.reader.id3 import read_id3v2
from reac.formats.media.reader.recording import Recording, audio_stream, media_damage
from reac.formats.media.reader.sound import SOUND_CHANNEL_LIMIT, SOUND_RATE_LIMIT, sound_fingerprint
from reac.formats.media.reader.tags import add_tag, loosely_decoded

WAV_CODECS = {1: "pcm", 2: "adpcm", 3: "pcm", 6: "alaw", 7: "mulaw", 0x11: "adpcm", 0x31: "gsm", 0x55: "mp3"}
WAV_FLOAT, WAV_EXTENSIBLE = 3, 0xFFFE
WAV_TAGS = {
    b"INAM": "title",
    b"IART": "artist",
    b"IPRD": "album",
    b"ICRD": "date",
    b"IGNR": "genre",
    b"ICMT": "comment",
    b"ICOP": "copyright",
    b"ILNG": "language",
    b"IPRT": "track",
    b"ITRK": "track",
    b"ISFT": "encoder",
    b"ITCH": "encoder",
}


def riff_chunks(recording: Recording, at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    while at + 8 <= end:
        recording.count_tag()
        name, size = struct.unpack("<4sI", recording.read(at, at + 8))
        # A program that writes to a pipe cannot go back to give the size.
        if name == b"data" and size >= 0x7FFF0000:
            size = min(size, end - at - 8)
        yield name, at + 8, at + 8 + size
        at += 8 + size + size % 2


def read_wav(recording: Recording) -> None:
    recording.type = "wav"
    chunks = list(riff_chunks(recording, 12, recording.size))
    spans = {name.lower(): (start, end) for name, start, end in reversed(chunks)}
    if b"fmt " not in spans or b"data" not in spans:
        raise media_damage("it has no sound")
    if b"id3 " in spans:
        read_id3v2(recording, spans[b"id3 "][0])
    from_id3 = set(recording.tags)
    for name, start, end in chunks:
        if name == b"LIST" and recording.peek(start, 4) == b"INFO":
            for code, first, last in riff_chunks(recording, start + 4, end):
                if WAV_TAGS.get(code) not in from_id3:
                    tag = WAV_TAGS.get(code, code.decode("latin-1"))
                    add_tag(recording, tag, loosely_decoded(recording.read(first, last)))
    read_wav_sound(recording, recording.read(*spans[b"fmt "]), *spans[b"data"])


def read_wav_sound(recording: Recording, header: bytes, start: int, end: int) -> None:
    coding, channels, rate, byte_rate, frame_size = struct.unpack_from("<HHIIH", header)
    if coding == WAV_EXTENSIBLE:
        (coding,) = struct.unpack_from("<H", header, 24)
    if not channels or not 0 < rate <= SOUND_RATE_LIMIT or not byte_rate:
        raise media_damage("its header is mangled")
    stream = audio_stream(WAV_CODECS.get(coding, f"0x{coding:04x}"), channels, rate)
    recording.streams = [stream]
    recording.add_payload(start, end)
    recording.duration = (end - start) / byte_rate
    if stream["codec"] != "pcm":
        return
    size, remainder = divmod(frame_size, channels)
    if remainder or size not in ((4, 8) if coding == WAV_FLOAT else range(1, 9)):
        raise media_damage("its header is mangled")

    def read(first: int, count: int) -> list[list[float]]:
        raw = recording.read(start + first * frame_size, start + (first + count) * frame_size)
        samples = wav_samples(raw, size, coding == WAV_FLOAT)
        return [samples[channel::channels] for channel in range(channels)]

    stream["bits"] = 8 * size
    recording.duration = (end - start) // frame_size / rate
    if channels <= SOUND_CHANNEL_LIMIT:
        recording.sound = sound_fingerprint(read, (end - start) // frame_size, rate)


def wav_samples(raw: bytes, size: int, is_float: bool) -> list[float]:
    count = len(raw) // size
    if is_float:
        letter = "f" if size == 4 else "d"
        # NaN and absurd levels count as silence.
        return [sample if abs(sample) < 1000 else 0.0 for sample in struct.unpack(f"<{count}{letter}", raw)]
    if size == 1:
        return [byte / 128 - 1 for byte in raw]
    widened = bytearray(8 * count)
    for byte in range(size):
        widened[8 - size + byte :: 8] = raw[byte::size]
    return [sample / 2.0**63 for sample in struct.unpack(f"<{count}q", widened)]
