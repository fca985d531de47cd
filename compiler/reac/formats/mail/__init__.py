"""Mail: mbox files, Thunderbird's folders among them, and single messages."""

import re

from reac.formats.mail.reader.mbox import MBOX_SEPARATOR
from reac.formats.signature import Signature

# Thunderbird's own folders, which have nothing to sniff while they are empty.
_FOLDERS = ("inbox", "drafts", "sent", "trash", "junk", "archives", "templates", "unsent messages")


def _sniff(head: bytes) -> bool:
    head = head.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    # A patch by git looks like mail, but its white space matters.
    if re.match(rb"From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001\n", head):
        return False
    is_delivered = re.match(rb"(?:Return-Path|Delivered-To|Received|X-Mozilla-Status): ", head)
    return bool(is_delivered or re.match(MBOX_SEPARATOR, b"\n" + head))


SIGNATURE = Signature(names=("*.mbox", "*.mbx", "*.eml", *(f"mail/*/{folder}" for folder in _FOLDERS)), sniff=_sniff)
