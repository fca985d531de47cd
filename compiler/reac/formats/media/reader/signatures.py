"""The first bytes of some sound and video files."""

from __future__ import annotations

EBML_SIGNATURE = b"\x1a\x45\xdf\xa3"
# Some of these hold MP3 frames, and would otherwise be taken for an MP3.
UNSUPPORTED_MEDIA = (
    (b"RIFF", "AVI or another RIFF"),
    (b"RIFX", "big-endian WAV"),
    (b"FORM", "AIFF"),
    (b"\x30\x26\xb2\x75", "Windows Media"),
    (b"FLV\1", "Flash Video"),
    (b"\0\0\1\xba", "MPEG program stream"),
    (b"\x47\x40", "MPEG transport stream"),
    (b"caff", "Core Audio"),
)
