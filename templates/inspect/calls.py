"""What the task module runs in the sandbox, by `python3 -c`.

The request is a line of JSON on stdin, so no code of ours is ever on the agent's disk. The seed's archive follows it.
"""

from __future__ import annotations

import json
import os
import sys
import types
from typing import Any


def load(name: str, source: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, f"{name}.py", "exec"), module.__dict__)  # noqa: S102
    return module


def start(request: dict[str, Any]) -> str:
    machine = load("machine", request["source"])
    machine.prepare(request["plan"], sys.stdin.buffer)
    # tar's padding is still to be read, and the sender may be waiting on that.
    sys.stdin.buffer.read()
    if request["script"]:
        machine.run_steps(request["plan"], request["script"].encode())
    return sys.executable


def teardown(request: dict[str, Any]) -> None:
    load("machine", request["source"]).run_steps(request["plan"], request["script"].encode())


def grade(request: dict[str, Any]) -> Any:
    """None if the agent has done away with the home."""
    verify = load("verify", request["source"])
    home, outcome = request["plan"]["home"], request["plan"]["outcome"]
    if request["url"]:
        return verify.grade_url(request["url"], outcome, request["reply"])
    return verify.grade(home, outcome, request["reply"]) if os.path.isdir(home) else None


if __name__ == "__main__":
    call = {"start": start, "teardown": teardown, "grade": grade}[sys.argv[1]]
    print(json.dumps(call(json.loads(sys.stdin.buffer.readline()))))
