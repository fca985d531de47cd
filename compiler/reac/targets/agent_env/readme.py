"""The bundle's README, in which a task's text stays text."""

import re
from collections.abc import Mapping

from reac.emit.environment import render
from reac.targets.base import Facts
from reac.targets.wordings import wordings
from reac.task.model import Check, Task


def task_facts(task: Task) -> Facts:
    def worth(check: Check) -> str:
        if check.guard:
            return "guard"
        return f"weight {check.weight:g}" if task.weights else "required"

    return {
        "app": task.app,
        "prompt": task.prompt,
        "expect": task.expect,
        "checks": [[check.id, check.kind, check.subject, worth(check)] for check in task.checks],
        "variants": [wording.name for wording in wordings(task)[1:]],
    }


def readme(tasks: Mapping[str, Facts]) -> str:
    return render("agent-env/README.md.jinja", tasks=tasks, block=_block, cell=_cell)


def _block(text: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _cell(text: str) -> str:
    line = "".join(character if character.isprintable() else " " for character in text).replace("|", r"\|")
    fence = _fence(line, 1)
    space = " " if "`" in line else ""
    return f"{fence}{space}{line}{space}{fence}" if line.strip() else ""


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
