"""The Inspect task add-milk, compiled by reac 0.1.0 from task.json. Edit that file, not this one."""

import json
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, accuracy, scorer, stderr
from inspect_ai.solver import generate, solver, use_tools
from inspect_ai.tool import bash
from inspect_ai.util import sandbox
from inspect_ai.util._sandbox.local import LocalSandboxEnvironment

HERE = Path(__file__).resolve().parent
# Each wording's name, its style and all that the agent is told.
WORDINGS = [
    ["add-milk", "base", "Add buy milk to my to-do list and save it."],
]
TOOL_SECONDS = 300
CALL_SECONDS = 1800


def source(name):
    return (HERE / name).read_text(encoding="utf-8")


def steps(name):
    return {"source": source("machine.py"), "script": source(name) if (HERE / name).exists() else None}


async def call(session, name, request, data=b""):
    """Run a function of calls.py in the sandbox, as root where the agent is not."""
    command = [session["python"], "-I", "-S", "-c", source("calls.py"), name]
    message = json.dumps({"plan": session["plan"], **request}).encode() + b"\n" + data
    done = await sandbox().exec(
        command, input=message, cwd="/", user=session["user"], timeout=CALL_SECONDS, timeout_retry=False
    )
    if not done.success:
        raise RuntimeError(f"{name} failed in the sandbox: {done.stderr.strip()}")
    return json.loads(done.stdout)


async def open_session():
    """The local sandbox is the host itself, so there the home is its scratch folder and no account is made."""
    plan = {**json.loads(source("plan.json")), "uid": int((await sandbox().exec(["id", "-u"], cwd="/")).stdout)}
    try:
        folder = sandbox().as_type(LocalSandboxEnvironment).directory.name
    except TypeError:
        return {"python": "python3", "user": "root" if plan["uid"] else None, "plan": plan}
    return {"python": "python3", "user": None, "plan": {**plan, "home": folder, "account_home": folder}}


@solver
def lay_out_seed():
    async def solve(state, generate):
        session = await open_session()
        # Found before the agent can put another python3 on the PATH.
        python = await call(session, "start", steps("setup.py"), (HERE / "seed.tar").read_bytes())
        state.store.set("reac", {**session, "python": python})
        return state

    return solve


async def tear_down(state):
    session = state.store.get("reac")
    if session and (HERE / "teardown.py").exists():
        await call(session, "teardown", steps("teardown.py"))


@scorer(metrics=[accuracy(), stderr()])
def verify(url=None):
    async def score(state, target):
        session = state.store.get("reac")
        if session is None:
            raise RuntimeError("the set-up did not finish")
        reply = state.output.completion or None
        result = await call(session, "grade", {"source": source("verify.py"), "reply": reply, "url": url})
        if result is None:
            return Score(value=0.0, answer=reply, explanation="FAIL home: the home is not a folder")
        lines = [f"{'ok  ' if row['result'] else 'FAIL'} {row['id']}: {row['description']}" for row in result["checks"]]
        return Score(value=result["score"], answer=reply, explanation="\n".join(lines), metadata=result)

    return score


@task(name="add-milk")
def compiled_task():
    return Task(
        dataset=[Sample(id=name, input=text, metadata={"style": style}) for name, style, text in WORDINGS],
        setup=lay_out_seed(),
        solver=[use_tools(bash(timeout=TOOL_SECONDS)), generate()],
        scorer=verify(),
        cleanup=tear_down,
        sandbox=("docker", str(HERE / "compose.yaml")),
        time_limit=None,
        turn_limit=None,
        metadata={"budget": {}},
    )
