"""What a deleted file or folder held, so that a copy of it can be told."""

from dataclasses import replace

from reac.runtime.failure import Fail
from reac.states.task_states import States
from reac.task import model
from reac.task.problems import Problems, quote


def with_deleted_content(
    check: model.Existence, task: model.Task, states: States, problems: Problems
) -> model.Existence:
    seed, path = states.seed, check.source.path
    roots = task.owned_paths or ("",)
    try:
        if seed is None or seed.kind(path) is None:
            problems.error((*check.at, "file"), f"the seed has no {quote(path)} to tell a copy by", "correct the path")
            return check
        # Any empty file is a copy of any other.
        deleted = [each for each in seed.files(path) if seed.is_regular(each) and seed.size(each)]
        sizes = {seed.size(each) for each in deleted}
        digests = {seed.digest(each) for each in deleted}
        listed = {each for root in roots for each in seed.files(root, with_clutter=True)}
        others = [each for each in listed if not model.is_under(each, path) and seed.is_regular(each)]
        known = [each for each in others if seed.size(each) in sizes and seed.digest(each) in digests]
    except Fail as failure:
        problems.error(check.at, f"in the seed, {quote(path)} {failure.description}", "remove `no_copies`")
        return check
    content = {"sizes": sorted(sizes), "digests": sorted(filter(None, digests)), "known": sorted(known)}
    return replace(check, deleted=content, roots=roots)
