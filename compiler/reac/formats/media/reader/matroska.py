"""Matroska and WebM."""

from __future__ import annotations

import struct
from typing import Any, Iterator

from reac.formats.media.reader.recording import Recording, audio_stream, media_damage, video_stream
from reac.formats.media.reader.tags import add_tag, loosely_decoded
from reac.runtime.failure import Fail

# The elements that are read, by their ids.
EBML_NAMES = {
    0x1A45DFA3: "EBML",
    0x4282: "DocType",
    0x18538067: "Segment",
    0x1549A966: "Info",
    0x2AD7B1: "TimestampScale",
    0x4489: "Duration",
    0x7BA9: "Title",
    0x1654AE6B: "Tracks",
    0xAE: "TrackEntry",
    0x83: "TrackType",
    0x86: "CodecID",
    0xE0: "Video",
    0xB0: "PixelWidth",
    0xBA: "PixelHeight",
    0xE1: "Audio",
    0xB5: "SamplingFrequency",
    0x9F: "Channels",
    0x6D80: "ContentEncodings",
    0x6240: "ContentEncoding",
    0x5035: "ContentEncryption",
    0x1F43B675: "Cluster",
    0xE7: "Timestamp",
    0xA0: "BlockGroup",
    0xA1: "Block",
    0xA3: "Block",
    0x1254C367: "Tags",
    0x7373: "Tag",
    0x63C0: "Targets",
    0x63C5: "TagTrackUID",
    0x67C8: "SimpleTag",
    0x45A3: "TagName",
    0x4487: "TagString",
}
MATROSKA_CODECS = {
    "V_MPEG4/ISO/AVC": "h264",
    "V_MPEGH/ISO/HEVC": "hevc",
    "V_MPEG4/ISO/ASP": "mpeg4",
    "A_MPEG/L3": "mp3",
    "A_MPEG/L2": "mp2",
    "S_TEXT/UTF8": "subrip",
    "S_TEXT/ASS": "ass",
}


class EbmlElement:
    def __init__(self, recording: Recording, name: str, start: int, end: int) -> None:
        self.recording, self.name, self.start, self.end = recording, name, start, end

    def children(self, opened: tuple[str, ...] = ()) -> Iterator[EbmlElement]:
        """Those named in `opened` give way to their own children, so they need not state a size."""
        at = self.start
        while at < self.end:
            self.recording.count_part()
            header = self.recording.peek(at, 12).ljust(12, b"\0")
            id_size = 9 - header[0].bit_length()
            length_size = 9 - header[id_size].bit_length()
            name = EBML_NAMES.get(int.from_bytes(header[:id_size], "big"), "")
            unknown = (1 << 7 * length_size) - 1
            length = int.from_bytes(header[id_size : id_size + length_size], "big") & unknown
            start = at + id_size + length_size
            end = self.end if length == unknown else start + length
            if id_size > 4 or length_size > 8 or not start <= end <= self.end:
                raise media_damage("it is cut short, or an element is mangled")
            if name not in opened:
                yield EbmlElement(self.recording, name, start, end)
            at = start if name in opened else end

    def find(self, path: str) -> Iterator[EbmlElement]:
        name, _, rest = path.partition("/")
        for child in self.children():
            if child.name == name:
                yield from child.find(rest) if rest else [child]

    def first(self, path: str) -> bytes:
        return next((self.recording.read(child.start, child.end) for child in self.find(path)), b"")

    def integer(self, path: str) -> int:
        return int.from_bytes(self.first(path)[:8], "big")

    def real(self, path: str) -> float:
        raw = self.first(path)
        return float(struct.unpack(">f" if len(raw) == 4 else ">d", raw)[0]) if raw else 0


def read_matroska(recording: Recording) -> None:
    file = EbmlElement(recording, "", 0, recording.size)
    recording.type = loosely_decoded(file.first("EBML/DocType"))
    segment = next(file.find("Segment"), None)
    if recording.type not in ("matroska", "webm") or segment is None:
        raise media_damage("its header is mangled")
    nanoseconds, stated = 1_000_000, 0.0
    cluster_time = last_time = block_count = 0
    for element in segment.children(opened=("Cluster", "BlockGroup")):
        if element.name == "Block":
            header = recording.peek(element.start, 11)
            (offset,) = struct.unpack_from(">h", header, 9 - header[0].bit_length() if header else 0)
            last_time = max(last_time, cluster_time + offset)
            block_count += 1
            recording.add_payload(element.start, element.end)
        elif element.name == "Timestamp":
            cluster_time = int.from_bytes(recording.read(element.start, element.end)[:8], "big")
        elif element.name == "Info":
            nanoseconds, stated = element.integer("TimestampScale") or nanoseconds, element.real("Duration")
            add_tag(recording, "title", loosely_decoded(element.first("Title")))
        elif element.name == "Tracks":
            recording.streams = [matroska_stream(entry) for entry in element.find("TrackEntry")]
        elif element.name == "Tags":
            read_matroska_tags(element)
    if not block_count:
        raise media_damage("it is cut short")
    # A browser's recorder states no duration.
    recording.duration = (stated or last_time) * nanoseconds / 1e9


def matroska_stream(entry: EbmlElement) -> dict[str, Any]:
    entry.recording.count_tag()
    if entry.first("ContentEncodings/ContentEncoding/ContentEncryption"):
        raise Fail("unreadable", "is encrypted")
    code = loosely_decoded(entry.first("CodecID"))
    codec = MATROSKA_CODECS.get(code) or code[2:].partition("/")[0].lower()
    kind = entry.integer("TrackType")
    if kind == 1:
        return video_stream(codec, entry.integer("Video/PixelWidth"), entry.integer("Video/PixelHeight"))
    if kind == 2:
        return audio_stream(codec, entry.integer("Audio/Channels") or 1, entry.real("Audio/SamplingFrequency") or 8000)
    return {"kind": "subtitle" if kind == 17 else "data", "codec": codec}


def read_matroska_tags(tags: EbmlElement) -> None:
    for tag in tags.find("Tag"):
        if not tag.integer("Targets/TagTrackUID"):
            for simple in tag.find("SimpleTag"):
                name, value = (loosely_decoded(simple.first(field)) for field in ("TagName", "TagString"))
                add_tag(tags.recording, name, value)
