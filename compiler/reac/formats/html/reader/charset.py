"""A page's text, in the encoding that a browser would take."""

from __future__ import annotations

import re

from reac.runtime.failure import Fail

HTML_DECLARATION = (
    rb"(?is)<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)"
    rb"""|<meta[\s/](?:[^<>"']|"[^<>"]*"|'[^<>']*'){0,500}?"""
    rb"""(?:\b|content\s*=\s*["']?[\w/+]+;\s*)charset\s*=\s*["']?\s*([-\w:.]+)"""
)
# Browsers read several labels as a larger encoding than the one that they name.
HTML_CODECS = (
    (r"utf-?8|utf-16([bl]e)?|unicode", "utf-8"),
    (r"(us-)?ascii|latin-?1|l1|iso[-_]?8859-?1|(windows-|cp)1252|x-user-defined", "cp1252"),
    (r"latin-?5|iso[-_]?8859-?9", "cp1254"),
    (r"latin-?2", "iso8859-2"),
    (r"tis-620|iso[-_]?8859-?11|windows-874", "cp874"),
    (r"iso[-_]?8859-?([2-8]|1[03-6])(-i)?", r"iso8859-\1"),
    (r"(?:windows-|cp|ibm)(125[0-8]|866)", r"cp\1"),
    (r"koi8-?r?", "koi8-r"),
    (r"koi8-u", "koi8-u"),
    (r"mac(intosh)?|x-mac-roman", "mac-roman"),
    (r"shift[-_]jis|(x-)?sjis|ms932|windows-31j", "cp932"),
    (r"(x-)?euc-jp", "euc-jp"),
    (r"iso-2022-jp", "iso2022-jp"),
    (r"gb_?2312|(x-)?gbk|gb18030", "gb18030"),
    (r"big5(-hkscs)?", "big5hkscs"),
    (r"euc-kr|ks_c_5601-1987|windows-949", "cp949"),
)


def html_codec(data: bytes) -> str | None:
    """The codec that a byte-order mark or a meta tag names."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if data.startswith(b"\xef\xbb\xbf"):
        return "utf-8-sig"
    label = next(filter(None, re.findall(HTML_DECLARATION, data[: 1 << 16])), b"").decode().lower()
    if not label:
        return None
    for labels, codec in HTML_CODECS:
        known = re.fullmatch(labels, label)
        if known:
            return known.expand(codec)
    raise Fail("unreadable", f"is a page in the encoding {label[:40]}, which is not read")


def html_western(data: bytes) -> str:
    """windows-1252, whose five unassigned bytes a browser reads as control characters."""
    assigned = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}
    return data.decode("latin-1").translate(assigned)


def html_source(data: bytes) -> str:
    codec = html_codec(data)
    try:
        text = html_western(data) if codec == "cp1252" else data.decode(codec or "utf-8")
    except UnicodeError:
        if codec:
            raise Fail("unreadable", "is a page that is not in the encoding that it declares") from None
        text = html_western(data)
    if "\0" in text:
        raise Fail("unreadable", "is binary")
    return text.replace("\r\n", "\n").replace("\r", "\n")
