"""The `harbor` target: a Harbor task for each wording, graded in a container of its own."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit

from reac.emit.environment import render
from reac.errors import Diagnostic
from reac.resources import PACKAGE
from reac.targets.base import Bundle, File, Files, Options, Part, inside, text_file
from reac.targets.container import (
    AGENT_UID,
    ContainerTask,
    container_tasks,
    image_warnings,
    json_file,
    program,
    solution_of,
)
from reac.targets.reading import reads_modes
from reac.targets.wordings import Wording, loggable, wordings
from reac.task.model import Task, Value, walk
from reac.validate.loading import LoadedTask

HOOK = "python3 -I -S -B /reac/hooks.py"
HOOK_SECONDS = 1800.0


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    packed_tasks = container_tasks(tasks, options, _link_problems)
    parts = {packed.task.name: _part(packed, options.abstention) for packed in packed_tasks}
    return Bundle(parts, warnings=[warning for loaded in tasks for warning in _warnings(loaded.task, options)])


def _part(packed: ContainerTask, abstention: bool) -> Part:
    shared = {
        "task.json": File(packed.task.origin.data),
        **inside("environment", _environment(packed)),
        **inside("tests", _tests(packed)),
        **inside("solution", _solution(packed)),
    }
    files: dict[str, File] = {}
    for wording in wordings(packed.task):
        own = {
            "instruction.md": text_file(_instruction(wording.instruction(abstention))),
            "task.toml": text_file(tomlkit.dumps(_config(packed.task, wording))),
        }
        files |= inside(wording.name, shared | own)
    return Part(files)


def _instruction(text: str) -> str:
    """Harbor drops leading comments that hold "canary", up to a blank line. So it is given one of ours to drop."""
    first_line, _, _ = text.partition("\n")
    return f"<!-- canary -->\n\n{text}" if "canary" in first_line.lower() else text


def _config(task: Task, wording: Wording) -> dict[str, Any]:
    """task.toml. The hooks run as the image's user, who is root."""
    metadata: dict[str, Any] = {"task": task.name, "style": wording.style}
    if task.budget:
        metadata["budget"] = {loggable(key): value for key, value in task.budget.items()}
    agent = {"user": AGENT_UID}
    if timeout := task.budget.get("timeout_seconds"):
        agent["timeout_sec"] = timeout
    # The healthcheck is the one thing that Harbor runs before the agent, and whose failure fails the trial.
    environment: dict[str, Any] = {"healthcheck": {**_hook("start"), "retries": 1}}
    if task.endpoints:
        environment["env"] = {"REAC_APP_URL": "${REAC_APP_URL}"}
    hooks = ["collect", "teardown"] if task.teardown else ["collect"]
    return {
        "schema_version": "1.4",
        "artifacts": ["/reac/left"],
        "task": {"name": f"reac/{wording.name}"},
        "metadata": metadata,
        "agent": agent,
        "environment": environment,
        "verifier": {"environment_mode": "separate", "collect": [_hook(name) for name in hooks]},
    }


def _hook(name: str) -> dict[str, Any]:
    return {"command": f"{HOOK} {name}", "timeout_sec": HOOK_SECONDS}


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
        "machine.py": packed.machine["machine.py"],
        "plan.json": packed.machine["plan.json"],
        "verify.py": packed.verifier,
    }
    return _with_dockerfile(files, packed.image, "/tests", "/tests")


def _solution(packed: ContainerTask) -> Files:
    """The oracle's files. There are none where live state is graded, which no copying of files can change."""
    solution = None if packed.task.collected_files else solution_of(packed)
    if solution is None:
        return {}
    return {
        "solve.sh": _launcher("/solution/solve.py"),
        "solve.py": program("harbor/solve.py"),
        "machine.py": packed.machine["machine.py"],
        "plan.json": json_file({"home": packed.plan["home"], "removed": solution.removed, "reply": solution.reply}),
        "end.tar": solution.archive,
    }


def _link_problems(task: Task) -> Iterator[Diagnostic]:
    """The verifier's copy of the home lies elsewhere, so an absolute link into the home is respelled there."""
    for check in walk(task.checks):
        if isinstance(check, Value) and reads_modes(check) and check.pointer.steps == ("link",):
            spelled = json.dumps(check.matcher.written, ensure_ascii=False)
            if f'"{task.home.rstrip("/")}/' in spelled:
                message = "Harbor grades a copy of the home, in which a link's absolute path into the home differs"
                yield task.origin.diagnostic(check.at, message, "check `/leads_to`", check=check.id)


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
        message = "Harbor gives the reply only in trajectory.json or final_answer.txt; other agents have no reply"
        yield task.origin.diagnostic(("expect",), message, "run it with an agent that writes ATIF", severity="warning")
