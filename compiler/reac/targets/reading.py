"""What a check reads of the agent's machine, which decides whether a harness can carry it."""

from reac.runtime.added import ADDED
from reac.task.model import Check, Comparison, Existence, FileCheck, FileCount, Task, walk

# The keys of a file's own view that its bytes do not give.
_MODE_KEYS = ("executable", "link", "leads_to")


def paths_read(check: Check) -> tuple[str, ...]:
    """The empty path is the whole home."""
    if isinstance(check, FileCount):
        return (check.root,)
    if not isinstance(check, FileCheck):
        return ()
    if check.seed_files is not None:
        # The file is whichever the agent added to the folder.
        return (check.source.path.partition(ADDED)[0].rpartition("/")[0],)
    if isinstance(check, Existence):
        return (check.source.path, *check.roots)
    return check.roots if isinstance(check, Comparison) and check.roots else (check.source.path,)


def graded_paths(task: Task) -> list[str]:
    """`owned_paths` are among them, so that a stored trial can be graded again by new checks."""
    read = [path for check in walk(task.checks) for path in paths_read(check)]
    return sorted({*task.owned_paths, *task.collected_files, *read})


def reads_modes(check: Check) -> bool:
    """Whether it may look at a file's executable bit, or at whether it is a link."""
    if not isinstance(check, FileCheck) or not (check.source.record and check.source.record.is_about_the_file):
        return False
    pointer = getattr(check, "pointer", None)
    key = pointer.steps[0] if pointer and pointer.steps else None
    return not isinstance(key, str) or key in _MODE_KEYS


def python_needed(check: Check) -> tuple[int, ...]:
    if not isinstance(check, FileCheck):
        return (3, 8)
    sources = [file.source for file in check.files] if isinstance(check, Comparison) else [check.source]
    return max((source.record.python for source in sources if source.record), default=(3, 8))
