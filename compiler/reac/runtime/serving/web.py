"""HTTP requests to the app under test. One that fails is an error, never a verdict."""

from __future__ import annotations

import sys
from typing import Any, Mapping

from reac.runtime.limits import REPLY_LIMIT


def granted_headers(url: str) -> dict[str, str]:
    """The control token that agent-env granted this run, if we run inside a release that has one."""
    request_headers = getattr(sys.modules.get("agentenv_protocol.client"), "request_headers", None)
    return dict(request_headers(url)) if request_headers else {}


def fetch(url: str, body: Any = None, timeout: float = 120, if_404: bytes | None = None) -> bytes:
    # Importing these takes longer than grading a folder.
    import json
    import urllib.error
    import urllib.request

    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"the app's address must start with http:// or https://: {url}")
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode())
    if body is not None:
        request.add_header("Content-Type", "application/json")
    for name, value in granted_headers(url).items():
        # A redirect to another address must not carry the token.
        request.add_unredirected_header(name, value)
    try:
        with urllib.request.urlopen(request, timeout=timeout) as response:
            data: bytes = response.read(REPLY_LIMIT + 1)
            if len(data) <= REPLY_LIMIT and response.length:
                raise ConnectionError("the reply was cut short")
            return data
    except urllib.error.HTTPError as error:
        if error.code == 404 and if_404 is not None:
            return if_404
        raise ConnectionError(f"{url} answered {error.code}") from None
    except OSError as error:
        raise ConnectionError(f"cannot reach {url}: {getattr(error, 'reason', error)}") from error


def fetch_endpoints(url: str, endpoints: Mapping[str, Mapping[str, tuple[str, str | None]]]) -> dict[str, bytes]:
    """Each file as a JSON object of the bodies of its GETs, which are left as they came for the checks to read."""
    import json

    files = {}
    for path, members in endpoints.items():
        fields = []
        for key, (route, if_404) in members.items():
            body = fetch(url.rstrip("/") + route, if_404=None if if_404 is None else if_404.encode())
            body = body[3 if body[:3] == b"\xef\xbb\xbf" else 0 :]
            try:
                # One over the limit is left for the checks to fail.
                if len(body) <= 64 << 20:
                    json.loads(body.decode(), parse_int=str)
            except RecursionError:
                pass
            except ValueError:
                raise ValueError(f"{route} did not answer with JSON") from None
            fields.append(json.dumps(key).encode() + b": " + body)
        files[path] = b"{" + b", ".join(fields) + b"}"
    return files
