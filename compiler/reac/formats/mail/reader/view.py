"""The live messages of a mailbox, or the one message of an .eml file."""

from __future__ import annotations

import hashlib
import re
from typing import Any, BinaryIO, Iterator

from reac.formats.mail.reader.body import mail_lines
from reac.formats.mail.reader.headers import mail_addresses, mail_date, mail_header_text
from reac.formats.mail.reader.mbox import mail_messages
from reac.formats.mail.reader.parts import MailPart, mail_leaves
from reac.formats.rea.reader.members import MemberReaders, member_entry, member_meaning
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT, VALUE_LIMIT

MAIL_MESSAGE_LIMIT = 300_000
# A mailbox larger than this is shown in brief. One that a task reads in full may grow to twice as much.
MAIL_BRIEF_SIZE = FILE_LIMIT // 2
MAIL_BRIEF_TEXT = 300
MAIL_RECIPIENTS = {"to": "to", "cc": "cc", "bcc": "bcc", "reply_to": "reply-to"}
# For each flag: its bit in X-Mozilla-Status, and its letter in Status or X-Status.
MAIL_FLAGS = {"read": (1, "R"), "replied": (2, "A"), "starred": (4, "F"), "deleted": (8, "D"), "forwarded": (4096, "")}
MAIL_DELETED_ON_SERVER = 0x200000
MAIL_PRIORITIES = {"1": "high", "2": "high", "4": "low", "5": "low", "high": "high", "low": "low"}


def mail_status_bits(message: MailPart, name: str) -> int | None:
    text = message.header(name)
    return int(text, 16) if re.fullmatch("[0-9a-fA-F]{1,8}", text) else None


def mail_flags(message: MailPart) -> list[str]:
    """Thunderbird keeps only its own header up to date."""
    bits = mail_status_bits(message, "x-mozilla-status")
    if bits is None:
        letters = set(message.header("status") + message.header("x-status"))
        is_flags = all(re.fullmatch("[A-Z]{0,6}", message.header(name)) for name in ("status", "x-status"))
        return [flag for flag, (_, letter) in MAIL_FLAGS.items() if is_flags and letter in letters]
    if (mail_status_bits(message, "x-mozilla-status2") or 0) & MAIL_DELETED_ON_SERVER:
        return ["deleted"]
    return [flag for flag, (bit, _) in MAIL_FLAGS.items() if bits & bit]


def mail_live_messages(file: BinaryIO, container: str | None) -> Iterator[MailPart]:
    for count, data in enumerate(mail_messages(file, container)):
        if count == MAIL_MESSAGE_LIMIT:
            raise Fail("limit", "is over the limit of 300,000 messages")
        message = MailPart(data)
        if not count and not message.headers.keys() & {"from", "to", "subject", "date", "message-id", "content-type"}:
            raise Fail("unreadable", "is not mail: it has none of a message's headers")
        if "deleted" not in mail_flags(message):
            yield message


def mail_attachment_name(part: MailPart) -> str:
    return part.name or {"message/rfc822": "message.eml", "text/calendar": "invite.ics"}.get(part.type, "unnamed")


def mail_envelope(message: MailPart) -> dict[str, Any]:
    senders = mail_addresses(message.header("from"))
    record: dict[str, Any] = {
        "subject": mail_header_text(message.header("subject")),
        "from": ", ".join(senders),
        "from_name": ", ".join(filter(None, senders.values())),
    }
    names = {}
    for key, header in MAIL_RECIPIENTS.items():
        recipients = mail_addresses(",".join(message.headers.get(header, ())))
        record[key] = sorted(recipients)
        names.update({address: name for address, name in recipients.items() if name})
    tags = message.header("x-mozilla-keys").split() + message.header("x-keywords").replace(",", " ").split()
    tags += mail_header_text(message.header("x-gmail-labels")).split(",")
    record.update(
        names=names,
        date=mail_date(message.header("date")),
        id=message.header("message-id").strip("<> "),
        in_reply_to=message.header("in-reply-to").strip("<> "),
        priority=MAIL_PRIORITIES.get(message.header("x-priority")[:1] or message.header("importance").lower()),
        tags=sorted(set(filter(None, tags))),
        encrypted=message.is_encrypted(),
    )
    return {**record, **dict.fromkeys(mail_flags(message), True)}


def mail_unseen_links(links: set[str], text: str) -> list[str]:
    """A program makes a link of an address that is typed, which adds nothing to the text."""
    words = {word.rstrip(".,;:!?/") for word in re.split(r'[\s<>()"]+', text)}
    unseen = []
    for link in sorted(filter(None, links)):
        without_scheme = link.partition(":")[2].strip("/")
        if link.rstrip("/") not in words and without_scheme not in words:
            unseen.append(link)
    return unseen


def mail_record(message: MailPart, readers: MemberReaders, is_brief: bool) -> dict[str, Any]:
    record = mail_envelope(message)
    lines: list[str] = []
    links: set[str] = set()
    attachments = []
    for part in mail_leaves(message):
        if part.is_text():
            lines += mail_lines(part, links)
        else:
            attachments.append(member_entry(mail_attachment_name(part), [part.content()], readers, not is_brief))
    text = "\n".join(lines)
    unseen = mail_unseen_links(links, text) if links else []
    record.update(text=text, links=unseen, attachments=attachments)
    if is_brief and (len(text) > MAIL_BRIEF_TEXT or unseen):
        whole = " ".join(lines + record.pop("links")).encode(errors="replace")
        record.update(text=" ".join(lines)[:MAIL_BRIEF_TEXT], text_sha256=hashlib.sha256(whole).hexdigest())
    return {key: value for key, value in record.items() if value}


def mail_view(
    file: BinaryIO, readers: MemberReaders = (), container: str | None = None, is_brief: bool | None = None
) -> dict[str, Any]:
    """In brief, a long text is cut and gets a digest, and an attachment has a digest and no view."""
    size = file.seek(0, 2)
    if is_brief is None:
        is_brief = size > MAIL_BRIEF_SIZE
    if size > FILE_LIMIT and not is_brief:
        raise Fail("limit", "is over the limit of 64 MiB for a mailbox that is small in the task's states")
    messages = []
    members = 0
    for message in mail_live_messages(file, container):
        messages.append(mail_record(message, readers, is_brief))
        members += sum(len(value) for value in messages[-1].values() if isinstance(value, list))
        if members > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 2,000,000 recipients, links and attachments")
    if container == "eml" and len(messages) != 1:
        raise Fail("unreadable", f"holds {len(messages)} messages, where an .eml file holds one")
    return {"messages": messages}


def mail_meaning(view: Any, readers: MemberReaders = ()) -> Any:
    """Less the recipients' names, which a program fills in from its address book or does not."""
    messages = []
    for message in view["messages"]:
        messages.append({key: value for key, value in message.items() if key != "names"})
        if "attachments" in message:
            messages[-1]["attachments"] = [member_meaning(entry, readers) for entry in message["attachments"]]
    return {"messages": messages}
