"""A taskset for Prime Intellect's `verifiers`, written by reac. Each folder in tasks/ holds a compiled task."""

# verifiers is installed only where this runs.
# mypy: disable-error-code="import-not-found, misc, untyped-decorator"

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import verifiers.v1 as vf
from verifiers.v1.task import task_key

__all__ = ["ReacTaskset"]

TASKS = Path(__file__).resolve().parent / "tasks"


class ReacData(vf.TaskData):
    task: str
    style: str
    max_turns: int | None = None


class ReacTask(vf.Task[ReacData]):
    @property
    def hash(self) -> str:
        """Without the account, which depends on the runtime."""
        return str(task_key(self.data.model_dump(mode="json", exclude_none=True, exclude={"agent_user"})))

    def read(self, name: str) -> bytes:
        return TASKS.joinpath(self.data.task, name).read_bytes()

    def has(self, name: str) -> bool:
        return TASKS.joinpath(self.data.task, name).exists()

    def plan(self, runtime: vf.Runtime) -> dict[str, Any]:
        """The subprocess runtime is the host itself, so there the home is its scratch folder."""
        plan: dict[str, Any] = json.loads(self.read("plan.json"))
        if runtime.type == "subprocess":
            plan["home"] = plan["account_home"] = runtime.info.id
        if not runtime.supports_user:
            del plan["uid"]
        return plan

    async def call(self, runtime: vf.Runtime, name: str, files: list[str], data: bytes = b"", **fields: Any) -> Any:
        """Run a function of calls.py in the runtime. It is sent those of the files that exist."""
        sources = {file: self.read(file).decode() for file in ("machine.py", *files) if self.has(file)}
        request = {"plan": self.plan(runtime), "sources": sources, **fields}
        # A runtime gives a command no stdin.
        path = f"/tmp/reac-{uuid.uuid4().hex}"
        await runtime.write(path, json.dumps(request).encode() + b"\n" + data)
        done = await runtime.run(["python3", "-I", "-S", "-c", self.read("calls.py").decode(), name, path], {})
        if done.exit_code:
            raise RuntimeError(f"{name} failed in the runtime: {done.stderr.strip()[-2000:]}")
        return json.loads(done.stdout)

    def app_url(self) -> str | None:
        if not json.loads(self.read("plan.json"))["endpoints"]:
            return None
        if not os.environ.get("REAC_APP_URL"):
            raise ValueError("this task reads an app; set REAC_APP_URL to its address, as the runtime sees it")
        return os.environ["REAC_APP_URL"]

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        self.app_url()
        await self.call(runtime, "start", ["setup.py"], self.read("seed.tar"))
        # verifiers looks the account up after this hook, and fails a rollout whose runtime has no accounts.
        account = self.plan(runtime)["account"] if runtime.supports_user else None
        self.data: ReacData = self.data.model_copy(update={"agent_user": account})

    @vf.stop
    async def max_turns(self, trace: vf.Trace) -> bool:
        return self.data.max_turns is not None and trace.num_turns >= self.data.max_turns

    @vf.reward(weight=1.0)
    async def verify(self, trace: vf.Trace, runtime: vf.Runtime) -> float:
        if runtime.type == "subprocess" and not os.path.isdir(runtime.info.id):
            # The agent removed the home, and no command can start without it.
            return 0.0
        reply = trace.last_reply or None
        result = await self.call(runtime, "grade", ["collect.py", "verify.py"], reply=reply, url=self.app_url())
        # Rewards are summed, so the checks are metrics.
        trace.record_metrics({f"check/{row['id']}": float(row["result"]) for row in result["checks"]})
        trace.info["reac"] = result
        if self.has("teardown.py"):
            try:
                await self.call(runtime, "teardown", ["teardown.py"])
            except RuntimeError as failure:
                trace.info["teardown_failure"] = str(failure)
        return float(result["score"])

    async def validate(self, runtime: vf.Runtime) -> bool | None:
        """Whether the end state passes. Its collected files are taken as they are."""
        solution = json.loads(self.read("about.json"))["solution"]
        if solution is None:
            return None
        await self.call(runtime, "solve", [], self.read("end.tar"), removed=solution["removed"])
        result = await self.call(runtime, "grade", ["verify.py"], reply=solution["reply"])
        return bool(result["passed"])


class ReacTaskset(vf.Taskset[ReacTask, vf.TasksetConfig]):
    def load(self) -> Iterator[ReacTask]:
        for path in sorted(TASKS.glob("*/about.json")):
            about = json.loads(path.read_bytes())
            plan = json.loads(path.with_name("plan.json").read_bytes())
            for name, style, prompt in about["wordings"]:
                data = ReacData(
                    id=name,
                    name=name,
                    prompt=prompt,
                    task=plan["name"],
                    style=style,
                    image=about["image"],
                    workdir=plan["home"],
                    max_turns=about["budget"].get("max_turns"),
                    timeout=vf.TaskTimeout(agent=about["budget"].get("timeout_seconds")),
                )
                yield ReacTask(data, self.config.task)
