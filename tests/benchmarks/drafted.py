"""Drafted tasks in large homes, beside the least that any program would do there, and at ten times the size."""

import tempfile

from tests.benchmarks import homes
from tests.benchmarks.measure import BARE, REAC, at_most, cpu, usage

PYTHON = REAC.with_name("python")
HASH_HOME = """import hashlib, os, sys
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        with open(os.path.join(folder, name), "rb") as file:
            hashlib.sha256(file.read()).hexdigest()"""
LOAD_WORKBOOK = "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1] + '/orders.xlsx')"
FETCH_ROWS = (
    "import sqlite3, sys; sqlite3.connect(sys.argv[1] + '/chores.db').execute('SELECT * FROM chores').fetchall()"
)
# What is edited, its home and size, the program beside it, and the targets.
TASKS = [
    ("one line beside {:,} files", homes.many_files, 5_000, "hashing the home", [*BARE, "-c", HASH_HOME]),
    ("one cell of a {:,}-row workbook", homes.workbook, 30_000, "openpyxl loading it", [PYTHON, "-c", LOAD_WORKBOOK]),
    ("one cell of a {:,}-row table", homes.table, 200_000, "fetching its rows", [*BARE, "-c", FETCH_ROWS]),
]
TARGETS = [{"draft": 12, "compile": 12, "verify": 2.5}, {"draft": 2, "verify": 0.5}, {"draft": 15, "verify": 3}]
MOST_MEGABYTES = {"draft": 1000, "audit": 1000, "compile": 1000, "verify": 300}


def commands(folder, prompt, target="verifier"):
    """In the order in which they must first run."""
    task, out = folder / "task.json", folder / target
    states = folder / "seed", folder / "end"
    return {
        "draft": [REAC, "draft", *states, "--name", "task", "--prompt", prompt, "-o", task, "--force"],
        "audit": [REAC, "audit", task],
        "compile": [REAC, "compile", task, "--target", target, "-o", out],
        "verify": lambda: [*BARE, next(out.rglob("verify.py")), folder / "run"],
    }


def _once(steps):
    return {name: usage(command() if callable(command) else command) for name, command in steps.items()}


def _for_agent_env(folder):
    """Into a new folder each time. This bundle also holds both states, and a digest of each file's view."""

    def compiling():
        return [REAC, "compile", folder / "task.json", "-o", tempfile.mkdtemp(dir=folder.parent)]

    base, seconds = cpu([*BARE, "-c", HASH_HOME, folder / "run"], compiling, runs=3)
    return at_most("`compile` for agent-env, one line beside many files, times hashing the home", 12, seconds / base)


def rows(work, quick):
    for index, ((what, make_home, size, beside, baseline), targets) in enumerate(zip(TASKS, TARGETS, strict=True)):
        size = size // 100 if quick else size
        small, large = work / f"{index}-small", work / f"{index}-large"
        steps = commands(small, make_home(small, size))
        first = _once(steps)
        base, *times = cpu([*baseline, small / "run"], *(steps[name] for name in targets), runs=3)
        for (name, limit), seconds in zip(targets.items(), times, strict=True):
            yield at_most(f"`{name}`, {what.format(size)}, times {beside}", limit, seconds / base)
        for name, (seconds, megabytes) in _once(commands(large, make_home(large, 10 * size))).items():
            yield at_most(f"`{name}`, {what.format(10 * size)}, times a tenth of that", 12, seconds / first[name][0])
            yield at_most(f"`{name}`, {what.format(10 * size)}, peak MB", MOST_MEGABYTES[name], megabytes)
    yield _for_agent_env(work / "0-small")
    prompt = homes.eight_documents(work / "documents")
    for target in ("verifier", "agent-env"):
        steps = commands(work / "documents", prompt, target)
        _once(steps)
        base, verify = cpu([*BARE, "-c", "pass"], steps["verify"])
        yield at_most(
            f"`verify` for {target}, one line beside eight documents, times an empty Python", 4, verify / base
        )
