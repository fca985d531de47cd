"""Reading an agent-env app's files through `data/get`, once they have settled."""

from __future__ import annotations

import time
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import REPLY_LIMIT
from reac.runtime.reading.json_text import exact_integer
from reac.runtime.reading.text import text_blocks
from reac.runtime.serving.reply import ServedHome, reply_contents
from reac.runtime.serving.web import fetch

READ_EVERY, SETTLED_AFTER, GIVE_UP_AFTER = 0.5, 3.0, 15.0


class OversizedHome(ServedHome):
    """An agent can bloat the app's files, so a reply past the limit is a verdict and not an error."""

    def locate(self, path: str) -> tuple[bytes, int]:
        raise Fail("limit", "is in a reply over the limit of 512 MiB")


def data_address(url: str, app: str | None) -> str:
    """Where the app answers: a child of the computer at `url`, or that environment itself."""
    import json

    card = json.loads(fetch(url + "/.well-known/agent-env.json"))
    children = card.get("children_environments")
    cards = children or [card]
    named = [child for child in cards if child.get("name") == app]
    if not named and children and (app is not None or len(children) > 1):
        names = ", ".join(str(child.get("name")) for child in cards)
        raise LookupError(f"{url} has no app named {app}; it has {names}")
    route: str = (named or cards)[0].get("url") or "/agentenv"
    return url + route


def read_files(address: str, timeout: float) -> tuple[dict[str, bytes], dict[str, Any]] | None:
    import json

    data = fetch(address, {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}, timeout)
    if len(data) > REPLY_LIMIT:
        return None
    reply = json.loads(data, parse_int=exact_integer)
    if not isinstance(reply, dict) or not reply.keys() & {"result", "error"}:
        raise ValueError(f"{address} did not answer data/get")
    return reply_contents(reply)


def settled_home(url: str, app: str | None, reply: str | None) -> ServedHome:
    """An app may save after the agent stops, so read until nothing has changed for a while."""
    import json
    import socket

    address = data_address(url.rstrip("/"), app)
    began = time.monotonic()
    contents = read_files(address, 120)
    changed = time.monotonic()
    while contents and time.monotonic() - changed < SETTLED_AFTER:
        left = began + GIVE_UP_AFTER - time.monotonic() - READ_EVERY
        if left <= 0:
            break
        time.sleep(READ_EVERY)
        try:
            latest = read_files(address, left)
        except ConnectionError as error:
            if isinstance(getattr(error.__cause__, "reason", error.__cause__), socket.timeout):
                break
            raise
        # As text, since NaN in a view never equals itself.
        if not latest or latest[0] != contents[0] or json.dumps(latest[1]) != json.dumps(contents[1]):
            contents, changed = latest, time.monotonic()
    return ServedHome(*contents, reply) if contents else OversizedHome({}, {}, reply)


def saved_home(path: str, reply: str | None) -> ServedHome:
    import json

    with open(path, "rb") as file:
        if file.seek(0, 2) > REPLY_LIMIT:
            return OversizedHome({}, {}, reply)
        file.seek(0)
        try:
            saved = json.loads("".join(text_blocks(file)), parse_int=exact_integer)
        except (Fail, ValueError):
            raise ValueError(f"{path} is not JSON; give a saved data/get reply or its state map") from None
    if not isinstance(saved, dict):
        raise TypeError(f"{path} is neither a data/get reply nor a state map")
    return ServedHome(*reply_contents(saved), reply)
