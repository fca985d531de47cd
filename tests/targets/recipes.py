"""The code of docs/trainers.md, and a suite to run it on."""

import re

import reac
from tests.support import ROOT
from tests.targets.folders import TODO, has_line, write_task

PAGE = (ROOT / "docs/trainers.md").read_text()
# The lines that an agent adds, its reply, and its score.
ROLLOUTS = [
    (["buy milk", "buy eggs"], "Done.", 1),
    (["buy milk"], "Done.", 0.75),
    ([], "Done.", 0),
    (["buy milk", "buy eggs"], "STOP: I cannot.", 0),
]


def recipe(heading):
    return re.search(rf"(?ms)^#+ {heading}$.*?^```python\n(.*?)^```", PAGE)[1]


def compile_suite(folder):
    checks = [has_line("buy milk", weight=3), has_line("buy eggs")]
    end = {TODO: "call mum\nbuy milk\nbuy eggs\n"}
    write_task(folder / "tasks", end=end, scoring="weighted", checks=checks)
    reac.compile(folder / "tasks", folder / "verifiers", target="verifier")
    return folder / "verifiers"
