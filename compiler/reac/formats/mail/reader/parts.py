"""The MIME tree of a message: its headers, the parts that are its text, and those that are attached."""

from __future__ import annotations

import binascii
import re

from reac.formats.mail.reader.headers import mail_header_text, mail_parameters
from reac.formats.mime.reader import mime_base64, mime_text
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT

MAIL_HEADERS_LIMIT = 1 << 20
MAIL_DEPTH_LIMIT = 30
MAIL_PART_LIMIT = 10_000
MAIL_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")


class MailPart:
    def __init__(self, data: bytes, default_type: str = "text/plain") -> None:
        self.headers: dict[str, list[str]] = {}
        header = re.compile(rb"([!-9;-~]+)[ \t]*:([^\n]*(?:\n[ \t][^\n]*)*)\n?").match
        at = 0
        match = header(data, 0, MAIL_HEADERS_LIMIT + 1)
        while match:
            at = match.end()
            value = mime_text(match[2].replace(b"\n", b"")).strip(" \t")
            self.headers.setdefault(match[1].decode().lower(), []).append(value)
            match = header(data, at, MAIL_HEADERS_LIMIT + 1)
        if at > MAIL_HEADERS_LIMIT:
            raise Fail("limit", "is over the limit of 1 MiB for one message's headers")
        self.body = data[at + 1 if data[at : at + 1] == b"\n" else at :]
        type, self.parameters = mail_parameters(self.header("content-type"))
        self.type = type if "/" in type else default_type
        self.disposition, details = mail_parameters(self.header("content-disposition"))
        self.name = mail_header_text(details.get("filename") or self.parameters.get("name", ""))

    def header(self, name: str) -> str:
        return self.headers.get(name, [""])[0]

    def content(self) -> bytes:
        encoding = mail_parameters(self.header("content-transfer-encoding"))[0]
        if encoding == "base64":
            return mime_base64(self.body)
        return binascii.a2b_qp(self.body) if encoding == "quoted-printable" else self.body

    def is_text(self) -> bool:
        return self.type in ("text/plain", "text/html") and not self.name and self.disposition != "attachment"

    def is_encrypted(self) -> bool:
        return self.type == "multipart/encrypted" or self.parameters.get("smime-type", "").endswith("enveloped-data")

    def children(self) -> list[MailPart]:
        """Empty if it is no multipart, or if its boundary never comes."""
        boundary = self.parameters.get("boundary", "").rstrip()
        if not self.type.startswith("multipart/") or not boundary:
            return []
        # Not a pattern, as each message has a boundary of its own, and compiling them all is slow.
        delimiter = b"\n--" + boundary.encode()
        sections: list[list[bytes]] = [[]]
        pieces = (b"\n" + self.body).split(delimiter, MAIL_PART_LIMIT + 1)
        if len(pieces) > MAIL_PART_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 parts in one message")
        for piece in pieces[1:]:
            ending, _, rest = piece.partition(b"\n")
            if ending.rstrip() == b"--":
                break
            if ending.strip():
                sections[-1].append(piece)
            else:
                sections.append([rest])
        default_type = "message/rfc822" if self.type == "multipart/digest" else "text/plain"
        return [MailPart(delimiter.join(section), default_type) for section in sections[1:]]


def mail_leaves(message: MailPart) -> list[MailPart]:
    """Of alternative texts, only the last, which is the one that a program shows."""
    count = size = 0

    def leaves_of(part: MailPart, depth: int) -> list[MailPart]:
        nonlocal count, size
        count += 1
        size += len(part.body)
        if depth > MAIL_DEPTH_LIMIT or count > MAIL_PART_LIMIT or size > 4 * FILE_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 parts, 30 levels or 256 MiB at all levels in one message")
        branches = [leaves_of(child, depth + 1) for child in part.children()]
        if not branches:
            if part.type.startswith("multipart/"):
                part.type = "text/plain"
            return [] if part.type in MAIL_SIGNATURES else [part]
        if part.type == "multipart/alternative":
            with_text = [leaves for leaves in branches if any(map(MailPart.is_text, leaves))]
            for leaves in with_text[:-1]:
                leaves[:] = [leaf for leaf in leaves if not leaf.is_text()]
        return [leaf for leaves in branches for leaf in leaves]

    return leaves_of(message, 0)
