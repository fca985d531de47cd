"""Writing messages, and the view of a mailbox whose messages were edited."""

import html
import re
from collections.abc import Iterable
from typing import Any

from reac.formats.zip.writer import edited_entry


def mbox_of(messages: Iterable[bytes]) -> bytes:
    escaped = (re.sub(rb"(?m)^(>*From )", rb">\1", message) for message in messages)
    return b"".join(b"From - Sat Feb 03 04:05:06 2001\n" + message + b"\n" for message in escaped)


def html_of(text: str) -> str:
    return "<html><body>\n" + "".join(f"<p>{html.escape(line)}</p>\n" for line in text.split("\n")) + "</body></html>"


def mail_view_of(meaning: Any, like: Any) -> Any:
    """The `view` of each attachment is one already."""
    originals = {entry["name"]: entry for message in like["messages"] for entry in message.get("attachments", ())}
    names = {message.get("id"): message["names"] for message in like["messages"] if "names" in message}
    messages = []
    for message in map(dict, meaning["messages"]):
        if "attachments" in message:
            entries = message["attachments"]
            message["attachments"] = [edited_entry(entry, originals.get(entry["name"])) for entry in entries]
        if message.get("id") in names:
            message["names"] = names[message.get("id")]
        messages.append(message)
    return {"messages": messages}
