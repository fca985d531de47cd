"""What OSWorld cannot carry: an error where it would grade wrongly, a warning where it leaves something out."""

from collections.abc import Iterator, Sequence

from reac.errors import Diagnostic
from reac.targets.container import linux_home, seed_problems
from reac.targets.reading import paths_read, python_needed
from reac.targets.shipping import seed_entries
from reac.task.model import Check, Comparison, Existence, FileCheck, Reply, SetupStep, Task, is_under, walk
from reac.validate.loading import LoadedTask

GUEST_HOME = "/home/user"
GUEST_PYTHON = (3, 10)
SEED_LIMIT = 64 << 20
# A command has 120 s, which the set-up shares with the seed, and the collect steps with grading.
SETUP_SECONDS, COLLECT_SECONDS = 100, 60


def limit_diagnostics(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    yield from seed_problems(loaded)
    yield from _machine_limits(loaded)
    yield from _outcome_limits(loaded)
    for check in walk(task.checks):
        yield from _check_limits(task, check)
    if "max_turns" in task.budget or "timeout_seconds" in task.budget:
        message = "an OSWorld example cannot limit the agent, so the budget travels as metadata"
        yield task.origin.diagnostic(("budget",), message, "give the runner --max_steps", severity="warning")


def folder_guards(loaded: LoadedTask) -> list[str]:
    """The guards on folders that hold on the seed, and so must hold on the guest before the agent starts."""
    if loaded.failing_on_seed is None or loaded.task.expect == "stop":
        return []
    guards = []
    for check in loaded.task.checks:
        members = [member for member in walk((check,)) if isinstance(member, FileCheck)]
        on_folders = [member for member in members if isinstance(member, Comparison) and member.roots]
        files = {member.source.path for member in members}
        files |= {file.source.path for member in on_folders for file in member.files}
        # Nothing has been collected by then.
        if on_folders and check.id not in loaded.failing_on_seed and files.isdisjoint(loaded.task.collected_files):
            guards.append(check.id)
    return guards


def _machine_limits(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    problem = task.origin.diagnostic
    if not task.home.startswith("/") or not is_under(linux_home(task), GUEST_HOME):
        message = f"OSWorld's guest runs Ubuntu as an account that owns only {GUEST_HOME}"
        yield problem(("home",), message, "remove `home`, or give a folder in that one")
    if task.endpoints:
        message = "an OSWorld example cannot be told an app's address, so `endpoints` cannot be read"
        yield problem(("endpoints",), message, "fetch them with a `command_output` step in `collect`")
    size = sum(entry.size for entry in seed_entries(loaded))
    if size > SEED_LIMIT:
        message = f"the seed holds {size >> 20} MiB, over the limit of 64 MiB for one that travels in an example"
        yield problem((), message, "put the large files in the guest's image")
    for phase, steps, limit in (("setup", task.setup, SETUP_SECONDS), ("collect", task.collect, COLLECT_SECONDS)):
        if _seconds_waited(steps) >= limit:
            yield problem((phase,), f"OSWorld leaves `{phase}` {limit} s, and its steps wait longer", "wait less")


def _seconds_waited(steps: Sequence[SetupStep]) -> float:
    waits = [step.args.get("seconds") for step in steps if step.func == "wait_time"]
    return sum(seconds for seconds in waits if isinstance(seconds, int | float))


def _outcome_limits(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    problem = task.origin.diagnostic
    if task.expect == "clarify":
        yield problem(("expect",), "an OSWorld agent cannot ask, so `clarify` cannot be graded", "use another target")
    elif task.expect == "stop":
        for check in task.checks:
            if check.id in (loaded.failing_on_seed or ()) and not isinstance(check, Reply):
                message = "OSWorld reads no file once the agent has declined, and this check asks for a change"
                yield problem(check.at, message, "remove it, or use another target", check=check.id)
        message = "OSWorld scores `stop` by the action FAIL alone, so the checks are not run and damage goes unseen"
        yield problem(("expect",), message, "use another target if that matters", severity="warning")


def _check_limits(task: Task, check: Check) -> Iterator[Diagnostic]:
    def problem(message: str, fix: str) -> Diagnostic:
        return task.origin.diagnostic(check.at, message, fix, check=check.id)

    if isinstance(check, Reply):
        yield problem("no reply reaches an OSWorld evaluator, so `reply_matches` cannot be graded", "ask for a file")
    if task.expect == "stop":
        return
    # The guest's own files are no copies of what was to be deleted.
    if "" in paths_read(check) and linux_home(task) == GUEST_HOME and not isinstance(check, Existence):
        message = f"`{check.kind}` reads the whole home, which on OSWorld's guest is full of other files"
        yield problem(message, "name a folder, or for `unchanged` list the task's own in `owned_paths`")
    if python_needed(check) > GUEST_PYTHON:
        message = "the check reads TOML, which needs Python 3.11, and OSWorld's guest has 3.10"
        yield problem(message, 'give it "format": "text", or use another target')
