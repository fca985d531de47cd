"""What a pipeline cannot carry: an error where it would grade wrongly, a warning where it might."""

from collections.abc import Iterator

from reac.errors import Diagnostic
from reac.states.served import ServedState
from reac.targets.agent_env.replies import reply_pattern
from reac.targets.agent_env.sandbox_pipeline import WORK_FOLDER, sandbox_home
from reac.targets.reading import reads_modes
from reac.task.load import EVERYTHING_NEEDS_OWNED_PATHS
from reac.task.model import Check, Comparison, Existence, FileCount, Reply, Task, walk
from reac.task.origin import Location, check_id
from reac.validate.loading import LoadedTask

_ELSEWHERE = "give the task an `app`, or use --target inspect"


def limit_diagnostics(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    yield from _app_limits(loaded) if task.app else _sandbox_limits(task)
    for name, state in (("seed", loaded.states.seed), ("end state", loaded.states.end)):
        if isinstance(state, ServedState) and state.views:
            message = f"the capture has no bytes for {min(state.views)}, so the sandbox's {name} lacks it"
            yield _warning(task, (), message, "if a check reads it, give --seed and --end")


def _app_limits(loaded: LoadedTask) -> Iterator[Diagnostic]:
    task = loaded.task
    is_owned = task.owned_paths or task.endpoints or loaded.states.owned_paths
    for check in walk(task.checks):
        if isinstance(check, Comparison) and not check.source.path and not is_owned:
            yield _error(task, check.at, *EVERYTHING_NEEDS_OWNED_PATHS)
        elif reads_modes(check):
            message = "data/get serves no executable bits or links, so this check could not be decided"
            yield _error(task, check.at, message, "check another property of the file, or compile without an app")
        elif isinstance(check, Existence) and check.is_folder:
            message = "data/get serves files alone, so an app's empty folder reads as absent"
            yield _warning(task, check.at, message, "check a file in the folder, or compile without an app")
    if task.collect:
        message = "with an app `collect` cannot run: the verifier could not tell its files from the agent's"
        yield _error(task, ("collect",), message, "compile without an app, or for another target")
    if task.setup and task.home == "/":
        message = "set-up runs on the environment's host, and cannot tell whether the app's files are there"
        yield _warning(task, ("setup",), message, "make sure that they are, or set a `home` that only the app has")


def _sandbox_limits(task: Task) -> Iterator[Diagnostic]:
    for check in walk(task.checks):
        if isinstance(check, Reply) and len(check.at) > 2:
            message = "without an app, agent-env grades the reply apart from the files, so a group cannot hold it"
            yield _error(task, check.at, message, f"move it out of the group, {_ELSEWHERE}")
        elif isinstance(check, Reply) and reply_pattern(check) is None:
            message = "without an app, agent-env can test a reply only for plain text, with no option but `ignore_case`"
            yield _error(task, (*check.at, "match"), message, f"use `contains` or `equals`, {_ELSEWHERE}")
        elif _reads_whole_home(check, task) and task.home.rstrip("/") in ("", WORK_FOLDER):
            message = f"the check reads all of {task.home}, which holds the sandbox's own files too"
            yield _error(task, check.at, message, "name a folder, or choose another `home`")
    if sandbox_home(task) != task.home:
        message = f"a sandbox runs Linux, so the home will be {sandbox_home(task)}"
        yield _warning(task, ("home",), message, "give the task an `app` to run it on Windows")
    if task.endpoints:
        message = "a sandbox has no app for `endpoints` to read, so its files are graded as they lie in the home"
        yield _warning(task, ("endpoints",), message, "name the app's environment with --app")


def _reads_whole_home(check: Check, task: Task) -> bool:
    if isinstance(check, FileCount):
        return not check.root
    return isinstance(check, Comparison) and not check.source.path and not task.owned_paths


def _error(task: Task, at: Location, message: str, fix: str) -> Diagnostic:
    return task.origin.diagnostic(at, message, fix, check=check_id(task.written, at))


def _warning(task: Task, at: Location, message: str, fix: str) -> Diagnostic:
    return task.origin.diagnostic(at, message, fix, check=check_id(task.written, at), severity="warning")
