"""What differs in a file, though no view shows it."""

from reac.changes.files import FileDiff
from reac.runtime.failure import Fail
from reac.states.state import State


def unread_differences(diff: FileDiff, old: State, new: State) -> list[str]:
    """The names of the parts and elements that the file's reader skips, and that came, went or changed."""
    if diff.kind not in ("edited", "resaved") or diff.format is None:
        return []
    try:
        before, after = (diff.format.unread(state.data(diff.path) or b"") for state in (old, new))
    except Fail:
        return []
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
