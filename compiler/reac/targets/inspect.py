"""The `inspect` target: an Inspect AI task module, with a sample for each wording, and one for them all."""

from collections.abc import Mapping, Sequence

import yaml

from reac.emit.environment import render
from reac.targets.base import Bundle, Facts, File, Files, Options, Part, inside, text_file
from reac.targets.container import AGENT_UID, ContainerTask, container_tasks, image_warnings, program
from reac.targets.wordings import samples
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    parts = {packed.task.name: _part(packed, options.abstention) for packed in container_tasks(tasks, options)}
    warnings = [warning for loaded in tasks for warning in image_warnings(loaded.task, options)]
    return Bundle(parts, _suite, warnings)


def _part(packed: ContainerTask, abstention: bool) -> Part:
    task = packed.task
    facts = {"wordings": samples(task, abstention), "budget": dict(task.budget), "has_endpoints": bool(task.endpoints)}
    files = packed.machine | {
        "task.py": text_file(render("inspect/task.py.jinja", name=task.name, **facts)),
        "task.json": File(task.origin.data),
        "calls.py": program("container/calls.py"),
        "compose.yaml": text_file(_compose(packed)),
        "verify.py": packed.verifier,
    }
    return Part(inside(task.name, files), facts)


def _suite(tasks: Mapping[str, Facts]) -> Files:
    """A task that an earlier release compiled has no facts."""
    known = {name: facts for name, facts in tasks.items() if facts}
    has_endpoints = any(facts["has_endpoints"] for facts in known.values())
    outdated = sorted(tasks.keys() - known.keys())
    source = render("inspect/suite.py.jinja", tasks=known, has_endpoints=has_endpoints, outdated=outdated)
    return {"_suite.py": text_file(source)}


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
