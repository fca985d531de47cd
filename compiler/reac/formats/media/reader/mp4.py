"""MP4, M4A and QuickTime."""

from __future__ import annotations

import struct
from typing import Any, Iterator

from reac.formats.media.reader.mp3 import AAC_SAMPLE_RATES
from reac.formats.media.reader.recording import Recording, audio_stream, media_damage, video_stream
from reac.formats.media.reader.tags import add_tag, numbered_genre
from reac.runtime.failure import Fail

MP4_CODECS = {
    "aac": "mp4a",
    "ac3": "ac-3",
    "eac3": "ec-3",
    "pcm": "sowt twos lpcm ipcm in24 in32 fl32",
    "h264": "avc1 avc3",
    "hevc": "hvc1 hev1",
    "av1": "av01",
    "vp9": "vp09",
    "mpeg4": "mp4v",
    "mjpeg": "jpeg",
    "mov_text": "tx3g text",
}
MP4_TAGS = {
    b"\xa9nam": "title",
    b"\xa9ART": "artist",
    b"\xa9alb": "album",
    b"aART": "album_artist",
    b"\xa9day": "date",
    b"\xa9gen": "genre",
    b"\xa9cmt": "comment",
    b"\xa9wrt": "composer",
    b"\xa9lyr": "lyrics",
    b"\xa9xyz": "location",
    b"\xa9too": "encoder",
    b"\xa9swr": "encoder",
    b"cprt": "copyright",
    b"desc": "description",
    b"tmpo": "bpm",
    b"cpil": "compilation",
    b"trkn": "track",
    b"disk": "disc",
}
# By the signs of the first two numbers of a track's matrix, clockwise.
MP4_ROTATIONS = {(0, 1): 90, (-1, 0): 180, (0, -1): 270}
# It is stored as one channel, and plays as two.
AAC_PARAMETRIC_STEREO = 29


class Mp4Box:
    def __init__(self, recording: Recording, name: bytes, start: int, end: int) -> None:
        self.recording, self.name, self.start, self.end = recording, name, start, end

    def body(self) -> bytes:
        return self.recording.read(self.start, self.end)

    def children(self, skipped: int = 0) -> Iterator[Mp4Box]:
        at = self.start + skipped
        # The `meta` of MP4 starts with a version, and that of QuickTime does not.
        if self.name == b"meta" and self.recording.peek(at + 4, 4) != b"hdlr":
            at += 4
        while at + 8 <= self.end:
            self.recording.count_part()
            size, name = struct.unpack(">I4s", self.recording.read(at, at + 8))
            start = at + 8
            if size == 1:
                size, start = int.from_bytes(self.recording.read(start, start + 8), "big"), start + 8
            at = at + size if size else self.end
            if not start <= at <= self.end:
                # Phones append data of their own after the last box.
                if not self.name and name not in (b"moov", b"mdat", b"moof"):
                    return
                raise media_damage("it is cut short, or a box is mangled")
            yield Mp4Box(self.recording, name, start, at)

    def find(self, path: bytes) -> Iterator[Mp4Box]:
        name, _, rest = path.partition(b"/")
        for child in self.children():
            if child.name == name:
                yield from child.find(rest) if rest else [child]

    def first(self, path: bytes) -> bytes:
        """The body of the first box at this path, or nothing."""
        return next((box.body() for box in self.find(path)), b"")


def mp4_times(header: bytes) -> tuple[Any, ...]:
    """The units in a second, and the duration in them."""
    return struct.unpack_from(">20xIQ" if header[:1] == b"\1" else ">12xII", header)


def read_mp4(recording: Recording) -> None:
    file = Mp4Box(recording, b"", 0, recording.size)
    movie = next(file.find(b"moov"), None)
    if movie is None:
        raise media_damage("it has no index, as when a recording was not finished")
    recording.type = "mov" if file.first(b"ftyp")[:4] in (b"qt  ", b"") else "mp4"
    for track in movie.find(b"trak"):
        recording.count_tag()
        stream = mp4_stream(track)
        if stream:
            recording.streams.append(stream)
    scale, duration = mp4_times(movie.first(b"mvhd"))
    recording.duration = duration / (scale or 1)
    if movie.first(b"mvex"):
        recording.duration = mp4_fragmented_seconds(file, movie)
    data_boxes = list(file.find(b"mdat"))
    if not data_boxes:
        raise media_damage("it is cut short")
    for box in data_boxes:
        recording.add_payload(box.start, box.end)
    read_mp4_tags(recording, movie)


def mp4_stream(track: Mp4Box) -> dict[str, Any] | None:
    """Nothing for a track of time codes, hints or metadata."""
    handler = track.first(b"mdia/hdlr")[8:12]
    entries = (entry for box in track.find(b"mdia/minf/stbl/stsd") for entry in box.children(8))
    entry = next(entries, None)
    if entry is None:
        return None
    code = entry.name.decode("latin-1").lower().strip(" .")
    if code in ("enca", "encv", "drms", "drmi", "aavd"):
        raise Fail("unreadable", "is encrypted")
    codec = next((codec for codec, codes in MP4_CODECS.items() if code in codes.split()), code)
    if handler == b"soun":
        return mp4_audio(codec, entry.body())
    if handler == b"vide":
        return mp4_video(codec, track, entry.body())
    return {"kind": "subtitle", "codec": codec} if handler in (b"sbtl", b"subt") else None


def mp4_video(codec: str, track: Mp4Box, entry: bytes) -> dict[str, Any]:
    first, second = struct.unpack(">ii", track.first(b"tkhd")[-44:-36])
    rotation = MP4_ROTATIONS.get((mp4_sign(first), mp4_sign(second)), 0)
    width, height = struct.unpack_from(">HH", entry, 24)
    if rotation:
        # The frames are shown turned, so they are no longer the same frames.
        track.recording.payload.update(str(rotation).encode())
    return video_stream(codec, height, width) if rotation % 180 else video_stream(codec, width, height)


def mp4_sign(number: int) -> int:
    return (number > 0) - (number < 0)


def mp4_audio(codec: str, entry: bytes) -> dict[str, Any]:
    version, channels, rate = struct.unpack_from(">8xH6xH6xH", entry)
    if version == 2:
        rate, channels = struct.unpack_from(">dI", entry, 32)
    if codec == "alac" and b"alac" in entry:
        channels, rate = struct.unpack_from(">17xB10xI", entry, entry.rindex(b"alac"))
    if codec == "aac" and b"esds" in entry:
        # The entry's own fields are often left at two channels. The descriptors within have the truth.
        stream = mp4_descriptor(entry.partition(b"esds")[2][4:])
        decoder = mp4_descriptor(stream[3:])
        settings = int.from_bytes(mp4_descriptor(decoder[13:])[:2], "big")
        object_type, rate_index, layout = settings >> 11, settings >> 7 & 15, settings >> 3 & 15
        if decoder[:1] in (b"\x69", b"\x6b"):
            codec = "mp3"
        elif 0 < layout < 7 and object_type != AAC_PARAMETRIC_STEREO:
            channels = layout
        if not rate and rate_index < len(AAC_SAMPLE_RATES):
            rate = AAC_SAMPLE_RATES[rate_index]
    return audio_stream(codec, channels, rate)


def mp4_descriptor(data: bytes) -> bytes:
    """What follows its tag and its length, in which each byte but the last has its top bit set."""
    return data[1:].lstrip(bytes(range(128, 256)))[1:]


def mp4_fragmented_seconds(file: Mp4Box, movie: Mp4Box) -> float:
    scales, totals = {}, {}
    for track in movie.find(b"trak"):
        header = track.first(b"tkhd")
        (number,) = struct.unpack_from(">I", header, 20 if header[:1] == b"\1" else 12)
        scales[number], totals[number] = mp4_times(track.first(b"mdia/mdhd"))
    usual = dict(struct.unpack_from(">4xI4xI", box.body()) for box in movie.find(b"mvex/trex"))
    for fragment in file.find(b"moof/traf"):
        header = fragment.first(b"tfhd")
        flags, number = struct.unpack_from(">II", header)
        step = usual.get(number, 0)
        if flags & 8:
            (step,) = struct.unpack_from(">I", header, 8 + 8 * (flags & 1) + 2 * (flags & 2))
        totals[number] = totals.get(number, 0) + sum(mp4_run_time(run.body(), step) for run in fragment.find(b"trun"))
    return max((float(totals[number] / scale) for number, scale in scales.items() if scale), default=0)


def mp4_run_time(run: bytes, step: int) -> int:
    flags, count = struct.unpack_from(">II", run)
    if not flags & 0x100:
        return int(count * step)
    other_fields = bin(flags & 0xE00).count("1")
    start = 8 + 4 * (flags & 1) + (flags & 4)
    return sum(time for (time,) in struct.iter_unpack(f">I{4 * other_fields}x", run[start:]))


def read_mp4_tags(recording: Recording, movie: Mp4Box) -> None:
    for meta in [*movie.find(b"udta/meta"), *movie.find(b"meta")]:
        # QuickTime's items are numbered, and named in a list of keys.
        keys = [key.body().decode("latin-1") for box in meta.find(b"keys") for key in box.children(8)]
        for items in meta.find(b"ilst"):
            for item in items.children():
                name = mp4_tag_name(item, keys)
                for data in item.find(b"data"):
                    read_mp4_value(recording, name, data.body())
    for user_data in movie.find(b"udta"):
        for item in user_data.children():
            if item.name.startswith(b"\xa9") and item.name in MP4_TAGS:
                body = item.body()
                size = int.from_bytes(body[:2], "big")
                add_tag(recording, MP4_TAGS[item.name], body[4 : 4 + size].decode(errors="replace"))


def mp4_tag_name(item: Mp4Box, keys: list[str]) -> str:
    number = int.from_bytes(item.name, "big")
    if 0 < number <= len(keys):
        return keys[number - 1].replace("com.apple.quicktime.", "")
    return MP4_TAGS.get(item.name) or (item.first(b"name")[4:] or item.name).decode("latin-1")


def read_mp4_value(recording: Recording, name: str, data: bytes) -> None:
    kind, value = int.from_bytes(data[:4], "big"), data[8:]
    if name == "covr":
        recording.add_cover(value)
    elif kind == 1:
        add_tag(recording, name, value.decode(errors="replace"))
    elif name in ("track", "disc"):
        add_tag(recording, name, "{}/{}".format(*struct.unpack_from(">2xHH", value)))
    elif name == "gnre":
        add_tag(recording, "genre", numbered_genre(int.from_bytes(value[:2], "big") - 1))
    elif kind == 21 and any(value[:8]):
        add_tag(recording, name, str(int.from_bytes(value[:8], "big")))
