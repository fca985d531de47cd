"""What a harness runs on the agent's machine, by `python3 -c`: `calls.py CALL [FILE]`.

The request is a line of JSON, on stdin or in FILE, which is removed. So no code of ours is on the disk while the agent
works. It holds the `plan`, and the `sources` that the call needs, by file name. A state's archive may follow it.
"""

from __future__ import annotations

import json
import os
import sys
import types
from typing import IO, Any


def load(request: dict[str, Any], name: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(request["sources"][f"{name}.py"], f"{name}.py", "exec"), module.__dict__)  # noqa: S102
    return module


def plan_of(request: dict[str, Any]) -> dict[str, Any]:
    """Without a `uid`, the agent has the account that this runs as."""
    return {"uid": os.geteuid(), **request["plan"]}


def run_script(request: dict[str, Any], name: str) -> None:
    if name in request["sources"]:
        load(request, "machine").run_steps(plan_of(request), request["sources"][name].encode())


def start(request: dict[str, Any], seed: IO[bytes]) -> str:
    load(request, "machine").prepare(plan_of(request), seed)
    # tar's padding is still to be read, and the sender may be waiting on that.
    seed.read()
    run_script(request, "setup.py")
    return sys.executable


def solve(request: dict[str, Any], end: IO[bytes]) -> None:
    load(request, "machine").reach_end(request["plan"]["home"], request["removed"], end)


def grade(request: dict[str, Any], _: IO[bytes]) -> Any:
    plan, machine, verify = plan_of(request), load(request, "machine"), load(request, "verify")
    url, reply = request.get("url"), request.get("reply")
    if not url and not os.path.isdir(plan["home"]):
        return machine.ungraded(plan, "home", "missing", "the home is not a folder")
    script = request["sources"].get("collect.py")
    failure = machine.run_collectors(plan, script.encode()) if script else None
    if failure:
        return machine.ungraded(plan, "collect", "unreadable", failure)
    if url:
        return verify.grade_url(url, plan["outcome"], reply)
    return verify.grade(plan["home"], plan["outcome"], reply)


def teardown(request: dict[str, Any], _: IO[bytes]) -> None:
    run_script(request, "teardown.py")


def main(name: str, path: str | None = None) -> None:
    call = {"start": start, "solve": solve, "grade": grade, "teardown": teardown}[name]
    with open(path or sys.stdin.fileno(), "rb") as stream:
        if path:
            os.unlink(path)
        print(json.dumps(call(json.loads(stream.readline()), stream)))


if __name__ == "__main__":
    main(*sys.argv[1:])
