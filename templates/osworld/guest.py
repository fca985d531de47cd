"""What an example runs on OSWorld's guest, by `python3 -c`: `guest.py (start | grade) FOLDER`.

Earlier steps have put the request in FOLDER/request, gzipped and in base64. It is that of calls.py, which is among its
sources. OSWorld ignores a command's failure, so a call that has worked leaves FOLDER/done, and any other its reason.
"""

from __future__ import annotations

import base64
import contextlib
import gzip
import io
import json
import sqlite3
import sys
import types
from pathlib import Path
from typing import IO, Any


def take_request(folder: Path) -> tuple[dict[str, Any], IO[bytes]]:
    """The request, and the archive that follows it. The agent must not find it."""
    packed = base64.b64decode((folder / "request").read_bytes())
    (folder / "request").unlink()
    stream: Any = gzip.open(io.BytesIO(packed))  # noqa: SIM115
    return json.loads(stream.readline()), stream


def start(calls: Any, request: dict[str, Any], seed: IO[bytes], folder: Path) -> None:
    calls.start(request, seed)
    if request["guards"]:
        # The guest's image has files of its own, and one in a guarded folder would fail every agent.
        for row in calls.load(request, "verify").grade(request["plan"]["home"])["checks"]:
            if row["id"] in request["guards"] and not row["result"]:
                raise SystemExit(f"the guard {row['id']} fails before the agent has started: {row['description']}")
    (folder / "done").touch()


def grade(calls: Any, request: dict[str, Any], rest: IO[bytes], folder: Path) -> None:
    result = calls.grade(request, rest)
    with contextlib.closing(sqlite3.connect(folder / "score.sqlite")) as database, database:
        database.execute("CREATE TABLE result (score REAL, json TEXT)")
        database.execute("INSERT INTO result VALUES (?, ?)", (result["score"], json.dumps(result)))
    (folder / "done").touch()
    print(json.dumps(result), flush=True)
    calls.teardown(request, rest)


def main(name: str, folder: Path) -> None:
    try:
        request, rest = take_request(folder)
        calls = types.ModuleType("calls")
        exec(compile(request["sources"]["calls.py"], "calls.py", "exec"), vars(calls))  # noqa: S102
        {"start": start, "grade": grade}[name](calls, request, rest, folder)
    except (Exception, SystemExit) as error:
        reason = str(error) if isinstance(error, SystemExit) else f"{type(error).__name__}: {error}"
        (folder / "reason").write_text(ascii(f"{name} failed: {reason}"))
        raise


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
