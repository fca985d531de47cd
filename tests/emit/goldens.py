"""The golden tasks and their targets. `python -m tests.emit.goldens` writes their expected output anew.

Two verifiers are kept whole. Of the others only the task's own code and the names linked are kept, so that a change to
a helper changes few files.
"""

import re
import shutil
import tempfile
import textwrap
from pathlib import Path

import reac
from reac.emit.definitions import defined_names
from reac.resources import TEMPLATES
from tests.support import ROOT, snapshot, write_files

TASKS = sorted(path.parent for path in (ROOT / "golden").glob("*/task.json"))
# Every task has a verifier; a harness's bundle is kept for one task of each pipeline.
BUNDLES = {"add-milk": ("agent-env", "harbor", "inspect", "verifiers"), "finish-chore": ("agent-env",)}
OUTPUTS = [(task, target) for task in TASKS for target in ("verifier", *BUNDLES.get(task.name, ()))]
WHOLE = {("add-milk", "verifier"), ("add-milk", "agent-env")}
PROGRAMS = {path.read_bytes(): path.relative_to(ROOT).as_posix() for path in TEMPLATES.glob("*/*.py")}


def outline(source):
    own, _, rest = source.partition("\n# ---- Helpers ----\n")
    helpers, closing = re.split(r"(?m)^(?=# ---- References|if __name__)", rest, maxsplit=1)
    names = textwrap.fill(" ".join(sorted(defined_names(helpers))), 120, initial_indent="# ", subsequent_indent="# ")
    return f"{own}\n# ---- Helpers, by name ----\n\n{names}\n\n{closing}"


def kept_files(folder, task, target):
    """What is kept of the output in this folder."""
    kept = {}
    for name, data in snapshot(folder).items():
        if data is None:
            continue
        if name.endswith("verify.py") and (task.name, target) not in WHOLE:
            kept[f"{name}.outline"] = outline(data.decode()).encode()
        elif data in PROGRAMS:
            kept[f"{name}.outline"] = f"A copy of {PROGRAMS[data]}\n".encode()
        elif name == ".reac.json":
            kept[name] = re.sub(rb"[0-9a-f]{64}", b"(digest)", data)
        else:
            kept[name] = data
    return kept


if __name__ == "__main__":
    for task, target in OUTPUTS:
        with tempfile.TemporaryDirectory() as folder:
            reac.compile(task, folder, target=target)
            shutil.rmtree(task / "expected" / target, ignore_errors=True)
            write_files(task / "expected" / target, kept_files(Path(folder), task, target))
