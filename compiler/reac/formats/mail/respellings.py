"""Other ways to store the same mail."""

import base64
import io
import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.mail.reader.body import mail_lines
from reac.formats.mail.reader.mbox import mail_messages
from reac.formats.mail.reader.parts import MailPart, mail_leaves
from reac.formats.mail.reader.view import mail_flags
from reac.formats.mail.writer import html_of, mbox_of

_DELETED = b"X-Mozilla-Status: 0009\n"


def _as_html(data: bytes) -> bytes:
    """Only a message that is all plain text is changed."""
    message = MailPart(data)
    if message.type != "text/plain" or not all(map(MailPart.is_text, mail_leaves(message))):
        return data
    head = data[: len(data) - len(message.body)].rstrip(b"\n") + b"\n"
    head = re.sub(rb"(?mi)^content-(?:type|transfer-encoding):.*\n(?:[ \t].*\n)*", b"", head)
    body = html_of("\n".join(mail_lines(message, set()))).encode(errors="replace")
    head += b"Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: base64\n"
    return head + b"\n" + base64.encodebytes(body)


def mail_spellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    messages = list(mail_messages(io.BytesIO(data), None))
    is_mbox = len(messages) > 1 or data.startswith(b"From ")
    if messages and b"\r\n" not in data and b"\0" not in data:
        yield Rewrite("line-ends", "has CRLF line ends", data.replace(b"\n", b"\r\n"))
    as_html = [_as_html(message) for message in messages]
    if as_html != messages:
        yield Rewrite("html", "has its plain texts as HTML", mbox_of(as_html) if is_mbox else as_html[0])
    if is_mbox:
        live = [message for message in messages if "deleted" not in mail_flags(MailPart(message))]
        yield Rewrite("compacted", "is compacted, with its messages in another order", mbox_of(reversed(live)))
        yield Rewrite("uncompacted", "still holds a deleted message", mbox_of([_DELETED + messages[0], *messages]))
