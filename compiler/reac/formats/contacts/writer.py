"""A view as a file of vCard 4.0."""

from collections.abc import Iterator
from typing import Any

from reac.formats.contacts.reader import (
    CONTACT_ADDRESS_PARTS,
    CONTACT_FILES,
    CONTACT_LISTS,
    CONTACT_NAME_PARTS,
    CONTACT_TEXTS,
)
from reac.formats.content_lines.writer import component_lines, content_line, escaped, folded, other_lines, text_lines

_TEXTS = {
    **CONTACT_TEXTS,
    **{key: key for key in ("kind", "categories", "anniversary")},
    "members": "member",
    "nicknames": "nickname",
    "birthday": "bday",
}


def _parts(record: Any, keys: tuple[str, ...]) -> str:
    return ";".join(escaped(record.get(key, "")) for key in keys)


def _channel_lines(name: str, channel: Any, group: str) -> Iterator[str]:
    value = escaped(channel.get("number", channel.get("address", "")))
    parameters = {
        "type": ",".join(channel.get("types", ())) or None,
        "pref": 1 if channel.get("preferred") else None,
        "label": channel.get("text"),
    }
    line = content_line(name, _parts(channel, CONTACT_ADDRESS_PARTS) if name == "adr" else value, parameters)
    if "label" in channel:
        yield f"{group}.{line}"
        yield f"{group}.X-ABLABEL:{escaped(channel['label'])}"
    else:
        yield line


def _card_lines(card: Any) -> Iterator[str]:
    yield "VERSION:4.0"
    yield from text_lines(card, _TEXTS)
    for name, keys in (("n", CONTACT_NAME_PARTS), ("org", ("organization", "department"))):
        if card.keys() & set(keys):
            yield content_line(name, _parts(card, keys))
    for key, name in CONTACT_LISTS.items():
        for number, channel in enumerate(card.get(key, ())):
            yield from _channel_lines(name, channel, f"{name}{number}")
    yield from (content_line(key, card[key].get("url", "")) for key in CONTACT_FILES if key in card)
    yield from other_lines(card)


def write_contacts(view: Any) -> bytes | None:
    """None if a card has a photo, or another file, that the view knows only by its digest."""
    cards = view["contacts"]
    if any("sha256" in card.get(key, ()) for card in cards for key in CONTACT_FILES):
        return None
    return folded(line for card in cards for line in component_lines("vcard", _card_lines(card)))
