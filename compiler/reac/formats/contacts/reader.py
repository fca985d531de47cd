"""vCard 2.1, 3.0 and 4.0, as records that do not tell the versions apart."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.formats.content_lines.reader import Component, ContentLine, filled_fields, read_components
from reac.runtime.failure import Fail

CONTACT_TEXTS = {"name": "fn", "title": "title", "role": "role", "note": "note", "uid": "uid", "modified": "rev"}
CONTACT_NAME_PARTS = ("family_name", "given_name", "middle_name", "prefix", "suffix")
CONTACT_ADDRESS_PARTS = ("po_box", "extended", "street", "city", "region", "postal_code", "country")
CONTACT_LISTS = {"emails": "email", "phones": "tel", "addresses": "adr", "urls": "url", "messengers": "impp"}
CONTACT_FILES = ("photo", "logo", "sound", "key")
CONTACT_BOOKKEEPING = "version|prodid|x-abuid|x-abadr|x-evolution-.*|x-ms-ol-.*|x-imagehash|clientpidmap"


def contact_parts(line: ContentLine, keys: tuple[str, ...]) -> dict[str, Any]:
    """Parts past the last key stay with it."""
    parts = line.parts(";")
    last = len(keys) - 1
    parts[last:] = [";".join(filter(None, parts[last:]))]
    return dict(zip(keys, parts))


def contact_phone_number(text: str) -> str:
    number = re.sub("(?i)^tel:", "", text)
    return re.sub(r"[ \xa0()./-]", "", number) if re.search("[0-9]", number) else number


def contact_date(line: ContentLine | None) -> str:
    """As 1990-04-15, or --04-15 with no year. Anything else stays as it is written."""
    text = line.text() if line else ""
    match = re.fullmatch(r"(?a)(\d{4}|--)-?(\d\d)-?(\d\d)(?:T00:?00:?00Z?)?", text)
    if not line or not match:
        return text
    year, month, day = match.groups()
    if year in ("--", line.word("x-apple-omit-year")):
        return f"--{month}-{day}"
    return f"{year}-{month}-{day}"


def contact_channel(line: ContentLine, label: str, has_rivals: bool) -> dict[str, Any]:
    """One way to reach somebody. Programs differ on whether the only one of its kind is preferred."""
    channel: dict[str, Any]
    if line.name == "adr":
        channel = contact_parts(line, CONTACT_ADDRESS_PARTS)
        if not any(channel.values()):
            channel["text"] = line.parameters.get("label")
    elif line.name == "tel":
        channel = {"number": contact_phone_number(line.text())}
    else:
        channel = {"address": line.text().lower() if line.name == "email" else line.text()}
    if not any(channel.values()):
        return {}
    types = set(line.word("type").split(","))
    channel["types"] = sorted(types - {"", "pref", "internet", "voice"})
    channel["label"] = label
    channel["preferred"] = has_rivals and ("pref" in types or line.word("pref") == "1")
    return filled_fields(channel)


def contact_labels(card: Component) -> dict[str, str]:
    """Apple and Google label a line by another in its group. Stock labels are spelled _$!<Other>!$_."""
    return {line.group: re.sub(r"^_\$!<|>!\$_$", "", line.text()) for line in card.take_all("x-ablabel") if line.group}


def contact_record(card: Component) -> dict[str, Any]:
    if card.children:
        raise Fail("unreadable", "has a card inside a card, which is not supported; an END:VCARD may be missing")
    record: dict[str, Any] = {key: card.take_text(name) for key, name in CONTACT_TEXTS.items()}
    name = card.take("n")
    if name:
        record.update(contact_parts(name, CONTACT_NAME_PARTS))
    if not record["name"]:
        parts = (record.get(key) for key in ("prefix", "given_name", "middle_name", "family_name", "suffix"))
        record["name"] = " ".join(filter(None, parts))
    organization = card.take("org")
    if organization:
        record.update(contact_parts(organization, ("organization", "department")))
    labels = contact_labels(card)
    for key, property_name in CONTACT_LISTS.items():
        lines = card.take_all(property_name)
        channels = (contact_channel(line, labels.get(line.group, ""), len(lines) > 1) for line in lines)
        record[key] = list(filter(None, channels))
    for key in CONTACT_FILES:
        line = card.take(key)
        if line:
            digest = line.file_digest()
            record[key] = {"sha256": digest} if digest else {"url": line.text()}
    kind = (card.take_text("kind") or card.take_text("x-addressbookserver-kind")).lower()
    record.update(
        kind="" if kind == "individual" else kind,
        members=sorted(card.take_list("member") + card.take_list("x-addressbookserver-member")),
        nicknames=card.take_list("nickname"),
        categories=card.take_list("categories"),
        birthday=contact_date(card.take("bday")),
        anniversary=contact_date(card.take("anniversary") or card.take("x-anniversary")),
    )
    for lines in card.lines.values():
        for line in lines:
            if line.group in labels:
                line.parameters["label"] = labels[line.group]
    record["other"] = card.rest(CONTACT_BOOKKEEPING)
    return filled_fields(record)


def contacts_view(file: BinaryIO) -> dict[str, Any]:
    return {"contacts": [contact_record(card) for card in read_components(file, "vcard", "vCard")]}


def contacts_meaning(view: Any) -> Any:
    return {"contacts": [{key: card[key] for key in card if key != "modified"} for card in view["contacts"]]}
