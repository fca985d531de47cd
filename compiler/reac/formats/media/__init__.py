"""Sound and video: WAV, FLAC, MP3, AAC, Ogg, MP4 and Matroska."""

from reac.formats.media.reader.signatures import EBML_SIGNATURE
from reac.formats.signature import Signature

_SUFFIXES = "wav flac mp3 aac ogg oga ogv opus mp4 m4a m4b m4v mov mkv mka webm"
_SIGNATURES = (b"fLaC", b"OggS\0", b"ID3\2", b"ID3\3", b"ID3\4", EBML_SIGNATURE)
_BRANDS = (b"isom", b"iso5", b"mp41", b"mp42", b"M4A ", b"M4V ", b"qt  ")


def _sniff(head: bytes) -> bool:
    is_wav = head.startswith(b"RIFF") and head[8:12] == b"WAVE"
    return is_wav or head.startswith(_SIGNATURES) or (head[4:8] == b"ftyp" and head[8:12] in _BRANDS)


SIGNATURE = Signature(names=tuple(f"*.{suffix}" for suffix in _SUFFIXES.split()), sniff=_sniff)
