"""What a file is by its content, and what it is by its name."""

from __future__ import annotations

import re

FILE_SIGNATURES = (
    ("gzip", rb"\x1f\x8b\x08"),
    ("bzip2", rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"),
    ("xz", rb"\xfd7zXZ\x00"),
    ("zstd", rb"\x28\xb5\x2f\xfd"),
    ("7z", rb"7z\xbc\xaf\x27\x1c"),
    ("rar", rb"Rar!\x1a\x07"),
    ("zip", rb"PK(?:\x03\x04|\x05\x06)"),
    ("tar", rb".{257}ustar(?:\x00|  \x00)"),
    ("pdf", rb"(?:\xef\xbb\xbf)?\s*%PDF-[12]"),
    ("postscript", rb"%!PS"),
    ("rtf", rb"\{\\rtf"),
    ("ole", rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    ("png", rb"\x89PNG\r\n\x1a\n"),
    ("jpeg", rb"\xff\xd8\xff"),
    ("gif", rb"GIF8[79]a"),
    ("bmp", rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\x00\x00\x00"),
    ("webp", rb"RIFF.{4}WEBP"),
    ("tiff", rb"II\*\x00|MM\x00\*"),
    ("xcf", rb"gimp xcf [\w]{4}\x00"),
    ("avif", rb"\x00.{3}ftypavi[fs]"),
    ("heic", rb"\x00.{3}ftyp(?:hei[cx]|mif1)"),
    ("mp4", rb"\x00.{3}(?:ftyp|moov|mdat|wide)"),
    ("ico", rb"\x00\x00\x01\x00[^\x00]\x00"),
    ("wav", rb"(?:RIFF|RF64).{4}WAVE"),
    ("avi", rb"RIFF.{4}AVI "),
    ("flac", rb"fLaC[\x00\x80]"),
    ("ogg", rb"OggS\x00"),
    ("mp3", rb"ID3[\x02-\x04]\x00|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"),
    ("matroska", rb"\x1a\x45\xdf\xa3"),
    ("sqlite", rb"SQLite format 3\x00"),
    ("elf", rb"\x7fELF"),
)

# The suffixes that promise each type, where they are not just its name.
FILE_SUFFIXES = {
    "gzip": "gz tgz svgz",
    "bzip2": "bz2 tbz2",
    "xz": "xz txz",
    "zstd": "zst",
    "zip": "zip jar whl xpi cbz",
    "postscript": "ps eps",
    "ole": "doc xls ppt",
    "jpeg": "jpg jpeg",
    "tiff": "tif tiff",
    "mp4": "mp4 m4a m4v mov",
    "ogg": "ogg oga ogv opus",
    "matroska": "mkv webm",
    "sqlite": "sqlite sqlite3",
    "docx": "docx docm dotx",
    "xlsx": "xlsx xlsm xltx",
    "pptx": "pptx pptm ppsx potx",
    "odt": "odt ott",
    "ods": "ods ots",
    "odp": "odp otp",
    "odg": "odg otg",
    "epub": "epub",
    "text": "txt md csv tsv json jsonl xml svg html htm css js py sh ini toml yaml yml ics vcf",
}


def signed_type(head: bytes) -> str | None:
    return next((kind for kind, signature in FILE_SIGNATURES if re.match(signature, head, re.DOTALL)), None)


def named_type(path: str) -> str | None:
    name = path.rpartition("/")[2]
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    suffixes = {**{kind: kind for kind, _ in FILE_SIGNATURES}, **FILE_SUFFIXES}
    return next((kind for kind in suffixes if suffix in suffixes[kind].split()), None)
