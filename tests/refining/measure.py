"""Teach a task its case's labels one at a time, and count how many it needs.

python -m tests.refining.measure START CASES... [--only REGEX] [--verbose]

START is the task to begin with: `strictest` (a draft, with the strictest answer to every question), `unasked` (and to
those that it does not ask), `strict` (each changed file just as in the end state), `loose` (the first check of the
case's written task), or `written`.
After each `refine` the first state with a wrong verdict is labelled, as an author would. Exits 1 if a labelled state
ever has a wrong verdict.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import reac
from reac.changes.files import diff_states
from reac.drafting.drafting import example_of
from reac.drafting.noise.sifting import Sifted
from reac.drafting.questions import topics
from reac.drafting.request import Request
from reac.drafting.trials import Trials
from reac.drafting.weighing import Weighing
from reac.refining.planning import refine
from reac.states.state import State
from reac.states.task_states import find_states
from reac.task.paths import literal_glob
from reac.task.writing import task_text
from tests.support import ROOT


def strictest(folder, case, prompt):
    """Options are listed from strict to loose. One answer may raise another question."""
    answers = {}
    while True:
        drafted = reac.draft(folder / "seed", folder / "end", name="task", prompt=prompt, answers=answers)
        if not drafted.questions:
            return {key: value for key, value in drafted.task.items() if key != "answers"}
        answers |= {question.id: question.options[0].id for question in drafted.questions}


def unasked(folder, case, prompt):
    """The strictest answer also to each question that the draft is too sure of to ask."""
    states = find_states(folder)
    head = {"version": 2, "name": "task", "prompt": prompt}
    sifted, trials = Sifted(example_of(states), Request(prompt)), Trials(folder, states, head)
    choices = topics(Weighing(sifted, trials, {}, {}).scores)
    answers = {name: group[0].readings[0].name for name, group in choices.items()}
    return head | {"checks": Weighing(sifted, trials, answers, {}).run().selection.checks()}


def strict(folder, case, prompt):
    diffs = [diff for diff in diff_states(State(folder / "seed"), State(folder / "end")) if not diff.is_folder]
    gone = [diff.origin or diff.path for diff in diffs if diff.kind in ("deleted", "moved")]
    there = [diff.path for diff in diffs if diff.kind != "deleted"]
    checks = [{"kind": "file_absent", "file": path} for path in gone]
    checks += [{"kind": "same_as", "file": path} for path in there]
    guard = {"id": "rest", "kind": "unchanged", "except": list(map(literal_glob, gone + there))}
    return {"version": 2, "name": "task", "prompt": prompt, "checks": [*checks, guard]}


def written(folder, case, prompt):
    paths = [*ROOT.glob(f"tests/corpus/written/{case.parent.name}/{case.name}.json")]
    paths += ROOT.glob(f"tests/corpus/tasks/{case.name}.json")
    return json.loads(paths[0].read_text()) if paths else None


def loose(folder, case, prompt):
    task = written(folder, case, prompt)
    return task and task | {"checks": [check for check in task["checks"] if check["kind"] != "unchanged"][:1]}


STARTS = {start.__name__: start for start in (strictest, unasked, strict, loose, written)}


def misjudged(folder, case, names):
    task = reac.load(folder, validate=False)
    return [name for name in names if reac.evaluate(task, case / name)["passed"] != name.startswith("pass-")]


def teach(start, case, folder, tally, verbose):
    described = json.loads((case / "case.json").read_text())
    for state in (case / "seed", case / "end", *case.glob("idle-*")):
        shutil.copytree(state, folder / state.name, symlinks=True)
    task = start(folder, case, described["prompt"])
    if not task:
        return
    (folder / "task.json").write_text(task_text(task))
    names = [name for name in described["states"] if name.startswith(("pass-", "fail-"))]
    names.sort(key=lambda name: name.startswith("fail-"))
    case_name = case.name
    # Opening a database changes it, so the states are graded on copies.
    case = shutil.copytree(case, folder / ".case", symlinks=True)
    labelled, refused, began = [], [], time.monotonic()
    wrong = first = misjudged(folder, case, names)
    while wrong := [name for name in wrong if name not in labelled + refused]:
        name, before = wrong[0], wrong
        shutil.copytree(case / name, folder / name, symlinks=True)
        try:
            plan = refine(folder)
            labelled.append(name)
            for step in plan.steps if verbose else ():
                print(f"  {step}")
        except reac.Refusal as refusal:
            print(f"  refused: {case_name}: {refusal.diagnostics[0].message[:400]}")
            refused.append(name)
            shutil.rmtree(folder / name)
        wrong = misjudged(folder, case, names)
        tally["labelled states misjudged"] += len(set(wrong) & set(labelled))
        opened = [each for each in wrong if each.startswith("fail-") and each not in before + refused]
        tally["unlabelled wrong states let pass on the way"] += len(opened)
        if opened:
            print(f"  let pass: {case_name}: {opened}, after {name}")
    tally.update({"cases": 1, "states": len(names), "misjudged at first": len(first)})
    tally.update({"labels": len(labelled), "labels refused": len(refused)})
    tally["most labels for a case"] = max(tally["most labels for a case"], len(labelled))
    print(f"{case_name}: {len(first)} misjudged, labels {labelled}, {time.monotonic() - began:.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", choices=STARTS)
    parser.add_argument("cases", nargs="*", type=Path, default=[ROOT / "tests/corpus/cases"])
    parser.add_argument("--only", default="")
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    tally = Counter()
    for case in (path.parent for folder in args.cases for path in sorted(folder.glob("*/case.json"))):
        if re.search(args.only, case.name):
            with tempfile.TemporaryDirectory() as folder:
                teach(STARTS[args.start], case, Path(folder), tally, args.verbose)
    print("; ".join(f"{key}: {count}" for key, count in tally.items()))
    return bool(tally["labelled states misjudged"])


if __name__ == "__main__":
    sys.exit(main())
