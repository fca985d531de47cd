"""What compiling and auditing cost."""

import json
import shutil
import sys
import tempfile

from tests.benchmarks import inputs
from tests.benchmarks.measure import REAC, at_most, cpu, usage
from tests.benchmarks.verifiers import THREE_CHECKS
from tests.support import ROOT, write_task


def _task(folder, number):
    checks = [{**THREE_CHECKS[0], "lines": [f"buy milk {number}"]}, *THREE_CHECKS[1:]]
    seed = {"todo.txt": "call mum\n", "settings.json": {"view": {"wrap": False}}}
    end = {"todo.txt": f"call mum\nbuy milk {number}\n", "settings.json": {"view": {"wrap": True}}}
    seed["chores.db"] = lambda path: inputs.database(path, 20)
    end["chores.db"] = lambda path: inputs.database(path, 20, done={2})
    write_task(folder, checks, {"seed": seed, "end": end}, name=f"task-{number}")


def _fresh_compile(work, tasks, target):
    """Into a new folder each time, so that every file is written."""
    return lambda: [REAC, "compile", tasks, "--target", target, "-o", tempfile.mkdtemp(dir=work)]


def rows(work, quick):
    for number in range(20 if quick else 1_000):
        _task(work / "tasks" / str(number), number)
    for target in ("agent-env", "verifier"):
        first, every = (_fresh_compile(work, tasks, target) for tasks in (work / "tasks" / "0", work / "tasks"))
        one, floor = cpu(first, [sys.executable, "-c", "import jinja2, jsonschema"], runs=3 if quick else 31)
        yield at_most(f"Compiling one task for {target}, times importing jinja2 and jsonschema", 2.5, one / floor)
        one, thousand = cpu(first, every, runs=1 if quick else 3)
        yield at_most(f"Compiling 1,000 tasks for {target}, times one", 40, thousand / one)
    ratios = []
    for written in sorted((ROOT / "tests" / "corpus" / "tasks").glob("*.json"))[: 1 if quick else None]:
        case, folder = ROOT / "tests" / "corpus" / "cases" / written.stem, work / written.stem
        for state in ("seed", "end"):
            shutil.copytree(case / state, folder / state)
        prompt = json.loads((case / "case.json").read_text())["prompt"]
        usage([REAC, "draft", folder / "seed", folder / "end", "--prompt", prompt, "-o", folder / "task.json"])
        audit, compile = cpu(
            [REAC, "audit", folder / "task.json"], [REAC, "compile", folder, "-o", folder / "out"], runs=1
        )
        ratios.append(audit / compile)
    yield at_most("Auditing a corpus case, times compiling it (the worst of 14)", 5, max(ratios))
