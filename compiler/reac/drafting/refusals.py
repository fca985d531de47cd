"""Why no task can be drafted from two states, and what the author can do about it."""

from collections.abc import Iterator
from pathlib import Path

from reac.changes.permissions import with_other_permissions
from reac.drafting.example import Example
from reac.drafting.flaws import unseen
from reac.drafting.noise.sifting import Sifted
from reac.errors import Diagnostic, Refusal

_COLLECT_PERMISSIONS = "`collect` the output of `stat -c %a`, and check that"
_SAVE_FIRST = (
    "save the work before taking the end state, and see that the application has written its files; if the agent"
    ' should change nothing, write a task with "expect": "clarify" or "stop" and an `unchanged` check'
)


def nothing_to_check(sifted: Sifted, folder: Path) -> Refusal:
    message = "the two states mean the same, so there is nothing to check"
    if difference := _other_permissions(sifted.example):
        return refusal(folder, f"{message}: {difference}", _COLLECT_PERMISSIONS)
    for path, what in unseen(sifted.example, sifted.request):
        reason = f"{message}: {path} differs in {what}, which no view shows"
        return refusal(folder, reason, "check its bytes with `file_hash`")
    churn = [diff.path for diff in sifted.example.diffs if diff.path in sifted.churn]
    for path in [*churn, *sifted.clutter]:
        fix = f"if that is the work, name it in the prompt; otherwise {_SAVE_FIRST}"
        return refusal(folder, f"{message}: only clutter differs, such as {path}", fix)
    return refusal(folder, message, _SAVE_FIRST)


def refusal(folder: Path, message: str, fix: str) -> Refusal:
    return Refusal([Diagnostic(message, str(folder), fix=fix)])


def permission_warnings(example: Example) -> Iterator[str]:
    if difference := _other_permissions(example):
        yield f"{difference}; work that gets this wrong will pass, unless you {_COLLECT_PERMISSIONS}"


def _other_permissions(example: Example) -> str | None:
    paths = with_other_permissions(example.seed, example.end, example.states.owned_paths)
    if not paths:
        return None
    more = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
    return f"the permissions of {paths[0]}{more} differ, and a check sees only a file's executable bit"
