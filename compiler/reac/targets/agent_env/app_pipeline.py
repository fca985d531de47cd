"""The steps of a task with an app, whose files the verifier reads through `data/get`."""

from collections.abc import Sequence

from reac.targets.agent_env.steps import Step, aggregator, lifetime, prompt_step, setup_seconds
from reac.targets.base import Options
from reac.targets.wordings import Wording
from reac.task.model import Task
from reac.validate.loading import LoadedTask


def agent_steps(loaded: LoadedTask, wording: Wording, options: Options) -> list[Step]:
    task = loaded.task
    steps: list[Step] = [
        {"id": "env", "type": "deploy_env", "env_id": task.app, **lifetime(task)},
        {"id": "agent", "type": "deploy_agent", "env_ids": [task.app], **lifetime(task)},
        {"id": "skills", "type": "add_skills", "env_ids": [task.app]},
    ]
    ready = ["skills"]
    if task.setup:
        steps.append(_script_step(task, "setup", ["env"]) | {"timeout_seconds": setup_seconds(task)})
        ready.append("setup")
    if options.recording:
        record = {"id": "record", "type": "start_computer_recording", "env_id": task.app, "name": "agent"}
        steps.append({**record, "depends_on": ["setup" if task.setup else "env"]})
        ready.append("record")
    steps += [prompt_step(task, wording, options.abstention, depends_on=ready), _check_step(task)]
    if options.recording:
        steps.append({"id": "end", "type": "end_computer_recording", "name": "agent", "depends_on": ["task"]})
    if task.teardown:
        steps.append(_script_step(task, "teardown", ["check", "end"] if options.recording else ["check"]))
    return steps


def smoke_steps(apps: Sequence[str]) -> list[Step]:
    steps: list[Step] = [
        {"id": "env" if len(apps) == 1 else f"env-{app}", "type": "deploy_env", "env_id": app} for app in apps
    ]
    return [*steps, {"id": "agent", "type": "deploy_agent", "env_ids": list(apps)}] if apps else []


def _check_step(task: Task) -> Step:
    step = {"id": "check", "type": "env_outcome_verifier", "env_id": task.app, "file_artifact_id": f"{task.name}-check"}
    scoring = {"score_aggregator": aggregator(task)} if task.weights else {}
    return {**step, "verifier_id": task.name, **scoring, "depends_on": ["task"]}


def _script_step(task: Task, phase: str, after: list[str]) -> Step:
    script = {"script_artifact_id": f"{task.name}-{phase}"}
    return {"id": phase, "type": "run_code", "env_id": task.app, **script, "depends_on": after}
