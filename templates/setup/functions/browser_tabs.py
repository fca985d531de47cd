"""The open tabs of a Chrome or Chromium that was started with --remote-debugging-port."""

from __future__ import annotations

import contextlib
import html
import http.client
import json
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

SCHEMA = {"properties": {"port": {"type": "integer", "minimum": 1, "maximum": 65535}}}
HOST = "127.0.0.1"
HANDSHAKE = (
    "GET /devtools/page/{page} HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
QUESTION = b'{"id":1,"method":"Runtime.evaluate","params":{"expression":"document.hidden"}}'


def list_pages(port: int) -> list[dict[str, str]]:
    """The most recently used or opened first."""
    with contextlib.closing(http.client.HTTPConnection(HOST, port, timeout=10)) as connection:
        connection.request("GET", "/json/list")
        targets = json.loads(connection.getresponse().read(16 << 20))
    return [target for target in targets if target["type"] == "page" and not target["url"].startswith("devtools:")]


def is_hidden(port: int, page: str) -> bool | None:
    """Only the page can tell, over a WebSocket. None if it does not answer, as while it shows a dialog."""
    try:
        with socket.create_connection((HOST, port), timeout=5) as connection, connection.makefile("rb") as replies:
            connection.sendall(HANDSHAKE.format(page=quote(page), host=HOST, port=port).encode())
            while replies.readline().strip():
                pass
            # One text frame, with a mask of zeros.
            connection.sendall(struct.pack("!BBI", 0x81, 0x80 | len(QUESTION), 0) + QUESTION)
            _, length = struct.unpack("!BB", replies.read(2))
            return bool(json.loads(replies.read(length))["result"]["result"]["value"])
    except (OSError, ValueError, LookupError, struct.error):
        return None


def describe(page: dict[str, str], is_active: bool) -> dict[str, Any]:
    parts = urlsplit(page["url"])
    return {
        "url": page["url"],
        # The list escapes a title as HTML.
        "title": html.unescape(page["title"]),
        "host": parts.hostname or "",
        "path": unquote(parts.path),
        "query": dict(parse_qsl(parts.query, keep_blank_values=True)),
        "active": is_active,
    }


def run(home: Path, port: int = 9222) -> dict[str, Any]:
    pages = list_pages(port)
    with ThreadPoolExecutor(32) as pool:
        hidden = list(pool.map(lambda page: is_hidden(port, page["id"]), pages))
    # A tab opened in the background heads the list too, so one that is shown goes first, and then one that may be.
    rank = {False: 0, None: 1, True: 2}
    front = min(range(len(pages)), key=lambda index: rank[hidden[index]], default=None)
    tabs = [describe(page, index == front) for index, page in enumerate(pages)]
    return {"active": None if front is None else tabs[front], "tabs": sorted(tabs, key=lambda tab: tab["url"])}
