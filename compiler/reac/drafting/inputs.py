"""What a draft starts from: the states, and the task that an earlier draft wrote."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from reac.errors import ReacError
from reac.files import StrPath, decode_text
from reac.states.capture import Capture, read_capture
from reac.states.task_states import States, find_states
from reac.task.load import PLACEHOLDER_PROMPT
from reac.task.model import is_under
from reac.task.paths import home_path


@dataclass(frozen=True)
class Earlier:
    name: str | None = None
    prompt: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: StrPath | None) -> "Earlier":
        """A file that is absent, or is no task, has nothing to keep."""
        try:
            task = json.loads(decode_text(Path(path).read_bytes())) if path and os.path.isfile(path) else None
        except ValueError:
            task = None
        if not isinstance(task, dict) or "checks" not in task:
            return cls()
        name, prompt, answers = (task.get(key) for key in ("name", "prompt", "answers"))
        is_written = isinstance(prompt, str) and prompt.strip() and prompt != PLACEHOLDER_PROMPT
        answers = answers if isinstance(answers, dict) else {}
        usable = {question: option for question, option in answers.items() if isinstance(option, str)}
        return cls(name if isinstance(name, str) else None, prompt if is_written else None, usable)


def read_states(
    seed: StrPath | None,
    end: StrPath | None,
    capture: StrPath | None,
    only: Sequence[str],
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
) -> tuple[Path, States, Capture | None]:
    """The folder that stands for the task's, its states, and the capture if there is one."""
    if capture is not None and seed is None and end is None:
        captured = read_capture(Path(capture), seed_checkpoint, end_checkpoint)
        states = States(captured.seed, captured.end, owned_paths=captured.owned_paths)
        return Path(capture), _narrowed(states, only), captured
    if capture is not None or seed is None or end is None:
        raise ReacError("give the homes before and after the work, SEED and END, or only --capture")
    folder = Path(os.path.abspath(end)).parent
    states = find_states(folder, Path(seed), Path(end), None, seed_checkpoint, end_checkpoint)
    is_task_folder = Path(os.path.abspath(seed)).parent == folder
    given = {Path(os.path.abspath(path)).name for path in (seed, end)}
    outcomes = {name: state for name, state in states.outcomes.items() if is_task_folder and name not in given}
    idle = {name: state for name, state in states.idle.items() if is_task_folder and name not in given}
    return folder, _narrowed(replace(states, outcomes=outcomes, idle=idle), only), None


def _narrowed(states: States, only: Sequence[str]) -> States:
    paths = list(dict.fromkeys(_within_home(str(given), states) for given in only))
    outermost = tuple(path for path in paths if not any(is_under(path, other) for other in paths if other != path))
    return replace(states, owned_paths=outermost or states.owned_paths)


def _within_home(given: str, states: States) -> str:
    assert states.seed and states.end
    homes = [home for state in (states.seed, states.end) for home in state.homes]
    path = next(filter(None, (home_path(given, home) for home in homes)), None)
    if path is None or not any(os.path.lexists(state.folder / path) for state in (states.seed, states.end)):
        raise ReacError(f"--only {given}: neither state holds it; give a path from the home, such as Documents")
    if states.owned_paths and not any(is_under(path, owned) for owned in states.owned_paths):
        raise ReacError(f"--only {given}: the capture holds only {', '.join(states.owned_paths)}")
    return path
