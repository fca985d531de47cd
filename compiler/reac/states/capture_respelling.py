"""How REA's export takes the capture host's name, user and home out of a text file."""

import codecs
import json
import re
from collections.abc import Callable
from typing import Any

Respell = Callable[[str], str]

EXPORTED_HOME = "/home/user"
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*")(\s*:)?')
_XML_PART = re.compile(r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?:[^>"']|"[^"]*"|'[^']*')*>|[^<]+""", re.DOTALL)
_ATTRIBUTE_VALUE = re.compile(r""""[^"]*"|'[^']*'""")
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def respelled(data: bytes, host: dict[str, Any]) -> bytes:
    """A binary file stays as it is, and so do the names of JSON members and of XML elements and attributes."""
    encoding = _UTF_16.get(data[:2], "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return data
    if "\0" in text:
        return data

    def respell(words: str) -> str:
        return _respell(words, host)

    body = text.lstrip("\ufeff \t\r\n")
    if _is_json(body):
        text = _JSON_STRING.sub(lambda found: _json_string(found, respell), text)
    elif body.startswith("<?xml"):
        text = _XML_PART.sub(lambda found: _xml_part(found[0], respell), text)
    else:
        text = respell(text)
    return text.encode(encoding, errors="backslashreplace")


def _respell(text: str, host: dict[str, Any]) -> str:
    text = re.sub(re.escape(host["home"].rstrip("/")) + r"(?![\w-]|\.\w)", EXPORTED_HOME, text)
    if not host.get("hostname"):
        return text
    start, name = r"(?<![\w-])(?<!\w\.)", re.escape(host["hostname"]) + r"(?![\w-]|\.\w)"
    if host.get("user"):
        text = re.sub(f"{start}{re.escape(host['user'])}@{name}", "user@localhost", text)
    return re.sub(start + name, "localhost", text)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


def _json_string(found: re.Match[str], respell: Respell) -> str:
    is_member_name, value = found[2], json.loads(found[1])
    if is_member_name or respell(value) == value:
        return found[0]
    return json.dumps(respell(value), ensure_ascii=False)


def _xml_part(part: str, respell: Respell) -> str:
    if part.startswith("<?"):
        return part
    if part.startswith(("<!--", "<![")) or not part.startswith("<"):
        return respell(part)
    return _ATTRIBUTE_VALUE.sub(lambda found: respell(found[0]), part)
