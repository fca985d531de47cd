"""What Harbor, Inspect and verifiers share: a Linux container with the home, and an agent who is not root in it."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.errors import Diagnostic, ReacError, Refusal
from reac.resources import TEMPLATES
from reac.runtime.harness import outcome_of
from reac.targets.base import File, Options, text_file
from reac.targets.reading import graded_paths, paths_read
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import script_files, step_problems
from reac.targets.shipping import Entry, archive, seed_entries, state_entries, unshippable
from reac.task.model import Task, is_under, walk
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


@dataclass(frozen=True)
class Solution:
    """What turns the seed into the end state, and the reply that goes with it."""

    removed: list[str]
    archive: File
    reply: str | None


def container_tasks(
    tasks: Sequence[LoadedTask],
    options: Options,
    own_problems: Callable[[Task], Iterable[Diagnostic]] = lambda task: (),
) -> list[ContainerTask]:
    """Raises Refusal for what a container cannot carry, and for the harness's `own_problems`."""
    image = DEFAULT_IMAGE if options.image is None else options.image
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._:/@-]*", image):
        raise ReacError(f"{image!r} cannot name an image; give --image NAME[:TAG][@DIGEST]")
    registry = Registry(options.functions)
    problems: list[Diagnostic] = []
    for loaded in tasks:
        problems += [*_problems(loaded), *step_problems(loaded, registry), *own_problems(loaded.task)]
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


def solution_of(packed: ContainerTask) -> Solution | None:
    """None without the end state's bytes, or where the state is an app's, which only the app can change."""
    task, states = packed.task, packed.loaded.states
    if states.end is None or task.endpoints or unshippable(states.end):
        return None
    entries = state_entries(states.end)
    kept = {entry.path for entry in entries}
    reply = states.replies.get("end")
    if task.expect not in ("act", outcome_of(reply, task.outcome_words)):
        reply = f"{task.expect.upper()}: {reply or ''}"
    return Solution([entry.path for entry in packed.seed if entry.path not in kept], archive(entries), reply)


def seed_problems(loaded: LoadedTask) -> Iterator[Diagnostic]:
    if loaded.states.seed and (missing := unshippable(loaded.states.seed)):
        message = f"the capture kept only a view of {quote(missing[0])}, so the seed cannot be rebuilt"
        yield loaded.task.origin.diagnostic((), message, "give --seed and --end")


def linux_home(task: Task) -> str:
    return posixpath.normpath("/" + task.home.lstrip("/"))


def _container_task(
    loaded: LoadedTask, image: str, verifier: File, registry: Registry, abstention: bool
) -> ContainerTask:
    task, home, paths = loaded.task, linux_home(loaded.task), graded_paths(loaded.task)
    plan = {
        "name": task.name,
        "home": home,
        "account_home": _account_home(home, paths),
        "account": "agent",
        "uid": AGENT_UID,
        "paths": paths,
        "outcome": "auto" if abstention or task.outcome_words else "act",
        "reads_reply": abstention or task.reads_reply,
        "endpoints": task.routes,
    }
    seed = [entry for entry in seed_entries(loaded) if entry.path not in task.endpoints]
    machine = {
        "machine.py": program("container/machine.py"),
        "plan.json": json_file(plan),
        "seed.tar": archive(seed),
        **script_files(task, registry),
    }
    return ContainerTask(loaded, image, plan, seed, machine, verifier)


def _account_home(home: str, paths: Sequence[str]) -> str:
    """The agent's $HOME. Shells and agents keep files there, which a check on the whole home would hold against it."""
    is_graded_whole = "" in paths
    fits_in_passwd = ":" not in home
    return home if home != "/" and fits_in_passwd and not is_graded_whole else SPARE_HOME


def _problems(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    problem = task.origin.diagnostic
    if not task.home.startswith("/"):
        yield problem(("home",), "this target runs Linux containers, which have no such home", "give one under /")
    elif reserved := _reserved_place(loaded):
        fix = "move the home, or under / name only the task's own files"
        yield problem(("home",), f"the task's files would take in {reserved}, which the agent must not own", fix)
    yield from seed_problems(loaded)
    if not task.endpoints:
        return
    for check in walk(task.checks):
        for path in paths_read(check):
            if not any(is_under(served, path) for served in task.endpoints):
                message = f"a task with `endpoints` is graded on those alone, and {quote(path)} is none of them"
                yield problem(check.at, message, "add it to `endpoints`, or split the task", check=check.id)


def _reserved_place(loaded: LoadedTask) -> str | None:
    home, seed = linux_home(loaded.task), loaded.states.seed
    if home != "/":
        return _overlap([home], RESERVED)
    seeded = seed.files(with_clutter=True) if seed else ()
    return _overlap([*graded_paths(loaded.task), *seeded], RESERVED_UNDER_ROOT)


def _overlap(paths: Sequence[str], reserved: Sequence[str]) -> str | None:
    """The first reserved place that holds one of the paths, or lies in one."""
    for place in reserved:
        for path in paths:
            ours, theirs = path.removeprefix("/"), place.removeprefix("/")
            if is_under(ours, theirs) or is_under(theirs, ours):
                return place
    return None
