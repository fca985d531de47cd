"""How `unchanged`, draft and audit grow with the size of a table or a sheet."""

from tests.benchmarks import inputs
from tests.benchmarks.measure import BARE, REAC, at_most, usage


def _costs(folder, kind, count):
    """CPU seconds of draft, of audit, and of the drafted verifier, whose guard is an `unchanged` of the file."""
    if kind == "table":
        inputs.database(folder / "seed" / "chores.db", count)
        inputs.database(folder / "end" / "chores.db", count, done={count})
    else:
        inputs.workbook(folder / "seed" / "data.xlsx", count, count)
        inputs.workbook(folder / "end" / "data.xlsx", count, count, last=7)
    prompt = f"Mark chore {count} as done." if kind == "table" else f"Put 7 in E{count}."
    task = folder / "task.json"
    draft, _ = usage([REAC, "draft", folder / "seed", folder / "end", "--name", "task", "--prompt", prompt, "-o", task])
    audit, _ = usage([REAC, "audit", task])
    usage([REAC, "compile", task, "--target", "verifier", "-o", folder / "out"])
    verify, _ = usage([*BARE, folder / "out" / "task" / "verify.py", folder / "end"])
    return {"`unchanged`": verify, "`draft`": draft, "`audit`": audit}


def rows(work, quick):
    for kind in ("table", "sheet"):
        small, large = (_costs(work / f"{kind}-{n}", kind, n) for n in ((100, 1_000) if quick else (10_000, 100_000)))
        for what in small:
            yield at_most(f"{what} on a {kind} of 100,000 rows, times 10,000", 12, large[what] / small[what])
