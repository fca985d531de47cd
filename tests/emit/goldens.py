"""The golden tasks and their targets. `python -m tests.emit.goldens` writes their expected output anew."""

import shutil

import reac
from tests.support import ROOT

TASKS = sorted(path.parent for path in (ROOT / "golden").glob("*/task.json"))
# Every task has a verifier; a harness's bundle is kept for one task of each pipeline.
BUNDLES = {"add-milk": ("agent-env", "harbor", "inspect"), "finish-chore": ("agent-env",)}
OUTPUTS = [(task, target) for task in TASKS for target in ("verifier", *BUNDLES.get(task.name, ()))]

if __name__ == "__main__":
    for task in TASKS:
        shutil.rmtree(task / "expected", ignore_errors=True)
    for task, target in OUTPUTS:
        reac.compile(task, task / "expected" / target, target=target)
