"""Grading a home with the reference evaluator, for the API and `reac check`."""

import json
import os
from pathlib import Path

from reac.errors import ReacError
from reac.files import StrPath
from reac.reference.evaluate import Result
from reac.reference.evaluate import evaluate as evaluate_state
from reac.runtime.failure import Fail
from reac.runtime.reading.json_text import exact_integer
from reac.runtime.reading.text import decoded_text
from reac.states.served import ServedState
from reac.states.state import State
from reac.task.model import Task
from reac.validate.loading import LoadedTask, load


def evaluate(task: LoadedTask | StrPath, home: StrPath, outcome: str = "act", reply: str | None = None) -> Result:
    """Grade the folder `home` without compiling, and return what verify.py's `grade()` would.

    `reply` is the text of the agent's last message. A task given by its path is not first validated on its states.
    """
    loaded = task if isinstance(task, LoadedTask) else load(task, validate=False)
    return evaluate_state(loaded.task, State(Path(home)), outcome, reply)


def saved_state(path: Path) -> ServedState:
    """From a file that holds a `data/get` reply, or just its `state` map."""
    try:
        return ServedState.from_reply(json.loads(decoded_text(path.read_bytes()), parse_int=exact_integer))
    except (Fail, RecursionError, ValueError):
        raise ReacError(f"{path} is not JSON; give a saved data/get reply or its state map") from None


def live_state(task: Task, url: str) -> ServedState:
    """What a running app serves, fetched as a verifier would fetch it."""
    # urllib is slow to import, and most runs grade a folder.
    from reac.runtime.serving.app import settled_home
    from reac.runtime.serving.web import fetch_endpoints

    try:
        if task.endpoints:
            return ServedState(fetch_endpoints(url, task.routes), {})
        home = settled_home(url, task.app, None)
    except (LookupError, ValueError) as error:
        raise ReacError(str(error)) from None
    try:
        fetched = State(Path(os.fsdecode(home.root)))
        paths = [path for path in fetched.files(with_clutter=True) if not home.lacks_bytes(path)]
        return ServedState({path: fetched.data(path) or b"" for path in paths}, home.views)
    finally:
        home.close()
