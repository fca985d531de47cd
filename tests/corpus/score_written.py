"""Grade the tasks of tests/corpus/written on every labelled state of their cases, in both evaluators.

python -m tests.corpus.score_written [REGEX] [--cases FOLDER]

Exits 1 if a verdict is wrong, other than on a state for which a `*.disputed` file there gives a reason.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

import reac
from tests.support import ROOT, graded, verifier_of

WRITTEN = Path(__file__).parent / "written"


def verdicts(task, case):
    """Each state's name, whether its verdict is the labelled one, and what failed."""
    loaded = reac.load(task, seed=case / "seed", end=case / "end")
    verifier = verifier_of(loaded)
    for state in json.loads((case / "case.json").read_text())["states"]:
        result = graded(loaded, case / state, verifier)
        failed = [f"{row['id']}: {row['description']}" for row in result["checks"] if not row["result"]]
        yield state, result["passed"] == (state == "end" or state.startswith("pass")), failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="")
    parser.add_argument("--cases", type=Path, default=ROOT.parent / "shared", help="holds */GROUP/CASE")
    args = parser.parse_args()
    disputed = {state for path in WRITTEN.glob("*.disputed") for state in json.loads(path.read_text())}
    tally = Counter()
    for task in sorted(WRITTEN.glob("*/*.json")):
        name = f"{task.parent.name}/{task.stem}"
        if not re.search(args.only, name):
            continue
        tally["tasks"] += 1
        try:
            for state, is_right, failed in verdicts(task, next(args.cases.glob(f"*/{name}"))):
                key = "right" if is_right else "disputed" if f"{name}/{state}" in disputed else "wrong"
                tally[key] += 1
                if not is_right:
                    print(f"{key}: {name}/{state}", *(line[:400] for line in failed), sep="\n    ")
        except (reac.ReacError, AssertionError) as error:
            tally["wrong"] += 1
            print(f"error: {name}: {str(error) or 'the two evaluators disagree'}")
    print(", ".join(f"{tally[key]} {key}" for key in ("tasks", "right", "wrong", "disputed")))
    return bool(tally["wrong"] or not tally["tasks"])


if __name__ == "__main__":
    sys.exit(main())
