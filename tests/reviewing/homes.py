"""Tasks and rollouts that are given as their files' contents."""

import json

from reac import review
from tests.support import write_files


def write_case(folder, checks, states, rollouts, **fields):
    for name, files in states.items():
        write_files(folder / "task" / name, files)
    for name, files in rollouts.items():
        write_files(folder / "rollouts" / name, files)
    checks = [{"id": f"check-{number}", **check} for number, check in enumerate(checks)]
    (folder / "task").mkdir(exist_ok=True)
    task = {"version": 2, "name": "case", "prompt": "Do it.", "checks": checks, **fields}
    (folder / "task/task.json").write_text(json.dumps(task))
    return folder / "task", folder / "rollouts"


def reviewed(folder, checks, states, rollouts, **fields):
    return review(*write_case(folder, checks, states, rollouts, **fields), jobs=1)


def names(found):
    """Each group's rollouts, in the review's order."""
    return [" ".join(group.rollouts) for group in found.groups]
