"""People's files: decoding one as it was saved, and writing one whole or not at all."""

import codecs
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

StrPath = str | os.PathLike[str]

# UTF-32's mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class Encoding:
    """How a text was saved, so that an edited one can be saved the same way. `mark` is its byte-order mark."""

    codec: str = "utf-8"
    mark: bytes = b""

    def decode(self, data: bytes) -> str:
        return data.removeprefix(self.mark).decode(self.codec)

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.codec, errors="backslashreplace")


def encoding_of(data: bytes) -> Encoding:
    for mark, codec in _MARKS.items():
        if data.startswith(mark):
            return Encoding(codec, mark)
    # UTF-16 without a mark shows in a first character that is ASCII.
    if b"\0" in data[:2]:
        return Encoding("utf-16-be" if data[0] == 0 else "utf-16-le")
    return Encoding()


def decode_text(data: bytes) -> str:
    """Raises UnicodeDecodeError for what is not UTF-8, UTF-16 or UTF-32."""
    return encoding_of(data).decode(data)


def write_atomically(path: Path, data: bytes) -> None:
    """Write through a link and not over it, keep an existing file's mode, and make the folders above."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    # In a folder of its own, a new file gets the umask's mode, which mkstemp would not give it.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".reac-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
