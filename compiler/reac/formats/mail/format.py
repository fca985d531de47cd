"""How mail folders and messages are read, compared and edited."""

import io
from collections.abc import Iterator

from reac.formats.format import Format, Samples
from reac.formats.mail import SIGNATURE
from reac.formats.mail.reader.parts import mail_leaves
from reac.formats.mail.reader.view import (
    MAIL_BRIEF_SIZE,
    MAIL_FLAGS,
    MAIL_RECIPIENTS,
    mail_attachment_name,
    mail_live_messages,
    mail_meaning,
    mail_view,
)
from reac.formats.mail.respellings import mail_spellings
from reac.formats.mail.writer import mail_view_of
from reac.formats.shape import Place, Role, Shape

_SHOWN_FLAGS = [flag for flag in MAIL_FLAGS if flag != "deleted"]
_SHAPE = Shape(
    (
        Place("/messages", Role.RECORDS, "message", key=("subject",)),
        Place("/messages/*", Role.MAPPING, "field"),
        Place("/messages/*/id", Role.ID, "id"),
        Place("/messages/*/date", Role.TIME, "date"),
        Place("/messages/*/text", Role.CONTENT, "text", options={"normalize_whitespace": True}),
        Place("/messages/*/text_sha256", Role.DIGEST),
        Place("/messages/*/names", Role.DERIVED),
        Place("/messages/*/priority", Role.SETTING, "priority", choices=("high", "low")),
        *(Place(f"/messages/*/{flag}", Role.SETTING, "flag", choices=(True,)) for flag in _SHOWN_FLAGS),
        *(Place(f"/messages/*/{key}", Role.RECORDS, "recipient") for key in MAIL_RECIPIENTS),
        Place("/messages/*/tags", Role.RECORDS, "tag"),
        Place("/messages/*/links", Role.RECORDS, "link"),
        Place("/messages/*/attachments", Role.RECORDS, "attachment", key=("name",)),
        Place("/messages/*/attachments/*/name", Role.CONTENT, "name"),
        Place("/messages/*/attachments/*/format", Role.DERIVED),
        Place("/messages/*/attachments/*/sha256", Role.DIGEST),
        Place("/messages/*/attachments/*/view", Role.EMBEDDED),
        Place("/messages/*/*", Role.CONTENT, "value", holds=str),
        Place("/messages/*/*/*", Role.CONTENT, "value", holds=str),
    ),
    top=("messages",),
)


def _arguments(samples: Samples) -> tuple[str | None, bool]:
    is_brief = any(len(data) > MAIL_BRIEF_SIZE for data in samples.files)
    if samples.path.lower().endswith(".eml"):
        return "eml", is_brief
    is_mbox = samples.path.lower().endswith(".mbox") or any(data.startswith(b"From ") for data in samples.files)
    return "mbox" if is_mbox else None, is_brief


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    if len(data) <= MAIL_BRIEF_SIZE:
        for message in mail_live_messages(io.BytesIO(data), None):
            attached = (part for part in mail_leaves(message) if not part.is_text())
            yield from ((mail_attachment_name(part), part.content()) for part in attached)


FORMAT = Format(
    name="mail",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=mail_view,
    arguments=_arguments,
    members=_members,
    meaning=mail_meaning,
    view_of=mail_view_of,
    respellings=mail_spellings,
)
