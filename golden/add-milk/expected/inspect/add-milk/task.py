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
TOOL_SECONDS = 300
CALL_SECONDS = 1800
# Each wording's name, its style and all that the agent is told.
WORDINGS = [
    ["add-milk", "base", "Add buy milk to my to-do list and save it."],
]


def folder_of(state):
    return HERE


async def call(state, session, name, files, data=b"", **fields):
    """Run a function of calls.py in the sandbox, as root where the agent is not. It is sent those files that exist."""
    paths = [folder_of(state) / file for file in ("calls.py", "machine.py", *files)]
    sources = {path.name: path.read_text(encoding="utf-8") for path in paths if path.exists()}
    command = [session["python"], "-I", "-S", "-c", sources.pop("calls.py"), name]
    message = json.dumps({"plan": session["plan"], "sources": sources, **fields}).encode() + b"\n" + data
    done = await sandbox().exec(
        command, input=message, cwd="/", user=session["user"], timeout=CALL_SECONDS, timeout_retry=False
    )
    if not done.success:
        raise RuntimeError(f"{name} failed in the sandbox: {done.stderr.strip()}")
    return json.loads(done.stdout)


async def open_session(state):
    """The local sandbox is the host itself, so there the home is its scratch folder and no account is made."""
    plan = json.loads((folder_of(state) / "plan.json").read_bytes())
    plan["uid"] = int((await sandbox().exec(["id", "-u"], cwd="/")).stdout)
    try:
        folder = sandbox().as_type(LocalSandboxEnvironment).directory.name
    except TypeError:
        return {"python": "python3", "user": "root" if plan["uid"] else None, "plan": plan}
    return {"python": "python3", "user": None, "plan": {**plan, "home": folder, "account_home": folder}}


@solver
def lay_out_seed():
    async def solve(state, generate):
        session = await open_session(state)
        seed = (folder_of(state) / "seed.tar").read_bytes()
        # Found before the agent can put another python3 on the PATH.
        python = await call(state, session, "start", ["setup.py"], seed)
        state.store.set("reac", {**session, "python": python})
        return state

    return solve


async def tear_down(state):
    session = state.store.get("reac")
    if session and (folder_of(state) / "teardown.py").exists():
        await call(state, session, "teardown", ["teardown.py"])


@scorer(metrics=[accuracy(), stderr()])
def verify(url=None):
    async def score(state, target):
        session = state.store.get("reac")
        if session is None:
            raise RuntimeError("the set-up did not finish")
        reply = state.output.completion or None
        app = url if session["plan"]["endpoints"] else None
        result = await call(state, session, "grade", ["collect.py", "verify.py"], reply=reply, url=app)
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
