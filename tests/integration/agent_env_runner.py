"""Running the real agent-env with no Docker or model, and with all of its state in a scratch folder."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

_SUMMARY = re.compile(r"^  tasks/(\S+)\.json v\d+: (passed|scored below 1|failed|unscored)(.*)$", re.MULTILINE)
_READ_INSTANCES = """
import json, sys
from agent_env.store.routing import enable_namespace_routing
from agent_env.task.store import get_task_instance_store
enable_namespace_routing()
found = [get_task_instance_store().get(name) for name in sys.argv[1:]]
print(json.dumps([[(i.context or {}).get("metadata") or {}, i.error] for i in found]))
"""
_CONFIG = """
[envs]
impls = ["agent_env_plugins:RunningApp"]
[task_steps]
impls = [
    "agent_env_plugins:Skipped",
    "agent_env_plugins:StartRecording",
    "agent_env_plugins:EndRecording",
    "agent_env_plugins:ScriptedAgent",
]
"""


@dataclass(frozen=True)
class Run:
    """`summary` is the rest of the task's summary line; `metadata` and `error` are from its stored instance."""

    outcome: str
    summary: str
    metadata: dict
    error: str | None

    @property
    def verifications(self):
        return self.metadata.get("verifications", {})


class AgentEnv:
    """`environment` is for any process that starts agent-env. Without `plugins` it is the stock release."""

    def __init__(self, scratch, *, plugins=False):
        tools = scratch / "bin"
        tools.mkdir(parents=True)
        # A local sandbox's teardown calls docker, which must not reach a real daemon.
        (tools / "docker").write_text("#!/bin/sh\n")
        (tools / "docker").chmod(0o755)
        (scratch / "config.toml").write_text(_CONFIG if plugins else "")
        self.scratch = scratch
        self.environment = {
            "PATH": f"{tools}:{Path(sys.executable).parent}:/usr/bin:/bin",
            "HOME": str(scratch),
            "XDG_STATE_HOME": str(scratch / "state"),
            "AGENT_ENV_LOCAL_SANDBOX_DIR": str(scratch / "sandboxes"),
            "AGENT_ENV_CONFIG": str(scratch / "config.toml"),
            "PYTHONPATH": str(Path(__file__).parent),
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "LITELLM_BASE_URL": "http://127.0.0.1:1",
            "LITELLM_API_KEY": "unused",
            "DO_NOT_TRACK": "1",
        }

    def call(self, *arguments):
        return self._start(Path(sys.executable).with_name("agent-env"), *arguments)

    def run(self, bundle, *tasks):
        """Each task's `Run`, by name."""
        done = self.call("run", bundle, *(f"--task={task}" for task in tasks))
        lines = _SUMMARY.findall(done.stdout)
        assert {name for name, _, _ in lines} == set(tasks), done.stdout + done.stderr
        ids = re.findall(r", instance (\S+)$", done.stdout, re.MULTILINE)
        stored = self._start(sys.executable, "-c", _READ_INSTANCES, *ids)
        assert stored.returncode == 0, stored.stderr
        instances = json.loads(stored.stdout)
        return {name: Run(*line, *instance) for (name, *line), instance in zip(lines, instances, strict=True)}

    def _start(self, *command):
        return subprocess.run(
            command, env=self.environment, cwd=self.scratch, capture_output=True, text=True, timeout=500, check=False
        )


def script_agent(bundle, task, name, script="true", reply="Done."):
    """Add the task `name`: the compiled `task`, with a shell script in the agent's place. Needs the plugins."""
    steps = json.loads((bundle / "tasks" / f"{task}.json").read_bytes())
    for step in steps:
        step.pop("exposed_ports", None)
        if step["type"] in ("deploy_agent", "install_agent", "add_skills"):
            step["type"] = "skipped"
        elif step["type"] == "prompt_agent":
            step.update(type="scripted_agent", script=script, reply=reply)
    (bundle / "tasks" / f"{name}.json").write_text(json.dumps(steps))
    return name


def attach_app(bundle, app, url):
    """Give the bundle an environment `app` that is the server at `url`. Needs the plugins."""
    (bundle / "envs" / app).mkdir(parents=True)
    (bundle / "envs" / app / "env.toml").write_text(f'type = "running_app"\nurl = "{url}"\n')
