"""The steps of a task without an app, and of every self-test: templates/agent-env/sandbox.py runs in a sandbox."""

import shlex
from collections.abc import Sequence

from reac.targets.agent_env.replies import outcome_pattern, reply_pattern
from reac.targets.agent_env.steps import STEP_SECONDS, Step, aggregator, lifetime, prompt_step, setup_seconds
from reac.targets.base import Options
from reac.targets.setup.script import has_script
from reac.targets.wordings import Wording
from reac.task.model import Reply, Task
from reac.validate.loading import LoadedTask

DRIVER = "reac-sandbox"
WORK_FOLDER = "/app"
_PREPARING, _GRADING = f"{WORK_FOLDER}/.reac-preparing", f"{WORK_FOLDER}/.reac-grading"
_BOX = {"sandbox_name": "box"}
# The port on which the agents that agent-env ships listen.
_AGENT_PORT = 8000


def sandbox_home(task: Task) -> str:
    return task.home if task.home.startswith("/") else f"{WORK_FOLDER}/home"


def deploy_step(image: str | None = None) -> Step:
    return {"id": "box", "type": "deploy_sandbox", **_BOX, "sandbox_mode": "vm", **({"image": image} if image else {})}


def agent_steps(loaded: LoadedTask, wording: Wording, options: Options) -> list[Step]:
    """The reply never reaches the sandbox. So the files are graded as if it were right, and agent-env grades it."""
    task, home = loaded.task, sandbox_home(loaded.task)
    numbered = enumerate(task.checks, 1)
    on_files = [_row(task, check.id, number) for number, check in numbered if not isinstance(check, Reply)]
    on_reply = [_on_reply(task, check.id, reply_pattern(check)) for check in task.checks if isinstance(check, Reply)]
    if options.abstention or task.outcome_words:
        on_reply.append(_on_reply(task, "expected-outcome", outcome_pattern(task.expect, task.outcome_words)))
    return [
        deploy_step(options.image) | {"exposed_ports": [_AGENT_PORT], **lifetime(task)},
        *_preparing(loaded, home),
        {"id": "agent", "type": "install_agent", **_BOX, "a2a_port": _AGENT_PORT, "workspace_dir": home},
        prompt_step(task, wording, options.abstention, prompt_id="task"),
        # Whatever the agent put where the verifier will go is moved out of the way.
        _command(task, "clear", f"mv '{_GRADING}' \"$(mktemp -u '{_GRADING}-XXXXXXXX')\""),
        _load_grader(task),
        *_grading(task, task.expect, home),
        *_scoring(task, on_files, on_reply),
    ]


def self_tests(loaded: LoadedTask) -> dict[str, list[Step]]:
    """The oracle, which leaves the end state, and the idle agent, which leaves the seed."""
    task, tests = loaded.task, {}
    start = [deploy_step() | {"sandbox_type": "local"}, *_preparing(loaded)]
    rows = [_row(task, check.id, number) for number, check in enumerate(task.checks, 1)]
    if task.expect != "act":
        rows.append(_row(task, "expected-outcome", len(rows) + 1))
    if loaded.states.end:
        solving = [_command(task, "solve", _driver(_GRADING, "solve")), _gate("solved", _GRADING, "solved")]
        tests["oracle"] = [*start, _load_grader(task, "end"), *solving, *_grading(task, task.expect)]
    if loaded.states.seed:
        tests["idle"] = [*start, _load_grader(task), *_grading(task, "act")]
    return {name: steps + _scoring(task, rows, []) for name, steps in tests.items()}


def _preparing(loaded: LoadedTask, *home: str) -> list[Step]:
    task = loaded.task
    artifacts = ["seed"] if loaded.states.seed else []
    if has_script(task, "setup"):
        artifacts.append("setup")
    return [
        _load("load-seed", task, artifacts, _PREPARING),
        _command(task, "prepare", _driver(_PREPARING, "prepare", *home), setup_seconds(task)),
        _gate("prepared", _PREPARING, "prepared"),
    ]


def _load_grader(task: Task, *extra: str) -> Step:
    scripts = [phase for phase in ("collect", "teardown") if has_script(task, phase)]
    return _load("load-verifier", task, ["check", *scripts, *extra], _GRADING)


def _grading(task: Task, outcome: str, *home: str) -> list[Step]:
    seconds = (4 if task.collect else 3) * STEP_SECONDS
    grade = _command(task, "grade", _driver(_GRADING, "grade", outcome, *home), seconds)
    return [grade, _gate("graded", _GRADING, "result.json")]


def _scoring(task: Task, on_files: list[Step], on_reply: list[Step]) -> list[Step]:
    files = {"type": "verify_sandbox", **_BOX, "base_dir": "/", "criteria": on_files}
    reply = {"type": "agent_prompt_response_verifier", "prompt_id": "task", "criteria": on_reply}
    total = {"verifier_id": task.name, "score_aggregator": aggregator(task)}
    if not (on_files and on_reply):
        return [{"id": "check", **total, **(files if on_files else reply)}]
    halves = {"files": files, "reply": reply}
    steps = [{"id": f"check-{half}", "verifier_id": f"{task.name}.{half}", **step} for half, step in halves.items()]
    sources = [step["verifier_id"] for step in steps]
    return [*steps, {"id": "check", "type": "aggregate_verifiers", "verifier_ids": sources, **total}]


def _row(task: Task, name: str, number: int) -> Step:
    """A criterion that holds if this row of verify.py's result passed."""
    return _criterion(task, name) | _shell(_driver(_GRADING, "row", str(number)))


def _criterion(task: Task, name: str) -> Step:
    criterion: Step = {"id": name, "criterion": name}
    if task.weights:
        # agent-env subtracts a negative weight when its row fails, and stops at 0. That makes a guard.
        guard_weight = -2 * sum(task.weights.values())
        criterion["weight"] = task.weights.get(name, guard_weight)
    return criterion


def _on_reply(task: Task, name: str, pattern: str | None) -> Step:
    return {**_criterion(task, name), "type": "response_regex_present", "pattern": pattern}


def _command(task: Task, name: str, command: str, seconds: int = STEP_SECONDS) -> Step:
    """A step that runs a command. Its score has the task's id, so the last step replaces it and no stray one stays."""
    scoring = {"verifier_id": task.name, "score_aggregator": "weighted_average"}
    criteria = [{"criterion": name, "weight": 0, **_shell(command)}]
    step = {"id": name, "type": "verify_sandbox", **_BOX, "base_dir": "/", "shell_timeout_seconds": seconds}
    return {**step, **scoring, "criteria": criteria}


def _shell(command: str) -> Step:
    return {"type": "bash_cmd_succeeds", "bash_cmd": command}


def _driver(folder: str, *words: str) -> str:
    # Quoted, since a local sandbox puts its own path in place of /app.
    return f"python3 -I -S '{folder}/sandbox.py' {shlex.join(words)}"


def _load(name: str, task: Task, artifacts: Sequence[str], folder: str) -> Step:
    listed = [{"id": DRIVER}, *({"id": f"{task.name}-{artifact}"} for artifact in artifacts)]
    return {"id": name, "type": "load_artifact", **_BOX, "artifacts": listed, "destination_path": folder}


def _gate(name: str, folder: str, file: str) -> Step:
    """Fails the run if the command before it left no file."""
    step = {"id": name, "type": "collect_artifacts", **_BOX, "universe_id_suffix": f"-{name}"}
    return {**step, "base_path": folder, "artifact_paths": [file]}
