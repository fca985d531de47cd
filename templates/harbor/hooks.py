"""What Harbor runs as root in the agent's container: `start` before the agent; `collect` and `teardown` after it."""

from __future__ import annotations

import http.client
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

# Python is started isolated, without this folder on its path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

import machine
import snapshot
import trajectory

HERE = Path(__file__).resolve().parent
LEFT = HERE / "left"


def leave_record(plan: dict[str, Any], **facts: str) -> None:
    """By a rename, so that an agent who fills the disk does not leave the verifier without one."""
    (LEFT / "record.part").write_text(json.dumps({"home": plan["home"], "paths": plan["paths"], **facts}))
    (LEFT / "record.part").rename(LEFT / "record.json")


def start(plan: dict[str, Any]) -> None:
    HERE.chmod(0o700)
    with open(HERE / "seed.tar", "rb") as seed:
        machine.prepare(plan, seed)
    try:
        if (HERE / "setup.py").exists():
            machine.run_steps(plan, (HERE / "setup.py").read_bytes())
    except SystemExit as failure:
        # Harbor does not show a healthcheck's output.
        Path("/logs/verifier/setup.txt").write_text(f"{failure}\n", encoding="utf-8")
        raise
    LEFT.mkdir(exist_ok=True)
    leave_record(plan)


def collect_endpoints(plan: dict[str, Any]) -> None:
    import web  # type: ignore[import-not-found]

    leave_record(plan, error="the app did not answer in time")
    try:
        files = web.fetch_endpoints(os.environ.get("REAC_APP_URL", ""), plan["endpoints"])
    except (OSError, ValueError, http.client.HTTPException) as error:
        leave_record(plan, error=str(error))
        return
    with tempfile.TemporaryDirectory() as folder:
        home = os.path.realpath(folder)
        for path, data in files.items():
            Path(home, path).parent.mkdir(parents=True, exist_ok=True)
            Path(home, path).write_bytes(data)
        leave_record(plan, home=home)
        snapshot.pack(home, [""], str(LEFT / "files.tar.gz"))


def collect(plan: dict[str, Any]) -> None:
    for place in LEFT.iterdir():
        if place.name != "record.json":
            machine.remove(place)
    if plan["reads_reply"]:
        (LEFT / "reply.json").write_text(json.dumps(trajectory.last_reply("/logs/agent")))
    if (HERE / "collect.py").exists():
        failure = machine.run_collectors(plan, (HERE / "collect.py").read_bytes())
        if failure:
            leave_record(plan, collect_failure=failure)
            return
    if plan["endpoints"]:
        collect_endpoints(plan)
        return
    home = os.path.realpath(plan["home"])
    leave_record(plan, home=home)
    snapshot.pack(home, plan["paths"], str(LEFT / "files.tar.gz"))


def teardown(plan: dict[str, Any]) -> None:
    machine.run_steps(plan, (HERE / "teardown.py").read_bytes())


if __name__ == "__main__":
    hook = {"start": start, "collect": collect, "teardown": teardown}[sys.argv[1]]
    hook(json.loads((HERE / "plan.json").read_bytes()))
