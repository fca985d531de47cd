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
    data = word[3].encode()
    return mime_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)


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
            sections.setdefault(section[1], {})[int(section[2] or 0)] = name.endswith("*"), text
        elif name not in parameters:
            parameters[name] = text
    for name, numbered in sections.items():
        parameters[name] = mail_joined_sections([numbered[number] for number in sorted(numbered)])
    return word.partition("(")[0].strip().lower(), parameters


def mail_joined_sections(sections: list[tuple[bool, str]]) -> str:
    charset = ""
    if sections[0][0] and sections[0][1].count("'") >= 2:
        charset, _, first = sections[0][1].split("'", 2)
        sections[0] = True, first
    data = bytearray()
    for is_encoded, text in sections:
        raw = text.encode()
        data += re.sub(b"%([0-9a-fA-F]{2})", lambda escape: binascii.a2b_hex(escape[1]), raw) if is_encoded else raw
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
    if not match or match[2] not in INSTANT_MONTHS:
        return text
    year = int(match[3])
    if len(match[3]) == 2:
        year += 2000 if year < 50 else 1900
    try:
        time = datetime(year, INSTANT_MONTHS.index(match[2]) + 1, int(match[1]), int(match[4]), int(match[5]))
        time += timedelta(minutes=-zone_minutes(match[7] or "z"), seconds=int(match[6] or 0))
    except (ValueError, OverflowError):
        return text
    return time.isoformat() + "Z"
