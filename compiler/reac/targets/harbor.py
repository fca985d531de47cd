"""The `harbor` target: a Harbor task for each wording, graded in a container of its own."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit

from reac.emit.environment import render
from reac.errors import Diagnostic
from reac.resources import PACKAGE
from reac.runtime.harness import outcome_of
from reac.targets.base import Bundle, File, Files, Options, Part, text_file
from reac.targets.container import (
    AGENT_UID,
    ContainerTask,
    container_tasks,
    image_warnings,
    json_file,
    program,
    unshippable,
)
from reac.targets.shipping import archive, state_entries
from reac.targets.wordings import Wording, wordings
from reac.task.model import Task
from reac.validate.loading import LoadedTask

HOOK = "python3 -I -S -B /reac/hooks.py"
HOOK_SECONDS = 1800.0


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    parts = {packed.task.name: _part(packed, options.abstention) for packed in container_tasks(tasks, options)}
    return Bundle(parts, warnings=[warning for loaded in tasks for warning in _warnings(loaded.task, options)])


def _part(packed: ContainerTask, abstention: bool) -> Part:
    shared = {
        "task.json": File(packed.task.origin.data),
        **_inside("environment", _environment(packed)),
        **_inside("tests", _tests(packed)),
        **_inside("solution", _solution(packed)),
    }
    files: dict[str, File] = {}
    for wording in wordings(packed.task):
        own = {
            "instruction.md": text_file(_instruction(wording.instruction(abstention))),
            "task.toml": text_file(tomlkit.dumps(_config(packed.task, wording))),
        }
        files |= _inside(wording.name, shared | own)
    return Part(files)


def _inside(folder: str, files: Files) -> dict[str, File]:
    return {f"{folder}/{name}": file for name, file in files.items()}


def _instruction(text: str) -> str:
    """Harbor drops leading comments that hold "canary", up to a blank line. So it is given one of ours to drop."""
    return f"<!-- canary -->\n\n{text}" if "canary" in text.partition("\n")[0].lower() else text


def _config(task: Task, wording: Wording) -> dict[str, Any]:
    """No hook names its user, which Prime Intellect's `verifiers` refuses; the image's is root."""
    hooks = ["collect", "teardown"] if task.teardown else ["collect"]
    timeout = task.budget.get("timeout_seconds")
    budget = {key.encode(errors="backslashreplace").decode(): value for key, value in task.budget.items()}
    return {
        "schema_version": "1.4",
        "artifacts": ["/reac/left"],
        "task": {"name": f"reac/{wording.name}"},
        "metadata": {"task": task.name, "style": wording.style, **({"budget": budget} if budget else {})},
        "agent": {"user": AGENT_UID, **({"timeout_sec": timeout} if timeout else {})},
        "environment": {
            # The one thing that Harbor runs before the agent, and whose failure fails the trial.
            "healthcheck": {"command": f"{HOOK} start", "timeout_sec": HOOK_SECONDS, "retries": 1},
            **({"env": {"REAC_APP_URL": "${REAC_APP_URL}"}} if task.endpoints else {}),
        },
        "verifier": {
            "environment_mode": "separate",
            "collect": [{"command": f"{HOOK} {hook}", "timeout_sec": HOOK_SECONDS} for hook in hooks],
        },
    }


def _environment(packed: ContainerTask) -> Files:
    files = packed.machine | {name: program(f"harbor/{name}") for name in ("hooks.py", "snapshot.py", "trajectory.py")}
    if packed.task.endpoints:
        for name, module in {"web.py": "serving/web.py", "limits.py": "limits.py"}.items():
            source = (PACKAGE / "runtime" / module).read_text(encoding="utf-8")
            files[name] = text_file(source.replace("from reac.runtime.", "from "))
    return _with_dockerfile(files, packed.image, "/reac", packed.plan["home"])


def _tests(packed: ContainerTask) -> Files:
    files = {
        "test.sh": _launcher("/tests/score.py"),
        "score.py": program("harbor/score.py"),
        "snapshot.py": program("harbor/snapshot.py"),
        "plan.json": packed.machine["plan.json"],
        "verify.py": packed.verifier,
    }
    return _with_dockerfile(files, packed.image, "/tests", "/tests")


def _solution(packed: ContainerTask) -> Files:
    """None without the end state's bytes, or where the state is an app's, which only the app can change."""
    end = packed.loaded.states.end
    if end is None or packed.task.endpoints or unshippable(end):
        return {}
    entries = state_entries(end)
    kept = {entry.path for entry in entries}
    removed = [entry.path for entry in packed.seed if entry.path not in kept]
    return {
        "solve.sh": _launcher("/solution/solve.py"),
        "solve.py": program("harbor/solve.py"),
        "machine.py": packed.machine["machine.py"],
        "plan.json": json_file({"home": packed.plan["home"], "removed": removed, "reply": _end_reply(packed.loaded)}),
        "end.tar": File(archive(entries)),
    }


def _end_reply(loaded: LoadedTask) -> str | None:
    reply, expect = loaded.states.replies.get("end"), loaded.task.expect
    return (
        reply
        if expect == "act" or outcome_of(reply, loaded.task.outcome_words) == expect
        else f"{expect.upper()}: {reply or ''}"
    )


def _launcher(script: str) -> File:
    return text_file(render("harbor/run.sh.jinja", script=script), executable=True)


def _with_dockerfile(files: dict[str, File], image: str, folder: str, workdir: str) -> Files:
    if not re.fullmatch(r"[\w./-]+", workdir, re.ASCII):
        workdir = '"' + re.sub(r'[\\"$]', r"\\\g<0>", workdir) + '"'
    dockerfile = render("harbor/Dockerfile.jinja", image=image, files=sorted(files), folder=folder, workdir=workdir)
    return files | {"Dockerfile": text_file(dockerfile)}


def _warnings(task: Task, options: Options) -> Iterator[Diagnostic]:
    yield from image_warnings(task, options)
    if "max_turns" in task.budget:
        message = "a Harbor task cannot limit turns, so this travels as metadata"
        fix = f"pass it to an agent that takes it: harbor run --ak max_turns={task.budget['max_turns']}"
        yield task.origin.diagnostic(("budget", "max_turns"), message, fix, severity="warning")
    if task.reads_reply:
        message = "Harbor gives the reply only in the agent's trajectory.json; an agent that keeps none has no reply"
        yield task.origin.diagnostic(("expect",), message, "run it with an agent that writes ATIF", severity="warning")
