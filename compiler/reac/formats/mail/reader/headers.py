"""The values of a message's headers: encoded words, parameters, addresses and dates."""

from __future__ import annotations

import binascii
import itertools
import re
from datetime import datetime, timedelta

from reac.formats.mime.reader import mime_base64, mime_text
from reac.runtime.matching.instants import INSTANT_MONTHS, zone_minutes

MAIL_ENCODED_WORD = r"=\?([^?* \t]+)(?:\*[^? \t]*)?\?([bBqQ])\?([^?]*)\?="
MAIL_QUOTED = r'"(?:[^"\\]+|\\.?)*"?'
MAIL_DATE = (
    r"(?a)(?:[a-z]+,? ?)?(\d\d?)[ -]([a-z]{3})[a-z]*[ -](\d{4}|\d\d),? (\d\d?):(\d\d)(?::(\d\d))?"
    r" ?([-+]\d\d:?\d\d|[a-z]{1,5})?(?: [a-z]{1,5})?(?: ?\(.*)?"
)


def mail_word_bytes(word: re.Match[str]) -> bytes:
    _, encoding, text = word.groups()
    return mime_base64(text.encode()) if encoding in "bB" else binascii.a2b_qp(text.encode(), header=True)


def mail_header_text(value: str) -> str:
    """Neighbouring encoded words are decoded together, as some programs split a character between them."""

    def decoded(run: re.Match[str]) -> str:
        groups = itertools.groupby(re.finditer(MAIL_ENCODED_WORD, run[0]), lambda word: word[1].lower())
        return "".join(mime_text(b"".join(map(mail_word_bytes, words)), charset) for charset, words in groups)

    if "=?" in value:
        value = re.sub(rf"{MAIL_ENCODED_WORD}(?:[ \t]*{MAIL_ENCODED_WORD})*", decoded, value)
    return re.sub(r"[ \t\r\n]+", " ", value).strip(" ")


def mail_unquoted(text: str) -> str:
    return re.sub(r'\\(.)|"', r"\1", text) if text.startswith('"') else text


def mail_parameters(value: str) -> tuple[str, dict[str, str]]:
    """A value such as `text/plain; charset=utf-8`. A parameter may come in numbered, percent-encoded sections."""
    word, _, rest = value.partition(";")
    parameters = {}
    sections: dict[str, dict[int, tuple[bool, str]]] = {}
    for piece in re.findall(rf'(?:[^;"]+|{MAIL_QUOTED})+', rest):
        name, _, text = piece.partition("=")
        name, text = name.strip().lower(), mail_unquoted(text.strip())
        section = re.fullmatch(r"([^*]+)\*([0-9]{0,4})\*?", name)
        if section:
            parameter, number = section.groups()
            sections.setdefault(parameter, {})[int(number or 0)] = name.endswith("*"), text
        elif name not in parameters:
            parameters[name] = text
    for name, numbered in sections.items():
        parameters[name] = mail_joined_sections([numbered[number] for number in sorted(numbered)])
    return word.partition("(")[0].strip().lower(), parameters


def mail_joined_sections(sections: list[tuple[bool, str]]) -> str:
    charset = ""
    is_encoded, first = sections[0]
    if is_encoded and first.count("'") >= 2:
        charset, _, first = first.split("'", 2)
        sections[0] = True, first
    data = bytearray()
    for is_encoded, text in sections:
        raw = text.encode()
        if is_encoded:
            raw = re.sub(b"%([0-9a-fA-F]{2})", lambda escape: binascii.a2b_hex(escape[1]), raw)
        data += raw
    return mime_text(bytes(data), charset)


def mail_mailbox(tokens: list[str]) -> dict[str, str]:
    """From the tokens between two commas. Addresses that no comma parts are each still an address."""
    bracketed = [token[1:-1] for token in tokens if token[0] == "<" and len(token) > 1]
    comments = [token[1:-1] for token in tokens if token[0] == "(" and len(token) > 1]
    words = [token for token in tokens if token[0] not in "<(" or len(token) == 1]
    phrase = mail_header_text("".join(map(mail_unquoted, words)))
    if bracketed:
        addresses, name = [address.rpartition(":")[2].strip() for address in bracketed], phrase
    else:
        addresses = phrase.split(" ") if phrase.count("@") > 1 else [phrase]
        name = mail_header_text(" ".join(comments))
    return {address.lower(): "" if name.lower() == address.lower() else name for address in addresses if address}


def mail_addresses(value: str) -> dict[str, str]:
    """Each address, in lower case, with its name. The names of groups are dropped."""
    comment = r"\((?:[^()\\]|\\[^(]|\([^()]*\))*\)"
    pattern = rf"{MAIL_ENCODED_WORD}|{MAIL_QUOTED}|<[^<>]*>|{comment}|\[[^][]*\]|[\w.@+-]+|."
    found: dict[str, str] = {}
    tokens: list[str] = []
    for token in [*(match[0] for match in re.finditer(pattern, value)), ","]:
        if token in (",", ";"):
            found.update(mail_mailbox(tokens))
        if token in (",", ";", ":"):
            tokens = []
        else:
            tokens.append(token)
    return found


def mail_date(value: str) -> str:
    """In UTC, or as it is written if it is no date."""
    text = mail_header_text(value)
    match = re.fullmatch(MAIL_DATE, text.lower())
    if not match:
        return text
    day, month, year_digits, hour, minute, second, zone = match.groups()
    year = int(year_digits)
    if len(year_digits) == 2:
        year += 2000 if year < 50 else 1900
    try:
        time = datetime(year, INSTANT_MONTHS.index(month) + 1, int(day), int(hour), int(minute))
        time += timedelta(minutes=-zone_minutes(zone or "z"), seconds=int(second or 0))
    except (ValueError, OverflowError):
        return text
    return time.isoformat() + "Z"
