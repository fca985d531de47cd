"""The files that a task's `collect` steps write, which are the grader's work and not the agent's."""

from dataclasses import replace

from reac.task.model import Check, Comparison, Group, Rule, Task, is_under
from reac.task.paths import LITERAL_STAR
from reac.task.problems import Problems, quote


def refuse_collected_files(task: Task, problems: Problems) -> None:
    earlier: list[str] = []
    for step in task.collect:
        if step.file is None:
            continue
        at = (*step.at, "file")
        if task.endpoints:
            message = "a task with `endpoints` is graded on those alone, so no check could read this file"
            problems.error(at, message, "remove the step, or split the task")
        for other in earlier:
            if is_under(step.file, other) or is_under(other, step.file):
                message = f"{quote(step.file)} would replace {quote(other)}, which an earlier step writes"
                problems.error(at, message, "give each step a file of its own")
        earlier.append(step.file)


def with_collected_files_excepted(task: Task) -> Task:
    """An `unchanged` of a folder passes over the collected files in it, unless one of its entries names the file."""
    return replace(task, checks=tuple(_excepting(check, task.collected_files) for check in task.checks))


def _excepting(check: Check, collected: list[str]) -> Check:
    if isinstance(check, Group):
        return replace(check, checks=tuple(_excepting(member, collected) for member in check.checks))
    if not isinstance(check, Comparison) or check.kind != "unchanged":
        return check
    folder = check.source.path
    named = {rule.file for rule in check.rules}
    globs = [path.replace("*", LITERAL_STAR) for path in collected if path != folder and is_under(path, folder)]
    skips = [Rule("skip", check.at, glob) for glob in globs if glob not in named]
    return replace(check, rules=(*check.rules, *skips))
