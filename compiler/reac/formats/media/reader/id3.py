"""ID3 tags, of every version."""

from __future__ import annotations

import re
import zlib
from typing import Iterator

from reac.formats.media.reader.recording import MEDIA_PIECE, Recording
from reac.formats.media.reader.tags import add_tag, loosely_decoded, numbered_genre

# Each tag's frames, in version 2.2 too.
ID3_FRAMES = {
    "title": ("TIT2", "TT2"),
    "artist": ("TPE1", "TP1"),
    "album": ("TALB", "TAL"),
    "album_artist": ("TPE2", "TP2"),
    "date": ("TDRC", "TYER", "TYE"),
    "track": ("TRCK", "TRK"),
    "disc": ("TPOS", "TPA"),
    "genre": ("TCON", "TCO"),
    "composer": ("TCOM", "TCM"),
    "copyright": ("TCOP", "TCR"),
    "publisher": ("TPUB", "TPB"),
    "language": ("TLAN", "TLA"),
    "bpm": ("TBPM", "TBP"),
    "compilation": ("TCMP", "TCP"),
    "comment": ("COMM", "COM"),
    "lyrics": ("USLT", "ULT"),
    "encoder": ("TSSE", "TSS", "TENC", "TEN", "TDEN", "TDTG"),
    "duration": ("TLEN", "TLE"),
}
ID3_ENCODINGS = ("latin-1", "utf-16", "utf-16-be", "utf-8")


def id3_size(field: bytes) -> int:
    """Seven bits a byte."""
    return sum((byte & 127) << 7 * index for index, byte in enumerate(reversed(field)))


def read_id3v2(recording: Recording, start: int) -> int:
    """Read the tags that start here, if any do. Gives where they end."""
    while recording.peek(start, 3) == b"ID3":
        recording.count_tag()
        header = recording.read(start, start + 10)
        version, flags = header[3], header[5]
        end = start + 10 + id3_size(header[6:])
        body = recording.read(start + 10, end)
        is_unsynchronised, has_extended_header, has_footer = bool(flags & 0x80), flags & 0x40, flags & 0x10
        if is_unsynchronised and version < 4:
            body = body.replace(b"\xff\0", b"\xff")
        if has_extended_header:
            body = body[id3_size(body[:4]) + (4 if version == 3 else 0) :]
        for name, content in id3_frames(body, version, is_unsynchronised):
            read_id3_frame(recording, name, content)
        start = end + (10 if version == 4 and has_footer else 0)
    # Version 2.3 keeps the day and month apart from the year.
    day_month, year = recording.tags.pop("tdat", [""])[0], recording.tags.get("date", [""])[0]
    if len(day_month) == len(year) == 4:
        recording.tags["date"] = [f"{year}-{day_month[2:]}-{day_month[:2]}"]
    return start


def id3_frames(body: bytes, version: int, is_unsynchronised: bool) -> Iterator[tuple[str, bytes]]:
    name_size, header_size = (3, 6) if version == 2 else (4, 10)
    at = 0
    while at + header_size <= len(body) and body[at : at + name_size].isalnum():
        name, field = body[at : at + name_size].decode(), body[at + name_size : at + 2 * name_size]
        # Some programs write version 2.4 with the plain sizes of 2.3.
        size = id3_size(field) if version == 4 and max(field) < 128 else int.from_bytes(field, "big")
        flags = body[at + 9] if version > 2 else 0
        content = body[at + header_size : at + header_size + size]
        at += header_size + size
        if version == 4:
            is_packed, is_encrypted = flags & 8, flags & 4
            has_group, has_length = bool(flags & 0x40), bool(flags & 1)
            content = content[has_group + 4 * has_length :]
            if is_unsynchronised or flags & 2:
                content = content.replace(b"\xff\0", b"\xff")
        else:
            is_packed, is_encrypted = flags & 0x80, flags & 0x40
            has_group, has_length = bool(flags & 0x20), bool(is_packed)
            content = content[has_group + 4 * has_length :]
        if is_packed and not is_encrypted:
            content = zlib.decompressobj().decompress(content, min(MEDIA_PIECE, 20 * size))
        yield name, b"" if is_encrypted else content


def id3_strings(raw: bytes, encoding: int) -> list[str]:
    name = ID3_ENCODINGS[encoding]
    if name == "utf-16":
        name = "utf-16-be" if raw.lstrip(b"\0")[:2] == b"\xfe\xff" else "utf-16-le"
    return [text.lstrip("\ufeff") for text in raw.decode(name, "replace").split("\0", 1000)]


def read_id3_frame(recording: Recording, frame: str, content: bytes) -> None:
    recording.count_tag()
    if not content or content[0] >= len(ID3_ENCODINGS):
        return
    name = next((name for name, frames in ID3_FRAMES.items() if frame in frames), frame)
    texts: list[str] = []
    if frame in ("APIC", "PIC"):
        recording.add_cover(id3_picture(content, frame == "PIC"))
    elif name in ("comment", "lyrics"):
        description, *texts = id3_strings(content[4:], content[0])
        name = description if description.startswith("iTun") else name
    elif frame in ("TXXX", "TXX"):
        name, *texts = id3_strings(content[1:], content[0])
    elif frame.startswith("T"):
        texts = id3_strings(content[1:], content[0])
    for text in texts:
        add_tag(recording, name, id3_genre(text) if name == "genre" else text)


def id3_genre(text: str) -> str:
    """It may be written as `17`, `(17)` or `(17)Rock`."""
    numbered = re.fullmatch(r"([0-9]{1,3})|\(([0-9]{1,3})\)(.*)", text)
    if not numbered:
        return text
    bare, bracketed, words = numbered.groups()
    return words or numbered_genre(int(bare or bracketed))


def id3_picture(content: bytes, is_old: bool) -> bytes:
    # Past its media type and its kind, then past its description.
    at = 5 if is_old else content.find(b"\0", 1) + 2
    terminator = b"\0\0" if content[0] in (1, 2) else b"\0"
    while at < len(content) and not content.startswith(terminator, at):
        at += len(terminator)
    return content[at + len(terminator) :]


def read_trailing_tags(recording: Recording) -> int:
    """Gives where the sound ends. Players show ID3v1 only where there is no later tag, and APE hardly at all."""
    end = recording.size
    tag = recording.peek(end - 128, 128)
    if end >= 128 and tag.startswith(b"TAG"):
        end -= 128
        if not recording.tags:
            read_id3v1(recording, tag)
    footer = recording.peek(end - 32, 32)
    if end >= 32 and footer.startswith(b"APETAGEX"):
        end -= int.from_bytes(footer[12:16], "little") + (32 if footer[23] & 0x80 else 0)
    return end


def read_id3v1(recording: Recording, tag: bytes) -> None:
    fields = {"title": tag[3:33], "artist": tag[33:63], "album": tag[63:93], "date": tag[93:97], "comment": tag[97:127]}
    for name, field in fields.items():
        add_tag(recording, name, loosely_decoded(field).strip(" "))
    if tag[126] and not tag[125]:
        add_tag(recording, "track", str(tag[126]))
    if tag[127] != 255:
        add_tag(recording, "genre", numbered_genre(tag[127]))
