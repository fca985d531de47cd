"""What both pipelines share."""

from typing import Any

from reac.targets.wordings import Wording
from reac.task.model import Task

Step = dict[str, Any]

# agent-env's own defaults.
STEP_SECONDS, LIFETIME_SECONDS = 600, 7200
_LIMITS = ("timeout_seconds", "max_turns")


def prompt_step(task: Task, wording: Wording, abstention: bool, **fields: Any) -> Step:
    step = {"id": "task", "type": "prompt_agent", **fields, "prompt": wording.instruction(abstention)}
    step |= {limit: task.budget[limit] for limit in _LIMITS if limit in task.budget}
    metadata: dict[str, Any] = {"task": task.name, "style": wording.style} if task.variants else {}
    if others := {key: value for key, value in task.budget.items() if key not in _LIMITS}:
        metadata["budget"] = others
    return step | ({"metadata": metadata} if metadata else {})


def setup_seconds(task: Task) -> int:
    return STEP_SECONDS * (1 + len(task.setup))


def lifetime(task: Task) -> Step:
    """The field that keeps a machine up until grading, for a budget that would outlast it."""
    timeout = task.budget.get("timeout_seconds", 0)
    return {"ttl_seconds": timeout + LIFETIME_SECONDS // 2} if timeout > LIFETIME_SECONDS // 2 else {}


def aggregator(task: Task) -> str:
    return "weighted_average" if task.weights else "all_pass"
