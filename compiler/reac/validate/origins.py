"""Where a check's reference lies."""

from reac.states.state import State
from reac.states.task_states import States
from reac.task.model import Task


def reference_origin(
    reference: str | None, path: str, task: Task, states: States, default: State | None
) -> tuple[State | None, str]:
    """The state that holds the reference, and its path there."""
    if reference is None:
        return default, path
    # `--seed` and `--end` stand in for the folders of those names.
    name, _, rest = reference.partition("/")
    given = {"seed": states.seed, "end": states.end}.get(name)
    return (given, rest) if given and rest else (State(task.origin.path.parent), reference)
