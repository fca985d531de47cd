"""The oracle: turns the seed into the end state, and gives the expected reply."""

import json
import sys
from pathlib import Path

# Python is started isolated, without this folder on its path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

import machine

HERE = Path(__file__).resolve().parent


def main() -> None:
    plan = json.loads((HERE / "plan.json").read_bytes())
    with open(HERE / "end.tar", "rb") as end:
        machine.reach_end(plan["home"], plan["removed"], end)
    if plan["reply"] is not None:
        trajectory = {
            "schema_version": "ATIF-v1.6",
            "session_id": "oracle",
            "agent": {"name": "oracle", "version": "1.0.0"},
            "steps": [{"step_id": 1, "source": "agent", "message": plan["reply"]}],
        }
        Path("/logs/agent/trajectory.json").write_text(json.dumps(trajectory))


if __name__ == "__main__":
    main()
