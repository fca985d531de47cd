"""What Harbor and Inspect share: a Linux container that holds the home, and an agent who is not root in it."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.errors import Diagnostic, ReacError, Refusal
from reac.resources import TEMPLATES
from reac.states.state import State
from reac.targets.base import File, Options, text_file
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import PHASES, render_steps, step_problems
from reac.targets.shipping import Entry, archive, state_entries
from reac.task.model import Check, Comparison, FileCheck, FileCount, Task, is_under, walk
from reac.task.problems import quote
from reac.validate.loading import LoadedTask

DEFAULT_IMAGE = "python:3.12.7-slim-bookworm@sha256:60d9996b6a8a3689d36db740b49f4327be3be09a21122bd02fb8895abb38b50d"
AGENT_UID = 1000
# An agent who owned one of these could change the grader, or the harness would write there.
RESERVED = (
    *("/reac", "/logs/agent", "/logs/verifier", "/logs/artifacts", "/tests", "/solution", "/proc", "/sys", "/dev"),
    "/etc/passwd",
    *("/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/local/bin", "/usr/local/lib"),
)
# Under the home `/` the agent may add to the folders around its files, and what it added here could run as root.
RESERVED_UNDER_ROOT = (*RESERVED, "/etc", "/usr")
SPARE_HOME = "/var/tmp/agent"


@dataclass(frozen=True)
class ContainerTask:
    """`plan` is what the programs in the container know of the task; `machine` holds the files that prepare it."""

    loaded: LoadedTask
    image: str
    plan: dict[str, Any]
    seed: list[Entry]
    machine: dict[str, File]
    verifier: File

    @property
    def task(self) -> Task:
        return self.loaded.task


def container_tasks(tasks: Sequence[LoadedTask], options: Options) -> list[ContainerTask]:
    """Raises Refusal for what a container cannot carry."""
    image = DEFAULT_IMAGE if options.image is None else options.image
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._:/@-]*", image):
        raise ReacError(f"{image!r} cannot name an image; give --image NAME[:TAG][@DIGEST]")
    registry = Registry(options.functions)
    problems = [found for loaded in tasks for found in (*_problems(loaded), *step_problems(loaded.task, registry))]
    if problems:
        raise Refusal(problems)
    verifiers = emit_verifiers([loaded.task for loaded in tasks])
    return [
        _container_task(loaded, image, text_file(verifier), registry, options.abstention)
        for loaded, verifier in zip(tasks, verifiers, strict=True)
    ]


def image_warnings(task: Task, options: Options) -> Iterator[Diagnostic]:
    if options.image is None and (task.app or task.endpoints):
        message = "the default image holds Python and no app"
        at = ("app" if task.app else "endpoints",)
        yield task.origin.diagnostic(at, message, "give --image one that holds it", severity="warning")


def program(path: str) -> File:
    """A file of templates/ that is shipped as it is."""
    return text_file((TEMPLATES / path).read_text(encoding="utf-8"))


def json_file(value: Any) -> File:
    return text_file(json.dumps(value, indent=2) + "\n")


def unshippable(state: State) -> list[str]:
    """The files of which a capture kept only a view."""
    return [path for path in state.files(with_clutter=True) if state.lacks_bytes(path)]


def _container_task(
    loaded: LoadedTask, image: str, verifier: File, registry: Registry, abstention: bool
) -> ContainerTask:
    task, home, paths = loaded.task, _home(loaded.task), _graded_paths(loaded.task)
    plan = {
        "name": task.name,
        "home": home,
        # Shells and installed agents keep files under $HOME, which a check on the whole home would hold against them.
        # A colon cannot stand in /etc/passwd.
        "account_home": SPARE_HOME if home == "/" or "" in paths or ":" in home else home,
        "uid": AGENT_UID,
        "paths": paths,
        "outcome": "auto" if abstention or task.outcome_words else "act",
        "reads_reply": abstention or task.reads_reply,
        "endpoints": task.routes,
    }
    entries = state_entries(loaded.states.seed) if loaded.states.seed else []
    seed = [entry for entry in entries if entry.path not in task.endpoints]
    scripts = {f"{phase}.py": render_steps(task, phase, registry) for phase in PHASES}
    machine = {
        "machine.py": program("container/machine.py"),
        "plan.json": json_file(plan),
        "seed.tar": File(archive(seed)),
        **{name: text_file(script) for name, script in scripts.items() if script},
    }
    return ContainerTask(loaded, image, plan, seed, machine, verifier)


def _home(task: Task) -> str:
    return posixpath.normpath("/" + task.home.lstrip("/"))


def _paths_read(check: Check) -> tuple[str, ...]:
    if isinstance(check, Comparison) and check.roots:
        return check.roots
    if isinstance(check, FileCheck):
        return (check.source.path,)
    return (check.root,) if isinstance(check, FileCount) else ()


def _graded_paths(task: Task) -> list[str]:
    """`owned_paths` are among them, so that a stored trial can be graded again by new checks."""
    return sorted({*task.owned_paths, *(path for check in walk(task.checks) for path in _paths_read(check))})


def _problems(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task, seed = loaded.task, loaded.states.seed
    problem = task.origin.diagnostic
    if not task.home.startswith("/"):
        yield problem(("home",), "this target runs Linux containers, which have no such home", "give one under /")
    elif reserved := _reserved_place(loaded):
        fix = "move the home, or under / name only the task's own files"
        yield problem(("home",), f"the task's files would take in {reserved}, which the agent must not own", fix)
    if seed and (missing := unshippable(seed)):
        message = f"the capture kept only a view of {quote(missing[0])}, so the seed cannot be rebuilt"
        yield problem((), message, "give --seed and --end")
    for check in walk(task.checks) if task.endpoints else ():
        for path in _paths_read(check):
            if not any(is_under(served, path) for served in task.endpoints):
                message = f"a task with `endpoints` is graded on those alone, and {quote(path)} is none of them"
                yield problem(check.at, message, "add it to `endpoints`, or split the task", check=check.id)


def _reserved_place(loaded: LoadedTask) -> str | None:
    home, seed = _home(loaded.task), loaded.states.seed
    paths, reserved = [home[1:]], list(RESERVED)
    if home == "/":
        paths = [*_graded_paths(loaded.task), *(seed.files(with_clutter=True) if seed else ())]
        reserved = list(RESERVED_UNDER_ROOT)
    overlaps = (place for place in reserved for path in paths if is_under(path, place[1:]) or is_under(place[1:], path))
    return next(overlaps, None)
