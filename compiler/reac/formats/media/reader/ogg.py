"""Ogg, with Vorbis, Opus, FLAC or Theora in it."""

from __future__ import annotations

import struct
import zlib
from typing import Any, Iterator

from reac.formats.media.reader.flac import flac_stream
from reac.formats.media.reader.recording import Recording, audio_stream, media_damage, video_stream
from reac.formats.media.reader.tags import read_vorbis_comments
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT

OGG_FIRST_PAGE, OGG_LAST_PAGE = 2, 4
# Where the comments start in their packet, by codec.
OGG_COMMENT_OFFSETS = {"vorbis": 7, "opus": 8, "flac": 4, "theora": 7}


class OggStream:
    """Its first packet names the codec, and its second holds the tags. `rate` is granules a second."""

    def __init__(self, packet: bytes) -> None:
        self.packet_count = 1
        self.comments = bytearray()
        self.granule = self.skipped = self.key_shift = 0
        self.rate = 0.0
        self.is_ended = False
        self.view: dict[str, Any] = {"kind": "data", "codec": "unknown"}
        if packet.startswith(b"\1vorbis"):
            channels, self.rate = struct.unpack_from("<BI", packet, 11)
            self.view = audio_stream("vorbis", channels, self.rate)
        elif packet.startswith(b"OpusHead"):
            channels, self.skipped = struct.unpack_from("<BH", packet, 9)
            self.rate = 48000
            self.view = audio_stream("opus", channels, self.rate)
        elif packet.startswith(b"\x7fFLAC"):
            self.view, _ = flac_stream(packet[17:])
            self.rate = self.view["sample_rate"]
        elif packet.startswith(b"\x80theora"):
            frames, seconds, shift = struct.unpack_from(">II10xH", packet, 22)
            self.rate, self.key_shift = frames / (seconds or 1), shift >> 5 & 31
            self.view = video_stream("theora", *(int.from_bytes(packet[at : at + 3], "big") for at in (14, 17)))

    def without_comments(self, lacing: bytes, body: bytes) -> bytes:
        """A page's body. What it holds of the second packet is kept aside."""
        if self.packet_count > 1:
            return body
        size = 0
        for length in lacing:
            size += length
            if length < 255:
                self.packet_count += 1
                break
        self.comments += body[:size]
        if len(self.comments) > FILE_LIMIT:
            raise Fail("limit", "has a header or tag over the limit of 64 MiB")
        return body[size:]

    def seconds(self) -> float:
        # Theora counts the frames up to the last key frame apart from those since.
        count = sum(divmod(self.granule, 1 << self.key_shift)) - self.skipped
        return max(count, 0) / self.rate if self.rate else 0


def ogg_pages(recording: Recording) -> Iterator[tuple[int, int, int, bytes, bytes]]:
    """Each page's flags, granule, stream, lacing and body."""
    reversal = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
    at = 0
    while recording.peek(at, 4) == b"OggS":
        recording.count_part()
        header = recording.read(at, at + 27)
        lacing = recording.read(at + 27, at + 27 + header[26])
        at += 27 + len(lacing)
        body = recording.read(at, at + sum(lacing))
        at += len(body)
        # Ogg's checksum is zlib's with the bits of each byte reversed.
        page = header[:22] + bytes(4) + header[26:] + lacing + body
        checksum = zlib.crc32(page.translate(reversal), 0xFFFFFFFF) ^ 0xFFFFFFFF
        if checksum.to_bytes(4, "big").translate(reversal) != header[22:26]:
            raise media_damage("a page fails its checksum")
        flags, granule, serial = struct.unpack_from("<BqI", header, 5)
        yield flags, granule, serial, lacing, body


def read_ogg(recording: Recording) -> None:
    recording.type = "ogg"
    streams: dict[int, OggStream] = {}
    for flags, granule, serial, lacing, body in ogg_pages(recording):
        if flags & OGG_FIRST_PAGE:
            recording.count_tag()
            # Recordings may be chained, one after another.
            if all(stream.is_ended for stream in streams.values()):
                end_ogg_link(recording, streams)
                streams = {}
            streams[serial] = OggStream(body)
        elif serial in streams:
            recording.payload.update(streams[serial].without_comments(lacing, body))
            streams[serial].granule = max(granule, streams[serial].granule)
            streams[serial].is_ended = bool(flags & OGG_LAST_PAGE)
    if not any(stream.is_ended for stream in streams.values() if stream.rate):
        raise media_damage("it is cut short, or holds no codec that is supported")
    end_ogg_link(recording, streams)


def end_ogg_link(recording: Recording, streams: dict[int, OggStream]) -> None:
    """The streams and tags that are shown are those of a chain's first link."""
    recording.duration += max((stream.seconds() for stream in streams.values()), default=0)
    if recording.streams:
        return
    for stream in streams.values():
        offset = OGG_COMMENT_OFFSETS.get(stream.view["codec"])
        if offset:
            recording.streams.append(stream.view)
            read_vorbis_comments(recording, bytes(stream.comments[offset:]))
