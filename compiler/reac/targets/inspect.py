"""The `inspect` target: an Inspect AI task module, with a sample for each wording."""

from collections.abc import Sequence

import yaml

from reac.emit.environment import render
from reac.targets.base import Bundle, File, Options, Part, text_file
from reac.targets.container import AGENT_UID, ContainerTask, container_tasks, image_warnings, program
from reac.targets.wordings import wordings
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    parts = {packed.task.name: _part(packed, options.abstention) for packed in container_tasks(tasks, options)}
    return Bundle(parts, warnings=[warning for loaded in tasks for warning in image_warnings(loaded.task, options)])


def _part(packed: ContainerTask, abstention: bool) -> Part:
    task = packed.task
    # Inspect cannot log a lone surrogate.
    samples = [
        [wording.name, wording.style, text_file(wording.instruction(abstention)).data.decode()]
        for wording in wordings(task)
    ]
    context = {"name": task.name, "budget": dict(task.budget), "has_endpoints": bool(task.endpoints)}
    files = packed.machine | {
        "task.py": text_file(render("inspect/task.py.jinja", wordings=samples, **context)),
        "task.json": File(task.origin.data),
        "calls.py": program("inspect/calls.py"),
        "compose.yaml": text_file(_compose(packed)),
        "verify.py": packed.verifier,
    }
    return Part({f"{task.name}/{name}": file for name, file in files.items()})


def _compose(packed: ContainerTask) -> str:
    """The container's own user is the agent, so that no solver's tools run as root."""
    service = {
        "image": packed.image,
        "command": ["tail", "-f", "/dev/null"],
        "init": True,
        "user": str(AGENT_UID),
        "working_dir": packed.plan["home"].replace("$", "$$"),
        "stop_grace_period": "1s",
        **({} if packed.task.endpoints else {"network_mode": "none"}),
    }
    return yaml.safe_dump({"services": {"default": service}}, sort_keys=False)
