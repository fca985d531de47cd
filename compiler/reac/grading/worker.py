"""What a worker runs. It travels as a script or as text, so it imports the standard library alone."""

from __future__ import annotations

import errno
import json
import os
import pickle
import stat
import sys
import time
import types
from collections.abc import Callable, Sequence
from typing import Any


def load_verifier(source: str, digest: str) -> Callable[..., dict[str, Any]]:
    # sys.modules is the one cache that outlives this module, which a Dask worker executes anew for each batch.
    name = f"reac_verifier_{digest}"
    if name not in sys.modules:
        module = types.ModuleType(name)
        exec(compile(source, "verify.py", "exec"), module.__dict__)
        sys.modules[name] = module
    grade: Callable[..., dict[str, Any]] = sys.modules[name].grade
    return grade


def read_ending(home: bytes) -> tuple[str, str | None]:
    """The outcome and the reply, from <rollout>.json."""
    path = home + b".json"
    try:
        mode = os.lstat(path).st_mode
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENAMETOOLONG):
            raise
        return "act", None
    if stat.S_ISDIR(mode):
        return "act", None
    try:
        if not os.path.isfile(path):
            raise ValueError("it is not a regular file")
        with open(path, "rb") as file:
            ending = json.loads(file.read())
        if not isinstance(ending, dict):
            raise ValueError("it is not a JSON object")
        outcome, reply = ending.get("outcome"), ending.get("reply")
        if outcome not in (None, "act", "clarify", "stop", "auto"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {json.dumps(outcome)[:60]}")
        if not isinstance(reply, (str, type(None))):
            raise ValueError("the reply is not a string")
    except ValueError as error:
        wanted = '{"outcome": "act", "reply": "..."}'
        raise ValueError(f"{text_of(os.path.basename(path))}: {error}; wanted {wanted}") from None
    return outcome or "act", reply


def text_of(name: bytes) -> str:
    return name.decode(errors="surrogateescape")


def row_line(labels: dict[str, Any], rollout: str, result: dict[str, Any]) -> bytes:
    return json.dumps({"task": labels["task"], "rollout": rollout, **result, **labels}).encode() + b"\n"


def error_text(error: Exception) -> str:
    """Bad input explains itself. Anything else is a bug, which its class helps to find."""
    return str(error) if isinstance(error, (OSError, ValueError)) else f"{type(error).__name__}: {error}"


def error_result(message: str) -> dict[str, Any]:
    return {"passed": None, "score": None, "checks": [], "error": message}


def grade_batch(
    source: str, labels: dict[str, Any], folder: bytes, names: Sequence[bytes]
) -> tuple[bytes, list[bool | None], float]:
    """The rows, their verdicts and the seconds that they took. It raises only if nothing could be graded."""
    grade = load_verifier(source, labels["verifier"])
    if not os.path.isdir(folder):
        raise NotADirectoryError(f"it cannot see {text_of(folder)}; every worker needs the rollouts at that path")
    lines, verdicts = [], []
    start = time.perf_counter()
    for name in names:
        home = os.path.join(folder, name)
        try:
            result = grade(os.fsdecode(home), *read_ending(home))
        except Exception as error:
            result = error_result(error_text(error))
        lines.append(row_line(labels, text_of(name), result))
        verdicts.append(result["passed"])
    return b"".join(lines), verdicts, time.perf_counter() - start


def serve() -> None:
    """Answer batches until the parent closes the pipe, or dies."""
    while True:
        try:
            batch = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        try:
            answer: object = grade_batch(*batch)
        except Exception as error:
            answer = error_text(error)
        try:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    serve()
