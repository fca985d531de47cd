"""Character sets and base64, decoded alike by every Python."""

from __future__ import annotations

import binascii
import re

# Python has codecs that are no character sets, and its spellings of their names vary, so only these are looked up.
MIME_CHARSETS = (
    r"utf-(?:7|16|32)(?:-?[bl]e)?|iso-8859-[0-9]{1,2}|(?:windows-|cp)[0-9]{3,4}|koi8-[ru]|macintosh|tis-620"
    r"|iso-2022-(?:jp|kr)|euc-jp|gb18030|big5(?:-hkscs)?"
)
# As in browsers, some names stand for the larger set that programs really write under them.
MIME_CHARSET_ALIASES = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "windows-874": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift-jis": "cp932",
    "windows-31j": "cp932",
    "euc-kr": "cp949",
    "ks-c-5601-1987": "cp949",
}


def mime_text(data: bytes, charset: str = "") -> str:
    """Where the character set is not given or does not fit, the text is UTF-8, or else Windows-1252."""
    charset = charset.strip().lower().replace("_", "-")
    charset = MIME_CHARSET_ALIASES.get(charset, charset)
    named = [charset] if charset and re.fullmatch(MIME_CHARSETS, charset) else []
    for encoding in (*named, "utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError):
            pass
    return data.decode("latin-1")


def mime_base64(data: bytes) -> bytes:
    """Other characters are passed over. Padding may be missing, or end each of several runs."""
    alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
    others = bytes(range(256)).translate(None, alphabet)
    decoded = bytearray()
    for run in re.finditer(rb"[^=]{2,}", data.translate(None, others)):
        digits = run[0][:-1] if len(run[0]) % 4 == 1 else run[0]
        decoded += binascii.a2b_base64(digits + b"=" * (-len(digits) % 4))
    return bytes(decoded)
